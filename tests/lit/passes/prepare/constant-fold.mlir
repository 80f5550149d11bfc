// RUN: tosa-opt --tosa-layerwise-constant-fold %s | FileCheck %s --check-prefixes=CHECK,CAREFUL
// RUN: tosa-opt --tosa-layerwise-constant-fold=aggressive-reduce-constant=true %s | FileCheck %s --check-prefixes=CHECK,AGGRESSIVE

// CHECK-LABEL: @transposed(
// CHECK{LITERAL}: dense<[[[1, 3, 5]], [[2, 4, 6]]]> : tensor<2x1x3xi8>
// CHECK-NEXT: return
func.func @transposed() -> tensor<2x1x3xi8> {
  %w = "tosa.const"() <{values = dense<[[[1, 2], [3, 4], [5, 6]]]> : tensor<1x3x2xi8>}> : () -> tensor<1x3x2xi8>
  %a = tosa.transpose %w {perms = array<i32: 2, 0, 1>} : (tensor<1x3x2xi8>) -> tensor<2x1x3xi8>
  return %a : tensor<2x1x3xi8>
}

// CHECK-LABEL: @transposed_resource(
// CHECK{LITERAL}: dense<[[1, 3], [2, 4]]> : tensor<2x2xi16>
// CHECK-NEXT: return
func.func @transposed_resource() -> tensor<2x2xi16> {
  %w = "tosa.const"() <{values = dense_resource<counting> : tensor<2x2xi16>}> : () -> tensor<2x2xi16>
  %a = tosa.transpose %w {perms = array<i32: 1, 0>} : (tensor<2x2xi16>) -> tensor<2x2xi16>
  return %a : tensor<2x2xi16>
}

// CHECK-LABEL: @elided_weights(
// CHECK: tosa.transpose
func.func @elided_weights() -> tensor<2x2xf32> {
  %w = "tosa.const"() <{values = dense_resource<__elided__> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %a = tosa.transpose %w {perms = array<i32: 1, 0>} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %a : tensor<2x2xf32>
}

// CHECK-LABEL: @inverted(
// CHECK-NEXT: dense<[2.500000e-01, 0xFF800000]>
// CHECK-NEXT: return
func.func @inverted() -> tensor<2xf32> {
  %w = "tosa.const"() <{values = dense<[4.0, -0.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %a = tosa.reciprocal %w : (tensor<2xf32>) -> tensor<2xf32>
  return %a : tensor<2xf32>
}

// The rows' maxima are 7 and -1, and the columns' sums are -2, -2 and 4.
// CHECK-LABEL: @reduced(
// CHECK-DAG: dense<-7> : tensor<1x1xi32>
// CHECK-DAG: dense<-2> : tensor<1x1xi16>
// CHECK-NOT: tosa.reduce
func.func @reduced() -> (tensor<1x1xi32>, tensor<1x1xi16>) {
  %w = "tosa.const"() <{values = dense<[[2, 7, 5], [-4, -9, -1]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %a = tosa.reduce_max %w {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  %b = tosa.reduce_product %a {axis = 0 : i32} : (tensor<2x1xi32>) -> tensor<1x1xi32>
  %v = "tosa.const"() <{values = dense<[[2, 7, 5], [-4, -9, -1]]> : tensor<2x3xi16>}> : () -> tensor<2x3xi16>
  %c = tosa.reduce_sum %v {axis = 0 : i32} : (tensor<2x3xi16>) -> tensor<1x3xi16>
  %d = tosa.reduce_min %c {axis = 1 : i32} : (tensor<1x3xi16>) -> tensor<1x1xi16>
  return %b, %d : tensor<1x1xi32>, tensor<1x1xi16>
}

// CHECK-LABEL: @huge_splat(
// CHECK-NEXT: dense<2100000021> : tensor<1x100000xi32>
func.func @huge_splat() -> tensor<1x100000xi32> {
  %w = "tosa.const"() <{values = dense<3> : tensor<700000007x100000xi32>}> : () -> tensor<700000007x100000xi32>
  %a = tosa.reduce_sum %w {axis = 0 : i32} : (tensor<700000007x100000xi32>) -> tensor<1x100000xi32>
  return %a : tensor<1x100000xi32>
}

// CHECK-LABEL: @unsigned_maximum(
// CHECK-NEXT: dense<200>
func.func @unsigned_maximum() -> tensor<1xui8> {
  %w = "tosa.const"() <{values = dense<[100, 200]> : tensor<2xui8>}> : () -> tensor<2xui8>
  %a = tosa.reduce_max %w {axis = 0 : i32} : (tensor<2xui8>) -> tensor<1xui8>
  return %a : tensor<1xui8>
}

// CHECK-LABEL: @shared(
// CAREFUL: tosa.reduce_any
// AGGRESSIVE: dense<true> : tensor<1x2xi1>
// AGGRESSIVE-NOT: tosa.reduce_any
// CHECK: tosa.transpose
func.func @shared() -> (tensor<1x2xi1>, tensor<2x2xi1>, tensor<2x2xi1>) {
  %w = "tosa.const"() <{values = dense<[[false, true], [true, true]]> : tensor<2x2xi1>}> : () -> tensor<2x2xi1>
  %a = tosa.reduce_any %w {axis = 0 : i32} : (tensor<2x2xi1>) -> tensor<1x2xi1>
  %b = tosa.transpose %w {perms = array<i32: 1, 0>} : (tensor<2x2xi1>) -> tensor<2x2xi1>
  return %a, %b, %w : tensor<1x2xi1>, tensor<2x2xi1>, tensor<2x2xi1>
}

{-# dialect_resources: { builtin: { counting: "0x020000000100020003000400" } } #-}
