// RUN: tosa-opt run %s --function=cube --input=4xf32=-2,-0.5,0,3 2>&1 | FileCheck %s --implicit-check-not=warning
// RUN: tosa-opt run %s --function=cube --input=4xf32=2,0.5,0,3 2>&1 | FileCheck %s --check-prefix=QUIET --implicit-check-not=warning
// RUN: not tosa-opt run %s --function=cube --input=4xf32=-inf,1,1,1 2>&1 | FileCheck %s --check-prefix=INFINITE
// RUN: tosa-opt check %s 2>&1 | FileCheck %s --check-prefix=TWICE --implicit-check-not=warning
// RUN: tosa-opt --tosa-lower %s -o %t && tosa-opt equiv %s %t 2>&1 | FileCheck %s --check-prefix=EQUIV --implicit-check-not=warning

// CHECK: negative-base.mlir:[[@LINE+12]]:8: warning: 'tosa.pow' op has a negative base, which TOSA calls unpredictable
// CHECK: [-8.0{{.*}}, -{{1.25|0.125}}{{.*}}, 0.0{{.*}}, {{2.7|27}}
// QUIET: [8.0
// INFINITE: error: 'tosa.pow' op is unpredictable
// TWICE: warning: 'tosa.pow' op has a negative base
// TWICE: PASS: @twice (1 check)
// EQUIV: warning: 'tosa.pow' op has a negative base
// EQUIV: PASS: @cube
// EQUIV: 0 different, 0 not compared

func.func @cube(%x: tensor<4xf32>) -> tensor<4xf32> {
  %three = "tosa.const"() <{values = dense<3.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pow %x, %three : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

func.func @twice() -> tensor<4xf32> {
  %x = "tosa.const"() <{values = dense<[-2.0, -1.0, 0.0, 1.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %0 = call @cube(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = call @cube(%0) : (tensor<4xf32>) -> tensor<4xf32>
  check.expect_eq_const(%1, dense<[-512.0, -1.0, 0.0, 1.0]> : tensor<4xf32>) : tensor<4xf32>
  return %1 : tensor<4xf32>
}
