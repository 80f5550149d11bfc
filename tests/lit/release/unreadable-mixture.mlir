// RUN: not tosa-opt %s 2>&1 | FileCheck %s
// RUN: sed 's/7x4/7x3/' %s | tosa-opt 2>&1 | FileCheck %s --check-prefix=VALID

// LLVM 14's function holds a later form. LLVM 14 would not check the result, but this is answered in 22, which does.
// CHECK: error: 'tosa.concat' op inferred type(s)
// VALID: writing LLVM 22 syntax, since the input mixes
func @mixture(%a: tensor<5x3xf32>, %b: tensor<2x?xf32>) {
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<5x3xf32>, tensor<2x?xf32>) -> tensor<7x4xf32>
  return
}
