// RUN: tosa-opt --split-input-file --tosa-narrow-i64-to-i32 --tosa-narrow-f64-to-f32 --verify-diagnostics %s | FileCheck %s

// CHECK: tosa.cast %arg0 : (tensor<2xui16>) -> tensor<2xi32>
// CHECK: tosa.cast %arg1 : (tensor<2xi16>) -> tensor<2xf32>
func.func @fit(%a: tensor<2xui16>, %b: tensor<2xi16>) -> (tensor<2xi64>, tensor<2xf64>) {
  %0 = tosa.cast %a : (tensor<2xui16>) -> tensor<2xi64>
  %1 = tosa.cast %b : (tensor<2xi16>) -> tensor<2xf64>
  return %0, %1 : tensor<2xi64>, tensor<2xf64>
}

// -----

func.func @from_float(%a: tensor<2xf32>) -> tensor<2xi64> {
  // expected-error@below {{failed to legalize}} 
  %0 = tosa.cast %a : (tensor<2xf32>) -> tensor<2xi64>
  return %0 : tensor<2xi64>
}

// -----

func.func @from_unsigned(%a: tensor<2xui32>) -> tensor<2xi64> {
  // expected-error@below {{failed to legalize}}
  %0 = tosa.cast %a : (tensor<2xui32>) -> tensor<2xi64>
  return %0 : tensor<2xi64>
}

// -----

func.func @to_unsigned(%a: tensor<2xi8>) -> tensor<2xui64> {
  // expected-error@below {{failed to legalize}}
  %0 = tosa.cast %a : (tensor<2xi8>) -> tensor<2xui64>
  return %0 : tensor<2xui64>
}

// -----

func.func @to_float(%a: tensor<2xi32>) -> tensor<2xf64> {
  // expected-error@below {{failed to legalize}}
  %0 = tosa.cast %a : (tensor<2xi32>) -> tensor<2xf64>
  return %0 : tensor<2xf64>
}

// -----

func.func @no_argument(%a: tensor<2xi64>) -> tensor<2xi64> {
  %square = arith.muli %a, %a : tensor<2xi64>
  // expected-error@below {{failed to legalize}}
  %0 = tosa.identity %square : (tensor<2xi64>) -> tensor<2xi64>
  return %0 : tensor<2xi64>
}
