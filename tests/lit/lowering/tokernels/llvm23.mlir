// RUN: tosa-opt --emit-vulkan %s -o %t.22.zip
// RUN: tosa-opt --emit-vulkan --input-syntax=llvm23 %s -o %t.23.zip
// RUN: cmp %t.22.zip %t.23.zip
// RUN: sed 's/mulf %1, %y/& upward/' %s | not tosa-opt --emit-vulkan -o %t.zip 2>&1 | FileCheck %s

// CHECK: 'arith.mulf' op cannot be compiled for Vulkan
func.func @main(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = math.trunc %x : tensor<4xf32>
  %1 = arith.maxnumf %0, %y : tensor<4xf32>
  %2 = arith.mulf %1, %y : tensor<4xf32>
  return %2 : tensor<4xf32>
}
