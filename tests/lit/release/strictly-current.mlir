// RUN: tosa-opt --input-syntax=llvm22 --split-input-file --verify-diagnostics %s
// Input that is said to be LLVM 22's is not upgraded.

func.func @shift_left_out(%x: tensor<2xf32>) {
  // expected-error @+1 {{expected 3 operands, but found 2}}
  %0 = tosa.mul %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @former_name(%x: tensor<2xi32>) {
  // expected-error @+1 {{custom op 'tosa.int_div' is unknown}}
  %0 = tosa.int_div %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}
