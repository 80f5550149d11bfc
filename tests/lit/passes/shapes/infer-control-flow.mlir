// RUN: tosa-opt --tosa-infer-shapes %s | FileCheck %s

// CHECK-LABEL: @branches
// CHECK: tosa.cond_if {{.*}} -> tensor<?x3xf32> {
// CHECK: tosa.concat {{.*}} -> tensor<4x3xf32>
func.func @branches(%c: tensor<i1>, %a: tensor<2x3xf32>) {
  %0 = tosa.abs %a : (tensor<2x3xf32>) -> tensor<*xf32>
  %1 = tosa.cond_if %c (%x = %0) : tensor<i1> (tensor<*xf32>) -> tensor<*xf32> {
  ^bb0(%x: tensor<*xf32>):
    %2 = tosa.concat %x, %x {axis = 0 : i32} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
    tosa.yield %2 : tensor<*xf32>
  } else {
  ^bb0(%x: tensor<*xf32>):
    tosa.yield %x : tensor<*xf32>
  }
  return
}

// The second value takes the size of the first one iteration later.
// CHECK-LABEL: @growing_loop
// CHECK: tosa.while_loop {{.*}} -> (tensor<?x3xf32>, tensor<?x3xf32>) {
func.func @growing_loop(%c: tensor<i1>, %a: tensor<2x3xf32>) {
  %0 = tosa.abs %a : (tensor<2x3xf32>) -> tensor<*xf32>
  %1:2 = tosa.while_loop (%x = %0, %y = %0) : (tensor<*xf32>, tensor<*xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%x: tensor<*xf32>, %y: tensor<*xf32>):
    %2 = tosa.concat %x, %x {axis = 0 : i32} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
    tosa.yield %2, %x : tensor<*xf32>, tensor<*xf32>
  }
  return
}

// If the body never runs, the result is the input; mlir-opt infers 1x3.
// CHECK-LABEL: @loop_that_may_not_run
// CHECK: tosa.while_loop {{.*}} -> tensor<?x3xf32> {
func.func @loop_that_may_not_run(%c: tensor<i1>, %a: tensor<?x3xf32>) {
  %0 = tosa.while_loop (%x = %a) : (tensor<?x3xf32>) -> tensor<?x?xf32> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%x: tensor<?x3xf32>):
    %1 = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<?x3xf32>) -> tensor<?x3xf32>
    tosa.yield %1 : tensor<?x3xf32>
  }
  return
}
