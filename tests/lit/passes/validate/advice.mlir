// RUN: not tosa-opt --tosa-attach-target=profiles=pro_int --tosa-validate=strict-op-spec-alignment %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: tosa-opt --emit-flatbuffer %s 2>%t | tosa-opt info | FileCheck %s --check-prefix=DRAFT
// RUN: FileCheck %s --check-prefix=NOTICE < %t
// RUN: tosa-opt --tosa-conform --emit-flatbuffer %s | tosa-opt info | FileCheck %s --check-prefix=RELEASED

// CHECK: error: 'tosa.abs' op illegal: requires [pro_fp]
// CHECK: note: the same holds for 2 more of the operations
// CHECK: error: 'tosa.maximum' op illegal: operation operand/result data types
// CHECK: note: --tosa-conform gives integer operators
// DRAFT: 1.1.0 (draft)
// NOTICE: TOSA 1.0 lacks the types or the dynamic sizes of a 'tosa.maximum'; see --tosa-conform
// RELEASED: 1.0.0

func.func @main(%x: tensor<8xf32>, %y: tensor<8xi8>) -> (tensor<8xf32>, tensor<8xi8>) {
  %0 = tosa.abs %x : (tensor<8xf32>) -> tensor<8xf32>
  %1 = tosa.exp %0 : (tensor<8xf32>) -> tensor<8xf32>
  %2 = tosa.tanh %1 : (tensor<8xf32>) -> tensor<8xf32>
  %3 = tosa.maximum %y, %y : (tensor<8xi8>, tensor<8xi8>) -> tensor<8xi8>
  return %2, %3 : tensor<8xf32>, tensor<8xi8>
}
