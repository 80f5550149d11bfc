// RUN: tosa-opt --tosa-to-linalg-named %s | FileCheck %s

// CHECK-LABEL: @max_starts_from_minus_infinity(
// CHECK-COUNT-2: arith.constant 0xFF800000 : f32
// CHECK: linalg.pooling_nhwc_max {
func.func @max_starts_from_minus_infinity(%x: tensor<1x3x3x1xf32>) -> tensor<1x2x2x1xf32> {
  %0 = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 2, 2>} : (tensor<1x3x3x1xf32>) -> tensor<1x2x2x1xf32>
  return %0 : tensor<1x2x2x1xf32>
}

// CHECK-LABEL: @max_that_ignores_nan_starts_from_it(
// CHECK: arith.constant 0x7FC00000 : f32
// CHECK: linalg.generic
// CHECK: arith.maximumf
func.func @max_that_ignores_nan_starts_from_it(%x: tensor<1x2x2x1xf32>) -> tensor<1x1x1x1xf32> {
  %0 = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, nan_mode = IGNORE, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}

// CHECK-LABEL: @unsigned_max(
// CHECK: linalg.fill ins(%c0_i8
// CHECK: linalg.pooling_nhwc_max_unsigned
func.func @unsigned_max(%x: tensor<1x2x2x1xui8>) -> tensor<1x1x1x1xui8> {
  %0 = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xui8>) -> tensor<1x1x1x1xui8>
  return %0 : tensor<1x1x1x1xui8>
}

// CHECK-LABEL: @dynamic_integer_average(
// CHECK: %[[STEPS:.*]] = arith.divui
// CHECK: %[[HEIGHT:.*]] = arith.addi %[[STEPS]]
// CHECK: tensor.empty(%[[HEIGHT]]) : tensor<1x?x1x1xi32>
// CHECK: linalg.pooling_nhwc_sum
// CHECK: tosa.apply_scale
// CHECK: arith.trunci {{.*}} : i32 to i8
func.func @dynamic_integer_average(%x: tensor<1x?x2x1xi8>, %z: tensor<1xi8>) -> tensor<1x?x1x1xi8> {
  %0 = tosa.avg_pool2d %x, %z, %z {acc_type = i32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 1>} : (tensor<1x?x2x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x?x1x1xi8>
  return %0 : tensor<1x?x1x1xi8>
}
