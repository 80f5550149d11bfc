// An operation comes out of its branch, its loop and its function.
// RUN: tosa-opt reduce --test='tosa-opt --symbol-dce "$1" | grep -q tosa.exp' %s | FileCheck %s --implicit-check-not=tosa. --implicit-check-not=@
// CHECK:      func.func @main(%arg0: tensor<2xf32>)
// CHECK-NEXT:   tosa.exp %arg0

// What stands in a region that must stay is replaced by constants.
// RUN: tosa-opt reduce --test='grep -q while_loop "$1" && grep -q tosa.add "$1"' %s \
// RUN:   | FileCheck %s --check-prefix=LOOP --implicit-check-not=tosa.exp
// LOOP: tosa.while_loop
// LOOP: tosa.add

// A function of an unknown dialect keeps its signature, so what goes in it becomes a constant.
// RUN: tosa-opt reduce --allow-unregistered-dialect --test='grep -q tosa.log "$1"' %S/Inputs/unknown.mlir \
// RUN:   | FileCheck %s --check-prefix=FOREIGN --implicit-check-not=acme
// FOREIGN:      util.func public @entry(%{{.*}}: tensor<2xf32>) -> tensor<2xf32> {
// FOREIGN:        tosa.log
// FOREIGN-NEXT:   util.return
func.func private @step(%x: tensor<2xf32>, %c: tensor<i1>) -> tensor<2xf32> {
  %0 = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2xf32>) -> tensor<2xf32> {
  ^bb0(%a: tensor<2xf32>):
    tosa.yield %a : tensor<2xf32>
  } else {
  ^bb0(%a: tensor<2xf32>):
    %1 = tosa.exp %a : (tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %1 : tensor<2xf32>
  }
  return %0 : tensor<2xf32>
}

func.func @ring(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = call @ring(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @main(%x: tensor<2xf32>, %start: tensor<i32>, %c: tensor<i1>) -> tensor<2xf32> {
  %0:2 = tosa.while_loop (%i = %start, %y = %x) : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>) {
    %limit = "tosa.const"() <{values = dense<3> : tensor<i32>}> : () -> tensor<i32>
    %more = tosa.greater %limit, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%i: tensor<i32>, %y: tensor<2xf32>):
    %one = "tosa.const"() <{values = dense<1> : tensor<i32>}> : () -> tensor<i32>
    %next = tosa.add %i, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %z = func.call @step(%y, %c) : (tensor<2xf32>, tensor<i1>) -> tensor<2xf32>
    tosa.yield %next, %z : tensor<i32>, tensor<2xf32>
  }
  return %0#1 : tensor<2xf32>
}
