// RUN: tosa-opt --tosa-to-linalg-named %s | FileCheck %s --check-prefixes=CHECK,FHWC
// RUN: tosa-opt --tosa-to-linalg-named=prefer-conv2d-kernel-layout-hwcf=true %s | FileCheck %s --check-prefixes=CHECK,HWCF

// CHECK-LABEL: @padded_with_its_zero_point(
// CHECK: tensor.pad %arg0 low[0, 1, 0, 0] high[0, 0, 2, 0]
// CHECK: tensor.yield %c-7_i8
// HWCF: linalg.transpose ins(%arg1 {{.*}} permutation = [1, 2, 3, 0]
// CHECK: %[[BIAS:.*]] = linalg.generic {{.*}} ins(%arg2 : tensor<3xi32>)
// FHWC: linalg.conv_2d_nhwc_fhwc_q
// HWCF: linalg.conv_2d_nhwc_hwcf_q
// CHECK-SAME: strides = dense<[1, 2]>{{.*}} %c-7_i32, %c0_i32 {{.*}} outs(%[[BIAS]]
func.func @padded_with_its_zero_point(%x: tensor<1x4x4x2xi8>, %w: tensor<3x2x2x2xi8>, %b: tensor<3xi32>) -> tensor<1x4x3x3xi32> {
  %xz = "tosa.const"() <{values = dense<-7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %wz = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %x, %w, %b, %xz, %wz {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 0, 0, 2>, stride = array<i64: 1, 2>} : (tensor<1x4x4x2xi8>, tensor<3x2x2x2xi8>, tensor<3xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x4x3x3xi32>
  return %0 : tensor<1x4x3x3xi32>
}

// CHECK-LABEL: @wider_accumulator(
// CHECK: arith.extf %in : f16 to f32
// CHECK: linalg.conv_3d_ndhwc_dhwcf {{.*}} -> tensor<1x2x2x2x3xf32>
// CHECK-NEXT: tosa.cast {{.*}} -> tensor<1x2x2x2x3xf16>
func.func @wider_accumulator(%x: tensor<1x2x2x2x2xf16>, %w: tensor<3x1x1x1x2xf16>, %b: tensor<1xf16>, %z: tensor<1xf16>) -> tensor<1x2x2x2x3xf16> {
  %0 = tosa.conv3d %x, %w, %b, %z, %z {acc_type = f32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x2x2x2x2xf16>, tensor<3x1x1x1x2xf16>, tensor<1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x2x2x2x3xf16>
  return %0 : tensor<1x2x2x2x3xf16>
}

// CHECK-LABEL: @depthwise(
// CHECK: linalg.depthwise_conv_2d_nhwc_hwcm {{.*}} -> tensor<?x2x2x2x3xf32>
// CHECK-NEXT: tensor.collapse_shape {{.*}} into tensor<?x2x2x6xf32>
// CHECK: arith.addf
func.func @depthwise(%x: tensor<?x3x3x2xf32>, %w: tensor<2x2x2x3xf32>, %b: tensor<6xf32>, %z: tensor<1xf32>) -> tensor<?x2x2x6xf32> {
  %0 = tosa.depthwise_conv2d %x, %w, %b, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x3x3x2xf32>, tensor<2x2x2x3xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x2x2x6xf32>
  return %0 : tensor<?x2x2x6xf32>
}

// CHECK-LABEL: @transposed(
// CHECK: %[[ZEROS:.*]] = linalg.fill {{.*}} -> tensor<1x7x6x1xf32>
// CHECK: tensor.insert_slice %arg0 into %[[ZEROS]][0, 2, 0, 0] [1, 2, 2, 1] [1, 2, 3, 1]
// CHECK-COUNT-2: arith.subi
// CHECK: tensor.extract %arg1
// CHECK: linalg.conv_2d_nhwc_{{.*}} strides = dense<1>
func.func @transposed(%x: tensor<1x2x2x1xf32>, %w: tensor<1x3x2x1xf32>, %b: tensor<1xf32>, %z: tensor<1xf32>) -> tensor<1x5x5x1xf32> {
  %0 = tosa.transpose_conv2d %x, %w, %b, %z, %z {acc_type = f32, out_pad = array<i64: 0, 0, -1, 1>, stride = array<i64: 2, 3>} : (tensor<1x2x2x1xf32>, tensor<1x3x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x5x5x1xf32>
  return %0 : tensor<1x5x5x1xf32>
}

// CHECK-LABEL: @zero_points_as_arguments(
// CHECK: %[[AZ:.*]] = arith.extsi %extracted : i8 to i32
// CHECK: linalg.quantized_batch_matmul ins(%arg0, %arg0, %[[AZ]],
func.func @zero_points_as_arguments(%a: tensor<1x2x2xi8>, %z: tensor<1xi8>) -> tensor<1x2x2xi32> {
  %0 = tosa.matmul %a, %a, %z, %z : (tensor<1x2x2xi8>, tensor<1x2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2xi32>
  return %0 : tensor<1x2x2xi32>
}

// CHECK-LABEL: @transpose(
// CHECK: %[[OUT:.*]] = tensor.empty(%dim) : tensor<3x?xui8>
// CHECK-NEXT: linalg.transpose ins(%arg0 : tensor<?x3xui8>) outs(%[[OUT]]
func.func @transpose(%t: tensor<?x3xui8>) -> tensor<3x?xui8> {
  %0 = tosa.transpose %t {perms = array<i32: 1, 0>} : (tensor<?x3xui8>) -> tensor<3x?xui8>
  return %0 : tensor<3x?xui8>
}
