// RUN: not tosa-opt --split-input-file --tosa-to-linalg-named %s 2>&1 | FileCheck %s

// CHECK: error: failed to legalize operation 'tosa.transpose'
// CHECK: note: operand #0 is 'tensor<*xf32>', whose rank is unknown
func.func @unranked(%t: tensor<*xf32>) -> tensor<*xf32> {
  %0 = tosa.transpose %t {perms = array<i32: 1, 0>} : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// CHECK: error: failed to legalize operation 'tosa.matmul'
// CHECK: note: elements of type 'f32' cannot be summed as 'i32': convert them with tosa.cast first
func.func @floats_into_integers(%a: tensor<1x2x2xf32>, %z: tensor<1xf32>) -> tensor<1x2x2xi32> {
  %0 = tosa.matmul %a, %a, %z, %z : (tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2xi32>
  return %0 : tensor<1x2x2xi32>
}

// -----

// CHECK: note: its padding must not be negative
func @negative_padding(%x: tensor<1x4x4x1xf32>) -> tensor<1x?x?x1xf32> {
  %0 = "tosa.max_pool2d"(%x) {kernel = [1, 1], pad = [0, 0, -9, 0], stride = [1, 1]} : (tensor<1x4x4x1xf32>) -> tensor<1x?x?x1xf32>
  return %0 : tensor<1x?x?x1xf32>
}
