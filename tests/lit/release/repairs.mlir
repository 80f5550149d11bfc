// RUN: tosa-opt --split-input-file --input-syntax=llvm16 --syntax=llvm22 --verify-diagnostics %s | FileCheck %s
// What later verifiers refuse is rewritten to compute the same values, or is an error.

// CHECK-LABEL: @ranks
// CHECK: %[[ONE:.*]] = "tosa.const"() <{values = dense<1.000000e+00> : tensor<1x1x1xf32>}>
// CHECK: tosa.add %arg0, %[[ONE]]
// CHECK: tosa.reshape %arg1, {{.*}} -> tensor<1x1x?xf32>
// CHECK: tensor.expand_shape %arg2 {{.*}} into tensor<1x?x?xi1>
// CHECK: tosa.select
func.func @ranks(%x: tensor<2x3x4xf32>, %row: tensor<?xf32>, %mask: tensor<?x?xi1>) -> tensor<2x3x4xf32> {
  %one = "tosa.const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tosa.add"(%x, %one) : (tensor<2x3x4xf32>, tensor<f32>) -> tensor<2x3x4xf32>
  %1 = "tosa.mul"(%0, %row) {shift = 0 : i32} : (tensor<2x3x4xf32>, tensor<?xf32>) -> tensor<2x3x4xf32>
  %2 = "tosa.select"(%mask, %0, %1) : (tensor<?x?xi1>, tensor<2x3x4xf32>, tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %2 : tensor<2x3x4xf32>
}

// -----

// The height loses its unused padding, and the width an unused column.
// CHECK-LABEL: @strides
// CHECK: tosa.slice %arg0, {{.*}} -> tensor<?x6x5x1xf32>
// CHECK: tosa.max_pool2d {{.*}} pad = array<i64: 1, 0, 0, 0>
func.func @strides(%x: tensor<?x6x6x1xf32>) -> tensor<?x3x2x1xf32> {
  %0 = "tosa.max_pool2d"(%x) {kernel = array<i64: 3, 3>, pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 2, 2>} : (tensor<?x6x6x1xf32>) -> tensor<?x3x2x1xf32>
  return %0 : tensor<?x3x2x1xf32>
}

// -----

// CHECK-LABEL: @border
// CHECK: %[[BORDER:.*]] = tosa.const_shape {values = dense<[-1, 0]>
// CHECK: tosa.resize %arg0, %{{.*}}, %{{.*}}, %[[BORDER]]
func.func @border(%x: tensor<1x4x3x1xf32>) -> tensor<1x2x2x1xf32> {
  %0 = "tosa.resize"(%x) {mode = "NEAREST_NEIGHBOR", scale = array<i64: 1, 2, 1, 2>, offset = array<i64: 0, 0>, border = array<i64: 0, 0>}
    : (tensor<1x4x3x1xf32>) -> tensor<1x2x2x1xf32>
  return %0 : tensor<1x2x2x1xf32>
}

// -----

// CHECK-LABEL: @reshape
// CHECK: %[[SCALED:.*]] = tosa.cast %arg0 {{.*}} -> tensor<6x!quant.uniform<i8:f32, 2.500000e-01>>
// CHECK: tosa.reshape %[[SCALED]]
func.func @reshape(%x: tensor<6xi8>) -> tensor<2x3x!quant.uniform<i8:f32, 0.25>> {
  %0 = "tosa.reshape"(%x) {new_shape = array<i64: -1, -1>} : (tensor<6xi8>) -> tensor<2x3x!quant.uniform<i8:f32, 0.25>>
  return %0 : tensor<2x3x!quant.uniform<i8:f32, 0.25>>
}

// -----

func.func @no_repair(%x: tensor<1x3x4xf32>) {
  // expected-error @+1 {{expected height to be a power of two}}
  %0:2 = "tosa.rfft2d"(%x) : (tensor<1x3x4xf32>) -> (tensor<1x3x3xf32>, tensor<1x3x3xf32>)
  return
}

// -----

// CHECK-LABEL: @output_size_rounded_up
// CHECK-NEXT: tosa.max_pool2d %arg0 {{.*}} pad = array<i64: 0, 1, 0, 0>
func.func @output_size_rounded_up(%x: tensor<1x5x4x1xf32>) -> tensor<1x3x2x1xf32> {
  %0 = "tosa.max_pool2d"(%x) {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x5x4x1xf32>) -> tensor<1x3x2x1xf32>
  return %0 : tensor<1x3x2x1xf32>
}

// -----

// CHECK-LABEL: @no_axes
// CHECK-NEXT: tosa.identity %arg0
// CHECK-NEXT: tosa.identity
// CHECK-NEXT: return
func.func @no_axes(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tosa.reduce_sum"(%x) {axis = 0 : i64} : (tensor<f32>) -> tensor<f32>
  %1 = "tosa.tile"(%0) {multiples = array<i64>} : (tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}
