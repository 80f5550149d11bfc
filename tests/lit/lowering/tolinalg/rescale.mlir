// RUN: tosa-opt check %s
// RUN: tosa-opt --tosa-to-linalg %s | FileCheck %s --implicit-check-not=tosa.rescale
// RUN: tosa-opt --tosa-to-linalg %s | tosa-opt check
// RUN: tosa-opt --tosa-lower %s | tosa-opt check

// CHECK-LABEL: @by_channel
func.func @by_channel() {
  %x = util.unfoldable_constant dense<[[10, 5], [900, -6]]> : tensor<2x2xi32>
  %multipliers = "tosa.const"() <{values = dense<[1610612736, 1073741824]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %shifts = "tosa.const"() <{values = dense<[31, 32]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %before = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %after = "tosa.const"() <{values = dense<-2> : tensor<1xi8>}> : () -> tensor<1xi8>
  // CHECK: tosa.apply_scale {{.*}}DOUBLE_ROUND
  %0 = tosa.rescale %x, %multipliers, %shifts, %before, %after {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<2x2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x2xi8>
  check.expect_eq_const(%0, dense<[[6, 0], [127, -4]]> : tensor<2x2xi8>) : tensor<2x2xi8>
  return
}

// The multiplier and the zero point are known only at run time, the shift before.
func.func @partly_constant() {
  %x = util.unfoldable_constant dense<[-1, 0, -116]> : tensor<3xi8>
  %multiplier = util.unfoldable_constant dense<16384> : tensor<1xi16>
  %shift = "tosa.const"() <{values = dense<13> : tensor<1xi8>}> : () -> tensor<1xi8>
  %before = util.unfoldable_constant dense<-106> : tensor<1xi8>
  %after = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.rescale %x, %multiplier, %shift, %before, %after {input_unsigned = true, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = false} : (tensor<3xi8>, tensor<1xi16>, tensor<1xi8>, tensor<1xi8>, tensor<1xi16>) -> tensor<3xi16>
  check.expect_eq_const(%0, dense<[210, -300, -20]> : tensor<3xi16>) : tensor<3xi16>
  return
}

func.func @to_unsigned() {
  %x = util.unfoldable_constant dense<[-128, 0, 100]> : tensor<3xi8>
  %multiplier = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<29> : tensor<1xi8>}> : () -> tensor<1xi8>
  %before = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %after = "tosa.const"() <{values = dense<140> : tensor<1xui8>}> : () -> tensor<1xui8>
  %0 = tosa.rescale %x, %multiplier, %shift, %before, %after {input_unsigned = false, output_unsigned = true, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<3xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xui8>) -> tensor<3xui8>
  check.expect_eq_const(%0, dense<[0, 140, 255]> : tensor<3xui8>) : tensor<3xui8>
  return
}

func.func @from_48_bits() {
  %x = util.unfoldable_constant dense<[68719476736, -103079215104]> : tensor<2xi48>
  %multiplier = "tosa.const"() <{values = dense<16384> : tensor<1xi16>}> : () -> tensor<1xi16>
  %shift = "tosa.const"() <{values = dense<40> : tensor<1xi8>}> : () -> tensor<1xi8>
  %before = "tosa.const"() <{values = dense<0> : tensor<1xi48>}> : () -> tensor<1xi48>
  %after = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.rescale %x, %multiplier, %shift, %before, %after {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = false} : (tensor<2xi48>, tensor<1xi16>, tensor<1xi8>, tensor<1xi48>, tensor<1xi32>) -> tensor<2xi32>
  check.expect_eq_const(%0, dense<[1024, -1536]> : tensor<2xi32>) : tensor<2xi32>
  return
}

// CHECK-LABEL: @quantized
func.func @quantized(%x: tensor<?x!quant.uniform<i8:f32, 0.125:-4>>) -> tensor<?x!quant.uniform<i16:f32, 0.0625>> {
  %multiplier = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<29> : tensor<1xi8>}> : () -> tensor<1xi8>
  %before = "tosa.const"() <{values = dense<-4> : tensor<1xi8>}> : () -> tensor<1xi8>
  %after = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  // CHECK: linalg.generic {{.*}} ins(%{{.*}} : tensor<?xi8>) outs(%{{.*}} : tensor<?xi16>)
  %0 = tosa.rescale %x, %multiplier, %shift, %before, %after {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<?x!quant.uniform<i8:f32, 0.125:-4>>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi16>) -> tensor<?x!quant.uniform<i16:f32, 0.0625>>
  return %0 : tensor<?x!quant.uniform<i16:f32, 0.0625>>
}

// The attribute says how to read an input and a zero point of one type: 2 - (-3).
// CHECK-LABEL: @unsigned_type_read_as_signed
func.func @unsigned_type_read_as_signed() {
  %x = util.unfoldable_constant dense<2> : tensor<1xui8>
  %xz = util.unfoldable_constant dense<253> : tensor<1xui8>
  %m = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %x, %m, %s, %xz, %z {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<1xui8>, tensor<1xi32>, tensor<1xi8>, tensor<1xui8>, tensor<1xi8>) -> tensor<1xi8>
  check.expect_eq_const(%0, dense<5> : tensor<1xi8>) : tensor<1xi8>
  return
}

// Beside a signless input, a zero point of an unsigned type is unsigned, constant or not: 100 - 200.
// CHECK-LABEL: @only_the_zero_point_is_unsigned
func.func @only_the_zero_point_is_unsigned() {
  %x = util.unfoldable_constant dense<100> : tensor<1xi8>
  %unknown = util.unfoldable_constant dense<200> : tensor<1xui8>
  %known = "tosa.const"() <{values = dense<200> : tensor<1xui8>}> : () -> tensor<1xui8>
  %m = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %x, %m, %s, %unknown, %z {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xui8>, tensor<1xi8>) -> tensor<1xi8>
  check.expect_eq_const(%0, dense<-100> : tensor<1xi8>) : tensor<1xi8>
  %1 = tosa.rescale %x, %m, %s, %known, %z {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xui8>, tensor<1xi8>) -> tensor<1xi8>
  check.expect_eq_const(%1, dense<-100> : tensor<1xi8>) : tensor<1xi8>
  return
}
