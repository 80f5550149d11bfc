// RUN: tosa-opt --split-input-file --allow-unregistered-dialect --inline --canonicalize --cse --symbol-dce %s | FileCheck %s

// An unknown operation may have any effect, and may be isolated.
// CHECK-LABEL: @effects
// CHECK-NEXT: %c1_i32 = arith.constant 1
// CHECK-COUNT-2: = dsp.random %c1_i32
// CHECK-NEXT: dsp.task {
// CHECK-NEXT: %[[INNER:.*]] = arith.constant 1
// CHECK-NEXT: dsp.done %[[INNER]]
func.func @effects() {
  %one = arith.constant 1 : i32
  %0 = dsp.random %one
  %1 = dsp.random %one
  dsp.task {
    %again = arith.constant 1 : i32
    dsp.done %again
  }
  return
}

// -----

// CHECK-NOT: @unused
// CHECK: func.func private @handler
// CHECK: dsp.interrupt 3 calls @handler
func.func private @unused() { return }
func.func private @handler() { return }
dsp.interrupt 3 calls @handler

// -----

// CHECK: func.func @in_function
// CHECK: func.func @in_unknown
func.func @outer() {
  builtin.module { func.func @in_function() { return } }
  return
}
dsp.image {
  builtin.module { func.func @in_unknown() { return } }
}

// -----

// CHECK-LABEL: @dead_cycle
// CHECK-NEXT: return
// CHECK-NEXT: }
func.func @dead_cycle() {
  return
^never:
  %zero = arith.constant 0 : i32
  %0 = arith.addi %1, %zero : i32
  %1 = arith.addi %0, %zero : i32
  return
}

// -----

// The terminator that the text leaves out uses the reduction.
// CHECK-LABEL: @implicit_yield
// CHECK-NEXT: vector.mask %arg1 { vector.reduction <mul>, %arg0
func.func @implicit_yield(%v: vector<2xi32>, %on: vector<2xi1>) -> i32 {
  %0 = vector.mask %on { vector.reduction <mul>, %v : vector<2xi32> into i32 } : vector<2xi1> -> i32
  return %0 : i32
}
