// RUN: tosa-opt --split-input-file --verify-diagnostics %s

// Constants, regions and variables.

func.func @constant_shape() {
  // expected-error@below {{failed to verify that all of {values, output} have same shape}}
  %0 = "tosa.const"() <{values = dense<2> : tensor<3xi8>}> : () -> tensor<1x3xi8>
  return
}

// -----

func.func @constant_type() {
  // expected-error@below {{expected same attr/result element types}}
  %0 = "tosa.const"() <{values = dense<2> : tensor<3xi16>}> : () -> tensor<3x!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @constant_shape_length() {
  // expected-error@below {{expect number of elements in attribute values (3) to be equal to the rank (2) for the result shape type}}
  %0 = tosa.const_shape {values = dense<2> : tensor<3xindex>} : () -> !tosa.shape<2>
  return
}

// -----

func.func @no_else(%c: tensor<i1>) {
  // expected-error@below {{region #1 ('else_graph') failed to verify constraint: region with 1 blocks}}
  tosa.cond_if %c : tensor<i1> {
    "tosa.yield"() : () -> ()
  }
  return
}

// -----

func.func @no_condition_type(%c: tensor<i1>) {
  // expected-error@below {{custom op 'tosa.cond_if' expected type for condition operand}}
  // expected-error@below {{expected non-function type}}
  tosa.cond_if %c : {
  }
}

// -----

func.func @branch_result(%c: tensor<i1>, %a: tensor<3xf32>, %b: tensor<4xf32>) {
  // expected-error@below {{require same shapes for 'else_graph' results ('tensor<4xf32>') and 'output_list' ('tensor<3xf32>')}}
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<3xf32> {
    tosa.yield %a : tensor<3xf32>
  } else {
    tosa.yield %b : tensor<4xf32>
  }
  return
}

// -----

func.func @loop_condition(%a: tensor<3xi1>) {
  // expected-error@below {{'cond_graph' result must be a size 1 tensor, got 'tensor<3xi1>'}}
  %0 = tosa.while_loop (%x = %a) : (tensor<3xi1>) -> tensor<3xi1> {
    tosa.yield %x : tensor<3xi1>
  } do {
  ^bb0(%y: tensor<3xi1>):
    tosa.yield %y : tensor<3xi1>
  }
  return
}

// -----

func.func @loop_arguments(%a: tensor<i1>) {
  // expected-error@below {{require same number of values in 'body_graph' arguments (0) and 'input_list' (1)}}
  %0 = tosa.while_loop (%x = %a) : (tensor<i1>) -> tensor<i1> {
    tosa.yield %x : tensor<i1>
  } do {
    tosa.yield %a : tensor<i1>
  }
  return
}

// -----

func.func @local_variable() {
  // expected-error@below {{symbol's parent must have the SymbolTable trait}}
  tosa.variable @count : tensor<3xf32>
  return
}

// -----

func.func @undeclared() {
  // expected-error@below {{'undeclared' has not been declared by 'tosa.variable'}}
  %0 = tosa.variable_read @undeclared : tensor<3xf32>
  return
}

// -----

tosa.variable @count : tensor<3xf32>
func.func @written_type(%a: tensor<3xf16>) {
  // expected-error@below {{require same element type for 'input1' ('f16') and the input tensor ('f32')}}
  tosa.variable_write @count, %a : tensor<3xf16>
  return
}
