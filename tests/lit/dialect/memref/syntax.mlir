// RUN: tosa-opt --mlir-print-local-scope %s | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic %s | tosa-opt --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @buffers(
func.func @buffers(%n: index, %t: tensor<?xf32>) {
  // CHECK: memref.alloc(%{{.*}}) {alignment = 64 : i64} : memref<?xf32>
  %0 = memref.alloc(%n) {alignment = 64 : i64} : memref<?xf32>
  // CHECK: memref.alloca() : memref<4xf32>
  %1 = memref.alloca() : memref<4xf32>
  // CHECK: memref.cast %{{.*}} : memref<4xf32> to memref<?xf32>
  %2 = memref.cast %1 : memref<4xf32> to memref<?xf32>
  // CHECK: memref.dim %{{.*}}, %{{.*}} : memref<?xf32>
  %3 = memref.dim %0, %n : memref<?xf32>
  // CHECK: memref.load %{{.*}}[%{{.*}}] : memref<?xf32>
  %4 = memref.load %0[%n] : memref<?xf32>
  // CHECK: memref.store %{{.*}}, %{{.*}}[%{{.*}}] : memref<4xf32>
  memref.store %4, %1[%n] : memref<4xf32>
  // CHECK: memref.copy %{{.*}}, %{{.*}} : memref<?xf32> to memref<4xf32>
  memref.copy %0, %1 : memref<?xf32> to memref<4xf32>
  // CHECK: bufferization.to_buffer %{{.*}} read_only : tensor<?xf32> to memref<?xf32>
  %5 = bufferization.to_buffer %t read_only : tensor<?xf32> to memref<?xf32>
  // CHECK: bufferization.to_tensor %{{.*}} restrict writable : memref<?xf32> to tensor<?xf32>
  %6 = bufferization.to_tensor %0 restrict writable : memref<?xf32> to tensor<?xf32>
  // CHECK: memref.dealloc %{{.*}} : memref<?xf32>
  memref.dealloc %0 : memref<?xf32>
  return
}

// CHECK-LABEL: @vectors(
func.func @vectors(%i: index, %x: f32, %buffer: memref<8xf32>) {
  // CHECK: vector.load %{{.*}}[%{{.*}}] : memref<8xf32>, vector<4xf32>
  %0 = vector.load %buffer[%i] : memref<8xf32>, vector<4xf32>
  // CHECK: vector.broadcast %{{.*}} : f32 to vector<4xf32>
  %1 = vector.broadcast %x : f32 to vector<4xf32>
  // CHECK: vector.fma %{{.*}}, %{{.*}}, %{{.*}} : vector<4xf32>
  %2 = vector.fma %0, %1, %0 : vector<4xf32>
  // CHECK: vector.reduction <add>, %{{.*}}, %{{.*}} fastmath<reassoc> : vector<4xf32> into f32
  %3 = vector.reduction <add>, %2, %x fastmath<reassoc> : vector<4xf32> into f32
  // CHECK: vector.shape_cast %{{.*}} : vector<4xf32> to vector<2x2xf32>
  %4 = vector.shape_cast %2 : vector<4xf32> to vector<2x2xf32>
  // CHECK: vector.store %{{.*}}, %{{.*}}[%{{.*}}] : memref<8xf32>, vector<4xf32>
  vector.store %2, %buffer[%i] : memref<8xf32>, vector<4xf32>
  return
}
