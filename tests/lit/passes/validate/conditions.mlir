// RUN: tosa-opt --split-input-file --verify-diagnostics --tosa-attach-target="level=none profiles=pro_int,pro_fp extensions=controlflow,int16" --tosa-validate=strict-op-spec-alignment %s

// The specification's ERROR_IF conditions that only strict validation checks.

func.func @valid_repeats_across_batches(%a: tensor<2x5x1xf32>, %b: tensor<2x2x1xf32>) {
  %const1 = "tosa.const"() <{values = dense<[[0, 3], [3, 0]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = tosa.scatter %a, %const1, %b : (tensor<2x5x1xf32>, tensor<2x2xi32>, tensor<2x2x1xf32>) -> tensor<2x5x1xf32>
  return
}

// -----

func.func @repeated_index(%a: tensor<2x5x1xf32>, %b: tensor<2x2x1xf32>) {
  %const1 = "tosa.const"() <{values = dense<[[0, 3], [4, 4]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  // expected-error@below {{indices values contain duplicates}}
  %0 = tosa.scatter %a, %const1, %b : (tensor<2x5x1xf32>, tensor<2x2xi32>, tensor<2x2x1xf32>) -> tensor<2x5x1xf32>
  return
}

// -----

func.func @splat_index(%a: tensor<2x5x1xf32>, %b: tensor<2x2x1xf32>) {
  %const1 = "tosa.const"() <{values = dense<1> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  // expected-error@below {{indices values contain duplicates}}
  %0 = tosa.scatter %a, %const1, %b : (tensor<2x5x1xf32>, tensor<2x2xi32>, tensor<2x2x1xf32>) -> tensor<2x5x1xf32>
  return
}

// -----

func.func @narrow_shift(%a: tensor<3xi16>, %b: tensor<3xi16>) {
  %const2 = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>
  // expected-error@below {{requires shift = 0 for all input data types that are not int32_t, but got: 4}}
  %0 = tosa.mul %a, %b, %const2 : (tensor<3xi16>, tensor<3xi16>, tensor<1xi8>) -> tensor<3xi32>
  return
}

// -----

func.func @long_shift(%a: tensor<3xi32>, %b: tensor<3xi32>) {
  %const2 = "tosa.const"() <{values = dense<70> : tensor<1xi8>}> : () -> tensor<1xi8>
  // expected-error@below {{requires 0 <= shift && shift <= 63, but got: 70}}
  %0 = tosa.mul %a, %b, %const2 : (tensor<3xi32>, tensor<3xi32>, tensor<1xi8>) -> tensor<3xi32>
  return
}

// -----

func.func @table_size(%a: tensor<3xi8>) {
  %const1 = "tosa.const"() <{values = dense<0> : tensor<16xi8>}> : () -> tensor<16xi8>
  // expected-error@below {{requires table size of 256, got 16}}
  %0 = tosa.table %a, %const1 : (tensor<3xi8>, tensor<16xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @dynamic_padding(%a: tensor<3xf32>) {
  %shape1 = tosa.const_shape {values = dense<[0, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %const2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error@below {{padding value must all be non-negative, got -1}}
  %0 = tosa.pad %a, %shape1, %const2 : (tensor<3xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @wide_scale(%a: tensor<3xi48>) {
  %const1 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %const2 = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
  %const3 = "tosa.const"() <{values = dense<0> : tensor<1xi48>}> : () -> tensor<1xi48>
  %const4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  // expected-error@below {{scale32 is not allowed with 48-bit input.}}
  %0 = tosa.rescale %a, %const1, %const2, %const3, %const4 {rounding_mode = SINGLE_ROUND, scale32 = true, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<3xi48>, tensor<1xi32>, tensor<1xi8>, tensor<1xi48>, tensor<1xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @both_unsigned(%a: tensor<3xi8>) {
  %const1 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %const2 = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
  %const3 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %const4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  // expected-error@below {{input and output cannot be both unsigned.}}
  %0 = tosa.rescale %a, %const1, %const2, %const3, %const4 {rounding_mode = SINGLE_ROUND, scale32 = true, per_channel = false, input_unsigned = true, output_unsigned = true} : (tensor<3xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @downscale(%a: tensor<1x21x2x1xf32>) {
  %shape1 = tosa.const_shape {values = dense<[1, 20, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %shape2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %shape3 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error@below {{expect a downscale ratio larger than 1/16, got y=1/20, x=1/1}}
  %0 = tosa.resize %a, %shape1, %shape2, %shape3 {mode = BILINEAR} : (tensor<1x21x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x2x1xf32>
  return
}

// -----

func.func @border(%a: tensor<1x2x2x1xf32>) {
  %shape1 = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %shape2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %shape3 = tosa.const_shape {values = dense<[0, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error@below {{expect borderX / scaleXNumerator to be in range [-16, 1), got 3/2}}
  %0 = tosa.resize %a, %shape1, %shape2, %shape3 {mode = BILINEAR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x6x1xf32>
  return
}

// -----

func.func @broadcasting_resize(%a: tensor<1x1x1x3xf32>) {
  %shape1 = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %shape2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %shape3 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error@below {{calculated output height did not match expected: calculated=1, expected=7}}
  %0 = tosa.resize %a, %shape1, %shape2, %shape3 {mode = BILINEAR} : (tensor<1x1x1x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x7x7x3xf32>
  return
}

// -----

func.func @captured_value(%c: tensor<i1>, %a: tensor<3xf32>) {
  // expected-error@below {{is not conformant to the TOSA specification. It requires the 'else' region is isolated from above.}}
  %0 = tosa.cond_if %c (%x = %a) : tensor<i1> (tensor<3xf32>) -> tensor<3xf32> {
  ^bb0(%x: tensor<3xf32>):
    tosa.yield %x : tensor<3xf32>
  } else {
  ^bb0(%x: tensor<3xf32>):
    tosa.yield %a : tensor<3xf32>
  }
  return
}
