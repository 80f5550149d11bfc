// RUN: not tosa-opt --split-input-file --tosa-to-tensor %s 2>&1 | FileCheck %s

// CHECK: error: failed to legalize operation 'tosa.concat'
// CHECK: note: operand #0 is 'tensor<*xf32>', whose rank is unknown: give the inputs shapes with --tosa-input-shape
func.func @unranked(%t: tensor<*xf32>) -> tensor<*xf32> {
  %0 = tosa.concat %t, %t {axis = 0 : i32} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// CHECK: error: failed to legalize operation 'tosa.reshape'
// CHECK: note: its shape is not a constant: evaluate it with --tosa-infer-shapes=fold-shape-expressions=true
func.func @computed_shape(%t: tensor<2x3xf32>) -> tensor<?xf32> {
  %three = tosa.const_shape {values = dense<3> : tensor<1xindex>} : () -> !tosa.shape<1>
  %six = tosa.add_shape %three, %three : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %0 = tosa.reshape %t, %six : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
