// RUN: tosa-opt --split-input-file --verify-diagnostics %s

// Elementwise operations agree in element type, rank and broadcast shape.

func.func @valid_broadcast(%a: tensor<5x1x?xf32>, %b: tensor<1x7x3xf32>) {
  %0 = tosa.add %a, %b : (tensor<5x1x?xf32>, tensor<1x7x3xf32>) -> tensor<5x7x?xf32>
  return
}

// -----

func.func @valid_unranked(%a: tensor<*xi32>, %b: tensor<6xi32>) {
  %0 = tosa.sub %a, %b : (tensor<*xi32>, tensor<6xi32>) -> tensor<*xi32>
  return
}

// -----

func.func @valid_widening(%a: tensor<6xi16>, %b: tensor<6xi16>) {
  %const2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %a, %b, %const2 : (tensor<6xi16>, tensor<6xi16>, tensor<1xi8>) -> tensor<6xi32>
  return
}

// -----

func.func @valid_unsigned_order(%a: tensor<6xui8>) {
  %0 = tosa.clamp %a {min_val = 3 : ui8, max_val = 200 : ui8} : (tensor<6xui8>) -> tensor<6xui8>
  return
}

// -----

func.func @empty_tensor(%a: tensor<5x0xf32>) {
  // expected-error@below {{operand #0 must be tosa-conformant tensor of number values, but got 'tensor<5x0xf32>'}}
  %0 = tosa.abs %a : (tensor<5x0xf32>) -> tensor<5x0xf32>
  return
}

// -----

func.func @unary_shape(%a: tensor<5xf32>) {
  // expected-error@below {{requires the same shape for all operands and results}}
  %0 = tosa.exp %a : (tensor<5xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @binary_types(%a: tensor<5xf32>, %b: tensor<5xf16>) {
  // expected-error@below {{requires the same element type for all operands and results}}
  %0 = tosa.add %a, %b : (tensor<5xf32>, tensor<5xf16>) -> tensor<5xf32>
  return
}

// -----

func.func @no_broadcast(%a: tensor<5x2xf32>, %b: tensor<5x3xf32>) {
  // expected-error@below {{operands don't have broadcast-compatible shapes}}
  %0 = tosa.maximum %a, %b : (tensor<5x2xf32>, tensor<5x3xf32>) -> tensor<5x3xf32>
  return
}

// -----

func.func @broadcast_result(%a: tensor<5x1xf32>, %b: tensor<1x?xf32>) {
  // expected-error@below {{result type '6x3' not broadcast compatible with broadcasted operands's shapes '5x?'}}
  %0 = tosa.pow %a, %b : (tensor<5x1xf32>, tensor<1x?xf32>) -> tensor<6x3xf32>
  return
}

// -----

func.func @operand_ranks(%a: tensor<5x3xf32>, %b: tensor<3xf32>) {
  // expected-error@below {{operands don't have matching ranks}}
  %0 = tosa.add %a, %b : (tensor<5x3xf32>, tensor<3xf32>) -> tensor<5x3xf32>
  return
}

// -----

func.func @result_rank(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  // expected-error@below {{result type has different rank than operands}}
  %0 = tosa.add %a, %b : (tensor<3xf32>, tensor<3xf32>) -> tensor<1x3xf32>
  return
}

// -----

func.func @compared_types(%a: tensor<3xf32>, %b: tensor<3xi32>) {
  // expected-error@below {{requires the same element type for all operands}}
  %0 = tosa.greater %a, %b : (tensor<3xf32>, tensor<3xi32>) -> tensor<3xi1>
  return
}

// -----

func.func @selected_types(%a: tensor<3xi1>, %b: tensor<3xf32>, %c: tensor<3xf16>) {
  // expected-error@below {{expect input and output to have same element type, got 'f16' and 'f32'}}
  %0 = tosa.select %a, %b, %c : (tensor<3xi1>, tensor<3xf32>, tensor<3xf16>) -> tensor<3xf32>
  return
}

// -----

func.func @clamp_types(%a: tensor<3xi8>) {
  // expected-error@below {{min/max attributes types are incompatible with input/output element types.}}
  %0 = tosa.clamp %a {min_val = 0 : i32, max_val = 6 : i32} : (tensor<3xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @clamp_order(%a: tensor<3xf32>) {
  // expected-error@below {{expected min_val <= max_val, got min_val=6.000000e+00 : f32, max_val=5.000000e-01 : f32}}
  %0 = tosa.clamp %a {min_val = 6.0 : f32, max_val = 0.5 : f32} : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @clamp_nan(%a: tensor<3xf16>) {
  // expected-error@below {{min/max attributes should not be 'NaN', got min_val=0x7E00 : f16, max_val=5.000000e-01 : f16}}
  %0 = tosa.clamp %a {min_val = 0x7E00 : f16, max_val = 0.5 : f16} : (tensor<3xf16>) -> tensor<3xf16>
  return
}

// -----

func.func @negate_zero_point(%a: tensor<3xi16>) {
  %const1 = "tosa.const"() <{values = dense<9> : tensor<1xi16>}> : () -> tensor<1xi16>
  %const2 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  // expected-error@below {{input1 zero point must be zero for non-int8 integer types}}
  %0 = tosa.negate %a, %const1, %const2 : (tensor<3xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<3xi16>
  return
}

// -----

func.func @negate_zero_point_type(%a: tensor<3xi8>, %b: tensor<1xi8>, %c: tensor<1xi32>) {
  // expected-error@below {{expect both output and its zero point are the same element type, got 'i8' and 'i32'}}
  %0 = tosa.negate %a, %b, %c : (tensor<3xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<3xi8>
  return
}

// -----

func.func @negate_shape(%a: tensor<3xi8>, %b: tensor<1xi8>, %c: tensor<1xi8>) {
  // expected-error@below {{requires the same shape for input1 and output}}
  %0 = tosa.negate %a, %b, %c : (tensor<3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  return
}

// -----

func.func @mul_narrowing(%a: tensor<3xi32>, %b: tensor<3xi32>, %c: tensor<1xi8>) {
  // expected-error@below {{invalid data type size for operands or result}}
  %0 = tosa.mul %a, %b, %c : (tensor<3xi32>, tensor<3xi32>, tensor<1xi8>) -> tensor<3xi16>
  return
}

// -----

func.func @mul_float_shift(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  %const2 = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  // expected-error@below {{require shift to be 0 for float type}}
  %0 = tosa.mul %a, %b, %const2 : (tensor<3xf32>, tensor<3xf32>, tensor<1xi8>) -> tensor<3xf32>
  return
}

// -----

func.func @mul_ranks(%a: tensor<3xf32>, %b: tensor<1x3xf32>, %c: tensor<1xi8>) {
  // expected-error@below {{a and b operands don't have matching ranks, got 1 and 2}}
  %0 = tosa.mul %a, %b, %c : (tensor<3xf32>, tensor<1x3xf32>, tensor<1xi8>) -> tensor<1x3xf32>
  return
}

// -----

func.func @mul_broadcast(%a: tensor<3xf32>, %b: tensor<4xf32>, %c: tensor<1xi8>) {
  // expected-error@below {{a and b operands don't have broadcast-compatible shapes, got 'tensor<3xf32>' and 'tensor<4xf32>'}}
  %0 = tosa.mul %a, %b, %c : (tensor<3xf32>, tensor<4xf32>, tensor<1xi8>) -> tensor<4xf32>
  return
}

// -----

func.func @mul_result_rank(%a: tensor<3xf32>, %b: tensor<3xf32>, %c: tensor<1xi8>) {
  // expected-error@below {{result type has different rank than a, got 2 vs 1}}
  %0 = tosa.mul %a, %b, %c : (tensor<3xf32>, tensor<3xf32>, tensor<1xi8>) -> tensor<1x3xf32>
  return
}

// -----

func.func @table_shape(%a: tensor<3x5xi8>, %b: tensor<256xi8>) {
  // expected-error@below {{dim(result, 1) = 6 doesn't match dim(input, 1) = 5}}
  %0 = tosa.table %a, %b : (tensor<3x5xi8>, tensor<256xi8>) -> tensor<3x6xi8>
  return
}
