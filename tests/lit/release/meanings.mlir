// RUN: tosa-opt check --split-input-file %s
// RUN: tosa-opt --split-input-file --syntax=llvm22 %s | tosa-opt check --split-input-file --input-syntax=llvm22
// Older attributes that are easily read wrongly, or not at all.

func.func @zero_points_of_a_snapshot() {
  %x = util.unfoldable_constant dense<[-3, 40]> : tensor<2xi8>
  %0 = tosa.negate %x {input1_zp = 5 : i32, output_zp = -1 : i32} : (tensor<2xi8>) -> tensor<2xi8>
  check.expect_eq_const(%0, dense<[7, -36]> : tensor<2xi8>) : tensor<2xi8>
  return
}

// -----

// 65536 × 16384 is a quarter of 2^32, which only a second rounding makes 1.
func.func @double_round_needs_scale32() {
  %x = util.unfoldable_constant dense<65536> : tensor<1xi32>
  %0 = tosa.rescale %x {double_round = true, input_zp = 0 : i32, multiplier = array<i32: 16384>, output_zp = 0 : i32,
    per_channel = false, scale32 = false, shift = array<i8: 32>} : (tensor<1xi32>) -> tensor<1xi8>
  check.expect_eq_const(%0, dense<0> : tensor<1xi8>) : tensor<1xi8>
  %1 = tosa.rescale %x {double_round = true, input_zp = 0 : i32, multiplier = array<i32: 16384>, output_zp = 0 : i32,
    per_channel = false, scale32 = true, shift = array<i8: 32>} : (tensor<1xi32>) -> tensor<1xi8>
  check.expect_eq_const(%1, dense<1> : tensor<1xi8>) : tensor<1xi8>
  return
}

// -----

func.func @multipliers_tell_the_channels() {
  %x = util.unfoldable_constant dense<8> : tensor<2xi8>
  %0 = tosa.rescale %x {double_round = false, input_zp = 0 : i32, multiplier = array<i32: 16, 32>, output_zp = 0 : i32,
    per_channel = false, scale32 = true, shift = array<i8: 5, 5>} : (tensor<2xi8>) -> tensor<2xi8>
  check.expect_eq_const(%0, dense<[4, 8]> : tensor<2xi8>) : tensor<2xi8>
  %1 = tosa.rescale %x {double_round = false, input_zp = 0 : i32, multiplier = array<i32: 16>, output_zp = 0 : i32,
    per_channel = true, scale32 = true, shift = array<i8: 5>} : (tensor<2xi8>) -> tensor<2xi8>
  check.expect_eq_const(%1, dense<4> : tensor<2xi8>) : tensor<2xi8>
  return
}

// -----

func.func @zero_points_of_16_bits() {
  %x = util.unfoldable_constant dense<[0, 40000]> : tensor<2xui16>
  %0 = tosa.rescale %x {double_round = false, input_zp = 32768 : i32, multiplier = array<i32: 1073741824>, output_zp = 0 : i32,
    per_channel = false, scale32 = true, shift = array<i8: 30>} : (tensor<2xui16>) -> tensor<2xi16>
  check.expect_eq_const(%0, dense<[-32768, 7232]> : tensor<2xi16>) : tensor<2xi16>
  %1 = tosa.rescale %0 {double_round = false, input_zp = 32768 : i32, multiplier = array<i32: 1073741824>, output_zp = 3 : i32,
    per_channel = false, scale32 = true, shift = array<i8: 31>} : (tensor<2xi16>) -> tensor<2xi16>
  check.expect_eq_const(%1, dense<[-32765, -12765]> : tensor<2xi16>) : tensor<2xi16>
  return
}

// -----

func.func @bounds_beyond_the_type() {
  %x = util.unfoldable_constant dense<[0, 255]> : tensor<2xui8>
  %0 = tosa.clamp %x {min_int = -1 : i64, max_int = 256 : i64, min_fp = 0.0 : f32, max_fp = 0.0 : f32} : (tensor<2xui8>) -> tensor<2xui8>
  check.expect_eq_const(%0, dense<[0, 255]> : tensor<2xui8>) : tensor<2xui8>
  %y = util.unfoldable_constant dense<[-128, 127]> : tensor<2xi8>
  %1 = tosa.clamp %y {min_int = -129 : i64, max_int = 128 : i64, min_fp = 0.0 : f32, max_fp = 0.0 : f32} : (tensor<2xi8>) -> tensor<2xi8>
  check.expect_eq_const(%1, dense<[-128, 127]> : tensor<2xi8>) : tensor<2xi8>
  return
}

// -----

func @relu_n() {
  %x = util.unfoldable_constant dense<[-1, 1, 7]> : tensor<3xi32>
  %0 = "tosa.reluN"(%x) {max_int = 6 : i64, max_fp = 0.0 : f32} : (tensor<3xi32>) -> tensor<3xi32>
  check.expect_eq_const(%0, dense<[0, 1, 6]> : tensor<3xi32>) : tensor<3xi32>
  %y = util.unfoldable_constant dense<[-1.0, 0.5, 7.0]> : tensor<3xf32>
  %1 = "tosa.reluN"(%y) {max_int = 0 : i64, max_fp = 6.0 : f32} : (tensor<3xf32>) -> tensor<3xf32>
  check.expect_eq_const(%1, dense<[0.0, 0.5, 6.0]> : tensor<3xf32>) : tensor<3xf32>
  return
}

// -----

func.func @out_shape_sizes_a_dynamic_result() {
  %x = util.unfoldable_constant dense<[[[[1.0], [10.0]]]]> : tensor<1x1x2x1xf32>
  %w = util.unfoldable_constant dense<2.0> : tensor<1x1x1x1xf32>
  %b = util.unfoldable_constant dense<0.5> : tensor<1xf32>
  %0 = tosa.transpose_conv2d %x, %w, %b {out_pad = array<i64: 0, 0, 0, 0>, out_shape = array<i64: 1, -1, 3, 1>, stride = array<i64: 1, 1>}
    : (tensor<1x1x2x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>) -> tensor<1x?x?x1xf32>
  %1 = tensor.cast %0 : tensor<1x?x?x1xf32> to tensor<1x1x3x1xf32>
  check.expect_eq_const(%1, dense<[[[[2.5], [20.5], [0.5]]]]> : tensor<1x1x3x1xf32>) : tensor<1x1x3x1xf32>
  return
}
