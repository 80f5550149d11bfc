// RUN: tosa-opt --split-input-file --verify-diagnostics %s
// An operation that no release would read gets the error of LLVM 22.

func.func @no_multiplier(%x: tensor<2xi8>) {
  // expected-error @+1 {{expected 5 operands, but found 1}}
  %0 = tosa.rescale %x {double_round = false, input_zp = 0 : i32, output_zp = 0 : i32, per_channel = false, scale32 = true} : (tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @no_bounds_for_floats(%x: tensor<2xf32>) {
  // expected-error @+1 {{requires attribute 'max_val'}}
  %0 = tosa.clamp %x {min_int = 0 : i64, max_int = 6 : i64} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func @no_shape(%x: tensor<2xf32>) {
  // expected-error @+1 {{expected 2 operands, but found 1}}
  %0 = "tosa.reshape"(%x) {new_shape = "two"} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func @never_broadcast(%x: tensor<2xf32>, %y: tensor<3xf32>) {
  // expected-error @+1 {{operands don't have broadcast-compatible shapes}}
  %0 = "tosa.add"(%x, %y) : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

// The generic form alone does not excuse what passes could not cope with.
func.func @no_kernel(%x: tensor<1x2x2x1xf32>) {
  // expected-error @+1 {{expect all kernel values to be >= 1}}
  %0 = "tosa.max_pool2d"(%x) <{kernel = array<i64: 0, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  return
}

// -----

// LLVM 17 would have printed these attributes as properties.
func.func @wrong_size(%x: tensor<1x2x2x1xf32>) {
  // expected-error @+1 {{calculated output width did not match}}
  %0 = "tosa.max_pool2d"(%x) {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>) -> tensor<1x2x1x1xf32>
  return
}

// -----

// A tensor without axes excuses itself, and not the other operands.
func.func @short_border(%x: tensor<1x1x1x3xf32>) {
  %scale = tosa.const_shape {values = dense<1> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  // expected-error @+1 {{operand #3 must be Tosa shape type of rank 2}}
  %0 = tosa.resize %x, %scale, %offset, %border {mode = BILINEAR} : (tensor<1x1x1x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<0>) -> tensor<f32>
  return
}
