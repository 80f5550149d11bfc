// RUN: tosa-opt --tosa-optimize --check-equivalence %s | FileCheck %s --implicit-check-not='tosa.{{[a-z0-9_]+}} %'

// CHECK-LABEL: @bounds(
// CHECK: tosa.clamp %
func.func @bounds(%x: tensor<8xf32>) -> tensor<8xf32> {
  %a = "tosa.const"() <{values = dense<-1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %b = "tosa.const"() <{values = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.minimum %x, %b : (tensor<8xf32>, tensor<1xf32>) -> tensor<8xf32>
  %1 = tosa.maximum %0, %a : (tensor<8xf32>, tensor<1xf32>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: @nan_takes_the_upper_bound(
// CHECK: tosa.minimum %
// CHECK: tosa.maximum %
func.func @nan_takes_the_upper_bound(%x: tensor<8xf32>) -> tensor<8xf32> {
  %a = "tosa.const"() <{values = dense<-1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %b = "tosa.const"() <{values = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.minimum %x, %b {nan_mode = IGNORE} : (tensor<8xf32>, tensor<1xf32>) -> tensor<8xf32>
  %1 = tosa.maximum %0, %a : (tensor<8xf32>, tensor<1xf32>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: @no_clamp_for_i32(
// CHECK: tosa.minimum %
// CHECK: tosa.maximum %
func.func @no_clamp_for_i32(%x: tensor<8xi32>) -> tensor<8xi32> {
  %a = "tosa.const"() <{values = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %b = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.minimum %x, %b : (tensor<8xi32>, tensor<1xi32>) -> tensor<8xi32>
  %1 = tosa.maximum %0, %a : (tensor<8xi32>, tensor<1xi32>) -> tensor<8xi32>
  return %1 : tensor<8xi32>
}

// CHECK-LABEL: @implied(
// CHECK: tosa.cast %
func.func @implied(%x: tensor<8xi8>) -> tensor<8xi16> {
  %0 = tosa.cast %x : (tensor<8xi8>) -> tensor<8xi16>
  %1 = tosa.clamp %0 {min_val = -128 : i16, max_val = 127 : i16} : (tensor<8xi16>) -> tensor<8xi16>
  return %1 : tensor<8xi16>
}

// CHECK-LABEL: @cuts(
// CHECK: tosa.cast %
// CHECK: tosa.clamp %
func.func @cuts(%x: tensor<8xi8>) -> tensor<8xi16> {
  %0 = tosa.cast %x : (tensor<8xi8>) -> tensor<8xi16>
  %1 = tosa.clamp %0 {min_val = -128 : i16, max_val = 126 : i16} : (tensor<8xi16>) -> tensor<8xi16>
  return %1 : tensor<8xi16>
}

// CHECK-LABEL: @exact_cast(
// CHECK: tosa.cast %
func.func @exact_cast(%x: tensor<8xi8>) -> tensor<8xf32> {
  %0 = tosa.cast %x : (tensor<8xi8>) -> tensor<8xf16>
  %1 = tosa.cast %0 : (tensor<8xf16>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: @rounding_cast(
// CHECK: tosa.cast %
// CHECK: tosa.cast %
func.func @rounding_cast(%x: tensor<8xi16>) -> tensor<8xi32> {
  %0 = tosa.cast %x : (tensor<8xi16>) -> tensor<8xf16>
  %1 = tosa.cast %0 : (tensor<8xf16>) -> tensor<8xi32>
  return %1 : tensor<8xi32>
}

// CHECK-LABEL: @saturating_cast(
// CHECK: tosa.cast %
// CHECK: tosa.cast %
func.func @saturating_cast(%x: tensor<8xi16>) -> tensor<8xi8> {
  %0 = tosa.cast %x : (tensor<8xi16>) -> tensor<8xf32>
  %1 = tosa.cast %0 : (tensor<8xf32>) -> tensor<8xi8>
  return %1 : tensor<8xi8>
}

// CHECK-LABEL: @no_direct_cast(
// CHECK: tosa.cast %
// CHECK: tosa.cast %
func.func @no_direct_cast(%x: tensor<8xi1>) -> tensor<8xf32> {
  %0 = tosa.cast %x : (tensor<8xi1>) -> tensor<8xi8>
  %1 = tosa.cast %0 : (tensor<8xi8>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: @exact_rescale(
// CHECK: tosa.rescale %
func.func @exact_rescale(%x: tensor<64xi8>) -> tensor<64xi8> {
  %one = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %left = "tosa.const"() <{values = dense<26> : tensor<1xi8>}> : () -> tensor<1xi8>
  %m = "tosa.const"() <{values = dense<1500000000> : tensor<1xi32>}> : () -> tensor<1xi32>
  %right = "tosa.const"() <{values = dense<35> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zp = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.rescale %x, %one, %left, %zp, %z {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<64xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<64xi32>
  %1 = tosa.rescale %0, %m, %right, %z, %zp {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<64xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<64xi8>
  return %1 : tensor<64xi8>
}

// CHECK-LABEL: @saturating_rescale(
// CHECK: tosa.rescale %
// CHECK: tosa.rescale %
func.func @saturating_rescale(%x: tensor<64xi8>) -> tensor<64xi8> {
  %one = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %left = "tosa.const"() <{values = dense<26> : tensor<1xi8>}> : () -> tensor<1xi8>
  %m = "tosa.const"() <{values = dense<1500000000> : tensor<1xi32>}> : () -> tensor<1xi32>
  %right = "tosa.const"() <{values = dense<35> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zp = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %x, %one, %left, %zp, %z {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<64xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<64xi8>
  %1 = tosa.rescale %0, %m, %right, %z, %zp {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<64xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<64xi8>
  return %1 : tensor<64xi8>
}

// CHECK-LABEL: @zero_loses_its_sign(
// CHECK: tosa.exp %
func.func @zero_loses_its_sign(%x: tensor<8xf32>) -> tensor<8xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.add %x, %z : (tensor<8xf32>, tensor<1xf32>) -> tensor<8xf32>
  %1 = tosa.exp %0 : (tensor<8xf32>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: @zero_keeps_its_sign(
// CHECK: tosa.add %
// CHECK: tosa.reciprocal %
func.func @zero_keeps_its_sign(%x: tensor<8xf32>) -> tensor<8xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.add %x, %z : (tensor<8xf32>, tensor<1xf32>) -> tensor<8xf32>
  %1 = tosa.reciprocal %0 : (tensor<8xf32>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: @tile_as_broadcast(
// CHECK: tosa.sub %
func.func @tile_as_broadcast(%x: tensor<1x2xf32>, %y: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %m = tosa.const_shape {values = dense<[3, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.tile %x, %m : (tensor<1x2xf32>, !tosa.shape<2>) -> tensor<3x2xf32>
  %1 = tosa.sub %0, %y : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: @tile_gives_the_shape(
// CHECK: tosa.tile %
// CHECK: tosa.sub %
func.func @tile_gives_the_shape(%x: tensor<1x2xf32>, %y: tensor<1x2xf32>) -> tensor<3x2xf32> {
  %m = tosa.const_shape {values = dense<[3, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.tile %x, %m : (tensor<1x2xf32>, !tosa.shape<2>) -> tensor<3x2xf32>
  %1 = tosa.sub %0, %y : (tensor<3x2xf32>, tensor<1x2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: @fourth_power(
// CHECK: tosa.mul %
// CHECK: tosa.mul %
func.func @fourth_power(%x: tensor<8xf32>) -> tensor<8xf32> {
  %e = "tosa.const"() <{values = dense<4.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pow %x, %e : (tensor<8xf32>, tensor<1xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: @fifth_power(
// CHECK: tosa.pow %
func.func @fifth_power(%x: tensor<8xf32>) -> tensor<8xf32> {
  %e = "tosa.const"() <{values = dense<5.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pow %x, %e : (tensor<8xf32>, tensor<1xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: @negated_term(
// CHECK: tosa.sub %
func.func @negated_term(%x: tensor<8xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.negate %x, %z, %z : (tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<8xf32>
  %1 = tosa.add %0, %y : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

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
