// RUN: not tosa-opt check %s 2>&1 | FileCheck %s
// RUN: tosa-opt --canonicalize --cse %s | tosa-opt | FileCheck %s --check-prefix=KEPT
// RUN: echo 'func.func @idle() { return }' | not tosa-opt check 2>&1 | FileCheck %s --check-prefix=IDLE
// IDLE: error: <stdin>: no check was run

// CHECK: PASS: @holds (5 checks)
// KEPT: util.unfoldable_constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
// KEPT: %[[HIDDEN:.*]] = util.optimization_barrier %{{.*}} : tensor<2xf32>
// KEPT: check.expect_almost_eq(%{{.*}}, %[[HIDDEN]]) : tensor<2xf32>
// KEPT: check.expect_almost_eq_const({{.*}}, atol 0.000000e+00, rtol 2.500000e-01) : tensor<2xf32>
func.func @holds() {
  %a = util.unfoldable_constant dense<[1.0, 2.0]> : tensor<2xf32>
  %near = arith.constant dense<[1.00005, 2.0]> : tensor<2xf32>
  %b = util.optimization_barrier %near : tensor<2xf32>
  check.expect_eq(%a, %a) : tensor<2xf32>
  check.expect_almost_eq(%a, %b) : tensor<2xf32>
  check.expect_almost_eq_const(%a, dense<[1.25, 2.5]> : tensor<2xf32>, atol 0.0, rtol 0.25) : tensor<2xf32>
  %ones = util.unfoldable_constant dense<[1, 7]> : tensor<2xi32>
  check.expect_all_true(%ones) : tensor<2xi32>
  %yes = util.unfoldable_constant 2 : i32
  check.expect_true(%yes) : i32
  return
}

// CHECK-NOT: @takes_an_argument
func.func @takes_an_argument(%x: i32) {
  check.expect_true(%x) : i32
  return
}

// CHECK: FAIL: @fails
func.func @fails() {
  %a = util.unfoldable_constant dense<[[1.0, 2.0], [0x7FC00000, 4.0]]> : tensor<2x2xf32>
  // CHECK: check.mlir:[[@LINE+1]]:3: error: {{.*}} failed in @fails: element [0, 1] is 2, expected 2.001; element [1, 0] is NaN, expected 3 (2 of 4 differ)
  check.expect_almost_eq_const(%a, dense<[[1.0, 2.001], [3.0, 4.0]]> : tensor<2x2xf32>) : tensor<2x2xf32>
  %b = util.unfoldable_constant dense<1> : tensor<3xi8> -> tensor<?xi8>
  // CHECK: failed in @fails: the shape is [3], expected [2]
  check.expect_eq_const(%b, dense<1> : tensor<2xi8>) : tensor<?xi8>
  return
}
// CHECK: 1 passed, 1 failed
