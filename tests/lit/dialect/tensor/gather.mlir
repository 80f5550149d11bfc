// RUN: tosa-opt --canonicalize %s | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic %s -o %t
// RUN: tosa-opt check %t
// RUN: tosa-opt run --function=put --input=2x1xi32=0,2 %s | FileCheck %s --check-prefix=PUT
// RUN: not tosa-opt run --function=put --input=2x1xi32=0,3 %s 2>&1 | FileCheck %s --check-prefix=OUTSIDE
// RUN: not tosa-opt run --function=put --input=2x1xi32=1,1 %s 2>&1 | FileCheck %s --check-prefix=TWICE

// CHECK-LABEL: @take
func.func @take() {
  %x = util.unfoldable_constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %columns = arith.constant dense<[[2], [0], [2]]> : tensor<3x1xindex>
  // CHECK: %gather = tensor.gather %{{.*}}[%{{.*}}] gather_dims([1]) : (
  %0 = tensor.gather %x[%columns] gather_dims([1]) : (tensor<2x3xi32>, tensor<3x1xindex>) -> tensor<3x2x1xi32>
  check.expect_eq_const(%0, dense<[[[3], [6]], [[1], [4]], [[3], [6]]]> : tensor<3x2x1xi32>) : tensor<3x2x1xi32>
  %points = arith.constant dense<[[1, 0], [0, 2]]> : tensor<2x2xi8>
  %1 = tensor.gather %x[%points] gather_dims([0, 1]) unique : (tensor<2x3xi32>, tensor<2x2xi8>) -> tensor<2xi32>
  check.expect_eq_const(%1, dense<[4, 3]> : tensor<2xi32>) : tensor<2xi32>
  return
}

// CHECK-LABEL: @put
// CHECK: %scatter = tensor.scatter %{{.*}} into %{{.*}}[%arg0] scatter_dims([1]) unique : (
// PUT: dense<{{\[\[}}1, 0, 3], [2, 0, 4]]>
// OUTSIDE: index 3 is out of range for size 3
// TWICE: its indices are not unique
func.func @put(%at: tensor<2x1xi32>) -> tensor<2x3xi32> {
  %zeros = arith.constant dense<0> : tensor<2x3xi32>
  %columns = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %0 = tensor.scatter %columns into %zeros[%at] scatter_dims([1]) unique : (tensor<2x2xi32>, tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// CHECK-LABEL: @of_a_splat
// CHECK-NEXT: arith.constant dense<7> : tensor<2xi32>
func.func @of_a_splat(%at: tensor<2x1xindex>) -> tensor<2xi32> {
  %x = arith.constant dense<7> : tensor<5xi32>
  %0 = tensor.gather %x[%at] gather_dims([0]) : (tensor<5xi32>, tensor<2x1xindex>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
