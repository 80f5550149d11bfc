// RUN: tosa-opt --tosa-lower --check-equivalence %s | tosa-opt equiv %s - | FileCheck %s
// CHECK: PASS: @mix (tested on 100 inputs, {{[0-9]+}} skipped)
// CHECK: 1 tested equivalent, 0 different, 0 not compared
// RUN: tosa-opt --syntax=llvm16 %s | tosa-opt equiv %s -

// RUN: echo 'func.func @mix(%%a: tensor<?x3xi32>, %%b: tensor<5x3xi32>) -> tensor<5x3xi32> { return %%b : tensor<5x3xi32> }' > %t.wrong
// RUN: not tosa-opt equiv %s %t.wrong 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: error: @mix differs in {{.*}}.wrong: in result #0, element [0, 0] is {{-?[0-9]+}}, expected {{-?[0-9]+}}
// WRONG: note: input #0 is dense<{{.*}}> : tensor<{{1|5}}x3xi32>
// WRONG: 0 tested equivalent, 1 different

// RUN: echo 'func.func @other() { return }' | not tosa-opt equiv %s - 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: error: @mix was not compared in <stdin>: the changed program has no such function
// RUN: not tosa-opt equiv - - < %s 2>&1 | FileCheck %s --check-prefix=STDIN
// STDIN: only one of the files can be standard input

// The dynamic size must be 1 or 5.
func.func @mix(%a: tensor<?x3xi32>, %b: tensor<5x3xi32>) -> tensor<5x3xi32> {
  %r = tosa.add %a, %b : (tensor<?x3xi32>, tensor<5x3xi32>) -> tensor<5x3xi32>
  return %r : tensor<5x3xi32>
}
