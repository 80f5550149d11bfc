// RUN: tosa-opt --split-input-file --allow-unregistered-dialect %s -o %t
// RUN: FileCheck %s < %t
// RUN: tosa-opt --split-input-file --allow-unregistered-dialect %t | diff - %t

// Values get the printer's names, also in the text. An operation ends where the next one starts.
// CHECK-LABEL: @extent
// CHECK-NEXT: %0 = dsp.open "a}%b" <mode = fast> : !dsp.port{{$}}
// CHECK-NEXT: %1:2 = dsp.split %arg0[0 to 4],{{$}}
// CHECK-NEXT: {{^        }}%0 : tensor<8xf32>{{$}}
// CHECK-NEXT: dsp.flush{{$}}
// CHECK-NEXT: %2 = tosa.add %1#0, %1#1 : (tensor<4xf32>, tensor<4xf32>)
// CHECK-NEXT: dsp.close %0 {when = "late", after = [%2]}{{$}}
func.func @extent(%in: tensor<8xf32>) {
  %port = dsp.open "a}%b" <mode = fast> : !dsp.port
  %low, %high = dsp.split %in[0 to 4], // the rest is high
      %port : tensor<8xf32>
  dsp.flush
  %sum = tosa.add %low, %high : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  dsp.close %port {when = "late", after = [%sum]}
  return
}

// -----

// CHECK-LABEL: @blocks
// CHECK-NEXT: dsp.switch %arg0, ^bb1, ^bb2(%arg0 : i32)
// CHECK-NEXT: ^bb1: // pred: ^bb0
// CHECK: ^bb2(%0: i32): // pred: ^bb0
func.func @blocks(%n: i32) {
  dsp.switch %n, ^idle, ^busy(%n : i32)
^idle:
  return
^busy(%left: i32):
  return
}

// -----

// Names that the text brings in are the arguments of the region behind them.
// CHECK-LABEL: @regions
// CHECK-NEXT: dsp.repeat %arg1 = 0 to %arg0 {
// CHECK-NEXT: %0 = arith.addi %arg1, %arg0 : index
// CHECK-NEXT: dsp.next %0
// CHECK-NEXT: } otherwise {
// CHECK-NEXT: ^bb0(%arg1: f32):
func.func @regions(%n: index) {
  dsp.repeat %i = 0 to %n {
    %j = arith.addi   %i, %n : index
    dsp.next %j
  } otherwise {
  ^entry(%x: f32):
    dsp.stop
  }
  return
}

// -----

// CHECK-DAG: !lane = vector<4xf32>
// CHECK-DAG: #map = affine_map<(d0) -> (d0 * 2)>
// CHECK: dsp.table @t by #map : !lane = dense_resource<taps>
// CHECK: func.func private @f(!dsp.fifo<2 x vector<4xf32>>)
// CHECK: taps: "0x0400000001000000"
// CHECK: external_resources
// CHECK: verbose: true
!lane = vector<4xf32>
#twice = affine_map<(d0) -> (d0 * 2)>
dsp.table @t by #twice : !lane = dense_resource<taps>
func.func private @f(!dsp.fifo<2 x !lane>)
{-#
  dialect_resources: { builtin: { taps: "0x0400000001000000" } },
  external_resources: { profiler: { verbose: true } }
#-}

// -----

// Defined and unknown operations of one dialect, side by side.
// CHECK-LABEL: @sampled
// CHECK-NEXT: %0 = memref.assume_alignment %arg0, 16 : memref<4xf32>
// CHECK-NEXT: memref.copy %0, %0
func.func @sampled(%m: memref<4xf32>) {
  %view = memref.assume_alignment %m, 16 : memref<4xf32>
  memref.copy %view, %view : memref<4xf32> to memref<4xf32>
  return
}

// -----

// Generic IR that only looks wrong.
// CHECK-LABEL: @valid
// CHECK: "maxf"(%arg0, %arg0) {dsp.flag = -1 : si1, dsp.id = distinct[3]<>}
// CHECK: scf.yield
// CHECK: call @elsewhere()
// CHECK: ^bb1: // no predecessors
// CHECK-NEXT: %1 = arith.negf %2
func.func @valid(%a: f32) {
  %0 = "maxf"(%a, %a) {dsp.flag = -1 : si1, dsp.id = distinct[3]<>} : (f32, f32) -> f32
  "dsp.once"() ({ scf.yield }) : () -> ()
  "dsp.library"() ({ func.call @elsewhere() : () -> () }) : () -> ()
  return
^never:
  %1 = arith.negf %2 : f32
  %2 = arith.negf %1 : f32
  return
}

// -----

// Regions with hardly anything in them, beside a dictionary that looks like one.
// CHECK-LABEL: @short_regions
// CHECK-NEXT: dsp.parallel (%arg1) = (%arg0) to (%arg0) step (%arg0) {
// CHECK-NEXT: scf.reduce {{$}}
// CHECK: dsp.parallel (%arg1) = (%arg0) to (%arg0) step (%arg0) {
// CHECK-NEXT: }
// CHECK-NEXT: gpu.barrier {dsp.hot}
// CHECK-NEXT: dsp.each %arg1 loc("lane") = %arg0 {
func.func @short_regions(%n: index) {
  dsp.parallel (%i) = (%n) to (%n) step (%n) { scf.reduce }
  dsp.parallel (%i) = (%n) to (%n) step (%n) {}
  gpu.barrier {dsp.hot}
  dsp.each %i loc("lane") = %n {
    dsp.stop
  } loc("loop")
  return
}

// -----

// What a partly defined dialect allows beyond the definitions here.
// CHECK-LABEL: @beyond
// CHECK-NEXT: spirv.FNegate %arg0 : !spirv.coopmatrix<4x4xf32, Subgroup, MatrixB>
// CHECK-NEXT: spirv.Constant [1.0 : f32] : !spirv.array<1 x f32>
// CHECK-NEXT: linalg.add ins(%arg1, %arg1 :
func.func @beyond(%m: !spirv.coopmatrix<4x4xf32, Subgroup, MatrixB>, %z: tensor<2xcomplex<f32>>) {
  %0 = spirv.FNegate %m : !spirv.coopmatrix<4x4xf32, Subgroup, MatrixB>
  %1 = spirv.Constant [1.0 : f32] : !spirv.array<1 x f32>
  %2 = linalg.add ins(%z, %z : tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) outs(%z : tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  return
}

// -----

// CHECK-LABEL: @spaced_in_two_ways
// CHECK-NEXT: return %arg0 : !dsp.frame<[2, 3], "a, b">
func.func @spaced_in_two_ways(%f: !dsp.frame<[2, 3], "a, b">) -> !dsp.frame<[2,3], "a, b"> {
  return %f : !dsp.frame<[2, 3], "a, b">
}

// -----

// A clause that starts a line, and has the name of an operation, belongs to the form before it.
// CHECK-LABEL: @clause
// CHECK: gpu.launch blocks(%[[X:.*]]) in (%{{.*}} = %arg0)
// CHECK-NEXT: module(@kernels) function(@kernel) {
// CHECK-NEXT: arith.addi %[[X]], %[[X]] : index
func.func @clause(%n: index) {
  gpu.launch blocks(%x) in (%size = %n)
             module(@kernels) function(@kernel) {
    %0 = arith.addi %x, %x : index
    gpu.printf "%d", %0 : index
    gpu.terminator
  }
  return
}
