// RUN: tosa-opt --tosa-reduce-transposes --check-equivalence %s | FileCheck %s

// Each kind of leaf takes the transpose in: another transpose, a broadcast vector and a constant.
// CHECK-LABEL: @layer(
// CHECK: tosa.reshape %arg1, {{.*}} -> tensor<1x1x4xf32>
// CHECK-NEXT: tosa.mul %arg0
// CHECK{LITERAL}: dense<[[[1.000000e+00], [2.000000e+00], [3.000000e+00]]]> : tensor<1x3x1xf32>
// CHECK-NEXT: tosa.add
// CHECK-NEXT: tosa.negate {{.*}} -> tensor<2x3x4xf32>
// CHECK-NEXT: return
func.func @layer(%x: tensor<2x3x4xf32>, %scale: tensor<4xf32>) -> tensor<2x3x4xf32> {
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %channels = tosa.const_shape {values = dense<[4, 1, 1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %a = tosa.transpose %x {perms = array<i32: 2, 0, 1>} : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  %s = tosa.reshape %scale, %channels : (tensor<4xf32>, !tosa.shape<3>) -> tensor<4x1x1xf32>
  %b = tosa.mul %a, %s, %none : (tensor<4x2x3xf32>, tensor<4x1x1xf32>, tensor<1xi8>) -> tensor<4x2x3xf32>
  %offset = "tosa.const"() <{values = dense<[[[1.0, 2.0, 3.0]]]> : tensor<1x1x3xf32>}> : () -> tensor<1x1x3xf32>
  %c = tosa.add %b, %offset : (tensor<4x2x3xf32>, tensor<1x1x3xf32>) -> tensor<4x2x3xf32>
  %d = tosa.negate %c, %zero, %zero : (tensor<4x2x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4x2x3xf32>
  %e = tosa.transpose %d {perms = array<i32: 1, 2, 0>} : (tensor<4x2x3xf32>) -> tensor<2x3x4xf32>
  return %e : tensor<2x3x4xf32>
}

// CHECK-LABEL: @two_consumers(
// CHECK-NEXT: %0 = tosa.tanh %arg0
// CHECK-NEXT: %1 = tosa.exp %0
// CHECK-NEXT: return %0, %1
func.func @two_consumers(%x: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %a = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %b = tosa.tanh %a : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %c = tosa.exp %b : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %d = tosa.transpose %b {perms = array<i32: 1, 0>} : (tensor<3x2xf32>) -> tensor<2x3xf32>
  %e = tosa.transpose %c {perms = array<i32: 1, 0>} : (tensor<3x2xf32>) -> tensor<2x3xf32>
  return %d, %e : tensor<2x3xf32>, tensor<2x3xf32>
}

// %c is wanted in the old layout, so %b is too, and hoisting %d would compute the tanh twice.
// CHECK-LABEL: @old_layout_needed(
// CHECK-COUNT-3: tosa.transpose
func.func @old_layout_needed(%x: tensor<2x3xf32>) -> (tensor<3x2xf32>, tensor<2x3xf32>, tensor<2x3xf32>) {
  %a = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %b = tosa.tanh %a : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %c = tosa.exp %b : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %d = tosa.transpose %b {perms = array<i32: 1, 0>} : (tensor<3x2xf32>) -> tensor<2x3xf32>
  %e = tosa.transpose %c {perms = array<i32: 1, 0>} : (tensor<3x2xf32>) -> tensor<2x3xf32>
  return %c, %d, %e : tensor<3x2xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: @open_cone(
// CHECK-COUNT-2: tosa.transpose
func.func @open_cone(%x: tensor<2x3xf32>, %y: tensor<3x2xf32>) -> tensor<2x3xf32> {
  %a = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %b = tosa.maximum %a, %y : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %c = tosa.transpose %b {perms = array<i32: 1, 0>} : (tensor<3x2xf32>) -> tensor<2x3xf32>
  return %c : tensor<2x3xf32>
}

// CHECK-LABEL: @no_inverse(
// CHECK-NEXT: tosa.transpose
// CHECK-NEXT: tosa.floor
// CHECK-NEXT: tosa.transpose
func.func @no_inverse(%x: tensor<2x3x4xf32>) -> tensor<4x2x3xf32> {
  %a = tosa.transpose %x {perms = array<i32: 1, 2, 0>} : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %b = tosa.floor %a : (tensor<3x4x2xf32>) -> tensor<3x4x2xf32>
  %c = tosa.transpose %b {perms = array<i32: 1, 2, 0>} : (tensor<3x4x2xf32>) -> tensor<4x2x3xf32>
  return %c : tensor<4x2x3xf32>
}
