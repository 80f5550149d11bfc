// RUN: tosa-opt --mlir-print-op-generic %s | tosa-opt --mlir-print-local-scope | FileCheck %s
// RUN: tosa-opt check %s

// CHECK-LABEL: @softmax
func.func @softmax() {
  %x = util.unfoldable_constant dense<[[1000.0, 0.0], [1000.0, 1.0986123]]> : tensor<2x2xf32>
  // CHECK: linalg.softmax dimension(0) ins(%0 : tensor<2x2xf32>) outs(%0 : tensor<2x2xf32>) -> tensor<2x2xf32>
  %0 = linalg.softmax dimension(0) ins(%x : tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  check.expect_almost_eq_const(%0, dense<[[0.5, 0.25], [0.5, 0.75]]> : tensor<2x2xf32>) : tensor<2x2xf32>
  %1 = linalg.softmax dimension(1) ins(%x : tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  check.expect_eq_const(%1, dense<[[1.0, 0.0], [1.0, 0.0]]> : tensor<2x2xf32>) : tensor<2x2xf32>
  return
}

// CHECK-LABEL: @elementwise
func.func @elementwise() {
  %x = util.unfoldable_constant dense<[[1, -2], [3, 4]]> : tensor<2x2xi32>
  %row = util.unfoldable_constant dense<[2, 5]> : tensor<2xi32>
  // CHECK: linalg.elementwise kind=#linalg.elementwise_kind<square> ins(
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<square> ins(%x : tensor<2x2xi32>) outs(%x : tensor<2x2xi32>) -> tensor<2x2xi32>
  check.expect_eq_const(%0, dense<[[1, 4], [9, 16]]> : tensor<2x2xi32>) : tensor<2x2xi32>
  // CHECK: kind=#linalg.elementwise_kind<max_unsigned> indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>,
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<max_unsigned>
    indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>]
    ins(%x, %row : tensor<2x2xi32>, tensor<2xi32>) outs(%x : tensor<2x2xi32>) -> tensor<2x2xi32>
  check.expect_eq_const(%1, dense<[[2, 5], [-2, 5]]> : tensor<2x2xi32>) : tensor<2x2xi32>
  return
}

// CHECK-LABEL: @contract
func.func @contract() {
  %a = util.unfoldable_constant dense<[[1, 2], [-1, 3]]> : tensor<2x2xi8>
  %b = util.unfoldable_constant dense<[1, 2]> : tensor<2xi8>
  %c = util.unfoldable_constant dense<[100, 200]> : tensor<2xi32>
  // CHECK: linalg.contract indexing_maps = [{{.*}}] {cast = #linalg.type_fn<cast_unsigned>} ins(
  %0 = linalg.contract indexing_maps = [affine_map<(m, k) -> (k, m)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>]
    {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<2x2xi8>, tensor<2xi8>) outs(%c : tensor<2xi32>) -> tensor<2xi32>
  check.expect_eq_const(%0, dense<[611, 208]> : tensor<2xi32>) : tensor<2xi32>
  return
}

// CHECK-LABEL: @tiles
func.func @tiles() {
  %x = util.unfoldable_constant dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : tensor<3x3xi32>
  %zero = arith.constant 0 : i32
  %two = util.unfoldable_constant 2 : index
  %e = tensor.empty(%two) : tensor<2x1x?x3xi32>
  // CHECK: %pack = linalg.pack %0 padding_value(%c0_i32 : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [%1, 3] into
  %p = linalg.pack %x padding_value(%zero : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [%two, 3]
    into %e : tensor<3x3xi32> -> tensor<2x1x?x3xi32>
  %s = tensor.cast %p : tensor<2x1x?x3xi32> to tensor<2x1x2x3xi32>
  check.expect_eq_const(%s, dense<[[[[1, 4, 7], [2, 5, 8]]], [[[3, 6, 9], [0, 0, 0]]]]> : tensor<2x1x2x3xi32>) : tensor<2x1x2x3xi32>
  %f = tensor.empty() : tensor<3x3xi32>
  %u = linalg.unpack %s outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 3] into %f : tensor<2x1x2x3xi32> -> tensor<3x3xi32>
  check.expect_eq(%u, %x) : tensor<3x3xi32>
  return
}
