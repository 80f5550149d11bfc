// RUN: tosa-opt %s | tosa-opt | FileCheck %s

// The custom form gives a block argument the type of its operand, so it cannot say another.
// CHECK: "tosa.while_loop"(%arg0)
// CHECK-NEXT: ^bb0(%{{.*}}: tensor<?xi1>):
// CHECK: tosa.while_loop (%{{.*}} = %arg0)
func.func @loops(%x: tensor<1xi1>) {
  %0 = "tosa.while_loop"(%x) ({
  ^bb0(%a: tensor<?xi1>):
    tosa.yield %a : tensor<?xi1>
  }, {
  ^bb0(%a: tensor<?xi1>):
    tosa.yield %a : tensor<?xi1>
  }) : (tensor<1xi1>) -> tensor<?xi1>
  %1 = "tosa.while_loop"(%x) ({
  ^bb0(%a: tensor<1xi1>):
    tosa.yield %a : tensor<1xi1>
  }, {
  ^bb0(%a: tensor<1xi1>):
    tosa.yield %a : tensor<1xi1>
  }) : (tensor<1xi1>) -> tensor<1xi1>
  return
}
