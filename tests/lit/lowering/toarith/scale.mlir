// RUN: tosa-opt check %s
// RUN: tosa-opt --tosa-to-arith %s | FileCheck %s --check-prefix=KEPT
// RUN: tosa-opt --tosa-to-arith=include-apply-rescale=true %s | FileCheck %s --check-prefix=WIDE --implicit-check-not=tosa.
// RUN: tosa-opt --tosa-to-arith=include-apply-rescale=true %s | tosa-opt check
// RUN: tosa-opt --tosa-to-arith='include-apply-rescale=true use-32-bit=true' %s | FileCheck %s --check-prefix=NARROW --implicit-check-not=i64
// RUN: tosa-opt --tosa-to-arith='include-apply-rescale=true use-32-bit=true' %s | tosa-opt check

// KEPT: tosa.apply_scale
// WIDE: arith.muli {{.*}} : tensor<6xi64>
// NARROW: arith.mulsi_extended
func.func @roundings() {
  %x = util.unfoldable_constant dense<[5, -5, -6, 3, 2000000000, -2000000000]> : tensor<6xi32>
  %multiplier = util.unfoldable_constant dense<[1073741824, 1073741824, 1073741824, 5, 2147483647, 2147483647]> : tensor<6xi32>
  %shift = util.unfoldable_constant dense<[32, 32, 32, 2, 40, 62]> : tensor<6xi8>
  %once = tosa.apply_scale %x, %multiplier, %shift {rounding_mode = SINGLE_ROUND} : (tensor<6xi32>, tensor<6xi32>, tensor<6xi8>) -> tensor<6xi32>
  check.expect_eq_const(%once, dense<[1, -1, -1, 4, 3906250, -1]> : tensor<6xi32>) : tensor<6xi32>
  %twice = tosa.apply_scale %x, %multiplier, %shift {rounding_mode = DOUBLE_ROUND} : (tensor<6xi32>, tensor<6xi32>, tensor<6xi8>) -> tensor<6xi32>
  check.expect_eq_const(%twice, dense<[2, -1, -2, 4, 3906250, -1]> : tensor<6xi32>) : tensor<6xi32>
  return
}

func.func @narrow_operands() {
  %x = util.unfoldable_constant dense<[-300, 301]> : tensor<2xi16>
  %multiplier = util.unfoldable_constant dense<24576> : tensor<2xi16>
  %shift = util.unfoldable_constant dense<15> : tensor<2xi8>
  %0 = tosa.apply_scale %x, %multiplier, %shift {rounding_mode = SINGLE_ROUND} : (tensor<2xi16>, tensor<2xi16>, tensor<2xi8>) -> tensor<2xi32>
  check.expect_eq_const(%0, dense<[-225, 226]> : tensor<2xi32>) : tensor<2xi32>
  return
}

func.func @no_shift() {
  %x = util.unfoldable_constant dense<[-300, 7]> : tensor<2xi32>
  %shift = util.unfoldable_constant dense<[0, 1]> : tensor<2xi8>
  %0 = tosa.apply_scale %x, %x, %shift {rounding_mode = SINGLE_ROUND} : (tensor<2xi32>, tensor<2xi32>, tensor<2xi8>) -> tensor<2xi32>
  check.expect_eq_const(%0, dense<[90000, 25]> : tensor<2xi32>) : tensor<2xi32>
  return
}

// The second rounding begins at a shift of 32, and the halves of the product meet there too.
func.func @shifts_around_32() {
  %x = util.unfoldable_constant dense<[1, -1, 1, 1, -1, -1, 3, 0]> : tensor<8xi32>
  %multiplier = util.unfoldable_constant dense<[536870912, 536870912, 1073741824, 1073741823, 1073741825, 1073741824, 1073741824, 5]> : tensor<8xi32>
  %shift = util.unfoldable_constant dense<[31, 31, 32, 32, 32, 32, 33, 32]> : tensor<8xi8>
  %once = tosa.apply_scale %x, %multiplier, %shift {rounding_mode = SINGLE_ROUND} : (tensor<8xi32>, tensor<8xi32>, tensor<8xi8>) -> tensor<8xi32>
  check.expect_eq_const(%once, dense<0> : tensor<8xi32>) : tensor<8xi32>
  %twice = tosa.apply_scale %x, %multiplier, %shift {rounding_mode = DOUBLE_ROUND} : (tensor<8xi32>, tensor<8xi32>, tensor<8xi8>) -> tensor<8xi32>
  check.expect_eq_const(%twice, dense<[0, 0, 1, 0, -1, 0, 1, 0]> : tensor<8xi32>) : tensor<8xi32>
  return
}
