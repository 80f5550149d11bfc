// RUN: tosa-opt %s --convert-tensor-to-spirv --check-equivalence 2>&1 | FileCheck %s --implicit-check-not=warning

// CHECK: spirv.Load
func.func @look_up(%row: i1, %column: i1) -> i32 {
  %table = arith.constant dense<[[10, 20, 30], [40, 50, 60]]> : tensor<2x3xi32>
  %i = arith.index_castui %row : i1 to index
  %j = arith.index_castui %column : i1 to index
  %0 = tensor.extract %table[%i, %j] : tensor<2x3xi32>
  return %0 : i32
}
