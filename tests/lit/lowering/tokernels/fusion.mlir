// RUN: tosa-opt --split-input-file --tosa-to-spirv %s | FileCheck %s
// RUN: tosa-opt --split-input-file --tosa-to-spirv %s | tosa-opt --split-input-file --tosa-to-spirv --verify-roundtrip | FileCheck %s

// Padding, the bias, and work that reads the sums twice all join the convolution.
// CHECK-LABEL: spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, SignedZeroInfNanPreserve], [SPV_KHR_float_controls]>
// CHECK: spirv.mlir.loop
// CHECK: spirv.FMul {{.*}} {no_contraction}
// CHECK-LABEL: func.func @fused
// CHECK-NEXT: call @vulkan.dispatch() {{.*}} entry = "conv_2d_nhwc_fhwc_0"
// CHECK-NEXT: return
func.func @fused(%x: tensor<1x8x8x4xf32>, %w: tensor<4x3x3x4xf32>, %bias: tensor<4xf32>) -> tensor<1x8x8x4xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %x, %w, %bias, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x8x8x4xf32>, tensor<4x3x3x4xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
  %1 = tosa.abs %0 : (tensor<1x8x8x4xf32>) -> tensor<1x8x8x4xf32>
  %2 = tosa.add %0, %1 : (tensor<1x8x8x4xf32>, tensor<1x8x8x4xf32>) -> tensor<1x8x8x4xf32>
  return %2 : tensor<1x8x8x4xf32>
}

// -----

// Equal layers share a kernel, and the third result takes the memory of the first.
// CHECK-LABEL: spirv.module
// CHECK-COUNT-1: spirv.EntryPoint
// CHECK-NOT: spirv.EntryPoint
// CHECK-LABEL: func.func @shared() attributes {vulkan.buffers = [768]
// CHECK-COUNT-3: entry = "batch_matmul_0"
// CHECK-NEXT: return
func.func @shared(%x: tensor<1x8x8xf32>, %w: tensor<1x8x8xf32>) -> tensor<1x8x8xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.matmul %x, %w, %z, %z : (tensor<1x8x8xf32>, tensor<1x8x8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8xf32>
  %1 = tosa.matmul %0, %w, %z, %z : (tensor<1x8x8xf32>, tensor<1x8x8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8xf32>
  %2 = tosa.matmul %1, %w, %z, %z : (tensor<1x8x8xf32>, tensor<1x8x8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8xf32>
  return %2 : tensor<1x8x8xf32>
}

// -----

// The first sum just fits one dispatch. The second is split.
// CHECK-LABEL: func.func @longest
// CHECK-NEXT: call @vulkan.dispatch
// CHECK-NEXT: return
func.func @longest(%x: tensor<32767xi32>) -> tensor<1xi32> {
  %0 = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<32767xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
// CHECK-LABEL: func.func @split
// CHECK-COUNT-2: call @vulkan.dispatch
// CHECK-NEXT: return
func.func @split(%x: tensor<32768xi32>) -> tensor<1xi32> {
  %0 = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<32768xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

// -----

// Each argument fills a buffer, and one kernel could not bind them all.
// CHECK-LABEL: func.func @bindings
// CHECK-COUNT-3: call @vulkan.dispatch() {buffers = array<i64: {{[0-9], [0-9], [0-9]}}>
// CHECK-NEXT: return
!large = tensor<33554432xf32>
func.func @bindings(%a: !large, %b: !large, %c: !large, %d: !large) -> !large {
  %0 = tosa.add %a, %b : (!large, !large) -> !large
  %1 = tosa.add %0, %c : (!large, !large) -> !large
  %2 = tosa.add %1, %d : (!large, !large) -> !large
  return %2 : !large
}
