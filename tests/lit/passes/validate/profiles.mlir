// RUN: tosa-opt --split-input-file --verify-diagnostics --tosa-attach-target="profiles=pro_int extensions=int16,bf16" --tosa-validate=strict-op-spec-alignment %s

// Each combination of element types belongs to a profile or an extension.

func.func @valid_profile(%a: tensor<3xi32>) {
  %0 = tosa.abs %a : (tensor<3xi32>) -> tensor<3xi32>
  return
}

// -----

func.func @valid_extension(%a: tensor<3xi16>) {
  %const1 = "tosa.const"() <{values = dense<0> : tensor<513xi16>}> : () -> tensor<513xi16>
  %0 = tosa.table %a, %const1 : (tensor<3xi16>, tensor<513xi16>) -> tensor<3xi32>
  return
}

// -----

func.func @foreign_type(%a: tensor<3xf64>) {
  // expected-error@below {{is not profile-aligned: element type 'f64' is not legal}}
  %0 = tosa.abs %a : (tensor<3xf64>) -> tensor<3xf64>
  return
}

// -----

func.func @no_such_combination(%a: tensor<3xi16>, %b: tensor<3xi16>) {
  // expected-error@below {{illegal: operation operand/result data types did not align with any profile or extension, got (i16,i16,i16), did you mean (i32,i32,i32)?}}
  %0 = tosa.add %a, %b : (tensor<3xi16>, tensor<3xi16>) -> tensor<3xi16>
  return
}

// -----

func.func @missing_profile(%a: tensor<3xf16>) {
  // expected-error@below {{illegal: requires [pro_fp] but not enabled in target}}
  %0 = tosa.tanh %a : (tensor<3xf16>) -> tensor<3xf16>
  return
}

// -----

func.func @missing_extension(%a: tensor<3xi4>) {
  // expected-error@below {{illegal: requires [int4] but not enabled in target}}
  %0 = tosa.identity %a : (tensor<3xi4>) -> tensor<3xi4>
  return
}

// -----

func.func @two_extensions(%a: tensor<3xbf16>) {
  // expected-error@below {{illegal: requires all of [bf16, fp8e5m2] but not enabled in target}}
  %0 = tosa.cast %a : (tensor<3xbf16>) -> tensor<3xf8E5M2>
  return
}

// -----

func.func @extension_without_its_profile(%a: tensor<3xbf16>) {
  // expected-error@below {{illegal: requires [pro_fp] to work with but not enabled in target}}
  %0 = tosa.tanh %a : (tensor<3xbf16>) -> tensor<3xbf16>
  return
}

// -----

func.func @draft_extension(%a: tensor<3xi64>, %b: tensor<3xi64>) {
  // expected-error@below {{illegal: requires [int64] but not enabled in target}}
  %0 = tosa.add %a, %b : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
  return
}

// -----

func.func @variable_shift(%a: tensor<3xi32>, %b: tensor<3xi32>, %c: tensor<1xi8>) {
  // expected-error@below {{expected compile time resolvable constant, but got variable value for operand #2}}
  %0 = tosa.mul %a, %b, %c : (tensor<3xi32>, tensor<3xi32>, tensor<1xi8>) -> tensor<3xi32>
  return
}

// -----

func.func @rounding(%a: tensor<3xi32>) {
  %const1 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %const2 = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
  %const3 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %const4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  // expected-error@below {{failed attribute check: rounding_mode = DOUBLE_ROUND requires extension [doubleround]}}
  %0 = tosa.rescale %a, %const1, %const2, %const3, %const4 {rounding_mode = DOUBLE_ROUND, scale32 = true, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<3xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<3xi8>
  return
}
