// RUN: tosa-opt --split-input-file --tosa-to-arith=include-apply-rescale=true --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: @constants
func.func @constants() -> (tensor<2xf16>, tensor<2x!quant.uniform<i8:f32, 0.75>>) {
  // CHECK: arith.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf16>
  %0 = "tosa.const"() <{values = dense<[1.0, 2.0]> : tensor<2xf16>}> : () -> tensor<2xf16>
  // CHECK: %[[STORED:.*]] = arith.constant dense<[3, -4]> : tensor<2xi8>
  // CHECK: unrealized_conversion_cast %[[STORED]] : tensor<2xi8> to tensor<2x!quant.uniform
  %1 = "tosa.const"() <{values = dense<[3, -4]> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 0.75>>
  return %0, %1 : tensor<2xf16>, tensor<2x!quant.uniform<i8:f32, 0.75>>
}

// -----

func.func @inexact(%x: i32, %shift: i8) -> i32 {
  // expected-error @below {{failed to legalize operation 'tosa.apply_scale'}}
  %0 = tosa.apply_scale %x, %x, %shift {rounding_mode = INEXACT_ROUND} : (i32, i32, i8) -> i32
  return %0 : i32
}
