// RUN: tosa-opt --tosa-optimize=report --mlir-print-debuginfo --mlir-print-local-scope '--tosa-attach-target=profiles=pro_int,pro_fp extensions=int16,controlflow' --tosa-validate=strict-op-spec-alignment %s | FileCheck %s
// RUN: tosa-opt --cse --canonicalize %s | FileCheck %s --check-prefix=ELIDED

// CHECK: @named: 2 operations, 1 left
// CHECK-NEXT: scales and offsets: removed tosa.add (1)
// ELIDED-COUNT-2: dense_resource<__elided__>

// CHECK-LABEL: @named(
// CHECK: tosa.conv2d {{.*}} loc(fused["stem/norm", "stem/conv"])
func.func @named(%x: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %w = "tosa.const"() <{values = dense<[[[[0.5, -2.0]]], [[[1.5, 0.25]]]]> : tensor<2x1x1x2xf32>}> : () -> tensor<2x1x1x2xf32>
  %b = "tosa.const"() <{values = dense<[1.0, -1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %no = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k = "tosa.const"() <{values = dense<[[[[3.0, -0.5]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
  %0 = tosa.conv2d %x, %w, %b, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x2xf32>, tensor<2x1x1x2xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x2xf32> loc("stem/conv")
  %1 = tosa.add %0, %k : (tensor<1x2x2x2xf32>, tensor<1x1x1x2xf32>) -> tensor<1x2x2x2xf32> loc("stem/norm")
  return %1 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: @loop(
// CHECK: tosa.while_loop
// CHECK-NEXT: tosa.const
func.func @loop(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %n = "tosa.const"() <{values = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %0:3 = tosa.while_loop (%i = %n, %a = %x, %b = %y) : (tensor<i32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>, tensor<2xf32>) {
    %zero = "tosa.const"() <{values = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %more = tosa.greater %i, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%i: tensor<i32>, %a: tensor<2xf32>, %b: tensor<2xf32>):
    %one = "tosa.const"() <{values = dense<1> : tensor<i32>}> : () -> tensor<i32>
    %next = tosa.sub %i, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %sum = tosa.add %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %next, %sum, %a : tensor<i32>, tensor<2xf32>, tensor<2xf32>
  }
  return %0#2 : tensor<2xf32>
}

// CHECK-LABEL: @elided(
// CHECK-COUNT-2: dense_resource<__elided__>
func.func @elided() -> tensor<2xf32> {
  %a = "tosa.const"() <{values = dense_resource<__elided__> : tensor<2xf32>}> : () -> tensor<2xf32>
  %b = "tosa.const"() <{values = dense_resource<__elided__> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tosa.sub %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @equal_blobs(
// CHECK: tosa.sub %arg0, [[BLOB:%[0-9]+]]
// CHECK: tosa.pow %{{.*}}, [[BLOB]]
func.func @equal_blobs(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = "tosa.const"() <{values = dense_resource<first> : tensor<2xf32>}> : () -> tensor<2xf32>
  %b = "tosa.const"() <{values = dense_resource<second> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tosa.sub %x, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.pow %0, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

{-# dialect_resources: {builtin: {first: "0x040000000000803F00000040", second: "0x040000000000803F00000040"}} #-}
