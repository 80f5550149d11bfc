// RUN: tosa-opt %s --emit-flatbuffer -o %t.tosa
// RUN: tosa-opt %t.tosa | FileCheck %s
// RUN: tosa-opt run --input=i32=3 --input=2xf32=1,2 %t.tosa | FileCheck %s --check-prefix=VALUE

// A body gets its own constants, and takes the other values from outside as inputs.

// CHECK: func.func @main(%[[N:.*]]: tensor<i32>, %[[X:.*]]: tensor<2xf32>)
// CHECK-NEXT: dense<0>
// CHECK-NEXT: tosa.while_loop ({{.*}} = %[[X]], {{.*}} = %[[N]], {{.*}} = %[[X]])
// CHECK: } do {
// CHECK-NEXT: ^bb0(%{{.*}}: tensor<i32>, %[[SUM:.*]]: tensor<2xf32>, %{{.*}}: tensor<i32>, %[[STEP:.*]]: tensor<2xf32>):
// CHECK-NEXT: dense<1>
// CHECK: tosa.cond_if %{{.*}} ({{.*}} = %[[SUM]], {{.*}} = %[[STEP]])
// CHECK: } else {
// CHECK: dense<1.000000e+01>
// VALUE: dense<[1.200000e+01, 1.400000e+01]>
func.func @accumulate(%n: tensor<i32>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %one = "tosa.const"() <{values = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %ten = arith.constant dense<10.0> : tensor<2xf32>
  %last:2 = tosa.while_loop (%i = %zero, %sum = %x) : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>) {
    %more = tosa.greater %n, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%i: tensor<i32>, %sum: tensor<2xf32>):
    %next = tosa.add %i, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %later = tosa.greater %i, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %new = tosa.cond_if %later : tensor<i1> -> tensor<2xf32> {
      %more = tosa.add %sum, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
      tosa.yield %more : tensor<2xf32>
    } else {
      tosa.yield %ten : tensor<2xf32>
    }
    tosa.yield %next, %new : tensor<i32>, tensor<2xf32>
  }
  return %last#1 : tensor<2xf32>
}
