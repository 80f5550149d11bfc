// RUN: not tosa-opt --tosa-to-linalg-named %s 2>&1 | FileCheck %s
// RUN: tosa-opt --view-op-graph %s 2>&1 | FileCheck %s --check-prefix=GRAPH

// The verifier of tosa.matmul, like that of mlir-opt, does not look at the sizes of the result.
// CHECK: contradictions.mlir:[[@LINE+4]]:8: error: 'linalg.batch_matmul' op
// CHECK: note: this is what pass 'tosa-to-linalg-named' made of the operation here
func.func @rows(%a: tensor<1x5x3xf32>, %b: tensor<1x3x6xf32>) -> tensor<1x2x6xf32> {
  %z = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = tosa.matmul %a, %b, %z, %z : (tensor<1x5x3xf32>, tensor<1x3x6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x6xf32>
  return %0 : tensor<1x2x6xf32>
}

// GRAPH: 9223372036854775807x0xi32
func.func private @many_empty_rows() attributes {rows = dense<> : tensor<9223372036854775807x0xi32>}
