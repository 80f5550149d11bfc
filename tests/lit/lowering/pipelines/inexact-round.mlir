// RUN: tosa-opt check %s
// RUN: tosa-opt --tosa-lower %s | tosa-opt check
// RUN: tosa-opt --tosa-to-linalg=allow-inexact-round=true %s | FileCheck %s

// CHECK: tosa.apply_scale {{.*}}SINGLE_ROUND
func.func @quarter() {
  %x = util.unfoldable_constant dense<[5, 7, -9, -128]> : tensor<4xi8>
  %m = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s = "tosa.const"() <{values = dense<32> : tensor<1xi8>}> : () -> tensor<1xi8>
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %x, %m, %s, %z, %z {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = INEXACT_ROUND, scale32 = true} : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  check.expect_eq_const(%0, dense<[1, 2, -2, -32]> : tensor<4xi8>) : tensor<4xi8>
  return
}
