// RUN: not tosa-opt equiv %s %s 2>&1 | FileCheck %s
// RUN: not tosa-opt --tosa-lower --check-equivalence %s 2>&1 | FileCheck %s
// RUN: tosa-opt equiv %s %s --fill-elided

// A comparison that a fault ends passes on the advice that a run would give.
// CHECK: error: @main was not compared
// CHECK: note: 'tosa.const' op cannot be run
// CHECK: note: --fill-elided makes some up
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %w = "tosa.const"() <{values = dense_resource<__elided__> : tensor<4xf32>}> : () -> tensor<4xf32>
  %0 = tosa.add %x, %w : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
