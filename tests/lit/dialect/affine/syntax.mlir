// RUN: tosa-opt --mlir-print-local-scope %s | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic %s | tosa-opt --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @loops(
func.func @loops(%n: index, %x: f32, %buffer: memref<?x8xf32>) {
  // CHECK: affine.apply affine_map<(d0)[s0] -> (d0 * 2 + s0)>(%{{.*}})[%{{.*}}]
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 * 2 + s0)>(%n)[%n]
  // CHECK: affine.min affine_map<(d0) -> (d0, 4)>(%{{.*}})
  %1 = affine.min affine_map<(d0) -> (d0, 4)>(%n)
  // CHECK: affine.for %{{.*}} = 0 to %{{.*}} step 2 iter_args(%{{.*}} = %{{.*}}) -> (f32) {
  %2 = affine.for %i = 0 to %n step 2 iter_args(%sum = %x) -> (f32) {
    // CHECK: affine.for %{{.*}} = max affine_map<(d0) -> (d0, 1)>(%{{.*}}) to 8 {
    affine.for %j = max affine_map<(d0) -> (d0, 1)>(%i) to 8 {
      // CHECK: affine.load %{{.*}}[-%{{.*}} + symbol(%{{.*}}), (%{{.*}} - 1) mod 4] : memref<?x8xf32>
      %y = affine.load %buffer[-%i + symbol(%n), (%j - 1) mod 4] : memref<?x8xf32>
      // CHECK: affine.store %{{.*}}, %{{.*}}[%{{.*}} floordiv 2, 0] : memref<?x8xf32>
      affine.store %y, %buffer[%i floordiv 2, 0] : memref<?x8xf32>
    }
    // CHECK: affine.vector_load %{{.*}}[%{{.*}}, 0] : memref<?x8xf32>, vector<4xf32>
    %v = affine.vector_load %buffer[%i, 0] : memref<?x8xf32>, vector<4xf32>
    // CHECK: affine.vector_store %{{.*}}, %{{.*}}[%{{.*}}, 4] : memref<?x8xf32>, vector<4xf32>
    affine.vector_store %v, %buffer[%i, 4] : memref<?x8xf32>, vector<4xf32>
    // CHECK: affine.yield %{{.*}} : f32
    affine.yield %sum : f32
  }
  return
}
