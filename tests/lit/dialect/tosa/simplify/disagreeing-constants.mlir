// RUN: tosa-opt --input-syntax=llvm17 --canonicalize --split-input-file %s | FileCheck %s

// LLVM 17 lets the value of a constant have another element type than its result. Nothing folds through such a constant.

// CHECK-LABEL: @narrower_splat(
// CHECK: tosa.add
func.func @narrower_splat() -> tensor<2xf32> {
  %c = "tosa.const"() {value = dense<3> : tensor<2xi8>} : () -> tensor<2xf32>
  %a = "tosa.add"(%c, %c) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %a : tensor<2xf32>
}

// -----

// CHECK-LABEL: @reshaped(
// CHECK: tosa.reshape
func.func @reshaped() -> tensor<2x3xi32> {
  %c = "tosa.const"() {value = dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi8>} : () -> tensor<6xi32>
  %a = "tosa.reshape"(%c) {new_shape = array<i64: 2, 3>} : (tensor<6xi32>) -> tensor<2x3xi32>
  return %a : tensor<2x3xi32>
}

// -----

// CHECK-LABEL: @transposed(
// CHECK: tosa.transpose
func.func @transposed() -> tensor<3x2xi32> {
  %c = "tosa.const"() {value = dense<-1> : tensor<2x3xi8>} : () -> tensor<2x3xi32>
  %p = "tosa.const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %a = "tosa.transpose"(%c, %p) : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<3x2xi32>
  return %a : tensor<3x2xi32>
}

// -----

// CHECK-LABEL: @result_of_no_number(
// CHECK: tosa.add
func.func @result_of_no_number() -> tensor<2xi128> {
  %c = "tosa.const"() {value = dense<3> : tensor<2xi8>} : () -> tensor<2xi128>
  %a = "tosa.add"(%c, %c) : (tensor<2xi128>, tensor<2xi128>) -> tensor<2xi128>
  return %a : tensor<2xi128>
}
