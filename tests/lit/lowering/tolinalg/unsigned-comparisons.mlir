// RUN: tosa-opt check %s
// RUN: tosa-opt --tosa-to-linalg %s | tosa-opt check

func.func @around_the_sign_bit() {
  %a = util.unfoldable_constant dense<[127, 128, 128]> : tensor<3xui8>
  %b = util.unfoldable_constant dense<[128, 128, 127]> : tensor<3xui8>
  %0 = tosa.equal %a, %b : (tensor<3xui8>, tensor<3xui8>) -> tensor<3xi1>
  check.expect_eq_const(%0, dense<[false, true, false]> : tensor<3xi1>) : tensor<3xi1>
  %1 = tosa.greater %a, %b : (tensor<3xui8>, tensor<3xui8>) -> tensor<3xi1>
  check.expect_eq_const(%1, dense<[false, false, true]> : tensor<3xi1>) : tensor<3xi1>
  %2 = tosa.greater_equal %a, %b : (tensor<3xui8>, tensor<3xui8>) -> tensor<3xi1>
  check.expect_eq_const(%2, dense<[false, true, true]> : tensor<3xi1>) : tensor<3xi1>
  return
}
