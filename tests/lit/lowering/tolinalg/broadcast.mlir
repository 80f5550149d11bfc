// RUN: tosa-opt --split-input-file --tosa-to-linalg %s | FileCheck %s

// CHECK-DAG: #[[ROW:.*]] = affine_map<(d0, d1) -> (0, d1)>
// CHECK-DAG: #[[COLUMN:.*]] = affine_map<(d0, d1) -> (d0, 0)>
// CHECK-LABEL: @static_ones
func.func @static_ones(%row: tensor<1x7xf32>, %column: tensor<?x1xf32>) -> tensor<?x7xf32> {
  // CHECK-NOT: scf.if
  // CHECK: linalg.generic {indexing_maps = [#[[ROW]], #[[COLUMN]],
  // CHECK: arith.subf %in, %in_0 : f32
  %0 = tosa.sub %row, %column : (tensor<1x7xf32>, tensor<?x1xf32>) -> tensor<?x7xf32>
  return %0 : tensor<?x7xf32>
}

// -----

// CHECK-LABEL: @either_may_be_one
func.func @either_may_be_one(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi1> {
  // CHECK: %[[SIZE:.*]] = arith.maxui
  // CHECK: %[[A:.*]] = scf.if
  // CHECK:   tensor.empty(%[[SIZE]])
  // CHECK: } else {
  // CHECK:   scf.yield %arg0
  // CHECK: %[[B:.*]] = scf.if
  // CHECK: } else {
  // CHECK: ins(%[[A]], %[[B]] :
  // CHECK: arith.cmpi sge
  %0 = tosa.greater_equal %a, %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi1>
  return %0 : tensor<?xi1>
}

// -----

// Releases before LLVM 18 let ranks differ.
// CHECK: affine_map<(d0, d1, d2) -> (d1, 0)>
// CHECK-LABEL: @lower_rank
func.func @lower_rank(%a: tensor<2x3x4xf32>, %b: tensor<3x1xf32>) -> tensor<2x3x4xf32> {
  // CHECK: ins(%arg0, %arg1 :
  %0 = "tosa.add"(%a, %b) : (tensor<2x3x4xf32>, tensor<3x1xf32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: @stays_in_storage
func.func @stays_in_storage(%a: tensor<3x!quant.uniform<u8:f32, 0.25:9>>, %b: tensor<3x!quant.uniform<u8:f32, 0.25:9>>) -> tensor<3x!quant.uniform<u8:f32, 0.25:9>> {
  // CHECK-COUNT-2: unrealized_conversion_cast {{.*}} to tensor<3xi8>
  // CHECK: arith.maxui
  // CHECK-NOT: unrealized_conversion_cast
  // CHECK: arith.minui
  // CHECK: unrealized_conversion_cast {{.*}} : tensor<3xi8> to tensor<3x!quant
  %0 = tosa.maximum %a, %b : (tensor<3x!quant.uniform<u8:f32, 0.25:9>>, tensor<3x!quant.uniform<u8:f32, 0.25:9>>) -> tensor<3x!quant.uniform<u8:f32, 0.25:9>>
  %1 = tosa.minimum %0, %b : (tensor<3x!quant.uniform<u8:f32, 0.25:9>>, tensor<3x!quant.uniform<u8:f32, 0.25:9>>) -> tensor<3x!quant.uniform<u8:f32, 0.25:9>>
  return %1 : tensor<3x!quant.uniform<u8:f32, 0.25:9>>
}
