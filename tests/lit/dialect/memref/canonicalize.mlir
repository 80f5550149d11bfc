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

// CHECK-LABEL: @written_through_a_view(
// CHECK: memref.load
func.func @written_through_a_view(%t: tensor<4xf32>, %shape: memref<1xindex>, %i: index, %x: f32) -> f32 {
  %buffer = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %view = memref.reshape %buffer(%shape) : (memref<4xf32>, memref<1xindex>) -> memref<4xf32>
  memref.store %x, %view[%i] : memref<4xf32>
  %0 = memref.load %buffer[%i] : memref<4xf32>
  return %0 : f32
}

// CHECK-LABEL: @back_to_the_buffer(
// CHECK-NEXT: memref.load %arg0
// CHECK-NEXT: return %arg0
func.func @back_to_the_buffer(%buffer: memref<f32>) -> (memref<f32>, f32) {
  %t = bufferization.to_tensor %buffer : memref<f32> to tensor<f32>
  %x = memref.load %buffer[] : memref<f32>
  %0 = bufferization.to_buffer %t : tensor<f32> to memref<f32>
  return %0, %x : memref<f32>, f32
}

// The tensor keeps the element from before the store. mlir-opt returns the buffer instead.
// CHECK-LABEL: @written_in_between(
// CHECK: [[OLD:%.*]] = bufferization.to_buffer
// CHECK-NEXT: return [[OLD]]
func.func @written_in_between(%buffer: memref<f32>, %x: f32) -> memref<f32> {
  %t = bufferization.to_tensor %buffer : memref<f32> to tensor<f32>
  memref.store %x, %buffer[] : memref<f32>
  %0 = bufferization.to_buffer %t : tensor<f32> to memref<f32>
  return %0 : memref<f32>
}
