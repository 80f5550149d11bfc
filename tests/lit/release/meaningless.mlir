// RUN: tosa-opt --input-syntax=llvm16 --canonicalize %s | FileCheck %s
// RUN: not tosa-opt run --input-syntax=llvm16 %s 2>&1 | FileCheck %s --check-prefix=RUNNING

// LLVM 16 let floats add up to an integer. Nothing computes that.
// CHECK: "tosa.add"
// RUNNING: error: 'tosa.add' op cannot be run
func.func @floats_to_integer() -> tensor<i16> {
  %0 = "tosa.const"() {value = dense<2.5> : tensor<f32>} : () -> tensor<f32>
  %1 = "tosa.add"(%0, %0) : (tensor<f32>, tensor<f32>) -> tensor<i16>
  return %1 : tensor<i16>
}
