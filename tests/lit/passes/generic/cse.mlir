// RUN: tosa-opt --cse %s | FileCheck %s

func.func private @effect(f32) -> f32
func.func @merge(%a: f32, %b: f32, %c: i1) -> (f32, f32, f32, f32, f32) {
  %sum = arith.addf %a, %b : f32
  %swapped = arith.addf %b, %a : f32
  %difference = arith.subf %sum, %a : f32
  %reversed = arith.subf %a, %swapped : f32
  %dead = arith.negf %a : f32
  %call = call @effect(%a) : (f32) -> f32
  %call_again = call @effect(%a) : (f32) -> f32
  %x = scf.if %c -> f32 {
    %outer = arith.addf %a, %b : f32
    scf.yield %outer : f32
  } else {
    %inner = arith.mulf %a, %b : f32
    scf.yield %inner : f32
  }
  %y = scf.if %c -> f32 {
    scf.yield %sum : f32
  } else {
    %inner = arith.mulf %a, %b : f32
    scf.yield %inner : f32
  }
  cf.br ^next
^next:
  %product = arith.mulf %a, %b : f32
  %late = arith.subf %swapped, %a : f32
  return %late, %reversed, %x, %y, %product : f32, f32, f32, f32, f32
}

// CHECK: module {
// CHECK-NEXT:   func.func private @effect(f32) -> f32
// CHECK-NEXT:   func.func @merge(%arg0: f32, %arg1: f32, %arg2: i1) -> (f32, f32, f32, f32, f32) {
// CHECK-NEXT:     %0 = arith.addf %arg0, %arg1 : f32
// CHECK-NEXT:     %1 = arith.subf %arg0, %0 : f32
// CHECK-NEXT:     %2 = call @effect(%arg0) : (f32) -> f32
// CHECK-NEXT:     %3 = call @effect(%arg0) : (f32) -> f32
// CHECK-NEXT:     %4 = scf.if %arg2 -> (f32) {
// CHECK-NEXT:       scf.yield %0 : f32
// CHECK-NEXT:     } else {
// CHECK-NEXT:       %8 = arith.mulf %arg0, %arg1 : f32
// CHECK-NEXT:       scf.yield %8 : f32
// CHECK-NEXT:     }
// CHECK-NEXT:     %5 = scf.if %arg2 -> (f32) {
// CHECK-NEXT:       scf.yield %0 : f32
// CHECK-NEXT:     } else {
// CHECK-NEXT:       %8 = arith.mulf %arg0, %arg1 : f32
// CHECK-NEXT:       scf.yield %8 : f32
// CHECK-NEXT:     }
// CHECK-NEXT:     cf.br ^bb1
// CHECK-NEXT:   ^bb1:  // pred: ^bb0
// CHECK-NEXT:     %6 = arith.mulf %arg0, %arg1 : f32
// CHECK-NEXT:     %7 = arith.subf %0, %arg0 : f32
// CHECK-NEXT:     return %7, %1, %4, %5, %6 : f32, f32, f32, f32, f32
// CHECK-NEXT:   }
// CHECK-NEXT: }
