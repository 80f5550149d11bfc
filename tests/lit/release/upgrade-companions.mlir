// RUN: tosa-opt --split-input-file --syntax=llvm22 %s | FileCheck %s
// RUN: tosa-opt --split-input-file %s | FileCheck %s --check-prefix=BACK

// CHECK-LABEL: func.func @standard_dialect
// CHECK: arith.shrsi
// CHECK: arith.cmpi slt
// CHECK: arith.select
// CHECK: cf.br
// CHECK: math.absf
// BACK-LABEL: {{^}}  func @standard_dialect
// BACK: = shift_right_signed
// BACK: = cmpi slt
// BACK: = select
// BACK: {{^ *}}br ^bb1
// BACK: = absf
func @standard_dialect(%a: i32, %b: i32) -> f32 {
  %0 = shift_right_signed %a, %b : i32
  %1 = cmpi slt, %0, %b : i32
  %2 = select %1, %a, %b : i32
  br ^next
^next:
  %3 = sitofp %2 : i32 to f32
  %4 = absf %3 : f32
  return %4 : f32
}

// -----

// CHECK-LABEL: func.func @linalg_tensors
// CHECK: tensor.empty(%arg0) : tensor<?x6xf32>
// CHECK: linalg.fill ins(%arg1 : f32) outs(
// CHECK: tensor.pad
// CHECK: tensor.yield
// CHECK: %[[ROWS:.*]] = tensor.dim
// CHECK: tensor.expand_shape {{.*}} output_shape [%[[ROWS]], 2, 4]
// BACK-LABEL: {{^}}  func @linalg_tensors
// BACK-NEXT: linalg.init_tensor [%arg0, 6] : tensor<?x6xf32>
// BACK-NEXT: linalg.fill(%arg1, %{{.*}}) : f32, tensor<?x6xf32> -> tensor<?x6xf32>
// BACK-NEXT: linalg.pad_tensor
// BACK: linalg.yield
// BACK-NEXT: }
// BACK-NEXT: linalg.tensor_expand_shape %{{.*}} {{\[\[}}0], [1, 2]] : tensor<?x8xf32> into
func @linalg_tensors(%n: index, %v: f32) -> tensor<?x2x4xf32> {
  %0 = linalg.init_tensor [%n, 6] : tensor<?x6xf32>
  %1 = linalg.fill(%v, %0) : f32, tensor<?x6xf32> -> tensor<?x6xf32>
  %2 = linalg.pad_tensor %1 low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    linalg.yield %v : f32
  } : tensor<?x6xf32> to tensor<?x8xf32>
  %3 = linalg.tensor_expand_shape %2 [[0], [1, 2]] : tensor<?x8xf32> into tensor<?x2x4xf32>
  return %3 : tensor<?x2x4xf32>
}

// -----

// CHECK-LABEL: @expansion_divides
// CHECK: %[[SIZE:.*]] = arith.divui %{{.*}}, %c4
// CHECK: output_shape [%[[SIZE]], 4]
// CHECK: arith.maximumf
// BACK-LABEL: @expansion_divides
// BACK-NEXT: tensor.expand_shape %arg0 {{\[\[}}0, 1]] :
// BACK-NEXT: arith.maxf
func.func @expansion_divides(%x: tensor<?xf32>) -> tensor<?x4xf32> {
  %0 = tensor.expand_shape %x [[0, 1]] : tensor<?xf32> into tensor<?x4xf32>
  %1 = arith.maxf %0, %0 : tensor<?x4xf32>
  return %1 : tensor<?x4xf32>
}

// -----

// CHECK: affine_map<(d0, d1, d2) -> (d1, d2)>
// CHECK-LABEL: @transposed_product
// CHECK: linalg.matmul indexing_maps =
// CHECK: bufferization.to_buffer %{{.*}} : tensor<2x4xf32> to memref<2x4xf32>
// BACK-LABEL: @transposed_product
// BACK-NEXT: linalg.matmul_transpose_b ins(%arg0, %arg1 : tensor<2x3xf32>, tensor<4x3xf32>) outs(%arg2 : tensor<2x4xf32>) -> tensor<2x4xf32>
// BACK-NEXT: bufferization.to_memref %{{.*}} : memref<2x4xf32>{{$}}
func.func @transposed_product(%a: tensor<2x3xf32>, %b: tensor<4x3xf32>, %c: tensor<2x4xf32>) -> memref<2x4xf32> {
  %0 = linalg.matmul_transpose_b ins(%a, %b : tensor<2x3xf32>, tensor<4x3xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  %1 = bufferization.to_memref %0 : memref<2x4xf32>
  return %1 : memref<2x4xf32>
}

// -----

// CHECK-LABEL: func.func @generic_form
// CHECK-NEXT: tensor.extract_slice %arg0[1] [%arg1] [1]
"builtin.func"() ({
^bb0(%x: tensor<8xf32>, %n: index):
  %0 = "tensor.extract_slice"(%x, %n) {operand_segment_sizes = dense<[1, 0, 1, 0]> : vector<4xi32>, static_offsets = [1], static_sizes = [-1], static_strides = [1]}
    : (tensor<8xf32>, index) -> tensor<?xf32>
  "std.return"(%0) : (tensor<?xf32>) -> ()
}) {sym_name = "generic_form", type = (tensor<8xf32>, index) -> tensor<?xf32>} : () -> ()

// -----

// CHECK-LABEL: @map
// CHECK: (%in: f32, %init: f32) {
// BACK-LABEL: @map
// BACK: (%in: f32) {
func.func @map(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = linalg.map ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) (%element: f32) {
    %square = arith.mulf %element, %element : f32
    linalg.yield %square : f32
  }
  return %0 : tensor<2xf32>
}
