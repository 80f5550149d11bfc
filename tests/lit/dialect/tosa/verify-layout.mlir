// RUN: tosa-opt --split-input-file --verify-diagnostics %s

// Operations that move elements, and those on shapes.

func.func @valid_inferred_size(%a: tensor<6x?xf32>) {
  %shape1 = tosa.const_shape {values = dense<[-1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %shape1 : (tensor<6x?xf32>, !tosa.shape<2>) -> tensor<?x3xf32>
  return
}

// -----

func.func @concat_axis(%a: tensor<5xf32>, %b: tensor<2xf32>) {
  // expected-error@below {{expect axis to be within range 0 < axis < rank(input1[firstRankedTensorIdx]), got 1}}
  %0 = tosa.concat %a, %b {axis = 1 : i32} : (tensor<5xf32>, tensor<2xf32>) -> tensor<7xf32>
  return
}

// -----

func.func @concat_ranks(%a: tensor<5xf32>, %b: tensor<2xf32>, %c: tensor<2x1xf32>) {
  // expected-error@below {{expect all operands to have the same rank, but got 1 vs 2 on operands 0 and 2}}
  %0 = tosa.concat %a, %b, %c {axis = 0 : i32} : (tensor<5xf32>, tensor<2xf32>, tensor<2x1xf32>) -> tensor<9xf32>
  return
}

// -----

func.func @concat_sizes(%a: tensor<5x3xf32>, %b: tensor<2x4xf32>) {
  // expected-error@below {{expect all operand shapes to have the same sizes on non-axis dimensions, but got 4 vs 3 at index 1 on operands 0 and 1}}
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<5x3xf32>, tensor<2x4xf32>) -> tensor<7x3xf32>
  return
}

// -----

func.func @concat_sizes_behind_dynamic(%a: tensor<5x?xf32>, %b: tensor<1x3xf32>, %c: tensor<2x4xf32>) {
  // expected-error@below {{failed to infer returned types}}
  // expected-error@below {{Cannot concat tensors with different sizes on the non-axis dimension 1}}
  %0 = tosa.concat %a, %b, %c {axis = 0 : i32} : (tensor<5x?xf32>, tensor<1x3xf32>, tensor<2x4xf32>) -> tensor<8x?xf32>
  return
}

// -----

func.func @concat_sum(%a: tensor<5xf32>, %b: tensor<2xf32>) {
  // expected-error@below {{requires sum of axis dimensions of input1 equal to output axis dimension, got 7 and 8}}
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<5xf32>, tensor<2xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @concat_result(%a: tensor<5x3xf32>, %b: tensor<2x?xf32>) {
  // expected-error@below {{failed to infer returned types}}
  // expected-error@below {{inferred type(s) 'tensor<7x3xf32>' are incompatible with return type(s) of operation 'tensor<7x4xf32>'}}
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<5x3xf32>, tensor<2x?xf32>) -> tensor<7x4xf32>
  return
}

// -----

func.func @pad_length(%a: tensor<5x3xf32>, %b: tensor<1xf32>) {
  %shape1 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error@below {{padding tensor must have 2 * 2 = 4 elements, but got 2}}
  %0 = tosa.pad %a, %shape1, %b : (tensor<5x3xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<7x3xf32>
  return
}

// -----

func.func @pad_negative(%a: tensor<5xf32>, %b: tensor<1xf32>) {
  %shape1 = tosa.const_shape {values = dense<[1, -3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error@below {{invalid padding values at dimension 0: values must be non-negative or -1 for dynamic padding, got [1, -3]}}
  %0 = tosa.pad %a, %shape1, %b : (tensor<5xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @pad_size(%a: tensor<5xf32>, %b: tensor<1xf32>) {
  %shape1 = tosa.const_shape {values = dense<[1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error@below {{mismatch in output shape at dimension 0: expected 5 + 1 + 3 = 9, but got 8}}
  %0 = tosa.pad %a, %shape1, %b : (tensor<5xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @pad_value(%a: tensor<5xf32>, %b: tensor<1xi32>) {
  %shape1 = tosa.const_shape {values = dense<[1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error@below {{expect input and output to have same element type, got 'i32' and 'f32'}}
  %0 = tosa.pad %a, %shape1, %b : (tensor<5xf32>, !tosa.shape<2>, tensor<1xi32>) -> tensor<9xf32>
  return
}

// -----

func.func @shape_argument(%a: tensor<6xf32>, %b: !tosa.shape<2>) {
  // expected-error@below {{shape operand is not compile time resolvable}}
  %0 = tosa.reshape %a, %b : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  return
}

// -----

func.func @two_inferred_sizes(%a: tensor<6xf32>) {
  %shape1 = tosa.const_shape {values = dense<[-1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error@below {{expected at most one target dimension to be -1}}
  %0 = tosa.reshape %a, %shape1 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return
}

// -----

func.func @reshape_result(%a: tensor<6xf32>) {
  %shape1 = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error@below {{new shape is inconsistent with result shape}}
  %0 = tosa.reshape %a, %shape1 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  return
}

// -----

func.func @reshape_count(%a: tensor<6xf32>) {
  %shape1 = tosa.const_shape {values = dense<[7, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error@below {{cannot reshape 6 elements into 7}}
  %0 = tosa.reshape %a, %shape1 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<7x?xf32>
  return
}

// -----

func.func @reverse_axis(%a: tensor<6xf32>) {
  // expected-error@below {{expect input tensor rank (1) to be larger than reverse axis (1)}}
  %0 = tosa.reverse %a {axis = 1 : i32} : (tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @slice_length(%a: tensor<6x6xf32>) {
  %shape1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %shape2 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error@below {{length of size is not equal to rank of input shape}}
  %0 = tosa.slice %a, %shape1, %shape2 : (tensor<6x6xf32>, !tosa.shape<2>, !tosa.shape<1>) -> tensor<2x6xf32>
  return
}

// -----

func.func @tile_length(%a: tensor<6x6xf32>) {
  %shape1 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error@below {{expect 'multiples' to have rank 2 but got 1.}}
  %0 = tosa.tile %a, %shape1 : (tensor<6x6xf32>, !tosa.shape<1>) -> tensor<12x6xf32>
  return
}

// -----

func.func @tile_zero_times(%a: tensor<6xf32>) {
  %shape1 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error@below {{expect element of 'multiples' to be positive integer or -1.}}
  %0 = tosa.tile %a, %shape1 : (tensor<6xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return
}

// -----

func.func @repeated_axis(%a: tensor<6x6xf32>) {
  // expected-error@below {{expected valid permutation indices}}
  %0 = tosa.transpose %a {perms = array<i32: 1, 1>} : (tensor<6x6xf32>) -> tensor<6x6xf32>
  return
}

// -----

func.func @perms_length(%a: tensor<*xf32>) {
  // expected-error@below {{expected perms attribute to have size 2 (output rank) but got size 1}}
  %0 = tosa.transpose %a {perms = array<i32: 0>} : (tensor<*xf32>) -> tensor<6x6xf32>
  return
}

// -----

func.func @permuted_shape(%a: tensor<3x5x7xf32>) {
  // expected-error@below {{expected output tensor dim 0 to match input dim 1 with value of 5}}
  %0 = tosa.transpose %a {perms = array<i32: 1, 2, 0>} : (tensor<3x5x7xf32>) -> tensor<7x3x5xf32>
  return
}

// -----

func.func @gather_channels(%a: tensor<2x9x5xf32>, %b: tensor<2x3xi32>) {
  // expected-error@below {{requires output dimension 2 to have size 5, got 6}}
  %0 = tosa.gather %a, %b : (tensor<2x9x5xf32>, tensor<2x3xi32>) -> tensor<2x3x6xf32>
  return
}

// -----

func.func @scatter_rows(%a: tensor<2x?x5xf32>, %b: tensor<2x3xi32>, %c: tensor<2x?x5xf32>) {
  // expected-error@below {{requires dimensions K >= W, got K=2 and W=3}}
  %0 = tosa.scatter %a, %b, %c : (tensor<2x?x5xf32>, tensor<2x3xi32>, tensor<2x?x5xf32>) -> tensor<2x2x5xf32>
  return
}

// -----

func.func @shape_lengths() {
  %shape0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %shape1 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error@below {{operands don't have matching ranks}}
  %0 = tosa.mul_shape %shape0, %shape1 : (!tosa.shape<2>, !tosa.shape<1>) -> !tosa.shape<2>
  return
}

// -----

func.func @joined_length() {
  %shape0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %shape1 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error@below {{requires output shape rank to be equal to the sum of the input shape ranks (3), got 2}}
  %0 = tosa.concat_shape %shape0, %shape1 : (!tosa.shape<2>, !tosa.shape<1>) -> !tosa.shape<2>
  return
}

// -----

func.func @dim_axis(%a: tensor<3x5xf32>) {
  // expected-error@below {{expect axis to be in the range [0, 2), got 2}}
  %0 = tosa.dim %a {axis = 2 : i32} : (tensor<3x5xf32>) -> !tosa.shape<1>
  return
}

// -----

func.func @shape_slice() {
  %shape0 = tosa.const_shape {values = dense<[1, 2, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %const1 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %const2 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error@below {{expected start + size to be less than or equal to input shape rank (3), got 4}}
  %0 = tosa.slice_shape %shape0, %const1, %const2 : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  return
}
