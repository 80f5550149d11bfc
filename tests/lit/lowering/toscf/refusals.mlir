// RUN: not tosa-opt --tosa-to-scf %s 2>&1 | FileCheck %s

func.func @no_rank(%condition: tensor<*xi1>, %x: tensor<f32>) -> tensor<f32> {
  // CHECK: :[[@LINE+2]]:8: error: failed to legalize operation 'tosa.cond_if'
  // CHECK: note: its condition must be a tensor of one i1 with a known rank
  %0 = tosa.cond_if %condition : tensor<*xi1> -> tensor<f32> {
    tosa.yield %x : tensor<f32>
  } else {
    tosa.yield %x : tensor<f32>
  }
  return %0 : tensor<f32>
}
