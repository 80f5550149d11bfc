// RUN: tosa-opt --split-input-file --verify-diagnostics %s

func.func @inner_sizes_differ(%a: tensor<2x3xf32>, %c: tensor<2x3xf32>) {
  // expected-error@+1 {{inferred input/output operand #1 has shape's dimension #0 to be 3, but found 2}}
  %0 = linalg.matmul ins(%a, %a : tensor<2x3xf32>, tensor<2x3xf32>) outs(%c : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @window_runs_off(%x: tensor<4xf32>, %w: tensor<2xf32>) {
  // expected-error@+1 {{to be greater than or equal to 5, but found 4}}
  %0 = linalg.conv_1d ins(%x, %w : tensor<4xf32>, tensor<2xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @loop_without_extent(%x: tensor<4xf32>) {
  // expected-error@+1 {{invalid indexing maps are non-invertible}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} outs(%x : tensor<4xf32>) {
  ^bb0(%out: f32):
    linalg.yield %out : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @map_of_other_rank(%x: tensor<4x4xf32>) {
  // expected-error@+1 {{rank (2) to match the result rank of indexing_map}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%x : tensor<4x4xf32>) {
  ^bb0(%out: f32):
    linalg.yield %out : f32
  } -> tensor<4x4xf32>
  return
}

// -----

func.func @result_of_other_type(%x: f32, %t: tensor<4xf32>) {
  // expected-error@+1 {{to match type of corresponding result}}
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @repeated_axis(%t: tensor<2x2xf32>) {
  // expected-error@+1 {{permutation is not valid}}
  %0 = linalg.transpose ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) permutation = [0, 0]
  return
}

// -----

func.func @missing_axis(%t: tensor<2xf32>, %s: tensor<f32>) {
  // expected-error@+1 {{dimensions for reduction should be in the range [0, 0]}}
  %0 = linalg.reduce { arith.addf } ins(%t : tensor<2xf32>) outs(%s : tensor<f32>) dimensions = [1]
  return
}

// -----

func.func @index_outside_a_nest() {
  // expected-error@+1 {{expected parent op with LinalgOp interface}}
  %0 = linalg.index 0 : index
  return
}

// -----

func.func @float_function_of_integers(%t: tensor<2xi32>) {
  // expected-error@+1 {{must be floating-point-like}}
  %0 = linalg.exp ins(%t : tensor<2xi32>) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  return
}
