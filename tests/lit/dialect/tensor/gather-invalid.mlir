// RUN: tosa-opt --split-input-file --verify-diagnostics %s

func.func @f(%x: tensor<4x5xf32>, %i: tensor<3x1xindex>) {
  // expected-error @+1 {{must be non-empty}}
  %0 = tensor.gather %x[%i] gather_dims([]) : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%x: tensor<4x5xf32>, %i: tensor<3x2xindex>) {
  // expected-error @+1 {{length must match}}
  %0 = tensor.gather %x[%i] gather_dims([0]) : (tensor<4x5xf32>, tensor<3x2xindex>) -> tensor<3x5xf32>
  return
}

// -----

func.func @f(%x: tensor<4x5xf32>, %i: tensor<3x1xindex>) {
  // expected-error @+1 {{must be non-negative}}
  %0 = tensor.gather %x[%i] gather_dims([-1]) : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<3x5xf32>
  return
}

// -----

func.func @f(%x: tensor<4x5xf32>, %i: tensor<3x1xindex>) {
  // expected-error @+1 {{smaller than source rank}}
  %0 = tensor.gather %x[%i] gather_dims([2]) : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<3x5xf32>
  return
}

// -----

func.func @f(%x: tensor<4x5xf32>, %i: tensor<3x2xindex>) {
  // expected-error @+1 {{strictly increasing}}
  %0 = tensor.gather %x[%i] gather_dims([1, 1]) : (tensor<4x5xf32>, tensor<3x2xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%x: tensor<4x5xf32>, %i: tensor<3x1xindex>) {
  // expected-error @+1 {{rank-reduced variant 'tensor<3x5xf32>'}}
  %0 = tensor.gather %x[%i] gather_dims([0]) : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<3x4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>, %s: tensor<3xf32>, %i: tensor<3x1xindex>) {
  // expected-error @+1 {{requires 'unique'}}
  %0 = tensor.scatter %s into %x[%i] scatter_dims([0]) : (tensor<3xf32>, tensor<4xf32>, tensor<3x1xindex>) -> tensor<4xf32>
  return
}
