// RUN: split-file %s %t
// RUN: tosa-opt equiv %t/two.mlir %t/one.mlir --input=4xf32=3e38,1,2,3
// RUN: not tosa-opt equiv %t/one.mlir %t/two.mlir --input=4xf32=3e38,1,2,3

// Only the original may overflow on the way.

//--- two.mlir
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %a = "tosa.const"() <{values = dense<4.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %no = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %x, %a, %no : (tensor<4xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<4xf32>
  %b = "tosa.const"() <{values = dense<0.125> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.mul %0, %b, %no : (tensor<4xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

//--- one.mlir
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %a = "tosa.const"() <{values = dense<0.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  %no = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %x, %a, %no : (tensor<4xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
