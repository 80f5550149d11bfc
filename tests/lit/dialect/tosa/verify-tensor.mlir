// RUN: tosa-opt --split-input-file --verify-diagnostics %s

// Reductions, products, Fourier transforms and conversions.

func.func @valid_uint16_zero_point(%a: tensor<5xi16>, %b: tensor<1xi32>, %c: tensor<1xi8>) {
  %const3 = "tosa.const"() <{values = dense<-32768> : tensor<1xi16>}> : () -> tensor<1xi16>
  %const4 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.rescale %a, %b, %c, %const3, %const4 {rounding_mode = SINGLE_ROUND, scale32 = true, per_channel = false, input_unsigned = true, output_unsigned = false} : (tensor<5xi16>, tensor<1xi32>, tensor<1xi8>, tensor<1xi16>, tensor<1xi16>) -> tensor<5xi16>
  return
}

// -----

func.func @reduce_axis(%a: tensor<5x7xf32>) {
  // expected-error@below {{expect input tensor rank (2) to be larger than reduce axis (2)}}
  %0 = tosa.reduce_sum %a {axis = 2 : i32} : (tensor<5x7xf32>) -> tensor<5x1xf32>
  return
}

// -----

func.func @reduce_negative_axis(%a: tensor<5x7xf32>) {
  // expected-error@below {{reduce axis must not be negative}}
  %0 = tosa.reduce_max %a {axis = -1 : i32} : (tensor<5x7xf32>) -> tensor<5x1xf32>
  return
}

// -----

func.func @reduce_keeps_rank(%a: tensor<5x7xf32>) {
  // expected-error@below {{expect output tensor rank to be equal to input tensor rank}}
  %0 = tosa.reduce_min %a {axis = 0 : i32} : (tensor<5x7xf32>) -> tensor<7xf32>
  return
}

// -----

func.func @reduce_size(%a: tensor<5x7xi1>) {
  // expected-error@below {{expect reduced dimension size to be 1, got 7}}
  %0 = tosa.reduce_any %a {axis = 1 : i32} : (tensor<5x7xi1>) -> tensor<5x7xi1>
  return
}

// -----

func.func @reduce_other_sizes(%a: tensor<5x7xf32>) {
  // expected-error@below {{failed to infer returned types}}
  // expected-error@below {{inferred type(s) 'tensor<5x1xf32>' are incompatible with return type(s) of operation 'tensor<6x1xf32>'}}
  %0 = tosa.reduce_product %a {axis = 1 : i32} : (tensor<5x7xf32>) -> tensor<6x1xf32>
  return
}

// -----

func.func @argmax_type(%a: tensor<5x7xf32>) {
  // expected-error@below {{result tensor is not of integer type}}
  %0 = tosa.argmax %a {axis = 1 : i32} : (tensor<5x7xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @argmax_axis(%a: tensor<5x7xf32>) {
  // expected-error@below {{specified axis is outside the rank of the tensor}}
  %0 = tosa.argmax %a {axis = 2 : i32} : (tensor<5x7xf32>) -> tensor<5xi32>
  return
}

// -----

func.func @argmax_shape(%a: tensor<5x7xf32>) {
  // expected-error@below {{expected output shape '5', got '7'}}
  %0 = tosa.argmax %a {axis = 1 : i32} : (tensor<5x7xf32>) -> tensor<7xi32>
  return
}

// -----

func.func @matmul_half_quantized(%a: tensor<1x5x7x!quant.uniform<i8:f32, 0.5>>, %b: tensor<1x7x3xi8>, %c: tensor<1xi8>, %d: tensor<1xi8>) {
  // expected-error@below {{expect operands to be both quantized or both not quantized, got '!quant.uniform<i8:f32, 5.000000e-01>' and 'i8'}}
  %0 = tosa.matmul %a, %b, %c, %d : (tensor<1x5x7x!quant.uniform<i8:f32, 0.5>>, tensor<1x7x3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x5x3xi32>
  return
}

// -----

func.func @matmul_zero_point(%a: tensor<1x5x7xi16>, %b: tensor<1x7x3xi16>) {
  %const2 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %const3 = "tosa.const"() <{values = dense<4> : tensor<1xi16>}> : () -> tensor<1xi16>
  // expected-error@below {{b zero point must be zero for non-int8 integer types}}
  %0 = tosa.matmul %a, %b, %const2, %const3 : (tensor<1x5x7xi16>, tensor<1x7x3xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1x5x3xi48>
  return
}

// -----

func.func @fft_size(%a: tensor<2x12x16xf32>, %b: tensor<2x12x16xf32>) {
  // expected-error@below {{expected height to be a power of two, got 12}}
  %0:2 = tosa.fft2d %a, %b {inverse = true} : (tensor<2x12x16xf32>, tensor<2x12x16xf32>) -> (tensor<2x12x16xf32>, tensor<2x12x16xf32>)
  return
}

// -----

func.func @fft_integers(%a: tensor<2x16x16xi32>) {
  // expected-error@below {{requires a floating point type}}
  %0:2 = tosa.rfft2d %a : (tensor<2x16x16xi32>) -> (tensor<2x16x9xi32>, tensor<2x16x9xi32>)
  return
}

// -----

func.func @half_spectrum(%a: tensor<2x16x16xf32>) {
  // expected-error@below {{expected output width to be equal to input_width / 2 + 1, got 8}}
  %0:2 = tosa.rfft2d %a : (tensor<2x16x16xf32>) -> (tensor<2x16x8xf32>, tensor<2x16x8xf32>)
  return
}

// -----

func.func @rescale_float(%a: tensor<5xf32>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xf32>, %e: tensor<1xi8>) {
  // expected-error@below {{expect input to have integer element type, got 'f32'}}
  %0 = tosa.rescale %a, %b, %c, %d, %e {rounding_mode = SINGLE_ROUND, scale32 = true, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<5xf32>, tensor<1xi32>, tensor<1xi8>, tensor<1xf32>, tensor<1xi8>) -> tensor<5xi8>
  return
}

// -----

func.func @rescale_zero_point_width(%a: tensor<5xi32>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) {
  // expected-error@below {{expected input and input_zp to both be integer of the same bitwidth, but got 'i32' vs. 'i8'}}
  %0 = tosa.rescale %a, %b, %c, %d, %e {rounding_mode = SINGLE_ROUND, scale32 = true, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<5xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<5xi8>
  return
}

// -----

func.func @rescale_zero_point(%a: tensor<5xi32>, %b: tensor<1xi32>, %c: tensor<1xi8>) {
  %const3 = "tosa.const"() <{values = dense<7> : tensor<1xi32>}> : () -> tensor<1xi32>
  %const4 = "tosa.const"() <{values = dense<7> : tensor<1xi8>}> : () -> tensor<1xi8>
  // expected-error@below {{expect input_zp of 0, got 7}}
  %0 = tosa.rescale %a, %b, %c, %const3, %const4 {rounding_mode = SINGLE_ROUND, scale32 = true, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<5xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<5xi8>
  return
}

// -----

func.func @rescale_multiplier(%a: tensor<5xi32>, %b: tensor<1xi16>, %c: tensor<1xi8>, %d: tensor<1xi32>, %e: tensor<1xi8>) {
  // expected-error@below {{expect i32 element type for multiplier for scale32=true, got 'i16'}}
  %0 = tosa.rescale %a, %b, %c, %d, %e {rounding_mode = SINGLE_ROUND, scale32 = true, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<5xi32>, tensor<1xi16>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<5xi8>
  return
}

// -----

func.func @rescale_channels(%a: tensor<2x5xi32>, %b: tensor<5xi32>, %c: tensor<2xi8>, %d: tensor<1xi32>, %e: tensor<1xi8>) {
  // expected-error@below {{expect shape of { 5 } for shift input, got { 2}}
  %0 = tosa.rescale %a, %b, %c, %d, %e {rounding_mode = SINGLE_ROUND, scale32 = true, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<2x5xi32>, tensor<5xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x5xi8>
  return
}

// -----

func.func @apply_scale_shapes(%a: vector<4xi32>, %b: vector<2xi32>, %c: i8) {
  // expected-error@below {{all non-scalar operands/results must have the same shape and base type}}
  %0 = tosa.apply_scale %a, %b, %c {rounding_mode = DOUBLE_ROUND} : (vector<4xi32>, vector<2xi32>, i8) -> vector<4xi32>
  return
}

// -----

func.func @partial_block(%a: tensor<3x40xf32>) {
  // expected-error@below {{expect last dimension of input_data (40) to be divisible by block_size (32)}}
  %0:2 = tosa.cast_to_block_scaled %a {block_size = BLOCK_SIZE_32} : (tensor<3x40xf32>) -> (tensor<3x40xf8E5M2>, tensor<3x1xf8E8M0FNU>)
  return
}

// -----

func.func @scale_count(%a: tensor<3x96xf8E5M2>, %b: tensor<3x2xf8E8M0FNU>) {
  // expected-error@below {{expect last dimension of input_scale (2) to be equal to last dimension of input_data / block_size (3)}}
  %0 = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32} : (tensor<3x96xf8E5M2>, tensor<3x2xf8E8M0FNU>) -> tensor<3x96xf32>
  return
}

// -----

func.func @block_channels(%a: tensor<1x3x64xf8E5M2>, %b: tensor<1x3x2xf8E8M0FNU>, %c: tensor<1x5x96xf8E5M2>, %d: tensor<1x5x3xf8E8M0FNU>) {
  // expected-error@below {{expected channels of b_data to match size 64, got 96}}
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<1x3x64xf8E5M2>, tensor<1x3x2xf8E8M0FNU>, tensor<1x5x96xf8E5M2>, tensor<1x5x3xf8E8M0FNU>) -> tensor<1x3x5xf32>
  return
}

// -----

func.func @block_product(%a: tensor<2x3x64xf8E5M2>, %b: tensor<2x3x2xf8E8M0FNU>, %c: tensor<1x5x64xf8E5M2>, %d: tensor<1x5x2xf8E8M0FNU>) {
  // expected-error@below {{expected output shape 2, 5, 3 to be compatible with expected output shape 2, 3, 5}}
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<2x3x64xf8E5M2>, tensor<2x3x2xf8E8M0FNU>, tensor<1x5x64xf8E5M2>, tensor<1x5x2xf8E8M0FNU>) -> tensor<2x5x3xf32>
  return
}
