// RUN: tosa-opt --split-input-file --canonicalize --check-equivalence --input-syntax=llvm23 %s | FileCheck %s --check-prefixes=CHECK,NEW
// RUN: tosa-opt --split-input-file --canonicalize %s | FileCheck %s --check-prefixes=CHECK,OLD
// RUN: tosa-opt --split-input-file --tosa-optimize --check-equivalence %s | not grep mul_shape

// CHECK-LABEL: @casts
// NEW: tosa.cast %arg0 : (tensor<4xi8>) -> tensor<4xf16>
// OLD: tosa.cast %arg0 : (tensor<4xi8>) -> tensor<4xi32>
// CHECK: tosa.cast %arg1 : (tensor<4xf32>) -> tensor<4xf16>
func.func @casts(%x: tensor<4xi8>, %y: tensor<4xf32>) -> (tensor<4xf16>, tensor<4xf32>) {
  %0 = tosa.cast %x : (tensor<4xi8>) -> tensor<4xi32>
  %1 = tosa.cast %0 : (tensor<4xi32>) -> tensor<4xf16>
  %2 = tosa.cast %y : (tensor<4xf32>) -> tensor<4xf16>
  %3 = tosa.cast %2 : (tensor<4xf16>) -> tensor<4xf32>
  return %1, %3 : tensor<4xf16>, tensor<4xf32>
}

// Only one of two tiles can go, since the other gives the result its size.
// CHECK-LABEL: @tiles
// NEW-COUNT-1: tosa.tile
// OLD-COUNT-2: tosa.tile
// CHECK-NEXT: tosa.sub
func.func @tiles(%x: tensor<2x1xf32>, %y: tensor<2x1xf32>) -> tensor<2x3xf32> {
  %times = tosa.const_shape {values = dense<[1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.tile %x, %times : (tensor<2x1xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  %1 = tosa.tile %y, %times : (tensor<2x1xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  %2 = tosa.sub %0, %1 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// CHECK-LABEL: @shapes
// NEW-NEXT: tosa.const_shape {{.*}}dense<6>
// NEW-NEXT: tosa.reshape
// OLD: tosa.mul_shape
func.func @shapes(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %0 = tosa.dim %x {axis = 0 : i32} : (tensor<2x3xf32>) -> !tosa.shape<1>
  %1 = tosa.dim %x {axis = 1 : i32} : (tensor<2x3xf32>) -> !tosa.shape<1>
  %2 = tosa.mul_shape %0, %1 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %3 = tosa.reshape %x, %2 : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<6xf32>
  return %3 : tensor<6xf32>
}

// The average of -0.0 alone is 0.0.
// CHECK-LABEL: @unit_pools
// NEW-NOT: tosa.max_pool2d
// OLD: tosa.max_pool2d
// CHECK: tosa.avg_pool2d
func.func @unit_pools(%x: tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.max_pool2d %x {kernel = array<i64: 1, 1>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  %1 = tosa.avg_pool2d %0, %zero, %zero {acc_type = f32, kernel = array<i64: 1, 1>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  return %1 : tensor<1x2x2x1xf32>
}

// -----

// An operator of LLVM 23 tells the release.
// CHECK-LABEL: @plain_operators
// CHECK: tosa.max_pool2d %arg0 {kernel = array<i64: 2, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 1>}
// CHECK: tosa.gather
func.func @plain_operators(%x: tensor<1x4x2x1xf32>, %y: tensor<1x3x2xf32>) -> (tensor<1x2x2x1xf32>, tensor<1x1x2xf32>) {
  %window = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %pad = tosa.const_shape {values = dense<0> : tensor<4xindex>} : () -> !tosa.shape<4>
  %0 = tosa.max_pool2d_adaptive %x, %window, %window, %pad : (tensor<1x4x2x1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x2x2x1xf32>
  %rows = "tosa.const"() <{values = dense<2> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %one = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = tosa.row_gather %y, %rows, %one : (tensor<1x3x2xf32>, tensor<1x1xi32>, tensor<1xi32>) -> tensor<1x1x2xf32>
  return %0, %1 : tensor<1x2x2x1xf32>, tensor<1x1x2xf32>
}

// One infinity turns its whole block into NaN on the way back.
// CHECK-LABEL: @there_and_back
// CHECK-COUNT-3: tosa.cast
func.func @there_and_back(%x: tensor<32xf32>) -> tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E5M2>> {
  %0 = tosa.cast %x : (tensor<32xf32>) -> tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E5M2>>
  %1 = tosa.cast %0 : (tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E5M2>>) -> tensor<32xf32>
  %2 = tosa.cast %1 : (tensor<32xf32>) -> tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E5M2>>
  return %2 : tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E5M2>>
}
