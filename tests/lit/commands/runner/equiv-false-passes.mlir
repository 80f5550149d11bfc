// RUN: split-file %s %t && cd %t
// RUN: not tosa-opt equiv plus-zero.mlir same.mlir 2>&1 | FileCheck %s --check-prefix=ZERO
// RUN: tosa-opt equiv sum.mlir same.mlir
// RUN: not tosa-opt equiv same.mlir narrow.mlir 2>&1 | FileCheck %s --check-prefix=NARROW
// RUN: tosa-opt equiv same.mlir narrow.mlir --input=1xf32=0.5

// ZERO: is -0, expected 0
// NARROW: argument #0 has become 'tensor<1xf16>', which cannot take every 'tensor<1xf32>'

//--- same.mlir
func.func @main(%x: tensor<1xf32>) -> tensor<1xf32> {
  return %x : tensor<1xf32>
}

//--- plus-zero.mlir
func.func @main(%x: tensor<1xf32>) -> tensor<1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.add %x, %zero : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

//--- sum.mlir
func.func @main(%x: tensor<1xf32>) -> tensor<1xf32> {
  %r = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

//--- narrow.mlir
func.func @main(%x: tensor<1xf16>) -> tensor<1xf32> {
  %r = tosa.cast %x : (tensor<1xf16>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
