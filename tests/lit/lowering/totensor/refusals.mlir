// RUN: not tosa-opt --split-input-file --tosa-to-tensor %s 2>&1 | FileCheck %s

// CHECK: error: failed to legalize operation 'tosa.concat'
// CHECK: note: operand #0 is 'tensor<*xf32>', whose rank is unknown: give the inputs shapes with --tosa-input-shape
func.func @unranked(%t: tensor<*xf32>) -> tensor<*xf32> {
  %0 = tosa.concat %t, %t {axis = 0 : i32} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
