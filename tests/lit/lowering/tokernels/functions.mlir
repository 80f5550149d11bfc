// RUN: tosa-opt --tosa-to-spirv %s | FileCheck %s --check-prefix=BOTH
// RUN: not tosa-opt --emit-vulkan %s -o %t 2>&1 | FileCheck %s --check-prefix=CHOOSE
// RUN: tosa-opt --tosa-to-spirv=function=second --emit-vulkan %s | grep -a -q '"type":"3xi8"'
// RUN: not tosa-opt --tosa-to-spirv=function=secnd %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not tosa-opt --tosa-lower --convert-func-to-spirv %s 2>&1 | FileCheck %s --check-prefix=LINALG

// BOTH: func.func @first() attributes {vulkan.buffers
// BOTH: func.func @second() attributes {vulkan.buffers
// CHOOSE: note: choose one with --tosa-to-spirv=function=first
// UNKNOWN: error: there is no function 'secnd'
// LINALG: error: 'linalg.generic' op would be left in a spirv.func
func.func @first(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func @second(%x: tensor<3xi8>) -> tensor<3xi8> {
  return %x : tensor<3xi8>
}
