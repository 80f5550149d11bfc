// RUN: tosa-opt --canonicalize %s | FileCheck %s

func.func private @effect(i32) -> i32

// CHECK-LABEL: @known_choices
// CHECK-NEXT: return %arg1, %arg0, %arg1
func.func @known_choices(%a: i32, %b: i32) -> (i32, i32, i32) {
  %false = arith.constant false
  %c2 = arith.constant 2 : index
  %0 = scf.if %false -> i32 {
    %1 = func.call @effect(%a) : (i32) -> i32
    scf.yield %1 : i32
  } else {
    scf.yield %b : i32
  }
  %2 = scf.index_switch %c2 -> i32
  case 2 {
    scf.yield %a : i32
  }
  default {
    scf.yield %b : i32
  }
  %3 = scf.execute_region -> i32 {
    scf.yield %b : i32
  }
  return %0, %2, %3 : i32, i32, i32
}

// CHECK-LABEL: @if_as_select
// CHECK-NEXT: arith.select %arg0, %arg2, %arg1
// CHECK-NEXT: return
func.func @if_as_select(%c: i1, %a: i32, %b: i32) -> i32 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %0 = scf.if %not -> i32 {
    scf.yield %a : i32
  } else {
    scf.yield %b : i32
  }
  return %0 : i32
}

// CHECK-LABEL: @neighbours
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT:   %[[FIRST:.*]] = func.call @effect(%arg1)
// CHECK-NEXT:   func.call @effect(%[[FIRST]])
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @neighbours(%c: i1, %a: i32) {
  %0 = scf.if %c -> i32 {
    %1 = func.call @effect(%a) : (i32) -> i32
    scf.yield %1 : i32
  } else {
    scf.yield %a : i32
  }
  scf.if %c {
    %1 = func.call @effect(%0) : (i32) -> i32
  }
  return
}

// CHECK-LABEL: @nested
// CHECK-NEXT: %[[BOTH:.*]] = arith.andi %arg0, %arg1
// CHECK-NEXT: scf.if %[[BOTH]] {
// CHECK-NEXT:   func.call @effect(%arg2)
func.func @nested(%c: i1, %d: i1, %a: i32) {
  scf.if %c {
    scf.if %d {
      %0 = func.call @effect(%a) : (i32) -> i32
    }
  }
  return
}

// CHECK-LABEL: @condition_inside
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT:   func.call @effect(%arg1)
func.func @condition_inside(%c: i1, %a: i32, %b: i32) {
  scf.if %c {
    %0 = arith.select %c, %a, %b : i32
    %1 = func.call @effect(%0) : (i32) -> i32
  }
  return
}

// CHECK-LABEL: @short_loops
// CHECK: %[[ONCE:.*]] = call @effect(%arg0)
// CHECK-NEXT: return %[[ONCE]]
func.func @short_loops(%a: i32) -> i32 {
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %never = scf.for %i = %c5 to %c2 step %c2 iter_args(%x = %a) -> i32 {
    %0 = func.call @effect(%x) : (i32) -> i32
    scf.yield %0 : i32
  }
  %once = scf.for %i = %c2 to %c5 step %c5 iter_args(%x = %never) -> i32 {
    %0 = func.call @effect(%x) : (i32) -> i32
    scf.yield %0 : i32
  }
  return %once : i32
}

// Of four carried values one never changes, one repeats another and one is unused.
// CHECK-LABEL: @carried
// CHECK-NEXT: %[[R:.*]] = scf.while (%[[X:.*]] = %arg0) : (i32) -> i32 {
// CHECK-NEXT:   arith.cmpi slt, %[[X]], %arg1
// CHECK: return %[[R]], %arg1, %[[R]]
func.func @carried(%a: i32, %limit: i32) -> (i32, i32, i32) {
  %r:4 = scf.while (%x = %a, %same = %limit, %copy = %a, %unused = %a) : (i32, i32, i32, i32) -> (i32, i32, i32, i32) {
    %go = arith.cmpi slt, %x, %same : i32
    scf.condition(%go) %x, %same, %copy, %unused : i32, i32, i32, i32
  } do {
  ^bb0(%x: i32, %same: i32, %copy: i32, %unused: i32):
    %next = func.call @effect(%x) : (i32) -> i32
    scf.yield %next, %same, %next, %x : i32, i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

// CHECK-LABEL: @test_holds_in_body
// CHECK: scf.condition(%{{.*}}) %arg2, %arg3 : i32, i32
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%[[X:.*]]: i32, %[[Y:.*]]: i32):
// CHECK-NEXT: func.call @effect(%[[Y]])
func.func @test_holds_in_body(%a: i32, %limit: i32) {
  %r:2 = scf.while (%x = %a, %y = %limit) : (i32, i32) -> (i32, i32) {
    %go = arith.cmpi slt, %x, %limit : i32
    scf.condition(%go) %y, %x : i32, i32
  } do {
  ^bb0(%y: i32, %x: i32):
    %done = arith.cmpi sge, %x, %limit : i32
    %chosen = arith.select %done, %x, %y : i32
    %next = func.call @effect(%chosen) : (i32) -> i32
    scf.yield %next, %x : i32, i32
  }
  return
}

// CHECK-LABEL: @guarded_step
// CHECK-NOT: scf.if
// CHECK: } do {
// CHECK-NEXT: ^bb0(%[[X:.*]]: i32):
// CHECK-NEXT: %[[NEXT:.*]] = func.call @effect(%[[X]])
// CHECK-NEXT: scf.yield %[[NEXT]]
func.func @guarded_step(%a: i32, %limit: i32) -> i32 {
  %r = scf.while (%x = %a) : (i32) -> i32 {
    %go = arith.cmpi slt, %x, %limit : i32
    %next = scf.if %go -> i32 {
      %0 = func.call @effect(%x) : (i32) -> i32
      scf.yield %0 : i32
    } else {
      scf.yield %x : i32
    }
    scf.condition(%go) %next : i32
  } do {
  ^bb0(%x: i32):
    scf.yield %x : i32
  }
  return %r : i32
}

// CHECK-LABEL: @cast_into_loop
// CHECK: scf.for {{.*}} -> (tensor<4xf32>)
// CHECK: tensor.cast {{.*}} to tensor<?xf32>
func.func @cast_into_loop(%t: tensor<4xf32>, %x: f32, %n: index) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %loose = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%u = %loose) -> tensor<?xf32> {
    %0 = tensor.insert %x into %u[%i] : tensor<?xf32>
    scf.yield %0 : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

func.func private @grow(tensor<?xf32>) -> tensor<?xf32>

// mlir-opt takes the size to stay 4.
// CHECK-LABEL: @growing_loop
// CHECK: scf.for {{.*}} -> (tensor<?xf32>)
func.func @growing_loop(%t: tensor<4xf32>, %n: index) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %loose = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%u = %loose) -> tensor<?xf32> {
    %0 = func.call @grow(%u) : (tensor<?xf32>) -> tensor<?xf32>
    scf.yield %0 : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
