// RUN: tosa-opt --canonicalize=test-convergence --check-equivalence %s | FileCheck %s

// Only a pad with the zero point is what a convolution would add itself.
// CHECK-LABEL: @padded_convolutions(
// CHECK: tosa.depthwise_conv2d %arg0, {{.*}} pad = array<i64: 1, 2, 1, 0>
// CHECK-NEXT: tosa.pad
// CHECK-NEXT: tosa.depthwise_conv2d {{.*}} pad = array<i64: 0, 1, 0, 0>
func.func @padded_convolutions(%x: tensor<1x4x4x2xi8>, %w: tensor<3x3x2x1xi8>, %bias: tensor<2xi32>) -> (tensor<1x5x3x2xi32>, tensor<1x5x3x2xi32>) {
  %padding = tosa.const_shape {values = dense<[0, 0, 1, 1, 1, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %input_zp = "tosa.const"() <{values = dense<-5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.pad %x, %padding, %input_zp : (tensor<1x4x4x2xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x6x5x2xi8>
  %b = tosa.depthwise_conv2d %a, %w, %bias, %input_zp, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 1, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x6x5x2xi8>, tensor<3x3x2x1xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x5x3x2xi32>
  %c = tosa.pad %x, %padding, %zero : (tensor<1x4x4x2xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x6x5x2xi8>
  %d = tosa.depthwise_conv2d %c, %w, %bias, %input_zp, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 1, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x6x5x2xi8>, tensor<3x3x2x1xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x5x3x2xi32>
  return %b, %d : tensor<1x5x3x2xi32>, tensor<1x5x3x2xi32>
}

// CHECK-LABEL: @padded_batch(
// CHECK: tosa.pad
func.func @padded_batch(%x: tensor<1x4x4x2xf32>, %w: tensor<1x1x1x2xf32>, %bias: tensor<1xf32>) -> tensor<2x6x4x1xf32> {
  %padding = tosa.const_shape {values = dense<[1, 0, 1, 1, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.pad %x, %padding, %zero : (tensor<1x4x4x2xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<2x6x4x2xf32>
  %b = tosa.conv2d %a, %w, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<2x6x4x2xf32>, tensor<1x1x1x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x6x4x1xf32>
  return %b : tensor<2x6x4x1xf32>
}

// A pool's own padding must be smaller than its kernel.
// CHECK-LABEL: @padded_pools(
// CHECK: tosa.pad
// CHECK-NEXT: tosa.max_pool2d %arg0 {kernel = array<i64: 3, 3>, pad = array<i64: 2, 0, 0, 1>
// CHECK-NEXT: tosa.max_pool2d {{.*}} pad = array<i64: 0, 0, 0, 0>
func.func @padded_pools(%x: tensor<1x4x4x2xi8>) -> (tensor<1x4x3x2xi8>, tensor<1x5x4x2xi8>) {
  %padding = tosa.const_shape {values = dense<[0, 0, 2, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %least = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.pad %x, %padding, %least : (tensor<1x4x4x2xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x6x5x2xi8>
  %b = tosa.max_pool2d %a {kernel = array<i64: 3, 3>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x6x5x2xi8>) -> tensor<1x4x3x2xi8>
  %c = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x6x5x2xi8>) -> tensor<1x5x4x2xi8>
  return %b, %c : tensor<1x4x3x2xi8>, tensor<1x5x4x2xi8>
}

// CHECK-LABEL: @same_pixels(
// CHECK-NEXT: return %arg0
func.func @same_pixels(%x: tensor<2x1x1x7xf32>) -> tensor<2x1x1x7xf32> {
  %scale = tosa.const_shape {values = dense<[3, 3, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.max_pool2d %x {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<2x1x1x7xf32>) -> tensor<2x1x1x7xf32>
  %b = tosa.resize %a, %scale, %none, %none {mode = BILINEAR} : (tensor<2x1x1x7xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x1x1x7xf32>
  return %b : tensor<2x1x1x7xf32>
}
