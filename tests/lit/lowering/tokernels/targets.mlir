// RUN: tosa-opt --tosa-to-spirv %s | FileCheck %s --check-prefix=DEFAULT
// RUN: tosa-opt --tosa-to-spirv --vulkan-target=minimal %s | FileCheck %s --check-prefix=MINIMAL
// RUN: tosa-opt --emit-vulkan %s | grep -a -q '"features":\["shaderInt64"\]'
// RUN: tosa-opt --vulkan-target=minimal --emit-vulkan %s | grep -a -q '"features":\[\]'
// RUN: tosa-opt --tosa-to-spirv %s | not tosa-opt --vulkan-target=minimal --emit-vulkan 2>&1 | FileCheck %s --check-prefix=LATE
// RUN: not tosa-opt --vulkan-target=minimal %s 2>&1 | FileCheck %s --check-prefix=ALONE
// RUN: tosa-opt --emit-vulkan %s -o %t.direct && tosa-opt --tosa-to-spirv %s | tosa-opt --emit-vulkan | cmp - %t.direct

// DEFAULT: requires #spirv.vce<v1.3, [Shader, Int64], []>
// MINIMAL: requires #spirv.vce<v1.3, [Shader], []>
// MINIMAL: spirv.UMulExtended
// LATE: error: 'spirv.module' op has been compiled already, with optional capabilities
// ALONE: error: --vulkan-target needs --emit-vulkan or --tosa-to-spirv
func.func @main(%x: tensor<4xi32>) -> tensor<4xi32> {
  %shift = "tosa.const"() <{values = dense<7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %x, %x, %shift : (tensor<4xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}
