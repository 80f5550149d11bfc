// RUN: tosa-opt check %s
// RUN: tosa-opt --tosa-to-linalg %s | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: tosa-opt --tosa-to-linalg %s | tosa-opt check
// RUN: tosa-opt --tosa-to-linalg=reduce-fft-angle=true %s | FileCheck %s --check-prefixes=CHECK,REDUCED
// RUN: tosa-opt --tosa-lower %s | FileCheck %s --check-prefixes=CHECK,REDUCED
// RUN: tosa-opt --tosa-lower %s | tosa-opt check

// CHECK-LABEL: @real_input
// PLAIN-NOT: index.remu
// REDUCED: index.remu
// CHECK: math.cos
func.func @real_input() {
  %x = util.unfoldable_constant dense<[[[1.0, 2.0, 0.0, -1.0], [3.0, 0.0, 0.0, 0.0]]]> : tensor<1x2x4xf32>
  %re, %im = tosa.rfft2d %x : (tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>)
  check.expect_almost_eq_const(%re, dense<[[[5.0, 4.0, 3.0], [-1.0, -2.0, -3.0]]]> : tensor<1x2x3xf32>) : tensor<1x2x3xf32>
  check.expect_almost_eq_const(%im, dense<[[[0.0, -3.0, 0.0], [0.0, -3.0, 0.0]]]> : tensor<1x2x3xf32>) : tensor<1x2x3xf32>
  return
}

// The inverse does not divide by the size, so there and back multiplies by it.
// CHECK-LABEL: @there_and_back
// CHECK: index.remu
func.func @there_and_back() {
  %x = util.unfoldable_constant dense<[[[1.0, 2.0, 0.0, -1.0]]]> : tensor<1x1x4xf32>
  %y = util.unfoldable_constant dense<[[[0.0, 1.0, 0.0, 0.0]]]> : tensor<1x1x4xf32>
  %re, %im = tosa.fft2d %x, %y {inverse = false} : (tensor<1x1x4xf32>, tensor<1x1x4xf32>) -> (tensor<1x1x4xf32>, tensor<1x1x4xf32>)
  check.expect_almost_eq_const(%re, dense<[[[2.0, 2.0, 0.0, 0.0]]]> : tensor<1x1x4xf32>) : tensor<1x1x4xf32>
  check.expect_almost_eq_const(%im, dense<[[[1.0, -3.0, -1.0, 3.0]]]> : tensor<1x1x4xf32>) : tensor<1x1x4xf32>
  %backX, %backY = tosa.fft2d %re, %im {inverse = true} : (tensor<1x1x4xf32>, tensor<1x1x4xf32>) -> (tensor<1x1x4xf32>, tensor<1x1x4xf32>)
  check.expect_almost_eq_const(%backX, dense<[[[4.0, 8.0, 0.0, -4.0]]]> : tensor<1x1x4xf32>) : tensor<1x1x4xf32>
  check.expect_almost_eq_const(%backY, dense<[[[0.0, 4.0, 0.0, 0.0]]]> : tensor<1x1x4xf32>) : tensor<1x1x4xf32>
  return
}
