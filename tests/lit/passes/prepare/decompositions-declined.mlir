// RUN: tosa-opt --tosa-optional-decompositions --split-input-file %s | FileCheck %s

// The verifier, like that of mlir-opt, lets these convolutions through. They have no meaning to decompose.

// CHECK-LABEL: @more_weights_than_channels(
// CHECK: tosa.transpose_conv2d
func.func @more_weights_than_channels(%x: tensor<1x3x3x2xf32>, %w: tensor<1x2x2x5xf32>, %bias: tensor<1xf32>) -> tensor<1x6x6x1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.transpose_conv2d %x, %w, %bias, %zero, %zero {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x3x3x2xf32>, tensor<1x2x2x5xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x6x6x1xf32>
  return %a : tensor<1x6x6x1xf32>
}

// -----

// CHECK-LABEL: @more_results_than_filters(
// CHECK: tosa.depthwise_conv2d
func.func @more_results_than_filters(%x: tensor<1x3x3x2xf32>, %w: tensor<1x1x2x1xf32>, %bias: tensor<1xf32>) -> tensor<1x3x3x7xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.depthwise_conv2d %x, %w, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x2xf32>, tensor<1x1x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x7xf32>
  return %a : tensor<1x3x3x7xf32>
}

// -----

// CHECK-LABEL: @elements_that_are_no_numbers(
// CHECK: tosa.depthwise_conv2d
func.func @elements_that_are_no_numbers(%x: tensor<1x3x3x2xi128>, %w: tensor<1x1x2x1xi128>, %bias: tensor<1xi32>, %zero: tensor<1xi128>) -> tensor<1x3x3x2xi32> {
  %a = tosa.depthwise_conv2d %x, %w, %bias, %zero, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x2xi128>, tensor<1x1x2x1xi128>, tensor<1xi32>, tensor<1xi128>, tensor<1xi128>) -> tensor<1x3x3x2xi32>
  return %a : tensor<1x3x3x2xi32>
}
