// RUN: tosa-opt --split-input-file --verify-diagnostics %s

func.func @missing_size() {
  // expected-error@+1 {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = tensor.empty() : tensor<?xf32>
  return
}

// -----

func.func @other_size(%t: tensor<2xf32>) {
  // expected-error@+1 {{are cast incompatible}}
  %0 = tensor.cast %t : tensor<2xf32> to tensor<3xf32>
  return
}

// -----

func.func @missing_index(%t: tensor<2x2xf32>, %i: index) {
  // expected-error@+1 {{incorrect number of indices}}
  %0 = tensor.extract %t[%i] : tensor<2x2xf32>
  return
}

// -----

func.func @missing_element(%x: f32) {
  // expected-error@+1 {{operand types match result element type}}
  %0 = "tensor.from_elements"(%x) : (f32) -> tensor<2xf32>
  return
}

// -----

func.func @groups_out_of_order(%t: tensor<2x3x4xf32>) {
  // expected-error@+1 {{expected reassociation map #0 to be valid and contiguous}}
  %0 = tensor.collapse_shape %t [[0, 2], [1]] : tensor<2x3x4xf32> into tensor<8x3xf32>
  return
}

// -----

func.func @wrong_product(%t: tensor<7xf32>) {
  // expected-error@+1 {{expected dimension 0 of collapsed type to be static value of 6}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [2, 3] : tensor<7xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @slice_too_long(%t: tensor<6xf32>) {
  // expected-error@+1 {{slice along dimension 0 runs out-of-bounds: 6 >= 6}}
  %0 = tensor.extract_slice %t[2] [3] [2] : tensor<6xf32> to tensor<3xf32>
  return
}

// -----

func.func @slice_of_other_shape(%t: tensor<6x6xf32>) {
  // expected-error@+1 {{expected type to be 'tensor<2x3xf32>' or a rank-reduced version}}
  %0 = tensor.extract_slice %t[0, 0] [2, 3] [1, 1] : tensor<6x6xf32> to tensor<3xf32>
  return
}

// -----

func.func @slice_without_its_operand(%t: tensor<6xf32>) {
  // expected-error@+1 {{expected 1 dynamic offset values}}
  %0 = "tensor.extract_slice"(%t) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 1>, static_strides = array<i64: 1>}> : (tensor<6xf32>) -> tensor<1xf32>
  return
}

// -----

func.func @pad_of_other_shape(%t: tensor<2xf32>, %x: f32) {
  // expected-error@+1 {{specified type 'tensor<3xf32>' does not match the inferred type 'tensor<4xf32>'}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<3xf32>
  return
}

// -----

func.func @pad_of_other_element(%t: tensor<2xf32>, %x: i8) {
  // expected-error@+1 {{expected yield type to match shape element type}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<2xf32> to tensor<4xf32>
  return
}

// -----

func.func @ragged_concat(%a: tensor<2x2xf32>, %b: tensor<2x3xf32>) {
  // expected-error@+1 {{static concatenation size mismatch along non-concatenated dimension 1}}
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<4x?xf32>
  return
}
