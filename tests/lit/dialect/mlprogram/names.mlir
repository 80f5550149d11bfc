// RUN: tosa-opt %s | tosa-opt | FileCheck %s

// The code of an escaped character may begin with a digit, which no name may.
// CHECK: %_40bias = ml_program.global_load @"@bias"
ml_program.global private mutable @"@bias"(dense<0> : tensor<2xi8>) : tensor<2xi8>
func.func @load() -> tensor<2xi8> {
  %0 = ml_program.global_load @"@bias" : tensor<2xi8>
  return %0 : tensor<2xi8>
}
