// RUN: tosa-opt --split-input-file --tosa-validate=report=true %s | FileCheck %s
// RUN: tosa-opt --split-input-file --tosa-validate=report=true %s | tosa-opt --split-input-file

// CHECK:      Smallest target: --tosa-attach-target="specification_version=1.0 level=8k profiles=pro_int,pro_fp extensions=bf16,dynamic"
// CHECK-NEXT:   profile pro_int: tosa.table (1)
// CHECK-NEXT:   profile pro_fp: tosa.cast (1), tosa.tanh (2)
// CHECK-NEXT:   extension bf16: tosa.cast (1), tosa.tanh (2)
// CHECK-NEXT:   extension dynamic: tosa.table (1)
// CHECK-NEXT: module
func.func @mixed(%a: tensor<3xi8>, %table: tensor<256xi8>) {
  %0 = tosa.table %a, %table : (tensor<3xi8>, tensor<256xi8>) -> tensor<3xi8>
  %1 = tosa.cast %0 : (tensor<3xi8>) -> tensor<3xbf16>
  %2 = tosa.tanh %1 : (tensor<3xbf16>) -> tensor<3xbf16>
  %3 = tosa.tanh %2 : (tensor<3xbf16>) -> tensor<3xbf16>
  return
}

// -----

// CHECK:      Smallest target: --tosa-attach-target="specification_version=1.0 level=none profiles=pro_int"
// CHECK-NEXT:   either profile: tosa.add (1)
// CHECK-NEXT: Level 8k is exceeded:
// CHECK-NEXT:   tosa.add (1): operand shape dimension cannot be dynamic
func.func @dynamic(%a: tensor<?xi32>) {
  %0 = tosa.add %a, %a : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return
}

// -----

// CHECK:      Smallest target: --tosa-attach-target="specification_version=1.1.draft level=8k profiles=pro_int extensions=int64"
// CHECK:        extension int64: tosa.add (1)
// CHECK-NEXT:   version 1.1.draft: tosa.add (1)
// CHECK-NEXT: No target accepts these:
// CHECK-NEXT:   tosa.abs (1): is not profile-aligned: element type 'f64' is not legal
func.func @beyond(%a: tensor<?xi64>, %b: tensor<3xf64>) {
  %0 = tosa.add %a, %a : (tensor<?xi64>, tensor<?xi64>) -> tensor<?xi64>
  %1 = tosa.abs %b : (tensor<3xf64>) -> tensor<3xf64>
  return
}
