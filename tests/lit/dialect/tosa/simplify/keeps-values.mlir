// RUN: tosa-opt --canonicalize=test-convergence --check-equivalence %s | FileCheck %s

// In each of these, mlir-opt 22 changes a value or a type.

// CHECK-LABEL: @float_times_zero(
// CHECK-DAG: dense<-0.000000e+00>
// CHECK: tosa.mul %arg0
func.func @float_times_zero(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %negative = "tosa.const"() <{values = dense<-3.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.mul %x, %zero, %none : (tensor<4xf32>, tensor<4xf32>, tensor<1xi8>) -> tensor<4xf32>
  %b = tosa.mul %negative, %zero, %none : (tensor<4xf32>, tensor<4xf32>, tensor<1xi8>) -> tensor<4xf32>
  return %a, %b : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @neutral_element_that_broadcasts(
// CHECK: tosa.add
// CHECK-NEXT: tosa.sub
// CHECK-NEXT: tosa.mul
func.func @neutral_element_that_broadcasts(%x: tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>, tensor<?xi32>) {
  %zero = "tosa.const"() <{values = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %one = "tosa.const"() <{values = dense<1> : tensor<4xi32>}> : () -> tensor<4xi32>
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.add %x, %zero : (tensor<?xi32>, tensor<4xi32>) -> tensor<?xi32>
  %b = tosa.sub %x, %zero : (tensor<?xi32>, tensor<4xi32>) -> tensor<?xi32>
  %c = tosa.mul %x, %one, %none : (tensor<?xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<?xi32>
  return %a, %b, %c : tensor<?xi32>, tensor<?xi32>, tensor<?xi32>
}

// CHECK-LABEL: @products(
// CHECK-DAG: dense<-14400> : tensor<2xi32>
// CHECK-DAG: dense<-5> : tensor<1xi32>
func.func @products() -> (tensor<2xi32>, tensor<1xi32>) {
  %a = "tosa.const"() <{values = dense<120> : tensor<2xi8>}> : () -> tensor<2xi8>
  %b = "tosa.const"() <{values = dense<-120> : tensor<2xi8>}> : () -> tensor<2xi8>
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %widened = tosa.mul %a, %b, %none : (tensor<2xi8>, tensor<2xi8>, tensor<1xi8>) -> tensor<2xi32>
  %c = "tosa.const"() <{values = dense<-11> : tensor<1xi32>}> : () -> tensor<1xi32>
  %d = "tosa.const"() <{values = dense<4> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %rounded = tosa.mul %c, %d, %shift : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<1xi32>
  return %widened, %rounded : tensor<2xi32>, tensor<1xi32>
}

// CHECK-LABEL: @booleans(
// CHECK-DAG: dense<1.000000e+00> : tensor<2xf32>
// CHECK-DAG: dense<true> : tensor<3xi1>
func.func @booleans() -> (tensor<2xf32>, tensor<3xi1>) {
  %true = "tosa.const"() <{values = dense<true> : tensor<2xi1>}> : () -> tensor<2xi1>
  %quarter = "tosa.const"() <{values = dense<0.25> : tensor<3xf32>}> : () -> tensor<3xf32>
  %a = tosa.cast %true : (tensor<2xi1>) -> tensor<2xf32>
  %b = tosa.cast %quarter : (tensor<3xf32>) -> tensor<3xi1>
  return %a, %b : tensor<2xf32>, tensor<3xi1>
}

// CHECK-LABEL: @unsigned_order(
// CHECK-NEXT: dense<true>
func.func @unsigned_order() -> tensor<2xi1> {
  %high = "tosa.const"() <{values = dense<200> : tensor<2xui8>}> : () -> tensor<2xui8>
  %low = "tosa.const"() <{values = dense<100> : tensor<2xui8>}> : () -> tensor<2xui8>
  %a = tosa.greater %high, %low : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xi1>
  return %a : tensor<2xi1>
}

// CHECK-LABEL: @saturating_negation(
// CHECK-COUNT-2: tosa.negate
func.func @saturating_negation(%x: tensor<4xi8>) -> tensor<4xi8> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.negate %x, %zero, %zero : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  %b = tosa.negate %a, %zero, %zero : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  return %b : tensor<4xi8>
}

// CHECK-LABEL: @clamp_that_replaces_nan(
// CHECK-NEXT: tosa.clamp
func.func @clamp_that_replaces_nan(%x: tensor<4xf32>) -> tensor<4xf32> {
  %a = tosa.clamp %x {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32, nan_mode = IGNORE} : (tensor<4xf32>) -> tensor<4xf32>
  return %a : tensor<4xf32>
}

// CHECK-LABEL: @pad_above_minus_infinity(
// CHECK: tosa.pad
func.func @pad_above_minus_infinity(%x: tensor<1x2x2x1xf32>) -> tensor<1x2x1x1xf32> {
  %padding = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %least = "tosa.const"() <{values = dense<-3.40282347E+38> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.pad %x, %padding, %least : (tensor<1x2x2x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x3x2x1xf32>
  %b = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x2x1xf32>) -> tensor<1x2x1x1xf32>
  return %b : tensor<1x2x1x1xf32>
}

// CHECK-LABEL: @rest_of_concat(
// CHECK: tosa.concat
func.func @rest_of_concat(%x: tensor<3xf32>, %y: tensor<5xf32>) -> tensor<?xf32> {
  %start = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %rest = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %a = tosa.concat %x, %y {axis = 0 : i32} : (tensor<3xf32>, tensor<5xf32>) -> tensor<8xf32>
  %b = tosa.slice %a, %start, %rest : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xf32>
  return %b : tensor<?xf32>
}

// CHECK-LABEL: @rest_of_pad(
// CHECK: dense<[1, 3]>
func.func @rest_of_pad(%x: tensor<6xf32>) -> tensor<?xf32> {
  %padding = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %filler = "tosa.const"() <{values = dense<1.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  %start = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %rest = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %a = tosa.pad %x, %padding, %filler : (tensor<6xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<11xf32>
  %b = tosa.slice %a, %start, %rest : (tensor<11xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xf32>
  return %b : tensor<?xf32>
}

// CHECK-LABEL: @results_of_another_type(
// CHECK: tosa.sub
// CHECK-NEXT: tosa.reverse
// CHECK-NEXT: tosa.transpose
func.func @results_of_another_type(%x: tensor<1x2xf32>) -> (tensor<?xf32>, tensor<?x2xf32>, tensor<1x?xf32>) {
  %two = "tosa.const"() <{values = dense<2.0> : tensor<3xf32>}> : () -> tensor<3xf32>
  %a = tosa.sub %two, %two : (tensor<3xf32>, tensor<3xf32>) -> tensor<?xf32>
  %b = tosa.reverse %x {axis = 0 : i32} : (tensor<1x2xf32>) -> tensor<?x2xf32>
  %c = tosa.transpose %x {perms = array<i32: 0, 1>} : (tensor<1x2xf32>) -> tensor<1x?xf32>
  return %a, %b, %c : tensor<?xf32>, tensor<?x2xf32>, tensor<1x?xf32>
}

// CHECK-LABEL: @element_of_resource(
// CHECK-NEXT: dense<3> : tensor<1xi16>
func.func @element_of_resource() -> tensor<1xi16> {
  %blob = "tosa.const"() <{values = dense_resource<counting> : tensor<3xi16>}> : () -> tensor<3xi16>
  %start = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %a = tosa.slice %blob, %start, %size : (tensor<3xi16>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<1xi16>
  return %a : tensor<1xi16>
}

{-# dialect_resources: { builtin: { counting: "0x02000000010002000300" } } #-}
