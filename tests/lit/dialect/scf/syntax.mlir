// RUN: tosa-opt %s | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic %s | tosa-opt | FileCheck %s

// CHECK-LABEL: @conditions
func.func @conditions(%c: i1, %i: index, %x: f32) {
  // CHECK-NEXT: scf.if %arg0 {
  // CHECK-NEXT: } {note}
  scf.if %c {
    scf.yield
  } {note}
  // CHECK-NEXT: %0 = scf.if %arg0 -> (f32) {
  // CHECK-NEXT:   scf.yield %arg2 : f32
  // CHECK-NEXT: } else {
  %0 = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    scf.yield %x : f32
  }
  //      CHECK: scf.index_switch %arg1 -> f32
  // CHECK-NEXT: case 7 {
  // CHECK-NEXT:   scf.yield %0 : f32
  // CHECK-NEXT: }
  // CHECK-NEXT: default {
  // CHECK-NEXT:   scf.yield %arg2 : f32
  %1 = scf.index_switch %i -> f32
  case 7 {
    scf.yield %0 : f32
  }
  default {
    scf.yield %x : f32
  }
  // CHECK: scf.execute_region -> f32 no_inline {
  %2 = scf.execute_region -> f32 no_inline {
    scf.yield %x : f32
  }
  return
}

// CHECK-LABEL: @loops
func.func @loops(%c: i1, %i: index, %n: i16) {
  // CHECK-NEXT: scf.for unsigned %arg3 = %arg2 to %arg2 step %arg2 : i16 {
  // CHECK-NEXT: }
  scf.for unsigned %k = %n to %n step %n : i16 {
  }
  // CHECK-NEXT: scf.for %arg3 = %arg1 to %arg1 step %arg1 iter_args(%arg4 = %arg2) -> (i16) {
  %0 = scf.for %k = %i to %i step %i iter_args(%a = %n) -> i16 {
    scf.yield %a : i16
  }
  //      CHECK: scf.while (%arg3 = %arg2) : (i16) -> index {
  // CHECK-NEXT:   scf.condition(%arg0) %arg1 : index
  // CHECK-NEXT: } do {
  // CHECK-NEXT: ^bb0(%arg3: index):
  //      CHECK: } attributes {note}
  %1 = scf.while (%a = %n) : (i16) -> index {
    scf.condition(%c) %i : index
  } do {
  ^bb0(%b: index):
    scf.yield %n : i16
  } attributes {note}
  return
}
