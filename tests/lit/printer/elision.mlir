// RUN: tosa-opt --mlir-elide-elementsattrs-if-larger=2 --mlir-elide-resource-strings-if-larger=16 %s | FileCheck %s

func.func @f() {
  %0 = arith.constant dense<[1, 2]> : tensor<2xi8>
  %1 = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %2 = arith.constant dense<1> : tensor<300xi8>
  %3 = arith.constant dense_resource<short> : tensor<2xi8>
  %4 = arith.constant dense_resource<long> : tensor<3xi8>
  return
}
{-# dialect_resources: { builtin: { short: "0x010000000102", long: "0x01000000010203" } } #-}

// CHECK: module {
// CHECK-NEXT:   func.func @f() {
// CHECK-NEXT:     %cst = arith.constant dense<[1, 2]> : tensor<2xi8>
// CHECK-NEXT:     %cst_0 = arith.constant dense_resource<__elided__> : tensor<3xi8>
// CHECK-NEXT:     %cst_1 = arith.constant dense<1> : tensor<300xi8>
// CHECK-NEXT:     %cst_2 = arith.constant dense_resource<short> : tensor<2xi8>
// CHECK-NEXT:     %cst_3 = arith.constant dense_resource<long> : tensor<3xi8>
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK: {-#
// CHECK-NEXT:   dialect_resources: {
// CHECK-NEXT:     builtin: {
// CHECK-NEXT:       short: "0x010000000102"
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT: #-}
