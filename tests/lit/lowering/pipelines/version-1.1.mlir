// RUN: tosa-opt check %s
// RUN: tosa-opt --canonicalize %s | tosa-opt check
// RUN: tosa-opt --tosa-fold-constants %s | tosa-opt check
// RUN: tosa-opt --tosa-lower %s | tosa-opt check
// RUN: tosa-opt --tosa-lower %s | FileCheck %s --implicit-check-not='= tosa.'
// CHECK: func.func

func.func @one_matrix_for_all_batches() {
  %a = util.unfoldable_constant dense<[[[2, 3]], [[4, 5]]]> : tensor<2x1x2xi8>
  %b = util.unfoldable_constant dense<[[[0, 1], [2, 3], [-1, -1]]]> : tensor<1x3x2xi8>
  %a_zp = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %b_zp = "tosa.const"() <{values = dense<-1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.matmul_t %a, %b, %a_zp, %b_zp : (tensor<2x1x2xi8>, tensor<1x3x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x1x3xi32>
  check.expect_eq_const(%0, dense<[[[5, 11, 0]], [[11, 25, 0]]]> : tensor<2x1x3xi32>) : tensor<2x1x3xi32>
  return
}

func.func @rows() {
  %values = util.unfoldable_constant dense<[[[1], [2], [3], [4]]]> : tensor<1x4x1xi16>
  %indices = util.unfoldable_constant dense<[[2, 0]]> : tensor<1x2xi32>
  %count = util.unfoldable_constant dense<2> : tensor<1xi32>
  %0 = tosa.row_gather %values, %indices, %count : (tensor<1x4x1xi16>, tensor<1x2xi32>, tensor<1xi32>) -> tensor<1x4x1xi16>
  check.expect_eq_const(%0, dense<[[[3], [4], [1], [2]]]> : tensor<1x4x1xi16>) : tensor<1x4x1xi16>
  return
}

!one = !tosa.shape<1>
!two = !tosa.shape<2>
!line = tensor<1x1x?x1xf32>

// The window is as wide as the input, which has one element of padding in front.
func.func @pools(%x: !line) -> (tensor<1x1x2x1xf32>, tensor<1x1x2x1xf32>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %unit = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !one
  %stride = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !two
  %pad = tosa.const_shape {values = dense<[0, 0, 1, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %width = tosa.dim %x {axis = 2 : i32} : (!line) -> !one
  %kernel = tosa.concat_shape %unit, %width : (!one, !one) -> !two
  %0 = tosa.avg_pool2d_adaptive %x, %zero, %zero, %kernel, %stride, %pad {acc_type = f32}
    : (!line, tensor<1xf32>, tensor<1xf32>, !two, !two, !tosa.shape<4>) -> tensor<1x1x2x1xf32>
  %1 = tosa.max_pool2d_adaptive %x, %kernel, %stride, %pad : (!line, !two, !two, !tosa.shape<4>) -> tensor<1x1x2x1xf32>
  return %0, %1 : tensor<1x1x2x1xf32>, tensor<1x1x2x1xf32>
}

func.func @windows_known_at_run_time() {
  %0 = util.unfoldable_constant dense<[[[[-2.0], [-4.0], [3.0]]]]> : tensor<1x1x3x1xf32>
  %x = tensor.cast %0 : tensor<1x1x3x1xf32> to !line
  %mean, %greatest = call @pools(%x) : (!line) -> (tensor<1x1x2x1xf32>, tensor<1x1x2x1xf32>)
  check.expect_eq_const(%mean, dense<[[[[-3.0], [-1.0]]]]> : tensor<1x1x2x1xf32>) : tensor<1x1x2x1xf32>
  check.expect_eq_const(%greatest, dense<[[[[-2.0], [3.0]]]]> : tensor<1x1x2x1xf32>) : tensor<1x1x2x1xf32>
  return
}

func.func @constant_window() {
  %x = util.unfoldable_constant dense<[[[[1], [5], [3], [2]]]]> : tensor<1x1x4x1xi8>
  %pair = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !two
  %pad = tosa.const_shape {values = dense<0> : tensor<4xindex>} : () -> !tosa.shape<4>
  %0 = tosa.max_pool2d_adaptive %x, %pair, %pair, %pad : (tensor<1x1x4x1xi8>, !two, !two, !tosa.shape<4>) -> tensor<1x1x2x1xi8>
  check.expect_eq_const(%0, dense<[[[[5], [3]]]]> : tensor<1x1x2x1xi8>) : tensor<1x1x2x1xi8>
  return
}

// f4E2M1FN has 0.5, 1, 1.5, 2, 3, 4 and 6. What is under 7 still rounds to 6; 7 needs the next scale.
func.func @both_sides_of_a_scale() {
  %column = util.unfoldable_constant dense<[[6.9], [7.0]]> : tensor<2x1xf32>
  %wide = tosa.const_shape {values = dense<[1, 32]> : tensor<2xindex>} : () -> !two
  %x = tosa.tile %column, %wide : (tensor<2x1xf32>, !two) -> tensor<2x32xf32>
  %data, %scales = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32} : (tensor<2x32xf32>) -> (tensor<2x32xf4E2M1FN>, tensor<2x1xf8E8M0FNU>)
  check.expect_eq_const(%scales, dense<[[1.0], [2.0]]> : tensor<2x1xf8E8M0FNU>) : tensor<2x1xf8E8M0FNU>
  %back = tosa.cast_from_block_scaled %data, %scales {block_size = BLOCK_SIZE_32} : (tensor<2x32xf4E2M1FN>, tensor<2x1xf8E8M0FNU>) -> tensor<2x32xf32>
  %least = tosa.reduce_min %back {axis = 1 : i32} : (tensor<2x32xf32>) -> tensor<2x1xf32>
  check.expect_eq_const(%least, dense<[[6.0], [8.0]]> : tensor<2x1xf32>) : tensor<2x1xf32>
  return
}

// A stored 32 of mxint8 stands for a half: 32 × (0.25 × 2 × 4 + 0.25 × 1 × 0.5).
func.func @product_of_two_blocks() {
  %halves = "tosa.const"() <{values = dense<"0x20"> : tensor<1x1x64x!tosa.mxint8>}> : () -> tensor<1x1x64x!tosa.mxint8>
  %a = util.unfoldable_constant dense<[[[2.0, 1.0]]]> : tensor<1x1x2xf8E8M0FNU>
  %b = util.unfoldable_constant dense<[[[4.0, 0.5]]]> : tensor<1x1x2xf8E8M0FNU>
  %0 = tosa.matmul_t_block_scaled %halves, %a, %halves, %b {block_size = BLOCK_SIZE_32}
    : (tensor<1x1x64x!tosa.mxint8>, tensor<1x1x2xf8E8M0FNU>, tensor<1x1x64x!tosa.mxint8>, tensor<1x1x2xf8E8M0FNU>) -> tensor<1x1x1xf32>
  check.expect_eq_const(%0, dense<68.0> : tensor<1x1x1xf32>) : tensor<1x1x1xf32>
  return
}

func.func @unsigned_input() {
  %x = util.unfoldable_constant dense<[-128, 127]> : tensor<2xi8>
  %splat = "tosa.const"() <{values = dense<-1> : tensor<2xi16>}> : () -> tensor<2xi16>
  %0 = tosa.cast %x input_unsigned(true) : (tensor<2xi8>) -> tensor<2xi32>
  check.expect_eq_const(%0, dense<[128, 127]> : tensor<2xi32>) : tensor<2xi32>
  %1 = tosa.cast %x {input_unsigned = false} : (tensor<2xi8>) -> tensor<2xi32>
  check.expect_eq_const(%1, dense<[-128, 127]> : tensor<2xi32>) : tensor<2xi32>
  %2 = tosa.cast %splat {input_unsigned = true} : (tensor<2xi16>) -> tensor<2xf32>
  check.expect_eq_const(%2, dense<65535.0> : tensor<2xf32>) : tensor<2xf32>
  return
}

// Each factor has its own element type: 32 × 0.5 × 3.
func.func @product_of_unlike_blocks() {
  %halves = "tosa.const"() <{values = dense<"0x20"> : tensor<1x1x32x!tosa.mxint8>}> : () -> tensor<1x1x32x!tosa.mxint8>
  %threes = util.unfoldable_constant dense<3.0> : tensor<1x1x32xf4E2M1FN>
  %one = util.unfoldable_constant dense<1.0> : tensor<1x1x1xf8E8M0FNU>
  %0 = tosa.matmul_t_block_scaled %halves, %one, %threes, %one {block_size = BLOCK_SIZE_32}
    : (tensor<1x1x32x!tosa.mxint8>, tensor<1x1x1xf8E8M0FNU>, tensor<1x1x32xf4E2M1FN>, tensor<1x1x1xf8E8M0FNU>) -> tensor<1x1x1xf32>
  check.expect_eq_const(%0, dense<48.0> : tensor<1x1x1xf32>) : tensor<1x1x1xf32>
  %1 = tosa.matmul_t_block_scaled %threes, %one, %halves, %one {block_size = BLOCK_SIZE_32}
    : (tensor<1x1x32xf4E2M1FN>, tensor<1x1x1xf8E8M0FNU>, tensor<1x1x32x!tosa.mxint8>, tensor<1x1x1xf8E8M0FNU>) -> tensor<1x1x1xf32>
  check.expect_eq_const(%1, dense<48.0> : tensor<1x1x1xf32>) : tensor<1x1x1xf32>
  return
}
