// RUN: tosa-opt --mlir-print-local-scope %s | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic %s | tosa-opt --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @generic(
func.func @generic(%m: tensor<2x3xf32>, %v: tensor<2xf32>) {
  // CHECK: linalg.generic {doc = "rows", indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%{{.*}} : tensor<2x3xf32>) outs(%{{.*}}, %{{.*}} : tensor<2xf32>, tensor<2xf32>) attrs = {note} {
  %0:2 = linalg.generic {doc = "rows", indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%m : tensor<2x3xf32>) outs(%v, %v : tensor<2xf32>, tensor<2xf32>) attrs = {note} {
  ^bb0(%in: f32, %a: f32, %b: f32):
    // CHECK: linalg.index 1 : index
    %i = linalg.index 1 : index
    // CHECK: linalg.yield %{{.*}}, %{{.*}} : f32, f32
    linalg.yield %in, %a : f32, f32
  // CHECK: } -> (tensor<2xf32>, tensor<2xf32>)
  } -> (tensor<2xf32>, tensor<2xf32>)
  return
}

// CHECK-LABEL: @along_axes(
func.func @along_axes(%m: tensor<2x2xf32>, %v: tensor<2xf32>) {
  // CHECK: linalg.transpose ins(%{{.*}} : tensor<2x2xf32>) outs(%{{.*}} : tensor<2x2xf32>) permutation = [1, 0]
  %0 = linalg.transpose ins(%m : tensor<2x2xf32>) outs(%m : tensor<2x2xf32>) permutation = [1, 0]
  // CHECK: linalg.broadcast ins(%{{.*}} : tensor<2xf32>) outs(%{{.*}} : tensor<2x2xf32>) dimensions = [0]
  %1 = linalg.broadcast ins(%v : tensor<2xf32>) outs(%m : tensor<2x2xf32>) dimensions = [0]
  // CHECK: linalg.map { arith.subf } ins(%{{.*}}, %{{.*}} : tensor<2xf32>, tensor<2xf32>) outs(%{{.*}} : tensor<2xf32>)
  %2 = linalg.map { arith.subf } ins(%v, %v : tensor<2xf32>, tensor<2xf32>) outs(%v : tensor<2xf32>)
  // CHECK: linalg.reduce { arith.addf {fastmath = #arith.fastmath<nnan>} } ins(%{{.*}} : tensor<2x2xf32>) outs(%{{.*}} : tensor<2xf32>) dimensions = [1]
  %3 = linalg.reduce { arith.addf {fastmath = #arith.fastmath<nnan>} } ins(%m : tensor<2x2xf32>) outs(%v : tensor<2xf32>) dimensions = [1]
  // CHECK: linalg.reduce ins(%{{.*}} : tensor<2x2xf32>) outs(%{{.*}} : tensor<2xf32>) dimensions = [0]
  %4 = linalg.reduce ins(%m : tensor<2x2xf32>) outs(%v : tensor<2xf32>) dimensions = [0]
    // CHECK: (%{{.*}}: f32, %{{.*}}: f32) {
    (%in: f32, %init: f32) {
      // CHECK: arith.subf %{{.*}}, %{{.*}} : f32
      %r = arith.subf %in, %init : f32
      // CHECK: linalg.yield %{{.*}} : f32
      linalg.yield %r : f32
    }
  return
}

// CHECK-LABEL: @named(
func.func @named(%m: tensor<2x2xf32>, %x: f32, %image: tensor<1x5x2xf32>, %window: tensor<2xf32>, %pooled: tensor<1x2x2xf32>, %buffer: memref<3xf32>) {
  // CHECK: linalg.negf ins(%{{.*}} : tensor<2x2xf32>) outs(%{{.*}} : tensor<2x2xf32>) -> tensor<2x2xf32>
  %0 = linalg.negf ins(%m : tensor<2x2xf32>) outs(%m : tensor<2x2xf32>) -> tensor<2x2xf32>
  // CHECK: linalg.matmul {cast = #linalg.type_fn<cast_signed>} ins(%{{.*}}, %{{.*}} : tensor<2x2xf32>, tensor<2x2xf32>) outs(%{{.*}} : tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = linalg.matmul {cast = #linalg.type_fn<cast_signed>} ins(%m, %m : tensor<2x2xf32>, tensor<2x2xf32>) outs(%m : tensor<2x2xf32>) -> tensor<2x2xf32>
  // CHECK: linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>] ins(%{{.*}}, %{{.*}} : tensor<2x2xf32>, tensor<2x2xf32>) outs(%{{.*}} : tensor<2x2xf32>) -> tensor<2x2xf32>
  %2 = linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>] ins(%m, %m : tensor<2x2xf32>, tensor<2x2xf32>) outs(%m : tensor<2x2xf32>) -> tensor<2x2xf32>
  // CHECK: linalg.pooling_nwc_max {strides = dense<3> : vector<1xi64>} ins(%{{.*}}, %{{.*}} : tensor<1x5x2xf32>, tensor<2xf32>) outs(%{{.*}} : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  %3 = linalg.pooling_nwc_max {strides = dense<3> : vector<1xi64>} ins(%image, %window : tensor<1x5x2xf32>, tensor<2xf32>) outs(%pooled : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  // CHECK: linalg.fill ins(%{{.*}} : f32) outs(%{{.*}} : memref<3xf32>)
  linalg.fill ins(%x : f32) outs(%buffer : memref<3xf32>)
  return
}
