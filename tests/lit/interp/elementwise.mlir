// RUN: tosa-opt check %s
// RUN: tosa-opt --canonicalize %s | tosa-opt check
// RUN: tosa-opt --tosa-lower %s | tosa-opt check

func.func @broadcasts_both_ways() {
  %a = util.unfoldable_constant dense<[[1], [2]]> : tensor<2x1xi32>
  %b = util.unfoldable_constant dense<[[10, 20, 30]]> : tensor<1x3xi32> -> tensor<?x?xi32>
  %r = tosa.sub %b, %a : (tensor<?x?xi32>, tensor<2x1xi32>) -> tensor<2x?xi32>
  check.expect_eq_const(%r, dense<[[9, 19, 29], [8, 18, 28]]> : tensor<2x3xi32>) : tensor<2x?xi32>
  return
}

// 2049 is no f16, and lies halfway between 2048 and 2050.
func.func @rounds_in_its_own_precision() {
  %a = util.unfoldable_constant dense<[2048.0, 2050.0, 65504.0]> : tensor<3xf16>
  %b = util.unfoldable_constant dense<[1.0, 1.0, 16.0]> : tensor<3xf16>
  %r = tosa.add %a, %b : (tensor<3xf16>, tensor<3xf16>) -> tensor<3xf16>
  check.expect_eq_const(%r, dense<[2048.0, 2052.0, 0x7C00]> : tensor<3xf16>) : tensor<3xf16>
  return
}

func.func @nan_modes() {
  %a = util.unfoldable_constant dense<[0x7FC00000, 1.0, 9.0]> : tensor<3xf32>
  %b = util.unfoldable_constant dense<2.0> : tensor<3xf32>
  %p = tosa.maximum %a, %b : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  check.expect_eq_const(%p, dense<[0x7FC00000, 2.0, 9.0]> : tensor<3xf32>) : tensor<3xf32>
  %i = tosa.minimum %a, %b {nan_mode = IGNORE} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  check.expect_eq_const(%i, dense<[2.0, 1.0, 2.0]> : tensor<3xf32>) : tensor<3xf32>
  %c = tosa.clamp %a {min_val = 3.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<3xf32>) -> tensor<3xf32>
  check.expect_eq_const(%c, dense<[3.0, 3.0, 6.0]> : tensor<3xf32>) : tensor<3xf32>
  return
}

func.func @casts() {
  %a = util.unfoldable_constant dense<[0.5, 1.5, -2.5, 460.0, 0xFF800000]> : tensor<5xf32>
  %i = tosa.cast %a : (tensor<5xf32>) -> tensor<5xi8>
  check.expect_eq_const(%i, dense<[0, 2, -2, 127, -128]> : tensor<5xi8>) : tensor<5xi8>
  %f = tosa.cast %a : (tensor<5xf32>) -> tensor<5xf8E4M3FN>
  check.expect_eq_const(%f, dense<[0.5, 1.5, -2.5, 448.0, 0x7F]> : tensor<5xf8E4M3FN>) : tensor<5xf8E4M3FN>
  return
}

func.func @shifts_round_half_up() {
  %a = util.unfoldable_constant dense<[5, -5, 7]> : tensor<3xi32>
  %by = util.unfoldable_constant dense<[1, 1, 0]> : tensor<3xi32>
  %r = tosa.arithmetic_right_shift %a, %by {round = true} : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  check.expect_eq_const(%r, dense<[3, -2, 7]> : tensor<3xi32>) : tensor<3xi32>
  %two = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %m = tosa.mul %a, %r, %two : (tensor<3xi32>, tensor<3xi32>, tensor<1xi8>) -> tensor<3xi32>
  check.expect_eq_const(%m, dense<[4, 3, 12]> : tensor<3xi32>) : tensor<3xi32>
  return
}

// The scale is 1/4. Rounding twice takes 1/4 to 1/2, and that to 1.
func.func @rescale_rounds_once_or_twice() {
  %a = util.unfoldable_constant dense<[1, 2, -2, 4000]> : tensor<4xi32>
  %m = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s = "tosa.const"() <{values = dense<32> : tensor<1xi8>}> : () -> tensor<1xi8>
  %in = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %out = "tosa.const"() <{values = dense<10> : tensor<1xi8>}> : () -> tensor<1xi8>
  %once = tosa.rescale %a, %m, %s, %in, %out {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  check.expect_eq_const(%once, dense<[10, 11, 10, 127]> : tensor<4xi8>) : tensor<4xi8>
  %twice = tosa.rescale %a, %m, %s, %in, %out {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  check.expect_eq_const(%twice, dense<[11, 11, 9, 127]> : tensor<4xi8>) : tensor<4xi8>
  return
}
