// RUN: tosa-opt --syntax=llvm22 --split-input-file --verify-diagnostics %s | FileCheck %s
// RUN: not tosa-opt --input-syntax=llvm24 --split-input-file %s 2>&1 | grep "tosa.matmul. op expected output shape"
// LLVM 24 writes attributes as name(value), and enumerations as name<CASE>.

// CHECK-LABEL: @inline
// CHECK: "tosa.const"() <{values = dense<1.500000e+00> : tensor<1x2x2x1xf32>}>
// CHECK: tosa.max_pool2d %{{.*}} {kernel = array<i64: 2, 1>, my.note, nan_mode = IGNORE, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
// CHECK: tosa.transpose %{{.*}} {perms = array<i32: 2, 1, 0, 3>}
// CHECK: tosa.reduce_sum %{{.*}} {axis = 0 : i32}
// CHECK: tosa.cast %{{.*}} : (
func.func @inline() -> tensor<1x1x1x1xi8> {
  %0 = tosa.const values(dense<1.5> : tensor<1x2x2x1xf32>) : () -> tensor<1x2x2x1xf32>
  %1 = tosa.max_pool2d %0 kernel([2, 1]) stride([1, 1]) pad([0, 0, 0, 0]) nan_mode<IGNORE> {my.note} : (tensor<1x2x2x1xf32>) -> tensor<1x1x2x1xf32>
  %2 = tosa.transpose %1 perms([2, 1, 0, 3]) : (tensor<1x1x2x1xf32>) -> tensor<2x1x1x1xf32>
  %3 = tosa.reduce_sum %2 axis(0) : (tensor<2x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  %4 = tosa.cast %3 input_unsigned(false) : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xi8>
  return %4 : tensor<1x1x1x1xi8>
}

// -----

func.func @later_flag(%x: tensor<2xi8>) {
  // expected-error @+1 {{'tosa.cast' has no attribute 'output_unsigned' in LLVM 24}}
  %0 = tosa.cast %x output_unsigned(true) : (tensor<2xi8>) -> tensor<2xi32>
  return
}

// -----

func.func @twice(%x: tensor<2xi8>) {
  // expected-error @+1 {{attribute 'axis' occurs more than once}}
  %0 = tosa.reverse %x axis(0) axis(0) : (tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

// LLVM 23 checks these sizes. Such a part opens all the same, unless a flag names its release.
// CHECK-LABEL: @later_check
func.func @later_check(%a: tensor<1x5x3xf32>, %b: tensor<1x3x6xf32>) {
  %0 = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %1 = tosa.matmul %a, %b, %0, %0 : (tensor<1x5x3xf32>, tensor<1x3x6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x6xf32>
  return
}
