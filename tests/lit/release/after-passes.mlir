// RUN: tosa-opt --inline --syntax=llvm22 %s | FileCheck %s --check-prefix=RETRIED
// RUN: not tosa-opt --tosa-lower %s 2>&1 | FileCheck %s --check-prefix=EXPLAINED
// RUN: tosa-opt --inline %s | tosa-opt --tosa-lower 2>%t | FileCheck %s --check-prefix=LOWERED
// RUN: FileCheck %s --check-prefix=NOTICE < %t

// RETRIED: tosa.transpose %arg0 {perms = array<i32: 1, 0>}
// EXPLAINED: note: the operation has had no equal since LLVM 21: its perms is not a constant
// LOWERED: func.func @main
// LOWERED: linalg.transpose
// NOTICE: tosa-opt: writing LLVM 22 syntax, since 'linalg.transpose' op cannot be written for LLVM 14: the operation does not exist there
func private @perms() -> tensor<2xi32> {
  %0 = "tosa.const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

func @main(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %p = call @perms() : () -> tensor<2xi32>
  %0 = "tosa.transpose"(%x, %p) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}
