// RUN: tosa-opt check %s
// RUN: tosa-opt --tosa-to-linalg %s | FileCheck %s --implicit-check-not='tosa.{{[abd-z]|c[^o]}}'
// RUN: tosa-opt --tosa-to-linalg %s | tosa-opt check
// RUN: tosa-opt --tosa-lower %s | tosa-opt check

func.func @floats() {
  %x = util.unfoldable_constant dense<[-1.5, 0.25, 4.0]> : tensor<3xf32>
  %abs = tosa.abs %x : (tensor<3xf32>) -> tensor<3xf32>
  check.expect_eq_const(%abs, dense<[1.5, 0.25, 4.0]> : tensor<3xf32>) : tensor<3xf32>
  %floor = tosa.floor %x : (tensor<3xf32>) -> tensor<3xf32>
  check.expect_eq_const(%floor, dense<[-2.0, 0.0, 4.0]> : tensor<3xf32>) : tensor<3xf32>
  %ceil = tosa.ceil %x : (tensor<3xf32>) -> tensor<3xf32>
  check.expect_eq_const(%ceil, dense<[-1.0, 1.0, 4.0]> : tensor<3xf32>) : tensor<3xf32>
  %reciprocal = tosa.reciprocal %x : (tensor<3xf32>) -> tensor<3xf32>
  check.expect_almost_eq_const(%reciprocal, dense<[-0.666667, 4.0, 0.25]> : tensor<3xf32>) : tensor<3xf32>
  %sigmoid = tosa.sigmoid %x : (tensor<3xf32>) -> tensor<3xf32>
  check.expect_almost_eq_const(%sigmoid, dense<[0.182426, 0.562177, 0.982014]> : tensor<3xf32>) : tensor<3xf32>
  %rsqrt = tosa.rsqrt %abs : (tensor<3xf32>) -> tensor<3xf32>
  check.expect_almost_eq_const(%rsqrt, dense<[0.816497, 2.0, 0.5]> : tensor<3xf32>) : tensor<3xf32>
  %pow = tosa.pow %abs, %floor : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  check.expect_almost_eq_const(%pow, dense<[0.444444, 1.0, 256.0]> : tensor<3xf32>) : tensor<3xf32>
  return
}

func.func @nan_modes() {
  %x = util.unfoldable_constant dense<[0x7FC00000, 2.0, 9.0]> : tensor<3xf32>
  %y = util.unfoldable_constant dense<[1.0, 0x7FC00000, 3.0]> : tensor<3xf32>
  %greatest = tosa.maximum %x, %y {nan_mode = IGNORE} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  check.expect_eq_const(%greatest, dense<[1.0, 2.0, 9.0]> : tensor<3xf32>) : tensor<3xf32>
  %least = tosa.minimum %x, %y {nan_mode = PROPAGATE} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  %isNumber = tosa.equal %least, %least : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  check.expect_eq_const(%isNumber, dense<[false, false, true]> : tensor<3xi1>) : tensor<3xi1>
  %clamped = tosa.clamp %x {min_val = -1.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<3xf32>) -> tensor<3xf32>
  check.expect_eq_const(%clamped, dense<[-1.0, 2.0, 6.0]> : tensor<3xf32>) : tensor<3xf32>
  return
}

func.func @integers() {
  %x = util.unfoldable_constant dense<[-7, 7, 100]> : tensor<3xi32>
  %n = util.unfoldable_constant dense<[1, 0, 3]> : tensor<3xi32>
  %rounded = tosa.arithmetic_right_shift %x, %n {round = true} : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  check.expect_eq_const(%rounded, dense<[-3, 7, 13]> : tensor<3xi32>) : tensor<3xi32>
  %floored = tosa.arithmetic_right_shift %x, %n {round = false} : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  check.expect_eq_const(%floored, dense<[-4, 7, 12]> : tensor<3xi32>) : tensor<3xi32>
  %quotient = tosa.intdiv %x, %rounded : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  check.expect_eq_const(%quotient, dense<[2, 1, 7]> : tensor<3xi32>) : tensor<3xi32>
  %zeros = tosa.clz %n : (tensor<3xi32>) -> tensor<3xi32>
  check.expect_eq_const(%zeros, dense<[31, 32, 30]> : tensor<3xi32>) : tensor<3xi32>
  %inverted = tosa.bitwise_not %x : (tensor<3xi32>) -> tensor<3xi32>
  check.expect_eq_const(%inverted, dense<[6, -8, -101]> : tensor<3xi32>) : tensor<3xi32>
  return
}

func.func @products() {
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %x = util.unfoldable_constant dense<[-128, 100]> : tensor<2xi8>
  %wide = tosa.mul %x, %x, %none : (tensor<2xi8>, tensor<2xi8>, tensor<1xi8>) -> tensor<2xi32>
  check.expect_eq_const(%wide, dense<[16384, 10000]> : tensor<2xi32>) : tensor<2xi32>
  %y = util.unfoldable_constant dense<[-3, 7]> : tensor<2xi32>
  %shift = util.unfoldable_constant dense<5> : tensor<1xi8>
  // CHECK: tosa.apply_scale
  %shifted = tosa.mul %wide, %y, %shift : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  check.expect_eq_const(%shifted, dense<[-1536, 2188]> : tensor<2xi32>) : tensor<2xi32>
  return
}

func.func @negation_saturates() {
  %x = util.unfoldable_constant dense<[-128, 0, 127]> : tensor<3xi8>
  %constant = "tosa.const"() <{values = dense<20> : tensor<1xi8>}> : () -> tensor<1xi8>
  %variable = util.unfoldable_constant dense<-30> : tensor<1xi8>
  %0 = tosa.negate %x, %constant, %constant : (tensor<3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  check.expect_eq_const(%0, dense<[127, 40, -87]> : tensor<3xi8>) : tensor<3xi8>
  %1 = tosa.negate %x, %variable, %constant : (tensor<3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  check.expect_eq_const(%1, dense<[118, -10, -128]> : tensor<3xi8>) : tensor<3xi8>
  return
}

func.func @unsigned() {
  %x = util.unfoldable_constant dense<[200, 3]> : tensor<2xui8>
  %y = util.unfoldable_constant dense<[100, 130]> : tensor<2xui8>
  %greater = tosa.greater %x, %y : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xi1>
  check.expect_eq_const(%greater, dense<[true, false]> : tensor<2xi1>) : tensor<2xi1>
  %least = tosa.minimum %x, %y : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
  check.expect_eq_const(%least, dense<[100, 3]> : tensor<2xui8>) : tensor<2xui8>
  %clamped = tosa.clamp %x {min_val = 10 : ui8, max_val = 150 : ui8} : (tensor<2xui8>) -> tensor<2xui8>
  check.expect_eq_const(%clamped, dense<[150, 10]> : tensor<2xui8>) : tensor<2xui8>
  return
}

func.func @broadcast_at_run_time() {
  %row = util.unfoldable_constant dense<[[1, 2, 3]]> : tensor<1x3xi32>
  %column = util.unfoldable_constant dense<[[10], [20]]> : tensor<2x1xi32>
  %a = tensor.cast %row : tensor<1x3xi32> to tensor<?x?xi32>
  %b = tensor.cast %column : tensor<2x1xi32> to tensor<?x?xi32>
  %sum = tosa.add %a, %b : (tensor<?x?xi32>, tensor<?x?xi32>) -> tensor<2x3xi32>
  check.expect_eq_const(%sum, dense<[[11, 12, 13], [21, 22, 23]]> : tensor<2x3xi32>) : tensor<2x3xi32>
  return
}
