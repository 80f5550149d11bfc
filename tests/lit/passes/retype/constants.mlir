// RUN: tosa-opt --tosa-arith-const-to-tosa-const %s | FileCheck %s

func.func @f() -> (tensor<2xbf16>, tensor<1xindex>, i8) {
  %0 = arith.constant dense<[0.5, 4.0]> : tensor<2xbf16>
  %1 = arith.constant dense<3> : tensor<1xindex>
  %2 = arith.constant 7 : i8
  return %0, %1, %2 : tensor<2xbf16>, tensor<1xindex>, i8
}

// CHECK: module {
// CHECK-NEXT:   func.func @f() -> (tensor<2xbf16>, tensor<1xindex>, i8) {
// CHECK-NEXT:     %0 = "tosa.const"() <{values = dense<[5.000000e-01, 4.000000e+00]> : tensor<2xbf16>}> : () -> tensor<2xbf16>
// CHECK-NEXT:     %cst = arith.constant dense<3> : tensor<1xindex>
// CHECK-NEXT:     %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT:     return %0, %cst, %c7_i8 : tensor<2xbf16>, tensor<1xindex>, i8
// CHECK-NEXT:   }
// CHECK-NEXT: }
