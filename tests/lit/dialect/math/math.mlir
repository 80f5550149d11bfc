// RUN: tosa-opt --canonicalize %s | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic %s | tosa-opt --canonicalize | FileCheck %s

// CHECK-LABEL: @forms
func.func @forms(%x: f32, %n: i16) -> (f32, f32, f32, f32, i1, i16) {
  // CHECK-NEXT: math.fma %arg0, %arg0, %arg0 fastmath<contract> : f32
  // CHECK-NEXT: math.clampf %arg0 to [%0, %arg0] : f32
  // CHECK-NEXT: %sin, %cos = math.sincos %arg0 : f32
  // CHECK-NEXT: math.fpowi %arg0, %arg1 : f32, i16
  // CHECK-NEXT: math.isinf %arg0 : f32
  // CHECK-NEXT: math.ctpop %arg1 : i16
  %0 = math.fma %x, %x, %x fastmath<contract> : f32
  %1 = math.clampf %x to [%0, %x] : f32
  %2:2 = math.sincos %x : f32
  %3 = math.fpowi %x, %n : f32, i16
  %4 = math.isinf %x : f32
  %5 = math.ctpop %n : i16
  return %1, %2#0, %2#1, %3, %4, %5 : f32, f32, f32, f32, i1, i16
}

// CHECK-LABEL: @folded
// CHECK-DAG: arith.constant dense<[2.000000e+00, 3.000000e+00]> : vector<2xf32>
// CHECK-DAG: arith.constant 2.000000e+00 : f16
// CHECK-DAG: arith.constant 13 : i16
// CHECK-NOT: math.
func.func @folded() -> (vector<2xf32>, f16, i16) {
  %squares = arith.constant dense<[4.0, 9.0]> : vector<2xf32>
  %tie = arith.constant 2.5 : f16
  %five = arith.constant 5 : i16
  %0 = math.sqrt %squares : vector<2xf32>
  %1 = math.roundeven %tie : f16
  %2 = math.ctlz %five : i16
  return %0, %1, %2 : vector<2xf32>, f16, i16
}

// CHECK-LABEL: @left
// CHECK: math.log
// CHECK: math.exp
func.func @left() -> (f32, f16) {
  %negative = arith.constant -1.0 : f32
  %half = arith.constant 1.0 : f16
  %0 = math.log %negative : f32
  %1 = math.exp %half : f16
  return %0, %1 : f32, f16
}

// mlir-opt gives NaN.
// CHECK-LABEL: @angle_of_origin
// CHECK-NEXT: arith.constant 0.000000e+00 : f32
// CHECK-NEXT: return
func.func @angle_of_origin() -> f32 {
  %zero = arith.constant 0.0 : f32
  %0 = math.atan2 %zero, %zero : f32
  return %0 : f32
}
