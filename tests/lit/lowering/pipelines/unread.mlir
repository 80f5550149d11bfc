// RUN: tosa-opt --allow-unregistered-dialect --split-input-file --tosa-lower --verify-diagnostics %s

func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @+1 {{'dsp.lazily' op holds 'tosa.abs', which is left after lowering}}
  %0 = dsp.lazily {
    // expected-note @+1 {{its region is kept as text: the region ends in 'tosa.abs'}}
    tosa.abs %x : (tensor<4xf32>) -> tensor<4xf32>
  }
  return %0 : tensor<4xf32>
}

// -----

// expected-error @+1 {{holds 'tosa.const', which is left after lowering}}
dsp.table @weights {
  // expected-note @+1 {{its region is kept as text}}
  %0 = "tosa.const"() <{values = dense<1> : tensor<4xi8>}> : () -> tensor<4xi8>
}

// -----

// Text without TOSA in it is no obstacle.
func.func @f(%x: f32) -> f32 {
  %0 = dsp.lazily {
    math.absf %x : f32
  }
  return %0 : f32
}
