// RUN: tosa-opt --split-input-file --tosa-to-linalg --verify-diagnostics %s
// RUN: not tosa-opt --split-input-file --tosa-to-linalg %s 2>&1 | FileCheck %s

func.func @no_rank(%x: tensor<*xf32>) -> tensor<*xf32> {
  // CHECK: note: operand #0 is 'tensor<*xf32>', whose rank is unknown: {{.*}} --tosa-input-shape
  // expected-error @below {{failed to legalize operation 'tosa.tanh'}}
  %0 = tosa.tanh %x : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @wrong_kind(%x: tensor<2xi32>) -> tensor<2xi32> {
  // CHECK: note: TOSA does not define it for '(tensor<2xi32>) -> tensor<2xi32>'
  // expected-error @below {{failed to legalize operation 'tosa.exp'}}
  %0 = tosa.exp %x : (tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

func.func @named(%x: tensor<2x3xi8>) -> tensor<3x2xi8> {
  // CHECK: note: this operation is for --tosa-to-linalg-named
  // expected-error @below {{failed to legalize operation 'tosa.transpose'}}
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xi8>) -> tensor<3x2xi8>
  return %0 : tensor<3x2xi8>
}

// -----

func.func @inexact(%x: tensor<2xi8>, %m: tensor<1xi32>, %b: tensor<1xi8>) -> tensor<2xi8> {
  // CHECK: note: INEXACT_ROUND {{.*}} use SINGLE_ROUND
  // expected-error @below {{failed to legalize operation 'tosa.rescale'}}
  %0 = tosa.rescale %x, %m, %b, %b, %b {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = INEXACT_ROUND, scale32 = true} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// -----

func.func @too_wide(%x: tensor<2xi8>, %m: tensor<1xi32>, %b: tensor<1xi8>, %z: tensor<1xi48>) -> tensor<2xi48> {
  // CHECK: note: rescale to i32, and tosa.cast the result
  // expected-error @below {{'tosa.rescale' op cannot give 'i48' elements}}
  // expected-error @below {{failed to legalize operation 'tosa.rescale'}}
  %0 = tosa.rescale %x, %m, %b, %b, %z {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi48>) -> tensor<2xi48>
  return %0 : tensor<2xi48>
}

// -----

func.func @wide_elements(%x: tensor<4xf128>) -> tensor<i32> {
  // CHECK: note: 'f128' is no element type of TOSA: only numbers of 1 to 64 bits are lowered
  // expected-error @below {{failed to legalize operation 'tosa.argmax'}}
  %0 = tosa.argmax %x {axis = 0 : i32} : (tensor<4xf128>) -> tensor<i32>
  return %0 : tensor<i32>
}
