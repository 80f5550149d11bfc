// RUN: tosa-opt run %s --function=unsigned --input=2xui8=127,200 --output=%t.npy
// RUN: cat %t.npy | tosa-opt run %s --function=unsigned --input=/dev/stdin | FileCheck %s
// RUN: tosa-opt run %s --function=widened --input=%t.npy 2>&1 | FileCheck %s --implicit-check-not=warning
// RUN: not tosa-opt run %s --function=signed --input=%t.npy 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: not tosa-opt run %s --function=signed --input=2xi8=127,-56 --expected-output=%t.npy 2>&1 | FileCheck %s --check-prefix=REFUSED

// CHECK: dense<[127, 200]>
// REFUSED: element [1] is 200, which does not fit int8
func.func @unsigned(%x: tensor<2xui8>) -> tensor<2xui8> {
  return %x : tensor<2xui8>
}

func.func @widened(%x: tensor<2xi8>) -> tensor<2xi32> {
  %moved = tosa.identity %x : (tensor<2xi8>) -> tensor<2xi8>
  %r = arith.extui %moved : tensor<2xi8> to tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @signed(%x: tensor<2xi8>) -> tensor<2xi8> {
  %r = tosa.maximum %x, %x : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// RUN: tosa-opt run %s --function=half --input=2xf16=65519,inf --expected-output=2xf16=65504,inf
// RUN: not tosa-opt run %s --function=half --input=2xf16=65520
// A small element is not excused by a large one.
// RUN: not tosa-opt run %s --function=half --input=2xf16=0.05,60000 --expected-output=2xf16=0.001,60000
func.func @half(%x: tensor<2xf16>) -> tensor<2xf16> {
  return %x : tensor<2xf16>
}
