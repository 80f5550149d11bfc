// RUN: tosa-opt --inline --split-input-file %s | FileCheck %s

func.func private @scale(%x: f32, %by: f32) -> f32 {
  %0 = arith.mulf %x, %by : f32
  return %0 : f32
}
func.func private @double(%x: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  %0 = call @scale(%x, %two) : (f32, f32) -> f32
  return %0 : f32
}
func.func private @kept(%x: f32) -> f32 attributes {no_inline} {
  return %x : f32
}
func.func @main(%x: f32) -> (f32, f32) {
  %three = arith.constant 3.0 : f32
  %0 = call @double(%three) : (f32) -> f32
  %1 = call @double(%x) : (f32) -> f32
  %2 = call @kept(%1) : (f32) -> f32
  return %0, %2 : f32, f32
}

// -----

func.func private @effect()
func.func private @choose(%c: i1, %x: f32) -> f32 {
  cf.cond_br %c, ^yes, ^no
^yes:
  call @effect() : () -> ()
  return %x : f32
^no:
  %0 = arith.negf %x : f32
  return %0 : f32
}
func.func @branches(%c: i1, %x: f32) -> f32 {
  %0 = call @choose(%c, %x) : (i1, f32) -> f32
  %1 = arith.addf %0, %x : f32
  return %1 : f32
}

// -----

func.func @recursive() {
  call @recursive() : () -> ()
  return
}

// CHECK: module {
// CHECK-NEXT:   func.func private @kept(%arg0: f32) -> f32 attributes {no_inline} {
// CHECK-NEXT:     return %arg0 : f32
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func @main(%arg0: f32) -> (f32, f32) {
// CHECK-NEXT:     %cst = arith.constant 2.000000e+00 : f32
// CHECK-NEXT:     %cst_0 = arith.constant 6.000000e+00 : f32
// CHECK-NEXT:     %0 = arith.mulf %arg0, %cst : f32
// CHECK-NEXT:     %1 = call @kept(%0) : (f32) -> f32
// CHECK-NEXT:     return %cst_0, %1 : f32, f32
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK: module {
// CHECK-NEXT:   func.func private @effect()
// CHECK-NEXT:   func.func @branches(%arg0: i1, %arg1: f32) -> f32 {
// CHECK-NEXT:     cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT:   ^bb1:  // pred: ^bb0
// CHECK-NEXT:     call @effect() : () -> ()
// CHECK-NEXT:     cf.br ^bb3(%arg1 : f32)
// CHECK-NEXT:   ^bb2:  // pred: ^bb0
// CHECK-NEXT:     %0 = arith.negf %arg1 : f32
// CHECK-NEXT:     cf.br ^bb3(%0 : f32)
// CHECK-NEXT:   ^bb3(%1: f32):  // 2 preds: ^bb1, ^bb2
// CHECK-NEXT:     %2 = arith.addf %1, %arg1 : f32
// CHECK-NEXT:     return %2 : f32
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK: module {
// CHECK-NEXT:   func.func @recursive() {
// CHECK-NEXT:     call @recursive() : () -> ()
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
