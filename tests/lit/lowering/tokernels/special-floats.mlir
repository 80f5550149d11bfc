// RUN: tosa-opt --split-input-file --tosa-to-spirv %s | FileCheck %s --implicit-check-not='"SignedZeroInfNanPreserve"'
// RUN: tosa-opt --split-input-file --tosa-to-spirv --vulkan-target=minimal %s | not grep SignedZeroInfNanPreserve

// CHECK: requires #spirv.vce<v1.3, [Shader, SignedZeroInfNanPreserve], [SPV_KHR_float_controls]>
// CHECK: spirv.ExecutionMode @generic_0 "SignedZeroInfNanPreserve", 32
func.func @floats(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.sub %x, %x : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// A kernel that only moves floats moves their bits.
// CHECK: requires #spirv.vce<v1.3, [Shader], []>
func.func @moved(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.reverse %x {axis = 0 : i32} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// The capability needs its extension before version 1.4.
// CHECK: requires #spirv.vce<v1.3, [Shader], []>
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, SignedZeroInfNanPreserve], []>, #spirv.resource_limits<>>} {
  func.func @no_extension(%x: tensor<4xf32>) -> tensor<4xf32> {
    %0 = tosa.sub %x, %x : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    return %0 : tensor<4xf32>
  }
}

// -----

// CHECK: requires #spirv.vce<v1.3, [Shader, SignedZeroInfNanPreserve], [SPV_KHR_float_controls]>
// CHECK: spirv.ExecutionMode @generic_0 "SignedZeroInfNanPreserve", 32
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.4, [Shader, SignedZeroInfNanPreserve], []>, #spirv.resource_limits<>>} {
  func.func @built_in(%x: tensor<4xf32>) -> tensor<4xf32> {
    %0 = tosa.sub %x, %x : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    return %0 : tensor<4xf32>
  }
}
