// RUN: not tosa-opt --split-input-file --tosa-to-linalg %s 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t

// Older releases do not verify the multiples. -1 leaves one open; below that there is no size to write.
// CHECK: tensor.empty({{.*}}) : tensor<?x2xi8>
func.func @open(%a: tensor<2xi8>) -> tensor<?xi8> {
  %0 = "tosa.tile"(%a) {multiples = array<i64: -1>} : (tensor<2xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}

// -----

// CHECK-NOT: @negative
// WHY: note: its multiple of -2 is negative
func.func @negative(%a: tensor<2xi8>) -> tensor<?xi8> {
  %0 = "tosa.tile"(%a) {multiples = array<i64: -2>} : (tensor<2xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}
