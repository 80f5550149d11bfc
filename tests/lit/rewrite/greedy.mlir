// RUN: tosa-opt --canonicalize %s | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: tosa-opt --canonicalize=top-down=false %s | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: tosa-opt --canonicalize=disable-patterns=ClampClampOptimization %s | FileCheck %s --check-prefixes=CHECK,DISABLED
// RUN: tosa-opt --canonicalize='max-iterations=1 max-num-rewrites=1' %s | FileCheck %s --check-prefixes=CHECK,ONCE
// RUN: not tosa-opt --canonicalize='max-iterations=1 test-convergence' %s 2>&1 | FileCheck %s --check-prefix=UNFINISHED

// UNFINISHED: error: canonicalization did not converge within max-iterations=1

// The constants that open a function keep their order. Later ones go to the front, and equal ones merge.
// CHECK-LABEL: @hoisting(
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<4>
// CHECK-NEXT: %1 = "tosa.const"() <{values = dense<3>
// CHECK-NEXT: %2 = "tosa.const"() <{values = dense<1>
// CHECK-NEXT: %3 = "tosa.const"() <{values = dense<2>
// CHECK-NEXT: %4 = tosa.maximum %arg0, %2
// CHECK-NEXT: return %4, %3, %1, %0, %2
func.func @hoisting(%x: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
  %one = "tosa.const"() <{values = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %two = "tosa.const"() <{values = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %a = tosa.maximum %one, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %three = "tosa.const"() <{values = dense<3> : tensor<2xi32>}> : () -> tensor<2xi32>
  %unused = tosa.abs %three : (tensor<2xi32>) -> tensor<2xi32>
  %four = "tosa.const"() <{values = dense<4> : tensor<2xi32>}> : () -> tensor<2xi32>
  %again = "tosa.const"() <{values = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  return %a, %two, %three, %four, %again : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: @limits(
// ALL: tosa.clamp %arg0 {max_val = 7 : i32, min_val = 3 : i32}
// DISABLED-COUNT-3: tosa.clamp
// ONCE-COUNT-2: tosa.clamp
// CHECK-NEXT: return
func.func @limits(%x: tensor<2xi32>) -> tensor<2xi32> {
  %a = tosa.clamp %x {min_val = 1 : i32, max_val = 7 : i32} : (tensor<2xi32>) -> tensor<2xi32>
  %b = tosa.clamp %a {min_val = 2 : i32, max_val = 8 : i32} : (tensor<2xi32>) -> tensor<2xi32>
  %c = tosa.clamp %b {min_val = 3 : i32, max_val = 9 : i32} : (tensor<2xi32>) -> tensor<2xi32>
  return %c : tensor<2xi32>
}
