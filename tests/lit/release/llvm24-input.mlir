// RUN: tosa-opt --input-syntax=llvm24 --split-input-file --verify-diagnostics %s | FileCheck %s
// RUN: tosa-opt --split-input-file --syntax=llvm24 --check-equivalence %s | FileCheck %s --check-prefix=CONVERTED

// CHECK: tosa.reverse %arg0 axis(0)
// CONVERTED: tosa.reverse %arg0 axis(0)
func.func @newer(%x: tensor<2xi32>) -> tensor<2xi32> {
  %0 = tosa.reverse %x axis(0) : (tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

// CONVERTED: tosa.intdiv
func.func @former_name(%x: tensor<2xi32>) {
  // expected-error@+1 {{custom op 'tosa.int_div' is unknown}}
  %0 = tosa.int_div %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

// CONVERTED: tosa.cond_if %arg0 : tensor<i1>
func.func @former_form(%c: tensor<i1>) {
  // expected-error@+1 {{expected}}
  %0 = tosa.cond_if %c -> (tensor<i1>) { tosa.yield %c : tensor<i1> } else { tosa.yield %c : tensor<i1> }
  return
}
