// RUN: tosa-opt --input-syntax=llvm19 %s | FileCheck %s
// Before LLVM 21 nothing held the length of a shape's constant to its type.

// CHECK: new_shape = array<i64: 2, 2>
func.func @long_shape(%x: tensor<4xf32>) -> tensor<2x2xf32> {
  %shape = tosa.const_shape {values = dense<2> : tensor<2147483647xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %shape : (tensor<4xf32>, !tosa.shape<2>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
