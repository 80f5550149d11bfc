// RUN: tosa-opt --tosa-optional-decompositions --check-equivalence %s | FileCheck %s

// CHECK-LABEL: @pointwise(
// CHECK: tosa.mul {{.*}} -> tensor<?x3x3x2x4xf32>
// CHECK: tosa.add {{.*}} -> tensor<?x3x3x8xf32>
func.func @pointwise(%x: tensor<?x3x3x2xf32>, %w: tensor<1x1x2x4xf32>, %bias: tensor<8xf32>) -> tensor<?x3x3x8xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.depthwise_conv2d %x, %w, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x3x3x2xf32>, tensor<1x1x2x4xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x3x3x8xf32>
  return %a : tensor<?x3x3x8xf32>
}

// mlir-opt 22 makes invalid IR of this: it pads the widened input with an i8.
// CHECK-LABEL: @pointwise_padded_integers(
// CHECK: dense<-9> : tensor<1x1x1x1x1xi32>
// CHECK: tosa.sub
// CHECK-NEXT: tosa.pad {{.*}} tensor<1xi32>) -> tensor<1x4x5x2x1xi32>
func.func @pointwise_padded_integers(%x: tensor<1x3x3x2xi8>, %w: tensor<1x1x2x1xi8>, %bias: tensor<2xi32>) -> tensor<1x4x5x2xi32> {
  %input_zp = "tosa.const"() <{values = dense<-9> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.depthwise_conv2d %x, %w, %bias, %input_zp, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 0, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x3x3x2xi8>, tensor<1x1x2x1xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x4x5x2xi32>
  return %a : tensor<1x4x5x2xi32>
}

// CHECK-LABEL: @unstrided(
// CHECK-COUNT-2: tosa.reverse
// CHECK-NEXT: tosa.conv2d {{.*}} pad = array<i64: 1, 2, 1, 3>
func.func @unstrided(%x: tensor<1x4x4x2xf32>, %w: tensor<3x3x2x2xf32>, %bias: tensor<3xf32>) -> tensor<1x5x7x3xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.transpose_conv2d %x, %w, %bias, %zero, %zero {acc_type = f32, out_pad = array<i64: -1, 0, 0, 2>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xf32>, tensor<3x3x2x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x5x7x3xf32>
  return %a : tensor<1x5x7x3xf32>
}

// CHECK-LABEL: @strided(
// CHECK: tosa.pad %arg1, {{.*}} -> tensor<3x4x6x2xi8>
// CHECK: tosa.conv2d {{.*}} -> tensor<2x4x5x18xi32>
// CHECK: tosa.slice {{.*}} -> tensor<2x6x12x3xi32>
// CHECK-NEXT: tosa.pad {{.*}} -> tensor<2x6x14x3xi32>
func.func @strided(%x: tensor<2x3x4x2xi8>, %w: tensor<3x3x4x2xi8>, %bias: tensor<3xi32>) -> tensor<2x6x14x3xi32> {
  %input_zp = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>
  %weight_zp = "tosa.const"() <{values = dense<-2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.transpose_conv2d %x, %w, %bias, %input_zp, %weight_zp {acc_type = i32, out_pad = array<i64: -1, 0, 2, -1>, stride = array<i64: 2, 3>} : (tensor<2x3x4x2xi8>, tensor<3x3x4x2xi8>, tensor<3xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x6x14x3xi32>
  return %a : tensor<2x6x14x3xi32>
}

// The second kernel would need a tap of zero, which turns an infinite input into NaN.
// CHECK-LABEL: @strided_floats(
// CHECK: tosa.conv2d
// CHECK: tosa.transpose_conv2d %arg0, %arg2
func.func @strided_floats(%x: tensor<1x3x3x1xf32>, %even: tensor<1x4x2x1xf32>, %odd: tensor<1x3x2x1xf32>, %bias: tensor<1xf32>) -> (tensor<1x8x6x1xf32>, tensor<1x7x6x1xf32>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.transpose_conv2d %x, %even, %bias, %zero, %zero {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x3x3x1xf32>, tensor<1x4x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x6x1xf32>
  %b = tosa.transpose_conv2d %x, %odd, %bias, %zero, %zero {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x3x3x1xf32>, tensor<1x3x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x7x6x1xf32>
  return %a, %b : tensor<1x8x6x1xf32>, tensor<1x7x6x1xf32>
}

// CHECK-LABEL: @weights_that_do_not_fit(
// CHECK: tosa.depthwise_conv2d
func.func @weights_that_do_not_fit(%x: tensor<1x3x3x2xf32>, %w: tensor<1x1x5x1xf32>, %bias: tensor<1xf32>) -> tensor<1x3x3x2xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.depthwise_conv2d %x, %w, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x2xf32>, tensor<1x1x5x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x2xf32>
  return %a : tensor<1x3x3x2xf32>
}

// CHECK-LABEL: @dynamic_height(
// CHECK: tosa.transpose_conv2d
func.func @dynamic_height(%x: tensor<1x?x3x1xf32>, %w: tensor<1x2x2x1xf32>, %bias: tensor<1xf32>) -> tensor<1x?x6x1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.transpose_conv2d %x, %w, %bias, %zero, %zero {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x?x3x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x6x1xf32>
  return %a : tensor<1x?x6x1xf32>
}
