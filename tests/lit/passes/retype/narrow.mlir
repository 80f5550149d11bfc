// RUN: tosa-opt --tosa-narrow-i64-to-i32 --tosa-narrow-f64-to-f32 --split-input-file --verify-diagnostics %s | FileCheck %s
// RUN: tosa-opt --tosa-narrow-i64-to-i32='aggressive-rewrite convert-function-boundaries' --split-input-file %s | FileCheck %s --check-prefix=ALL

// CHECK-LABEL: @carried
// CHECK-NEXT: %[[IN:.*]] = tosa.cast %arg0 : (tensor<2xi64>) -> tensor<2xi32>
// CHECK-NEXT: %[[C:.*]] = "tosa.const"() <{values = dense<[-5, 2147483647]> : tensor<2xi32>}>
// CHECK-NEXT: %[[JOINED:.*]] = tosa.concat %[[IN]], %[[C]]
// CHECK-NEXT: %[[OUT:.*]] = tosa.cast %[[JOINED]] : (tensor<4xi32>) -> tensor<4xi64>
// CHECK-NEXT: return %[[OUT]]
// ALL: func.func @carried(%arg0: tensor<2xi32>) -> tensor<4xi32>
// ALL-NOT: i64
// ALL: call @carried(%arg0) : (tensor<2xi32>) -> tensor<4xi32>
func.func @carried(%x: tensor<2xi64>) -> tensor<4xi64> {
  %0 = "tosa.const"() <{values = dense<[-5, 2147483647]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %1 = tosa.concat %x, %0 {axis = 0 : i32} : (tensor<2xi64>, tensor<2xi64>) -> tensor<4xi64>
  return %1 : tensor<4xi64>
}
func.func @caller(%x: tensor<2xi64>) -> tensor<4xi64> {
  %0 = call @carried(%x) : (tensor<2xi64>) -> tensor<4xi64>
  return %0 : tensor<4xi64>
}

// -----

// ALL: dense<2147483647> : tensor<i32>
func.func @too_large() -> tensor<i64> {
  // expected-note @+2 {{'values' does not fit in i32}}
  // expected-error @+1 {{failed to legalize operation 'tosa.const'}}
  %0 = "tosa.const"() <{values = dense<2147483648> : tensor<i64>}> : () -> tensor<i64>
  return %0 : tensor<i64>
}

// -----

func.func @arithmetic(%x: tensor<f64>) -> tensor<f64> {
  // expected-note @+2 {{its results may not fit in f32}}
  // expected-error @+1 {{failed to legalize operation 'tosa.exp'}}
  %0 = tosa.exp %x : (tensor<f64>) -> tensor<f64>
  return %0 : tensor<f64>
}
