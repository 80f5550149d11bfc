// RUN: tosa-opt check %s
// RUN: tosa-opt --tosa-to-scf %s | FileCheck %s --implicit-check-not='tosa.{{cond_if|while_loop|yield|scatter}}'
// RUN: tosa-opt --tosa-to-scf %s | tosa-opt check
// RUN: tosa-opt --tosa-lower %s | tosa-opt check

// Sums the rounded-up powers of two of 1, 2, 3, 4 and 5.
// CHECK-LABEL: @loop_in_loop
// CHECK-COUNT-2: scf.while
func.func @loop_in_loop() {
  %start = util.unfoldable_constant dense<0> : tensor<1xi32>
  %one = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %five = "tosa.const"() <{values = dense<5> : tensor<1xi32>}> : () -> tensor<1xi32>
  %r:2 = tosa.while_loop (%i = %start, %sum = %start) : (tensor<1xi32>, tensor<1xi32>) -> (tensor<1xi32>, tensor<1xi32>) {
    %more = tosa.greater %five, %i : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
    tosa.yield %more : tensor<1xi1>
  } do {
  ^bb0(%i: tensor<1xi32>, %sum: tensor<1xi32>):
    %next = tosa.add %i, %one : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    %power = tosa.while_loop (%p = %one) : (tensor<1xi32>) -> tensor<1xi32> {
      %small = tosa.greater %next, %p : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
      tosa.yield %small : tensor<1xi1>
    } do {
    ^bb0(%p: tensor<1xi32>):
      %doubled = tosa.logical_left_shift %p, %one : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
      tosa.yield %doubled : tensor<1xi32>
    }
    %total = tosa.add %sum, %power : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    tosa.yield %next, %total : tensor<1xi32>, tensor<1xi32>
  }
  check.expect_eq_const(%r#1, dense<19> : tensor<1xi32>) : tensor<1xi32>
  return
}

// CHECK-LABEL: @branch_with_inputs
// CHECK: scf.if
func.func @branch_with_inputs() {
  %no = util.unfoldable_constant dense<false> : tensor<i1>
  %x = util.unfoldable_constant dense<[-1.0, 2.5]> : tensor<2xf32>
  %0 = tosa.cond_if %no (%a = %x) : tensor<i1> (tensor<2xf32>) -> tensor<?xf32> {
  ^bb0(%a: tensor<2xf32>):
    tosa.yield %a : tensor<2xf32>
  } else {
  ^bb0(%a: tensor<2xf32>):
    %floor = tosa.floor %a : (tensor<2xf32>) -> tensor<?xf32>
    tosa.yield %floor : tensor<?xf32>
  }
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<2xf32>
  check.expect_eq_const(%1, dense<[-1.0, 2.0]> : tensor<2xf32>) : tensor<2xf32>
  return
}

// CHECK-LABEL: @scatter
// CHECK-COUNT-2: scf.for
// CHECK: tensor.insert_slice
func.func @scatter() {
  %values = util.unfoldable_constant dense<0> : tensor<2x3x2xi8>
  %indices = util.unfoldable_constant dense<[[2], [0]]> : tensor<2x1xi32>
  %rows = util.unfoldable_constant dense<[[[1, 2]], [[3, 4]]]> : tensor<2x1x2xi8>
  %0 = tosa.scatter %values, %indices, %rows : (tensor<2x3x2xi8>, tensor<2x1xi32>, tensor<2x1x2xi8>) -> tensor<2x3x2xi8>
  check.expect_eq_const(%0, dense<[[[0, 0], [0, 0], [1, 2]], [[3, 4], [0, 0], [0, 0]]]> : tensor<2x3x2xi8>) : tensor<2x3x2xi8>
  return
}
