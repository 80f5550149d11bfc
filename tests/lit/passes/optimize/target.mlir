// RUN: tosa-opt --tosa-attach-target=profiles=pro_fp --tosa-optimize --tosa-validate=strict-op-spec-alignment %s | FileCheck %s --check-prefix=FLOATS
// RUN: tosa-opt --tosa-optimize %s | FileCheck %s --implicit-check-not=tosa.transpose

// One transpose of the integers is shorter, but only the integer profile has it.
// FLOATS: tosa.transpose {{.*}} -> tensor<3x2xf32>
// CHECK: tosa.transpose
func.func @main(%x: tensor<2x3xi32>) -> (tensor<3x2xf32>, tensor<3x2xf16>) {
  %0 = tosa.cast %x : (tensor<2x3xi32>) -> tensor<2x3xf32>
  %1 = tosa.cast %0 : (tensor<2x3xf32>) -> tensor<2x3xf16>
  %2 = tosa.transpose %0 {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %3 = tosa.transpose %1 {perms = array<i32: 1, 0>} : (tensor<2x3xf16>) -> tensor<3x2xf16>
  return %2, %3 : tensor<3x2xf32>, tensor<3x2xf16>
}
