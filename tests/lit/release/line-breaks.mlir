// RUN: tosa-opt --split-input-file --syntax=llvm22 %s | FileCheck %s

// What follows the types tells a former custom form from the current one, wherever lines end and whatever comments say.

// CHECK-LABEL: @current
// CHECK: bufferization.to_tensor %arg0 {note = "a : b"} : memref<2xi32> to tensor<2xi32>
// CHECK: spirv.AccessChain %arg1[%arg2] : !spirv.ptr<!spirv.array<2 x f32>, Function>, i32 -> !spirv.ptr<f32, Function>
func.func @current(%m: memref<2xi32>, %p: !spirv.ptr<!spirv.array<2 x f32>, Function>, %i: i32) {
  %0 = bufferization.to_tensor %m {note = "a : b"} : memref<2xi32>
      to tensor<2xi32>
  %1 = spirv.AccessChain %p[%i] : !spirv.ptr<!spirv.array<2 x f32>, Function>, i32
      -> !spirv.ptr<f32, Function>
  return
}

// -----

// CHECK-LABEL: @former
// CHECK: bufferization.to_tensor %arg0 : memref<2xi32> to tensor<2xi32>
// CHECK: bufferization.to_buffer %0 : tensor<2xi32> to memref<2xi32>
// CHECK: spirv.AccessChain %arg1[%arg2] : !spirv.ptr<!spirv.array<2 x f32>, Function>, i32 -> !spirv.ptr<f32, Function>
func.func @former(%m: memref<2xi32>, %p: !spirv.ptr<!spirv.array<2 x f32>, Function>, %i: i32) {
  %0 = bufferization.to_tensor %m : memref<2xi32> // back to a tensor
  %1 = bufferization.to_memref %0
      : memref<2xi32>
  %2 = spirv.AccessChain %p[%i] : !spirv.ptr<!spirv.array<2 x f32>, Function>, i32 // array -> element
  return
}
