// RUN: tosa-opt --mlir-print-op-generic %s | FileCheck %s
// The custom form of a named operation leaves out its body, which follows from the element types.

// CHECK-LABEL: "linalg.quantized_matmul"
// CHECK-NEXT: ^bb0(%[[A:.*]]: i8, %[[B:.*]]: i8, %[[AZ:.*]]: i32, %[[BZ:.*]]: i32, %[[SUM:.*]]: i32)
// CHECK-NEXT: %[[WA:.*]] = "arith.extsi"(%[[A]])
// CHECK-NEXT: %[[X:.*]] = "arith.subi"(%[[WA]], %[[AZ]])
// CHECK-NEXT: %[[WB:.*]] = "arith.extsi"(%[[B]])
// CHECK-NEXT: %[[Y:.*]] = "arith.subi"(%[[WB]], %[[BZ]])
// CHECK-NEXT: %[[P:.*]] = "arith.muli"(%[[X]], %[[Y]])
// CHECK-NEXT: "arith.addi"(%[[SUM]], %[[P]])
func.func @zero_points(%a: tensor<2x2xi8>, %z: i32, %c: tensor<2x2xi32>) {
  %0 = linalg.quantized_matmul ins(%a, %a, %z, %z : tensor<2x2xi8>, tensor<2x2xi8>, i32, i32) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return
}

// CHECK-LABEL: "linalg.copy"
// CHECK: "arith.uitofp"
func.func @unsigned_cast(%a: tensor<2xi8>, %c: tensor<2xf32>) {
  %0 = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%a : tensor<2xi8>) outs(%c : tensor<2xf32>) -> tensor<2xf32>
  return
}

// CHECK-LABEL: "linalg.dot"
// CHECK: "arith.andi"
// CHECK-NEXT: "arith.ori"
func.func @booleans(%a: tensor<2xi1>, %c: tensor<i1>) {
  %0 = linalg.dot ins(%a, %a : tensor<2xi1>, tensor<2xi1>) outs(%c : tensor<i1>) -> tensor<i1>
  return
}
