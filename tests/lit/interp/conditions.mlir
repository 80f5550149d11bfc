// RUN: not tosa-opt check --split-input-file %s 2>&1 | FileCheck %s
// Conditions that only a run can see broken.

// CHECK: 'tosa.negate' op is unpredictable: requires input1_zp to be zero
func.func @zero_point() {
  %one = util.unfoldable_constant dense<1> : tensor<1xi16>
  %0 = tosa.negate %one, %one, %one : (tensor<1xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1xi16>
  return
}

// -----

// CHECK: 'tosa.rfft2d' op is unpredictable: expected width to be a power of two, got 3
func.func @spectrum() {
  %0 = util.unfoldable_constant dense<1.0> : tensor<1x2x3xf32>
  %1 = tensor.cast %0 : tensor<1x2x3xf32> to tensor<1x?x?xf32>
  %2:2 = tosa.rfft2d %1 : (tensor<1x?x?xf32>) -> (tensor<1x?x?xf32>, tensor<1x?x?xf32>)
  return
}

// -----

// CHECK: 'tosa.variable_write' op is unpredictable: shape [3] does not fit the variable's type 'tensor<2xf32>'
tosa.variable @state = dense<0.0> : tensor<2xf32>
func.func @variable() {
  %0 = util.unfoldable_constant dense<1.0> : tensor<3xf32>
  %1 = tensor.cast %0 : tensor<3xf32> to tensor<?xf32>
  tosa.variable_write @state, %1 : tensor<?xf32>
  return
}
