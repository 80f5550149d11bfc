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

// -----

// Validation comes halfway, and must not refuse what the passes before it make of a valid model.
// CHECK-LABEL: @weights_of_four_bits
// CHECK: linalg.conv_2d
func.func @weights_of_four_bits(%x: tensor<1x?x2x1xi8>, %w: tensor<1x2x2x1xi4>, %b: tensor<1xi32>, %xz: tensor<1xi8>, %wz: tensor<1xi4>) -> tensor<1x?x4x1xi32> {
  %0 = tosa.transpose_conv2d %x, %w, %b, %xz, %wz {acc_type = i32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x?x2x1xi8>, tensor<1x2x2x1xi4>, tensor<1xi32>, tensor<1xi8>, tensor<1xi4>) -> tensor<1x?x4x1xi32>
  return %0 : tensor<1x?x4x1xi32>
}

// CHECK-LABEL: @left_whole_by_the_decompositions
// CHECK: linalg.depthwise_conv_2d
// CHECK: linalg.conv_2d
func.func @left_whole_by_the_decompositions(%x: tensor<1x2x2x1xi8>, %w: tensor<1x1x1x1xi4>, %b: tensor<1xi32>, %y: tensor<1x2x2x1xi16>, %v: tensor<1x2x2x1xi8>, %c: tensor<1xi48>) -> (tensor<1x2x2x1xi32>, tensor<1x4x4x1xi48>) {
  %z4 = "tosa.const"() <{values = dense<0> : tensor<1xi4>}> : () -> tensor<1xi4>
  %z8 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %z16 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.depthwise_conv2d %x, %w, %b, %z8, %z4 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xi8>, tensor<1x1x1x1xi4>, tensor<1xi32>, tensor<1xi8>, tensor<1xi4>) -> tensor<1x2x2x1xi32>
  %1 = tosa.transpose_conv2d %y, %v, %c, %z16, %z8 {acc_type = i48, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x2x2x1xi16>, tensor<1x2x2x1xi8>, tensor<1xi48>, tensor<1xi16>, tensor<1xi8>) -> tensor<1x4x4x1xi48>
  return %0, %1 : tensor<1x2x2x1xi32>, tensor<1x4x4x1xi48>
}
