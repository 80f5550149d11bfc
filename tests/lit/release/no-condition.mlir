// RUN: not tosa-opt run %s --input=random 2>&1 | FileCheck %s

// CHECK: error: 'tosa.while_loop' op cannot be run: its condition yields 0 values
func @no_condition(%x: tensor<i32>) -> tensor<i32> {
  %0 = "tosa.while_loop"(%x) ({
  ^bb0(%a: tensor<i32>):
    "tosa.yield"() : () -> ()
  }, {
  ^bb0(%a: tensor<i32>):
    "tosa.yield"(%a) : (tensor<i32>) -> ()
  }) : (tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}
