// RUN: tosa-opt --canonicalize %s | FileCheck %s

// CHECK-LABEL: @never_read(
// CHECK-NEXT: return %arg1
func.func @never_read(%x: f32, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %buffer = memref.alloc(%n) : memref<?xf32>
  memref.store %x, %buffer[%c0] : memref<?xf32>
  %size = memref.dim %buffer, %c0 : memref<?xf32>
  memref.dealloc %buffer : memref<?xf32>
  return %size : index
}

// CHECK-LABEL: @only_read(
// CHECK-NEXT: tensor.extract %arg0[%arg1]
func.func @only_read(%t: tensor<4xf32>, %i: index) -> f32 {
  %buffer = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %0 = memref.load %buffer[%i] : memref<4xf32>
  return %0 : f32
}

// The load must see the store. mlir-opt reads the tensor instead.
// CHECK-LABEL: @written_then_read(
// CHECK: memref.load
func.func @written_then_read(%t: tensor<4xf32>, %i: index, %x: f32) -> f32 {
  %buffer = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  memref.store %x, %buffer[%i] : memref<4xf32>
  %0 = memref.load %buffer[%i] : memref<4xf32>
  return %0 : f32
}
