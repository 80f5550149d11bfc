// RUN: tosa-opt %s --emit-bytecode -o %t.mlirbc
// RUN: tosa-opt %s --emit-flatbuffer -o %t.tosa
// RUN: cat %t.mlirbc | tosa-opt --canonicalize | FileCheck %s
// RUN: tosa-opt run --input=2xi32=-1,2 %t.mlirbc | FileCheck %s --check-prefix=VALUE
// RUN: tosa-opt equiv %t.mlirbc %t.tosa
// RUN: not tosa-opt %s --emit-bytecode --emit-flatbuffer 2>&1 | FileCheck %s --check-prefix=BOTH

// The commands read both binary formats, and answer in text.

// CHECK: tosa.clz
// VALUE: dense<[0, 30]>
// BOTH: cannot be given with --emit-bytecode
func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
  %0 = tosa.clz %x : (tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
