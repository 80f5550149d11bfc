// RUN: tosa-opt --split-input-file --allow-unregistered-dialect --canonicalize --cse %s | FileCheck %s
// In the body of a module a use may come before its definition. Rules would follow such a cycle for ever.

// CHECK: %0 = tosa.transpose %0
%0 = tosa.transpose %0 {perms = array<i32: 1, 0>} : (tensor<2x2xi32>) -> tensor<2x2xi32>
"test.use"(%0) : (tensor<2x2xi32>) -> ()

// -----

// CHECK: %0 = arith.addi %1, %c0
// CHECK: %1 = arith.addi %0, %c0
%zero = arith.constant 0 : index
%a = arith.addi %b, %zero : index
%b = arith.addi %a, %zero : index
"test.use"(%b) : (index) -> ()
