// RUN: tosa-opt --canonicalize %s | FileCheck %s

// CHECK-LABEL: @sizes(
// CHECK-SAME: %[[T:.*]]: tensor<3x?xf32>, %[[N:.*]]: index
// CHECK: %[[DIM:.*]] = tensor.dim %[[T]], %c1
// CHECK-NEXT: return %c3, %[[DIM]], %[[N]], %c2
func.func @sizes(%t: tensor<3x?xf32>, %n: index) -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %loose = tensor.cast %t : tensor<3x?xf32> to tensor<?x?xf32>
  %empty = tensor.empty(%n) : tensor<?xf32>
  %0 = tensor.dim %loose, %c0 : tensor<?x?xf32>
  %1 = tensor.dim %loose, %c1 : tensor<?x?xf32>
  %2 = tensor.dim %empty, %c0 : tensor<?xf32>
  %3 = tensor.rank %t : tensor<3x?xf32>
  return %0, %1, %2, %3 : index, index, index, index
}

// CHECK-LABEL: @constant_size(
// CHECK-NEXT: tensor.empty() : tensor<5xf32>
// CHECK-NEXT: tensor.cast
func.func @constant_size() -> tensor<?xf32> {
  %c5 = arith.constant 5 : index
  %0 = tensor.empty(%c5) : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// The first cast asserts a size that neither end has.
// CHECK-LABEL: @asserting_cast(
// CHECK-COUNT-2: tensor.cast
func.func @asserting_cast(%t: tensor<?x?xf32>) -> tensor<?x4xf32> {
  %0 = tensor.cast %t : tensor<?x?xf32> to tensor<3x?xf32>
  %1 = tensor.cast %0 : tensor<3x?xf32> to tensor<?x4xf32>
  return %1 : tensor<?x4xf32>
}

// CHECK-LABEL: @elements(
// CHECK-NEXT: %[[SEVEN:.*]] = arith.constant 7 : i8
// CHECK-NEXT: return %[[SEVEN]], %arg1, %arg0
func.func @elements(%a: i8, %b: i8, %i: index) -> (i8, i8, i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %table = arith.constant dense<[[5, 6], [7, 8]]> : tensor<2x2xi8>
  %pair = tensor.from_elements %a, %b : tensor<2xi8>
  %same = tensor.generate {
  ^bb0(%j: index):
    tensor.yield %a : i8
  } : tensor<9xi8>
  %0 = tensor.extract %table[%c1, %c0] : tensor<2x2xi8>
  %1 = tensor.extract %pair[%c1] : tensor<2xi8>
  %2 = tensor.extract %same[%i] : tensor<9xi8>
  return %0, %1, %2 : i8, i8, i8
}

// CHECK-LABEL: @outside_a_constant(
// CHECK: tensor.extract
func.func @outside_a_constant() -> i8 {
  %c2 = arith.constant 2 : index
  %table = arith.constant dense<[5, 6]> : tensor<2xi8>
  %0 = tensor.extract %table[%c2] : tensor<2xi8>
  return %0 : i8
}

// CHECK-LABEL: @expand_of_collapse(
// CHECK-NEXT{LITERAL}: tensor.collapse_shape %arg0 [[0], [1, 2]] : tensor<?x3x4xf32> into tensor<?x12xf32>
// CHECK-NEXT: return
func.func @expand_of_collapse(%t: tensor<?x3x4xf32>, %n: index) -> tensor<?x12xf32> {
  %0 = tensor.collapse_shape %t [[0, 1, 2]] : tensor<?x3x4xf32> into tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%n, 12] : tensor<?xf32> into tensor<?x12xf32>
  return %1 : tensor<?x12xf32>
}

// The two dynamic sizes may have been exchanged.
// CHECK-LABEL: @ambiguous_round_trip(
// CHECK-NEXT: tensor.collapse_shape
// CHECK-NEXT: tensor.expand_shape
func.func @ambiguous_round_trip(%t: tensor<?x?xf32>, %m: index, %n: index) -> tensor<?x?xf32> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// CHECK-LABEL: @collapse_of_expand(
// CHECK: %[[ROWS:.*]] = arith.muli %arg1, %c2
// CHECK-NEXT: tensor.expand_shape %arg0 {{.*}} output_shape [%[[ROWS]], 3]
// CHECK-NEXT: return
func.func @collapse_of_expand(%t: tensor<?xf32>, %n: index) -> tensor<?x3xf32> {
  %0 = tensor.expand_shape %t [[0, 1, 2]] output_shape [%n, 2, 3] : tensor<?xf32> into tensor<?x2x3xf32>
  %1 = tensor.collapse_shape %0 [[0, 1], [2]] : tensor<?x2x3xf32> into tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// CHECK-LABEL: @slices(
// CHECK-NEXT: %[[SLICE:.*]] = tensor.extract_slice %arg0[2] [2] [1] : tensor<6xf32> to tensor<2xf32>
// CHECK-NEXT: return %[[SLICE]], %arg1
func.func @slices(%t: tensor<6xf32>, %part: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %c2 = arith.constant 2 : index
  %loose = tensor.cast %t : tensor<6xf32> to tensor<?xf32>
  %0 = tensor.extract_slice %loose[%c2] [%c2] [1] : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<2xf32>
  %2 = tensor.insert_slice %part into %t[1] [2] [1] : tensor<2xf32> into tensor<6xf32>
  %3 = tensor.extract_slice %2[1] [2] [1] : tensor<6xf32> to tensor<2xf32>
  return %1, %3 : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: @two_pads(
// CHECK-NEXT: tensor.pad %arg0 low[1] high[5]
// CHECK-NOT: tensor.pad
func.func @two_pads(%t: tensor<2xf32>, %x: f32) -> tensor<8xf32> {
  %0 = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<5xf32>
  %1 = tensor.pad %0 low[0] high[3] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<5xf32> to tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: @orthogonal_pads(
// CHECK: %[[SLICE:.*]] = tensor.extract_slice %arg0[1, 2] [3, 4] [1, 1]
// CHECK-NEXT: tensor.pad %[[SLICE]] low[0, 0] high[2, 1]
// CHECK-NOT: tensor.pad
func.func @orthogonal_pads(%t: tensor<8x8xf32>) -> tensor<5x5xf32> {
  %zero = arith.constant 0.0 : f32
  %0 = tensor.extract_slice %t[1, 0] [3, 8] [1, 1] : tensor<8x8xf32> to tensor<3x8xf32>
  %1 = tensor.pad %0 low[0, 0] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<3x8xf32> to tensor<5x8xf32>
  %2 = tensor.extract_slice %1[0, 2] [5, 4] [1, 1] : tensor<5x8xf32> to tensor<5x4xf32>
  %3 = tensor.pad %2 low[0, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<5x4xf32> to tensor<5x5xf32>
  return %3 : tensor<5x5xf32>
}

// This shifts the elements, though it keeps the shape.
// CHECK-LABEL: @pad_and_crop(
// CHECK-NEXT: tensor.pad
func.func @pad_and_crop(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %0 = tensor.pad %t low[1] high[-1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @pads_too_wide_to_add(
// CHECK-COUNT-2: tensor.pad
func.func @pads_too_wide_to_add(%t: tensor<?xf32>, %x: f32) -> tensor<?xf32> {
  %0 = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.pad %0 low[9223372036854775807] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}

// mlir-opt leaves these two.
// CHECK-LABEL: @known_elements(
// CHECK-NEXT{LITERAL}: %cst = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
// CHECK-NEXT: return %arg1, %cst
func.func @known_elements(%t: tensor<4xi8>, %x: i8, %i: index, %shape: tensor<2xindex>) -> (i8, tensor<2x2xi8>) {
  %table = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
  %inserted = tensor.insert %x into %t[%i] : tensor<4xi8>
  %0 = tensor.extract %inserted[%i] : tensor<4xi8>
  %1 = tensor.reshape %table(%shape) : (tensor<4xi8>, tensor<2xindex>) -> tensor<2x2xi8>
  return %0, %1 : i8, tensor<2x2xi8>
}
