// RUN: tosa-opt --canonicalize --check-equivalence --mlir-print-local-scope %s | FileCheck %s

// CHECK-LABEL: @broadcasts
// CHECK-NEXT: linalg.broadcast ins(%arg0 : tensor<2xf32>) outs(%arg2 : tensor<4x2x5x3xf32>) dimensions = [0, 2, 3]
func.func @broadcasts(%x: tensor<2xf32>, %a: tensor<2x3xf32>, %b: tensor<4x2x5x3xf32>) -> tensor<4x2x5x3xf32> {
  %0 = linalg.broadcast ins(%x : tensor<2xf32>) outs(%a : tensor<2x3xf32>) dimensions = [1]
  %1 = linalg.broadcast ins(%0 : tensor<2x3xf32>) outs(%b : tensor<4x2x5x3xf32>) dimensions = [0, 2]
  return %1 : tensor<4x2x5x3xf32>
}

// CHECK-LABEL: @transposed_broadcast
// CHECK: %transposed = linalg.transpose ins(%arg0 {{.*}} permutation = [1, 0]
// CHECK-NEXT: linalg.broadcast ins(%transposed : tensor<4x2xf32>) outs(%arg2 {{.*}} dimensions = [3, 0]
func.func @transposed_broadcast(%x: tensor<2x4xf32>, %a: tensor<2x3x4x5xf32>, %b: tensor<5x4x2x3xf32>) -> tensor<5x4x2x3xf32> {
  %0 = linalg.broadcast ins(%x : tensor<2x4xf32>) outs(%a : tensor<2x3x4x5xf32>) dimensions = [1, 3]
  %1 = linalg.transpose ins(%0 : tensor<2x3x4x5xf32>) outs(%b : tensor<5x4x2x3xf32>) permutation = [3, 2, 0, 1]
  return %1 : tensor<5x4x2x3xf32>
}

// CHECK-LABEL: @shared_broadcast
// CHECK: linalg.transpose ins(%broadcasted
func.func @shared_broadcast(%x: tensor<2xf32>, %a: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %0 = linalg.broadcast ins(%x : tensor<2xf32>) outs(%a : tensor<2x2xf32>) dimensions = [1]
  %1 = linalg.transpose ins(%0 : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) permutation = [1, 0]
  return %0, %1 : tensor<2x2xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: @copies
// CHECK-NEXT: %0 = linalg.copy ins(%arg0 : tensor<2xf32>) outs(%arg1 :
// CHECK-NEXT: return %0, %arg0
func.func @copies(%x: tensor<2xf32>, %a: tensor<2xf32>, %e: f32) -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = linalg.fill ins(%e : f32) outs(%a : tensor<2xf32>) -> tensor<2xf32>
  %1 = linalg.copy ins(%x : tensor<2xf32>) outs(%0 : tensor<2xf32>) -> tensor<2xf32>
  %2 = linalg.copy ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  return %1, %2 : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: @joined_fills
// CHECK: %concat = tensor.concat dim(0) %arg0, %arg0
// CHECK-NEXT: linalg.fill ins(%arg1 : f32) outs(%concat
// CHECK-NEXT: tensor.concat dim(0) %0, %1
func.func @joined_fills(%a: tensor<2xf32>, %e: f32, %other: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = linalg.fill ins(%e : f32) outs(%a : tensor<2xf32>) -> tensor<2xf32>
  %1 = linalg.fill ins(%other : f32) outs(%a : tensor<2xf32>) -> tensor<2xf32>
  %2 = tensor.concat dim(0) %0, %0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  %3 = tensor.concat dim(0) %0, %1 : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %2, %3 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @dynamic_pads
// CHECK: %[[HIGH:.*]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%dim]
// CHECK-NEXT: %[[LOW:.*]] = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%dim]
// CHECK-NEXT: tensor.pad %arg0 low[%[[LOW]]] high[%[[HIGH]]]
// CHECK-NOT: tensor.pad
func.func @dynamic_pads(%x: tensor<?xf32>, %e: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %0 = tensor.pad %x low[%n] high[%n] { ^bb0(%i: index): tensor.yield %e : f32 } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.pad %0 low[2] high[%n] { ^bb0(%i: index): tensor.yield %e : f32 } : tensor<?xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @padded_fill
// CHECK: %0 = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%dim]
// CHECK-NEXT: %1 = tensor.empty(%0) : tensor<?x5xf32>
// CHECK-NEXT: linalg.fill ins(%arg1 : f32) outs(%1
func.func @padded_fill(%x: tensor<?x3xf32>, %e: f32) -> tensor<?x5xf32> {
  %0 = linalg.fill ins(%e : f32) outs(%x : tensor<?x3xf32>) -> tensor<?x3xf32>
  %1 = tensor.pad %0 low[1, 2] high[2, 0] { ^bb0(%i: index, %j: index): tensor.yield %e : f32 } : tensor<?x3xf32> to tensor<?x5xf32>
  return %1 : tensor<?x5xf32>
}

// The third insertion overlaps the second, and the last has gaps.
// CHECK-LABEL: @pads_into_a_fill
// CHECK: tensor.insert_slice %arg0 into %{{.*}}[1] [2] [1]
// CHECK-NEXT: tensor.insert_slice %arg0 into %{{.*}}[5] [2] [1]
// CHECK-NEXT: tensor.insert_slice %padded into %{{.*}}[6] [4] [1]
// CHECK-NEXT: tensor.insert_slice %padded into %{{.*}}[0] [4] [2]
func.func @pads_into_a_fill(%x: tensor<2xf32>, %a: tensor<12xf32>, %e: f32) -> (tensor<12xf32>, tensor<12xf32>) {
  %0 = linalg.fill ins(%e : f32) outs(%a : tensor<12xf32>) -> tensor<12xf32>
  %p = tensor.pad %x low[1] high[1] { ^bb0(%i: index): tensor.yield %e : f32 } : tensor<2xf32> to tensor<4xf32>
  %1 = tensor.insert_slice %p into %0[0] [4] [1] : tensor<4xf32> into tensor<12xf32>
  %2 = tensor.insert_slice %p into %1[4] [4] [1] : tensor<4xf32> into tensor<12xf32>
  %3 = tensor.insert_slice %p into %2[6] [4] [1] : tensor<4xf32> into tensor<12xf32>
  %4 = tensor.insert_slice %p into %0[0] [4] [2] : tensor<4xf32> into tensor<12xf32>
  return %3, %4 : tensor<12xf32>, tensor<12xf32>
}
