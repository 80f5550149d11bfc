// RUN: tosa-opt --split-input-file --verify-diagnostics %s

func.func @f(%x: f16) {
  // expected-error @+1 {{expressed type in quantized type}}
  %0 = quant.qcast %x : f16 to !quant.uniform<i8:f32, 0.5>
  return
}

// -----

func.func @f(%x: i16) {
  // expected-error @+1 {{storage type in quantized type}}
  %0 = quant.scast %x : i16 to !quant.uniform<i8:f32, 0.5>
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @+1 {{input must be integer and result must be quantized}}
  %0 = quant.scast %x : i8 to i8
  return
}

// -----

func.func @f(%x: tensor<2xf32>) {
  // expected-error @+1 {{both tensors with matching shape}}
  %0 = quant.qcast %x : tensor<2xf32> to tensor<?x!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{scalar types may not use per-axis}}
  %0 = quant.qcast %x : f32 to !quant.uniform<i8:f32:1, {0.5, 1.0}>
  return
}

// -----

func.func @f(%x: tensor<2xf32>) {
  // expected-error @+1 {{must be less than tensor rank}}
  %0 = quant.qcast %x : tensor<2xf32> to tensor<2x!quant.uniform<i8:f32:1, {0.5, 1.0}>>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{does not match number of scales}}
  %0 = quant.qcast %x : tensor<2x3xf32> to tensor<2x3x!quant.uniform<i8:f32:1, {0.5, 1.0}>>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{scalar types may not use sub-channel}}
  %0 = quant.qcast %x : f32 to !quant.uniform<i8:f32:{1:2}, {{0.5, 1.0}}>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{Rank of scales 2}}
  %0 = quant.qcast %x : tensor<4xf32> to tensor<4x!quant.uniform<i8:f32:{1:2}, {{0.5, 1.0}}>>
  return
}

// -----

func.func @f(%x: tensor<3x5xf32>) {
  // expected-error @+1 {{divisible by the corresponding block size 2}}
  %0 = quant.qcast %x : tensor<3x5xf32> to tensor<3x5x!quant.uniform<i8:f32:{1:2}, {{0.5, 1.0}}>>
  return
}

// -----

func.func @f(%x: tensor<3x6xf32>) {
  // expected-error @+1 {{of scales tensor at axis 1 should match}}
  %0 = quant.qcast %x : tensor<3x6xf32> to tensor<3x6x!quant.uniform<i8:f32:{1:2}, {{0.5, 1.0}}>>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{illegal block size: 0}}
  %0 = quant.qcast %x : f32 to !quant.uniform<i8:f32:{1:0}, {{0.5}}>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{ranks are not consistent}}
  %0 = quant.qcast %x : f32 to !quant.uniform<i8:f32:{0:1}, {{0.5}, {0.5, 1.0}}>
  return
}
