// RUN: not tosa-opt --cse --tosa-to-linalg --mlir-print-ir-after-failure %s 2>&1 | FileCheck %s --implicit-check-not=Dump
// RUN: not tosa-opt --cse --tosa-to-linalg --mlir-print-ir-after-failure --mlir-print-ir-after=cse %s 2>&1 | not grep Dump
// RUN: not tosa-opt --cse --tosa-to-linalg --mlir-print-ir-after-all --mlir-print-ir-module-scope %s 2>&1 | FileCheck %s --check-prefix=SCOPE

// CHECK: // -----// IR Dump After TosaToLinalg Failed (tosa-to-linalg) //----- //
// CHECK-NEXT: func.func @bad

// SCOPE: IR Dump After CSE (cse) ('builtin.module' operation) //----- //
// SCOPE: IR Dump After TosaToLinalg (tosa-to-linalg) ('func.func' operation: @good) //----- //
// SCOPE-NEXT: module {
// SCOPE: IR Dump After TosaToLinalg Failed (tosa-to-linalg) ('func.func' operation: @bad) //----- //
func.func @good() {
  return
}

func.func @bad(%x: tensor<*xf32>) -> tensor<*xf32> {
  %0 = tosa.abs %x : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
