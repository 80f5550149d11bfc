// RUN: tosa-opt check %s
// RUN: tosa-opt --tosa-to-mlprogram %s | FileCheck %s
// RUN: tosa-opt --tosa-lower %s | tosa-opt check

tosa.variable @total = dense<[1, 2]> : tensor<2xi32>

// CHECK: %[[OLD:.*]] = ml_program.global_load @total : tensor<2xi32>
// CHECK: tensor.cast %[[OLD]] : tensor<2xi32> to tensor<?xi32>
// CHECK: %[[NEW:.*]] = tensor.cast %{{.*}} : tensor<?xi32> to tensor<2xi32>
// CHECK: ml_program.global_store @total = %[[NEW]]
func.func @used_without_its_size() {
  %0 = tosa.variable_read @total : tensor<?xi32>
  %1 = tosa.add %0, %0 : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  tosa.variable_write @total, %1 : tensor<?xi32>
  %2 = tosa.variable_read @total : tensor<2xi32>
  check.expect_eq_const(%2, dense<[2, 4]> : tensor<2xi32>) : tensor<2xi32>
  return
}
