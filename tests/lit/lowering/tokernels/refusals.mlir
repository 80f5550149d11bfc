// RUN: tosa-opt --split-input-file --verify-diagnostics=only-expected --tosa-to-spirv %s

// expected-error @+1 {{argument #1 has type 'tensor<?xf32>', and a kernel needs static sizes}}
func.func @dynamic(%x: tensor<1xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  return %y : tensor<?xf32>
}

// -----

func.func @custom(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @+1 {{'tosa.custom' op has no kernel}}
  %0 = tosa.custom %x {domain_name = "d", implementation_attrs = "", operator_name = "o"} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
  func.func @wide(%x: tensor<4xi32>) -> tensor<4xi48> {
    // expected-error @+1 {{'tensor<4xi48>' needs the Int64 capability, which the target lacks}}
    %0 = tosa.cast %x : (tensor<4xi32>) -> tensor<4xi48>
    return %0 : tensor<4xi48>
  }
}

// -----

// expected-error @+1 {{a kernel needs the Shader capability, which the target lacks}}
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Kernel], []>, #spirv.resource_limits<>>} {
  func.func @opencl(%x: tensor<4xi32>) -> tensor<4xi32> {
    return %x : tensor<4xi32>
  }
}

// -----

func.func @large(%x: tensor<33554433xi8>) -> tensor<33554433xi32> {
  // expected-error @+1 {{takes 134217732 bytes, and a buffer of Vulkan may be limited to 134217728}}
  %0 = tosa.cast %x : (tensor<33554433xi8>) -> tensor<33554433xi32>
  return %0 : tensor<33554433xi32>
}

// -----

func.func @elided(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @+1 {{the file does not hold the values of this constant}}
  %w = "tosa.const"() <{values = dense_resource<__elided__> : tensor<4xf32>}> : () -> tensor<4xf32>
  %0 = tosa.add %x, %w : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// expected-error @+1 {{a plan has no input or output of type 'index'}}
func.func @index_argument(%i: index) -> i32 {
  %0 = arith.index_cast %i : index to i32
  return %0 : i32
}

// -----

func.func @wide_index(%x: i32) -> i1 {
  // expected-error @+1 {{an index has 32 bits in a kernel, and 2147483648 does not fit}}
  %limit = arith.constant 2147483648 : index
  %i = arith.index_cast %x : i32 to index
  %0 = arith.cmpi slt, %i, %limit : index
  return %0 : i1
}
