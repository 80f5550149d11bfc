// RUN: tosa-opt --tosa-to-mlprogram %s | FileCheck %s

tosa.variable @count = dense<[1, 2]> : tensor<2xi32>
tosa.variable @scratch : tensor<2xi32>
func.func @step() -> tensor<2xi32> {
  %0 = tosa.variable_read @count : tensor<2xi32>
  tosa.variable_write @scratch, %0 : tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK: module {
// CHECK-NEXT:   ml_program.global private mutable @count(dense<[1, 2]> : tensor<2xi32>) : tensor<2xi32>
// CHECK-NEXT:   ml_program.global private mutable @scratch : tensor<2xi32>
// CHECK-NEXT:   func.func @step() -> tensor<2xi32> {
// CHECK-NEXT:     %count = ml_program.global_load @count : tensor<2xi32>
// CHECK-NEXT:     ml_program.global_store @scratch = %count : tensor<2xi32>
// CHECK-NEXT:     return %count : tensor<2xi32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
