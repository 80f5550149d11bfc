// RUN: tosa-opt --split-input-file --syntax=llvm22 %s | FileCheck %s

// Its tokens tell another release's custom form from the current one, wherever lines end and whatever comments say.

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

// -----

// CHECK-LABEL: @comments_in_current
// CHECK: tensor.expand_shape %arg0 {{.*}} output_shape [1, 2]
// CHECK: tosa.cond_if %arg1 : tensor<i1> -> tensor<2xf32>
// CHECK: tosa.reverse %arg0 {axis = 0 : i32}
func.func @comments_in_current(%x: tensor<2xf32>, %c: tensor<i1>) {
  %0 = tensor.expand_shape %x [[0, 1]] // note: a row
      output_shape [1, 2] : tensor<2xf32> into tensor<1x2xf32>
  %1 = tosa.cond_if %c // true -> x
      : tensor<i1> -> tensor<2xf32> { tosa.yield %x : tensor<2xf32> } else { tosa.yield %x : tensor<2xf32> }
  %2 = tosa.reverse %x // note: inline
      axis(0) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

// CHECK-LABEL: @comments_in_former
// CHECK: tensor.expand_shape %arg0 {{.*}} output_shape [1, 2]
// CHECK: tosa.cond_if %arg1 : tensor<i1> -> tensor<2xf32>
func.func @comments_in_former(%output_shape: tensor<2xf32>, %c: tensor<i1>) {
  %0 = tensor.expand_shape %output_shape [[0, 1]] : tensor<2xf32> into tensor<1x2xf32>
  %1 = tosa.cond_if %c // note: either way
      -> (tensor<2xf32>) { tosa.yield %output_shape : tensor<2xf32> } else { tosa.yield %output_shape : tensor<2xf32> }
  return
}
