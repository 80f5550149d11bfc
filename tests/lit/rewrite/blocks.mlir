// RUN: tosa-opt --canonicalize %s | FileCheck %s --check-prefixes=CHECK,NORMAL
// RUN: tosa-opt --canonicalize=region-simplify=aggressive %s | FileCheck %s --check-prefixes=CHECK,AGGRESSIVE

func.func private @effect(i32) -> i1

// The counter feeds nothing but itself.
// CHECK-LABEL: @dead_cycle
// CHECK-NEXT: cf.br ^bb1{{$}}
// CHECK-NOT: arith.addi
// CHECK: return
func.func @dead_cycle(%a: i32) {
  cf.br ^loop(%a : i32)
^loop(%count: i32):
  %next = arith.addi %count, %a : i32
  %again = call @effect(%a) : (i32) -> i1
  cf.cond_br %again, ^loop(%next : i32), ^end
^end:
  return
}

// CHECK-LABEL: @equal_blocks
// NORMAL-COUNT-2: call @effect
// AGGRESSIVE-NEXT: %[[CHOSEN:.*]] = arith.select %arg0, %arg1, %arg2
// AGGRESSIVE-NEXT: call @effect(%[[CHOSEN]])
// AGGRESSIVE-NEXT: return
func.func @equal_blocks(%c: i1, %a: i32, %b: i32) -> i1 {
  cf.cond_br %c, ^left, ^right
^left:
  %0 = call @effect(%a) : (i32) -> i1
  return %0 : i1
^right:
  %1 = call @effect(%b) : (i32) -> i1
  return %1 : i1
}

// CHECK-LABEL: @one_value_on_all_edges
// NORMAL: call @effect(%0)
// AGGRESSIVE: call @effect(%arg0)
func.func @one_value_on_all_edges(%a: i32) {
  cf.br ^loop(%a : i32)
^loop(%x: i32):
  %again = call @effect(%x) : (i32) -> i1
  cf.cond_br %again, ^loop(%a : i32), ^end
^end:
  return
}
