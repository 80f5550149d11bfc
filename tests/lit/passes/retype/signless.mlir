// RUN: tosa-opt --tosa-convert-integer-type-to-signless --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK: func.func @bits(%arg0: tensor<2xi8>) -> tensor<2xi8>
// CHECK-NEXT: dense<[-56, 3]> : tensor<2xi8>
// CHECK-NEXT: tosa.bitwise_xor %arg0, %0 : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
func.func @bits(%x: tensor<2xui8>) -> tensor<2xui8> {
  %0 = "tosa.const"() <{values = dense<[200, 3]> : tensor<2xui8>}> : () -> tensor<2xui8>
  %1 = tosa.bitwise_xor %x, %0 : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
  return %1 : tensor<2xui8>
}

// -----

// As a signless byte, 200 would become -56.0.
func.func @value(%x: tensor<2xui8>) -> tensor<2xf32> {
  // expected-note @+2 {{would change the values}}
  // expected-error @+1 {{failed to legalize operation 'tosa.cast'}}
  %0 = tosa.cast %x : (tensor<2xui8>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
