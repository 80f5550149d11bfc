// RUN: tosa-opt run %s --function=unsigned --input=2xui8=127,200 --output=%t.npy
// RUN: tosa-opt run %s --function=signless --input=%t.npy 2>&1 | FileCheck %s
// RUN: tosa-opt run %s --function=unsigned --input=%t.npy 2>&1 | FileCheck %s --check-prefix=SAME --implicit-check-not=warning
// RUN: tosa-opt run %s --function=signless --input=2xi8=127,-56 --expected-output=%t.npy 2>&1 | FileCheck %s --check-prefix=EXPECTED

// CHECK: warning: argument #0, {{.*}}.npy: it holds uint8, whose bits are read as int8: element [1] is 200, and becomes -56
// CHECK-NEXT: dense<[127, -56]>
// SAME: dense<[127, 200]>
// EXPECTED: warning: result #0, {{.*}}.npy: it holds uint8
func.func @unsigned(%x: tensor<2xui8>) -> tensor<2xui8> {
  return %x : tensor<2xui8>
}

func.func @signless(%x: tensor<2xi8>) -> tensor<2xi8> {
  return %x : tensor<2xi8>
}
