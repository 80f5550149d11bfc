// RUN: tosa-opt --split-input-file --verify-diagnostics --tosa-to-linalg-pipeline %s | FileCheck %s --check-prefixes=CHECK,FHWC
// RUN: tosa-opt --split-input-file --verify-diagnostics --tosa-to-linalg-pipeline=prefer-conv2d-kernel-layout-hwcf=true %s | FileCheck %s --check-prefixes=CHECK,HWCF

// A model that names no target may use every extension, such as double rounding.
// CHECK-LABEL: @quantized_layer
func.func @quantized_layer(%x: tensor<1x3x3x2xi8>, %w: tensor<4x2x2x2xi8>, %b: tensor<4xi32>) -> tensor<1x2x2x4xi8> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero32 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %multiplier = "tosa.const"() <{values = dense<1200000000> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<38> : tensor<1xi8>}> : () -> tensor<1xi8>
  // FHWC: linalg.conv_2d_nhwc_fhwc
  // HWCF: linalg.conv_2d_nhwc_hwcf
  %0 = tosa.conv2d %x, %w, %b, %zero, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x2xi8>, tensor<4x2x2x2xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x4xi32>
  // CHECK: tosa.apply_scale {{.*}}DOUBLE_ROUND
  %1 = tosa.rescale %0, %multiplier, %shift, %zero32, %zero {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<1x2x2x4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x2x2x4xi8>
  return %1 : tensor<1x2x2x4xi8>
}

// -----

func.func @validated(%x: tensor<1x1x1x1x1x1x2xf32>) -> tensor<1x1x1x1x1x1x2xf32> {
  // expected-error @below {{failed level check}}
  %0 = tosa.ceil %x : (tensor<1x1x1x1x1x1x2xf32>) -> tensor<1x1x1x1x1x1x2xf32>
  return %0 : tensor<1x1x1x1x1x1x2xf32>
}
