// RUN: tosa-opt --canonicalize=test-convergence --check-equivalence %s | FileCheck %s

!q = !quant.uniform<i8:f32, 0.5>

// CHECK-LABEL: @neutral_elements(
// CHECK-NEXT: return %arg0, %arg1
func.func @neutral_elements(%x: tensor<?x4xf32>, %n: tensor<4xi32>) -> (tensor<?x4xf32>, tensor<4xi32>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1x4xf32>}> : () -> tensor<1x4xf32>
  %one = "tosa.const"() <{values = dense<1.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %minus = "tosa.const"() <{values = dense<-0.0> : tensor<1x4xf32>}> : () -> tensor<1x4xf32>
  %a = tosa.add %minus, %x : (tensor<1x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  %b = tosa.sub %a, %zero : (tensor<?x4xf32>, tensor<1x4xf32>) -> tensor<?x4xf32>
  %c = tosa.mul %b, %one, %none : (tensor<?x4xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<?x4xf32>
  %eight = "tosa.const"() <{values = dense<8> : tensor<1xi32>}> : () -> tensor<1xi32>
  %three = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %ones = "tosa.const"() <{values = dense<1> : tensor<4xi32>}> : () -> tensor<4xi32>
  %d = tosa.mul %eight, %n, %three : (tensor<1xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  %e = tosa.intdiv %d, %ones : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %c, %e : tensor<?x4xf32>, tensor<4xi32>
}

// Either would turn -0.0 into 0.0.
// CHECK-LABEL: @zeros_of_the_other_sign(
// CHECK: tosa.add
// CHECK: tosa.sub
func.func @zeros_of_the_other_sign(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %plus = "tosa.const"() <{values = dense<0.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %minus = "tosa.const"() <{values = dense<-0.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %a = tosa.add %x, %plus : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %b = tosa.sub %x, %minus : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %a, %b : tensor<4xf32>, tensor<4xf32>
}

// The bits 0x00 are 2^-127 in a format that has no zero.
// CHECK-LABEL: @least_scale(
// CHECK: arith.subf
func.func @least_scale(%x: f8E8M0FNU) -> f8E8M0FNU {
  %least = arith.constant 0x00 : f8E8M0FNU
  %r = arith.subf %x, %least : f8E8M0FNU
  return %r : f8E8M0FNU
}

// CHECK-LABEL: @integer_zero(
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<0> : tensor<4xi32>}>
// CHECK-NEXT: return %0, %0
func.func @integer_zero(%n: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %zero = "tosa.const"() <{values = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.mul %n, %zero, %none : (tensor<4xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  %b = tosa.intdiv %zero, %n : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %a, %b : tensor<4xi32>, tensor<4xi32>
}

// (9 + -2 - 9) × 9 / -2, with 9 broadcast at first.
// CHECK-LABEL: @splats(
// CHECK-NEXT: dense<9> : tensor<3xi32>
// CHECK-NEXT: return
func.func @splats() -> tensor<3xi32> {
  %nine = "tosa.const"() <{values = dense<9> : tensor<1xi32>}> : () -> tensor<1xi32>
  %divisor = "tosa.const"() <{values = dense<-2> : tensor<3xi32>}> : () -> tensor<3xi32>
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.add %nine, %divisor : (tensor<1xi32>, tensor<3xi32>) -> tensor<3xi32>
  %b = tosa.sub %a, %nine : (tensor<3xi32>, tensor<1xi32>) -> tensor<3xi32>
  %c = tosa.mul %b, %nine, %none : (tensor<3xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<3xi32>
  %d = tosa.intdiv %c, %divisor : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %d : tensor<3xi32>
}

// CHECK-LABEL: @undefined_results_stay(
// CHECK: tosa.intdiv
// CHECK-NEXT: tosa.mul
func.func @undefined_results_stay() -> (tensor<2xi32>, tensor<2xi32>) {
  %big = "tosa.const"() <{values = dense<2000000000> : tensor<2xi32>}> : () -> tensor<2xi32>
  %zero = "tosa.const"() <{values = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %shift = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.intdiv %big, %zero : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %b = tosa.mul %big, %big, %shift : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: @quantized_zero(
// CHECK: tosa.add
func.func @quantized_zero(%x: tensor<2x!q>) -> tensor<2x!q> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<2xi8>}> : () -> tensor<2x!q>
  %a = tosa.add %x, %zero : (tensor<2x!q>, tensor<2x!q>) -> tensor<2x!q>
  return %a : tensor<2x!q>
}

// CHECK-LABEL: @float_splats(
// CHECK-DAG: dense<1.250000e-01> : tensor<2xf16>
// CHECK-DAG: dense<6> : tensor<2xi8>
// CHECK-DAG: dense<127> : tensor<1xi8>
// CHECK-NOT: = tosa.
func.func @float_splats() -> (tensor<2xf16>, tensor<2xi8>, tensor<1xi8>) {
  %eight = "tosa.const"() <{values = dense<8.0> : tensor<2xf16>}> : () -> tensor<2xf16>
  %tie = "tosa.const"() <{values = dense<6.5> : tensor<2xf32>}> : () -> tensor<2xf32>
  %large = "tosa.const"() <{values = dense<900.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.reciprocal %eight : (tensor<2xf16>) -> tensor<2xf16>
  %b = tosa.cast %tie : (tensor<2xf32>) -> tensor<2xi8>
  %c = tosa.cast %large : (tensor<1xf32>) -> tensor<1xi8>
  return %a, %b, %c : tensor<2xf16>, tensor<2xi8>, tensor<1xi8>
}

// CHECK-LABEL: @comparisons(
// CHECK-DAG: %[[TRUE:.*]] = "tosa.const"() <{values = dense<true>
// CHECK-DAG: %[[FALSE:.*]] = "tosa.const"() <{values = dense<false>
// CHECK: %[[ORDERED:.*]] = tosa.equal %arg1, %arg1
// CHECK-NEXT: return %[[TRUE]], %[[FALSE]], %[[TRUE]], %[[ORDERED]]
func.func @comparisons(%n: tensor<2xi32>, %x: tensor<2xf32>) -> (tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>) {
  %nan = "tosa.const"() <{values = dense<0x7FC00000> : tensor<2xf32>}> : () -> tensor<2xf32>
  %low = "tosa.const"() <{values = dense<-7> : tensor<2xi32>}> : () -> tensor<2xi32>
  %high = "tosa.const"() <{values = dense<3> : tensor<2xi32>}> : () -> tensor<2xi32>
  %a = tosa.greater %high, %low : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %b = tosa.greater_equal %nan, %nan : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  %c = tosa.equal %n, %n : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %d = tosa.equal %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  return %a, %b, %c, %d : tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>
}

// CHECK-LABEL: @repeated(
// CHECK-NEXT: %0 = tosa.abs %arg0
// CHECK-NEXT: return %0
func.func @repeated(%x: tensor<5xf32>) -> tensor<5xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.negate %x, %zero, %zero : (tensor<5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<5xf32>
  %b = tosa.negate %a, %zero, %zero : (tensor<5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<5xf32>
  %c = tosa.abs %b : (tensor<5xf32>) -> tensor<5xf32>
  %d = tosa.cast %c : (tensor<5xf32>) -> tensor<5xf32>
  %e = tosa.abs %d : (tensor<5xf32>) -> tensor<5xf32>
  return %e : tensor<5xf32>
}

// CHECK-LABEL: @choices(
// CHECK-NEXT: %0 = tosa.select %arg0, %arg2, %arg1
// CHECK-NEXT: return %0, %arg1, %arg2
func.func @choices(%c: tensor<3xi1>, %x: tensor<3xf32>, %y: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %not = tosa.logical_not %c : (tensor<3xi1>) -> tensor<3xi1>
  %never = "tosa.const"() <{values = dense<false> : tensor<3xi1>}> : () -> tensor<3xi1>
  %a = tosa.select %not, %x, %y : (tensor<3xi1>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  %b = tosa.select %c, %x, %x : (tensor<3xi1>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  %d = tosa.select %never, %x, %y : (tensor<3xi1>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %a, %b, %d : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: @choice_that_may_broadcast(
// CHECK-NEXT: tosa.select
func.func @choice_that_may_broadcast(%c: tensor<?xi1>, %x: tensor<?xf32>) -> tensor<?xf32> {
  %a = tosa.select %c, %x, %x : (tensor<?xi1>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %a : tensor<?xf32>
}

// CHECK-LABEL: @clamps(
// CHECK-NEXT: %0 = tosa.clamp %arg0 {max_val = 6.000000e+00 : f32, min_val = 1.000000e+00 : f32, nan_mode = IGNORE}
// CHECK-NEXT: return %0, %arg1
func.func @clamps(%x: tensor<3xf32>, %n: tensor<3xui8>) -> (tensor<3xf32>, tensor<3xui8>) {
  %a = tosa.clamp %x {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<3xf32>) -> tensor<3xf32>
  %b = tosa.clamp %a {min_val = 1.0 : f32, max_val = 9.0 : f32} : (tensor<3xf32>) -> tensor<3xf32>
  %c = tosa.clamp %n {min_val = 0 : ui8, max_val = 255 : ui8} : (tensor<3xui8>) -> tensor<3xui8>
  return %b, %c : tensor<3xf32>, tensor<3xui8>
}

// The ranges of the first two do not meet, and only the third replaces NaN.
// CHECK-LABEL: @clamps_that_stay(
// CHECK-COUNT-3: tosa.clamp
func.func @clamps_that_stay(%x: tensor<3xf32>) -> tensor<3xf32> {
  %a = tosa.clamp %x {min_val = 0.0 : f32, max_val = 1.0 : f32} : (tensor<3xf32>) -> tensor<3xf32>
  %b = tosa.clamp %a {min_val = 2.0 : f32, max_val = 5.0 : f32} : (tensor<3xf32>) -> tensor<3xf32>
  %c = tosa.clamp %b {min_val = 1.0 : f32, max_val = 4.0 : f32, nan_mode = IGNORE} : (tensor<3xf32>) -> tensor<3xf32>
  return %c : tensor<3xf32>
}
