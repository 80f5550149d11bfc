// RUN: not tosa-opt run --allow-unregistered-dialect %s 2>&1 | FileCheck %s
// RUN: not tosa-opt --check-equivalence --function=entry %s 2>&1 | FileCheck %s --check-prefix=FLAG

// FLAG: error: --function only says which function takes --input
// CHECK: :[[@LINE+1]]:1: error: 'util.func' op is only passed through
util.func public @entry(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
  util.return %0 : tensor<2xf32>
}
