// RUN: not tosa-opt --split-input-file --tosa-to-linalg %s 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t
// RUN: not tosa-opt --split-input-file --tosa-lower %s 2>&1 | FileCheck %s --check-prefix=PIPELINE

// Older releases do not verify the multiples. -1 leaves one to the types; no other below 1 gives a type that TOSA has.
// CHECK: tensor.empty() : tensor<3x2xi8>
func.func @settled(%a: tensor<2xi8>) -> tensor<6xi8> {
  %0 = "tosa.tile"(%a) {multiples = array<i64: -1>} : (tensor<2xi8>) -> tensor<6xi8>
  return %0 : tensor<6xi8>
}

// -----

// CHECK-NOT: @open
// WHY: note: its multiple for axis 0 is -1, and its types do not tell what that stands for
func.func @open(%a: tensor<2xi8>) -> tensor<?xi8> {
  %0 = "tosa.tile"(%a) {multiples = array<i64: -1>} : (tensor<2xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}

// -----

// CHECK-NOT: @negative
// WHY: note: its multiple of -2 is not positive
// PIPELINE: error: 'tosa.tile' op requires positive multiples, got [-2]
func.func @negative(%a: tensor<2xi8>) -> tensor<?xi8> {
  %0 = "tosa.tile"(%a) {multiples = array<i64: -2>} : (tensor<2xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}

// -----

// WHY: note: its multiple of 0 is not positive
func.func @none(%a: tensor<2xi8>) -> tensor<?xi8> {
  %0 = "tosa.tile"(%a) {multiples = array<i64: 0>} : (tensor<2xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}
