// RUN: tosa-opt --split-input-file --verify-diagnostics %s

// Where the verifier departs from that of mlir-opt.

// A list of the wrong length is refused even where mlir-opt does not look at it.
func.func @padding_length(%a: tensor<3x3xf32>, %value: tensor<1xf32>) {
  %padding = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error@below {{padding tensor must have 2 * 2 = 4 elements, but got 2}}
  %0 = tosa.pad %a, %padding, %value : (tensor<3x3xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

// A reshape may move the axis along which a type is quantized.
func.func @quantized_axis(%a: tensor<2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>) {
  %shape = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %shape : (tensor<2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>, !tosa.shape<2>) -> tensor<1x2x!quant.uniform<i8:f32:1, {0.5, 0.25}>>
  return
}

// -----

// expected-error@below {{invalid rank (must be <= 256): 2000000000}}
func.func private @huge_shape(!tosa.shape<2000000000>)

// -----

// expected-error@below {{attribute 'var_shape' is not the shape of a tensor}}
"tosa.variable"() <{sym_name = "v", type = f32, var_shape = dense<-4> : tensor<1xindex>}> : () -> ()
