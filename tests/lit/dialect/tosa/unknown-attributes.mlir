// RUN: tosa-opt --canonicalize --verify-diagnostics %s 2>&1 >/dev/null | FileCheck %s --implicit-check-not=attribute
// RUN: tosa-opt --tosa-lower %s 2>&1 >/dev/null | FileCheck %s --implicit-check-not=attribute
// RUN: tosa-opt run --input=2xi8=1 %s 2>&1 | FileCheck %s --implicit-check-not=attribute
// RUN: tosa-opt --cse %s 2>&1 | FileCheck %s --check-prefix=KEPT --implicit-check-not=ignored

// CHECK: tosa-opt: 'tosa.abs' does not define the attribute "saturate", which is ignored
// CHECK: tosa-opt: 'tosa.bitwise_not' does not define the attribute "input_unsigned", which is ignored
// KEPT: tosa.abs %arg0 {my.note, saturate = true}
func.func @later(%x: tensor<2xi8>) -> tensor<2xi32> {
  %0 = tosa.abs %x {saturate = true, my.note} : (tensor<2xi8>) -> tensor<2xi8>
  %1 = tosa.abs %0 {saturate = false} : (tensor<2xi8>) -> tensor<2xi8>
  %2 = "tosa.bitwise_not"(%1) <{input_unsigned = true}> : (tensor<2xi8>) -> tensor<2xi8>
  %3 = tosa.cast %2 {input_unsigned = true} : (tensor<2xi8>) -> tensor<2xi32>
  return %3 : tensor<2xi32>
}
