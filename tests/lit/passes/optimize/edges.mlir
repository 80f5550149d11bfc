// RUN: tosa-opt --tosa-optimize --check-equivalence %s | FileCheck %s --implicit-check-not='tosa.{{[a-z0-9_]+}} %'

// CHECK-LABEL: @float_holds_the_integers(
// CHECK: tosa.clamp %
func.func @float_holds_the_integers(%x: tensor<8xi8>) -> tensor<8xi8> {
  %0 = tosa.clamp %x {min_val = 0 : i8, max_val = 7 : i8} : (tensor<8xi8>) -> tensor<8xi8>
  %1 = tosa.cast %0 : (tensor<8xi8>) -> tensor<8xf6E2M3FN>
  %2 = tosa.cast %1 : (tensor<8xf6E2M3FN>) -> tensor<8xi8>
  return %2 : tensor<8xi8>
}

// CHECK-LABEL: @float_ends_too_early(
// CHECK: tosa.clamp %
// CHECK: tosa.cast %
// CHECK: tosa.cast %
func.func @float_ends_too_early(%x: tensor<8xi8>) -> tensor<8xi8> {
  %0 = tosa.clamp %x {min_val = 0 : i8, max_val = 8 : i8} : (tensor<8xi8>) -> tensor<8xi8>
  %1 = tosa.cast %0 : (tensor<8xi8>) -> tensor<8xf6E2M3FN>
  %2 = tosa.cast %1 : (tensor<8xf6E2M3FN>) -> tensor<8xi8>
  return %2 : tensor<8xi8>
}

// CHECK-LABEL: @weight_stays_normal(
// CHECK: tosa.matmul %
func.func @weight_stays_normal(%x: tensor<1x1x2xf32>) -> tensor<1x1x2xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %no = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %w = "tosa.const"() <{values = dense<[[[1.0e-30, 0.25], [2.0e-30, 0.25]]]> : tensor<1x2x2xf32>}> : () -> tensor<1x2x2xf32>
  %k = "tosa.const"() <{values = dense<2.0e-8> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %0 = tosa.matmul %x, %w, %z, %z : (tensor<1x1x2xf32>, tensor<1x2x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x2xf32>
  %1 = tosa.mul %0, %k, %no : (tensor<1x1x2xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x2xf32>
  return %1 : tensor<1x1x2xf32>
}

// CHECK-LABEL: @weight_would_underflow(
// CHECK: tosa.matmul %
// CHECK: tosa.mul %
func.func @weight_would_underflow(%x: tensor<1x1x2xf32>) -> tensor<1x1x2xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %no = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %w = "tosa.const"() <{values = dense<[[[1.0e-30, 0.25], [2.0e-30, 0.25]]]> : tensor<1x2x2xf32>}> : () -> tensor<1x2x2xf32>
  %k = "tosa.const"() <{values = dense<1.0e-8> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %0 = tosa.matmul %x, %w, %z, %z : (tensor<1x1x2xf32>, tensor<1x2x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x2xf32>
  %1 = tosa.mul %0, %k, %no : (tensor<1x1x2xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x2xf32>
  return %1 : tensor<1x1x2xf32>
}

// CHECK-LABEL: @weight_would_vanish(
// CHECK: tosa.matmul %
// CHECK: tosa.mul %
func.func @weight_would_vanish(%x: tensor<1x1x2xf32>) -> tensor<1x1x2xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %no = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %w = "tosa.const"() <{values = dense<[[[1.0e-30, 0.25], [2.0e-30, 0.25]]]> : tensor<1x2x2xf32>}> : () -> tensor<1x2x2xf32>
  %k = "tosa.const"() <{values = dense<1.0e-17> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %0 = tosa.matmul %x, %w, %z, %z : (tensor<1x1x2xf32>, tensor<1x2x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x2xf32>
  %1 = tosa.mul %0, %k, %no : (tensor<1x1x2xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x2xf32>
  return %1 : tensor<1x1x2xf32>
}
