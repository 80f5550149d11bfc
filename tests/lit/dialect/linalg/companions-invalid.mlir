// RUN: tosa-opt --split-input-file --verify-diagnostics %s

func.func @f(%x: tensor<6x4xf32>, %d: tensor<1x4x1xf32>, %n: i32) {
  // expected-error @+1 {{invalid zero tile}}
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [0] into %d : tensor<6x4xf32> -> tensor<1x4x1xf32>
  return
}

// -----

func.func @f(%x: tensor<6x4xf32>, %d: tensor<3x4x2xf32>, %n: i32) {
  // expected-error @+1 {{invalid inner_dims_pos}}
  %0 = linalg.pack %x inner_dims_pos = [2] inner_tiles = [2] into %d : tensor<6x4xf32> -> tensor<3x4x2xf32>
  return
}

// -----

func.func @f(%x: tensor<6x4xf32>, %d: tensor<3x4x2xf32>, %n: i32) {
  // expected-error @+1 {{must be a permutation or empty}}
  %0 = linalg.pack %x outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<6x4xf32> -> tensor<3x4x2xf32>
  return
}

// -----

func.func @f(%x: tensor<6x4xf32>, %d: tensor<3x4x3xf32>, %n: i32) {
  // expected-error @+1 {{mismatch in inner tile sizes}}
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<6x4xf32> -> tensor<3x4x3xf32>
  return
}

// -----

func.func @f(%x: tensor<6x4xf32>, %d: tensor<4x4x2xf32>, %n: i32) {
  // expected-error @+1 {{expected 'tensor<3x4x2xf32>' for the packed}}
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<6x4xf32> -> tensor<4x4x2xf32>
  return
}

// -----

func.func @f(%x: tensor<6x4xf32>, %d: tensor<2x4x4xf32>, %n: i32) {
  // expected-error @+1 {{Only full tiles}}
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<6x4xf32> -> tensor<2x4x4xf32>
  return
}

// -----

func.func @f(%x: tensor<6x4xf32>, %d: tensor<2x4x4xf32>, %n: i32) {
  // expected-error @+1 {{expected padding_value has 'f32'}}
  %0 = linalg.pack %x padding_value(%n : i32) inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<6x4xf32> -> tensor<2x4x4xf32>
  return
}

// -----

func.func @f(%x: tensor<2x2xf32>) {
  // expected-error @+1 {{do not specify a contracting dimension}}
  %0 = linalg.contract indexing_maps = [affine_map<(a, b) -> (a, b)>, affine_map<(a, b) -> (a, b)>, affine_map<(a, b) -> (a, b)>] ins(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%x: tensor<2x2xf32>) {
  // expected-error @+1 {{dim at index 2 is neither}}
  %0 = linalg.contract indexing_maps = [affine_map<(a, b, c) -> (a, c)>, affine_map<(a, b, c) -> (a, b)>, affine_map<(a, b, c) -> (a, b)>] ins(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%x: tensor<2x2xf32>) {
  // expected-error @+1 {{not a projected permutation}}
  %0 = linalg.contract indexing_maps = [affine_map<(a, b) -> (a, a)>, affine_map<(a, b) -> (a, a)>, affine_map<(a, b) -> (a, a)>] ins(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>, %o: tensor<2x3xf32>) {
  // expected-error @+1 {{incorrect dimension specified}}
  %0 = linalg.softmax dimension(2) ins(%x : tensor<2x3xf32>) outs(%o : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>, %o: tensor<2x3xf32>) {
  // expected-error @+1 {{incorrect dimension specified}}
  %0 = linalg.softmax dimension(-1) ins(%x : tensor<2x3xf32>) outs(%o : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>, %o: tensor<3x2xf32>) {
  // expected-error @+1 {{incompatible output shape}}
  %0 = linalg.softmax dimension(1) ins(%x : tensor<2x3xf32>) outs(%o : tensor<3x2xf32>) -> tensor<3x2xf32>
  return
}
