// RUN: not tosa-opt %s 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: not tosa-opt --input-syntax=llvm20 %s 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: tosa-opt --input-syntax=llvm19 %s | FileCheck %s --check-prefix=AS19
// RUN: tosa-opt --input-syntax=llvm14 %s | FileCheck %s --check-prefix=AS14
// RUN: not tosa-opt --input-syntax=llvm12 %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not tosa-opt --syntax=19 %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN

// REFUSED: error: 'tosa.sub' op operands don't have matching ranks
// REFUSED: note: LLVM 19 did not check this: --input-syntax=llvm19 accepts it
// AS19: tosa.sub %arg0, %arg1 : (tensor<2xf32>, tensor<f32>)
// AS14: {{^}}  func @ranks
// AS14: "tosa.sub"(%arg0, %arg1)
// UNKNOWN: expected one of llvm13 to llvm24
func.func @ranks(%x: tensor<2xf32>, %y: tensor<f32>) -> tensor<2xf32> {
  %0 = tosa.sub %x, %y : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
