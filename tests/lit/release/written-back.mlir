// RUN: tosa-opt --split-input-file %s | FileCheck %s --check-prefix=OWN --implicit-check-not=tosa.const
// RUN: tosa-opt --split-input-file --cse %s | FileCheck %s --check-prefix=PASSED --implicit-check-not=arith.constant
// RUN: tosa-opt --split-input-file --tosa-lower %s | FileCheck %s --check-prefix=LOWERED

// Without a pass, the constants of the input stay. With one, they are made anew.
// OWN: %[[A:.*]] = "tosa.const"() <{value = dense<[1, 0]> : tensor<2xi32>}>
// OWN-NEXT: %[[B:.*]] = "tosa.const"() <{value = dense<[1, 0]> : tensor<2xi32>}>
// OWN-NEXT: %[[C:.*]] = arith.constant dense<1> : tensor<2x2xi64>
// OWN-NEXT: tosa.transpose %arg0, %[[B]]
// OWN-NEXT: tosa.transpose %{{.*}}, %[[A]]
// OWN-NEXT: tosa.pad %{{.*}}, %[[C]]
// PASSED: %[[ONE:.*]] = "tosa.const"() <{value = dense<[1, 0]> : tensor<2xi32>}>
// PASSED-COUNT-2: tosa.transpose %{{.*}}, %[[ONE]]
func.func @constants(%x: tensor<2x3xf32>) -> tensor<4x5xf32> {
  %a = "tosa.const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %b = "tosa.const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %c = arith.constant dense<1> : tensor<2x2xi64>
  %0 = tosa.transpose %x, %b : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %1 = tosa.transpose %0, %a : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %2 = tosa.pad %1, %c : (tensor<2x3xf32>, tensor<2x2xi64>) -> tensor<4x5xf32>
  return %2 : tensor<4x5xf32>
}

// -----

// LLVM 19 is the last that broadcasts across ranks, and the first that needs an output_shape.
// LOWERED-LABEL: @ranks
// LOWERED: tensor.expand_shape {{.*}} output_shape [1, 4]
func.func @ranks(%row: tensor<4xi32>, %rows: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %0 = "tosa.add"(%row, %rows) : (tensor<4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
  return %0 : tensor<2x4xi32>
}
