// RUN: tosa-opt check %s
// RUN: tosa-opt %s | tosa-opt check
// RUN: tosa-opt --emit-bytecode %s | tosa-opt --mlir-print-op-generic | tosa-opt check
// RUN: tosa-opt --canonicalize --tosa-layerwise-constant-fold --tosa-reduce-transposes --tosa-fold-constants %s | tosa-opt check
// RUN: tosa-opt --tosa-optimize %s | tosa-opt check
// RUN: tosa-opt --tosa-lower %s | tosa-opt check
// RUN: tosa-opt --tosa-lower --syntax=llvm22 %s | FileCheck %s --implicit-check-not=tosa.
// RUN: not tosa-opt --syntax=llvm22 %s 2>&1 | FileCheck %s --check-prefix=OLDER

// CHECK: func.func @constant
// OLDER: 'tosa.cast' op cannot be written for LLVM 22: there was no type '!tosa.block_scaled{{.*}}--tosa-lower

!fp4 = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>
!int8 = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:!tosa.mxint8>

// 7 is half a step above the largest fp4, and overflows. So its block takes the scale 2, and it becomes 8.
func.func @rounding() {
  %x = util.unfoldable_constant dense<[[6.9], [7.0]]> : tensor<2x1xf32>
  %times = tosa.const_shape {values = dense<[1, 32]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %rows = tosa.tile %x, %times : (tensor<2x1xf32>, !tosa.shape<2>) -> tensor<2x32xf32>
  %packed = tosa.cast %rows : (tensor<2x32xf32>) -> tensor<2x32x!fp4>
  %turned = tosa.reverse %packed {axis = 0 : i32} : (tensor<2x32x!fp4>) -> tensor<2x32x!fp4>
  %back = tosa.cast %turned : (tensor<2x32x!fp4>) -> tensor<2x32xf16>
  %r = tosa.reduce_max %back {axis = 1 : i32} : (tensor<2x32xf16>) -> tensor<2x1xf16>
  check.expect_eq_const(%r, dense<[[8.0], [6.0]]> : tensor<2x1xf16>) : tensor<2x1xf16>
  return
}

// Each scale stays with its block. A stored 96 of mxint8 is 1.5.
func.func @constant() {
  %c = "tosa.const"() <{values = dense<tensor<2x2x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:!tosa.mxint8, {1.0, 2.0, 0x81, 0.5 : f8E8M0FNU}>> : 96 : i8>}> : () -> tensor<2x2x32x!int8>
  %t = tosa.transpose %c {perms = array<i32: 1, 0, 2>} : (tensor<2x2x32x!int8>) -> tensor<2x2x32x!int8>
  %shape = tosa.const_shape {values = dense<[2, 64]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %flat = tosa.reshape %t, %shape : (tensor<2x2x32x!int8>, !tosa.shape<2>) -> tensor<2x64x!int8>
  %start = tosa.const_shape {values = dense<[0, 32]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[2, 32]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %half = tosa.slice %flat, %start, %size : (tensor<2x64x!int8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x32x!int8>
  %times = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %twice = tosa.tile %half, %times : (tensor<2x32x!int8>, !tosa.shape<2>) -> tensor<2x64x!int8>
  %both = tosa.concat %flat, %twice {axis = 0 : i32} : (tensor<2x64x!int8>, tensor<2x64x!int8>) -> tensor<4x64x!int8>
  %back = tosa.cast %both : (tensor<4x64x!int8>) -> tensor<4x64xf32>
  %r = tosa.reduce_sum %back {axis = 1 : i32} : (tensor<4x64xf32>) -> tensor<4x1xf32>
  check.expect_eq_const(%r, dense<[[240.0], [120.0], [384.0], [48.0]]> : tensor<4x1xf32>) : tensor<4x1xf32>
  return
}

func.func @products() {
  %w = "tosa.const"() <{values = dense<tensor<1x2x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN, {4.0, 0.25}>> : -1.5 : f4E2M1FN>}> : () -> tensor<1x2x32x!fp4>
  %rows = util.unfoldable_constant dense<[[1, 0]]> : tensor<1x2xi32>
  %one = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %picked = tosa.row_gather %w, %rows, %one : (tensor<1x2x32x!fp4>, tensor<1x2xi32>, tensor<1xi32>) -> tensor<1x2x32x!fp4>
  %x = util.unfoldable_constant dense<2.0> : tensor<1x1x32xf16>
  %half = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %m = tosa.matmul_t %x, %picked, %half, %zero : (tensor<1x1x32xf16>, tensor<1x2x32x!fp4>, tensor<1xf16>, tensor<1xf32>) -> tensor<1x1x2xf32>
  check.expect_eq_const(%m, dense<[[[-24.0, -384.0]]]> : tensor<1x1x2xf32>) : tensor<1x1x2xf32>

  %shape = tosa.const_shape {values = dense<[1, 1, 2, 32]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %image = tosa.reshape %w, %shape : (tensor<1x2x32x!fp4>, !tosa.shape<4>) -> tensor<1x1x2x32x!fp4>
  %scale = tosa.const_shape {values = dense<[1, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %wide = tosa.resize %image, %scale, %none, %none {mode = NEAREST_NEIGHBOR} : (tensor<1x1x2x32x!fp4>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x3x32x!fp4>
  %kernel = util.unfoldable_constant dense<0.5> : tensor<1x1x1x32xf16>
  %bias = util.unfoldable_constant dense<0.125> : tensor<1xf16>
  %c = tosa.conv2d %wide, %kernel, %bias, %zero, %half {acc_type = bf16, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 0>, dilation = array<i64: 1, 1>} : (tensor<1x1x3x32x!fp4>, tensor<1x1x1x32xf16>, tensor<1xf16>, tensor<1xf32>, tensor<1xf16>) -> tensor<1x1x4x1xf16>
  check.expect_eq_const(%c, dense<[[[[0.125], [-95.875], [-5.875], [-5.875]]]]> : tensor<1x1x4x1xf16>) : tensor<1x1x4x1xf16>
  return
}
