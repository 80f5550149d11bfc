// RUN: tosa-opt --tosa-to-linalg --split-input-file --verify-diagnostics %s
// The note names only what would help.

func.func @from_an_argument(%x: tensor<*xf32>) -> tensor<*xf32> {
  // expected-error @+2 {{failed to legalize}}
  // expected-note @+1 {{give the inputs shapes with --tosa-input-shape}}
  %0 = tosa.abs %x : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @not_yet_inferred(%x: tensor<2xf32>) -> tensor<*xf32> {
  // expected-error @+2 {{failed to legalize}}
  // expected-note @+1 {{--tosa-infer-shapes works it out}}
  %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func private @source() -> tensor<*xf32>
func.func @from_a_call() -> tensor<*xf32> {
  %x = call @source() : () -> tensor<*xf32>
  %0 = tosa.concat %x, %x {axis = 0 : i32} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  // expected-error @+2 {{failed to legalize}}
  // expected-note @+1 {{'func.call' gives it none, so tensor.cast that result}}
  %1 = tosa.abs %0 : (tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
