// RUN: tosa-opt check %s
// RUN: tosa-opt --canonicalize %s | tosa-opt check
// RUN: tosa-opt --tosa-optimize %s | tosa-opt check
// RUN: tosa-opt --tosa-lower %s | tosa-opt check
// RUN: tosa-opt --tosa-lower --syntax=llvm22 %s | FileCheck %s --implicit-check-not=tosa.

// CHECK: func.func @convolution

// A block of 32 products of 1.5 and 2 is 96. The two taps lie two pixels apart, and have the scales 1 and 16.
func.func @convolution() {
  %x = util.unfoldable_constant dense<1.5> : tensor<1x1x4x32xf4E2M1FN>
  %xs = util.unfoldable_constant dense<[[[[1.0], [2.0], [4.0], [0.5]]]]> : tensor<1x1x4x1xf8E8M0FNU>
  %w = util.unfoldable_constant dense<2.0> : tensor<1x1x2x32xf4E2M1FN>
  %ws = util.unfoldable_constant dense<[[[[1.0], [16.0]]]]> : tensor<1x1x2x1xf8E8M0FNU>
  %bias = util.unfoldable_constant dense<0.25> : tensor<1xf32>
  %pad = tosa.const_shape {values = dense<[0, 0, 1, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %steps = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.conv2d_block_scaled %x, %xs, %w, %ws, %bias, %pad, %steps, %steps {block_size = BLOCK_SIZE_32} : (tensor<1x1x4x32xf4E2M1FN>, tensor<1x1x4x1xf8E8M0FNU>, tensor<1x1x2x32xf4E2M1FN>, tensor<1x1x2x1xf8E8M0FNU>, tensor<1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x3x1xf32>
  check.expect_eq_const(%r, dense<[[[[3072.25], [960.25], [48.25]]]]> : tensor<1x1x3x1xf32>) : tensor<1x1x3x1xf32>
  return
}

func.func @rows() {
  %x = util.unfoldable_constant dense<0.5> : tensor<1x3x32xf8E4M3FN>
  %xs = util.unfoldable_constant dense<[[[1.0], [2.0], [8.0]]]> : tensor<1x3x1xf8E8M0FNU>
  %rows = util.unfoldable_constant dense<[[1, 0]]> : tensor<1x2xi32>
  %two = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %g:2 = tosa.row_gather_block_scaled %x, %xs, %rows, %two {block_size = #tosa.block_size<BLOCK_SIZE_32>} : (tensor<1x3x32xf8E4M3FN>, tensor<1x3x1xf8E8M0FNU>, tensor<1x2xi32>, tensor<1xi32>) -> (tensor<1x4x32xf8E4M3FN>, tensor<1x4x1xf8E8M0FNU>)
  %shape = tosa.const_shape {values = dense<[2, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %p:2 = tosa.reshape_block_scaled %g#0, %g#1, %shape {block_size = #tosa.block_size<BLOCK_SIZE_32>} : (tensor<1x4x32xf8E4M3FN>, tensor<1x4x1xf8E8M0FNU>, !tosa.shape<2>) -> (tensor<2x64xf8E4M3FN>, tensor<2x2xf8E8M0FNU>)
  %back = tosa.cast_from_block_scaled %p#0, %p#1 {block_size = BLOCK_SIZE_32} : (tensor<2x64xf8E4M3FN>, tensor<2x2xf8E8M0FNU>) -> tensor<2x64xf32>
  %sums = tosa.reduce_sum %back {axis = 1 : i32} : (tensor<2x64xf32>) -> tensor<2x1xf32>
  %flat = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.reshape_block_scaled %sums, %flat {block_size = #tosa.block_size<BLOCK_SIZE_1>} : (tensor<2x1xf32>, !tosa.shape<1>) -> tensor<2xf32>
  check.expect_eq_const(%r, dense<[160.0, 48.0]> : tensor<2xf32>) : tensor<2xf32>
  return
}

// Each sample is rounded once: six sevenths of the way from 1.75 to 5 lies 4.54, which is nearest to 5.
func.func @blended_in_f32() {
  %x = util.unfoldable_constant dense<[[[[1.75], [5.0]]]]> : tensor<1x1x2x1xf8E5M2>
  %scale = tosa.const_shape {values = dense<[1, 1, 7, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %scale, %none, %none {mode = BILINEAR} : (tensor<1x1x2x1xf8E5M2>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x8x1xf8E5M2>
  check.expect_eq_const(%r, dense<[[[[1.75], [2.0], [2.5], [3.0], [3.5], [4.0], [5.0], [5.0]]]]> : tensor<1x1x8x1xf8E5M2>) : tensor<1x1x8x1xf8E5M2>
  return
}
