// RUN: tosa-opt --canonicalize %s | FileCheck %s

#same = affine_map<(i) -> (i)>

// CHECK-LABEL: @identity(
// CHECK-NEXT: return %arg0
func.func @identity(%t: tensor<4xf32>, %out: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]} ins(%t : tensor<4xf32>) outs(%out : tensor<4xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @sizes_spread(
// CHECK: %[[OUT:.*]] = tensor.empty() : tensor<4xf32>
// CHECK: linalg.negf ins(%arg0 : tensor<4xf32>) outs(%[[OUT]] : tensor<4xf32>)
// CHECK-NEXT: tensor.cast
func.func @sizes_spread(%t: tensor<4xf32>, %n: index) -> tensor<?xf32> {
  %loose = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %out = tensor.empty(%n) : tensor<?xf32>
  %0 = linalg.negf ins(%loose : tensor<?xf32>) outs(%out : tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @cast_of_result(
// CHECK-NEXT: tensor.empty() : tensor<4xf32>
// CHECK-NEXT: linalg.fill
// CHECK-NEXT: return
func.func @cast_of_result(%x: f32, %n: index) -> tensor<4xf32> {
  %out = tensor.empty(%n) : tensor<?xf32>
  %0 = linalg.fill ins(%x : f32) outs(%out : tensor<?xf32>) -> tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @single_step(
// CHECK: linalg.yield %c0 : index
func.func @single_step(%out: tensor<1xindex>) -> tensor<1xindex> {
  %0 = linalg.generic {indexing_maps = [#same], iterator_types = ["parallel"]} outs(%out : tensor<1xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<1xindex>
  return %0 : tensor<1xindex>
}

// CHECK-LABEL: @two_transposes(
// CHECK-NEXT: linalg.transpose ins(%arg0 : tensor<2x3x4xf32>) outs(%arg2 : tensor<4x3x2xf32>) permutation = [2, 1, 0]
// CHECK-NEXT: return
func.func @two_transposes(%t: tensor<2x3x4xf32>, %a: tensor<3x4x2xf32>, %b: tensor<4x3x2xf32>) -> tensor<4x3x2xf32> {
  %0 = linalg.transpose ins(%t : tensor<2x3x4xf32>) outs(%a : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%0 : tensor<3x4x2xf32>) outs(%b : tensor<4x3x2xf32>) permutation = [1, 0, 2]
  return %1 : tensor<4x3x2xf32>
}

// CHECK-LABEL: @fills(
// CHECK-NEXT: %[[FLAT:.*]] = tensor.collapse_shape %arg1
// CHECK-NEXT: %[[FILL:.*]] = linalg.fill ins(%arg0 : f32) outs(%[[FLAT]]
// CHECK-NEXT: return %[[FILL]], %arg0
func.func @fills(%x: f32, %out: tensor<2x3xf32>, %i: index) -> (tensor<6xf32>, f32) {
  %0 = linalg.fill ins(%x : f32) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %2 = tensor.extract %0[%i, %i] : tensor<2x3xf32>
  return %1, %2 : tensor<6xf32>, f32
}
