// RUN: tosa-opt --allow-unregistered-dialect --split-input-file --canonicalize --cse %s -o %t
// RUN: FileCheck %s < %t
// RUN: tosa-opt --allow-unregistered-dialect --split-input-file %t | diff - %t

// The region may have its own %n, of any type.
// CHECK-LABEL: @may_hide
// CHECK: acme.launch ([[N:%.*]]: f32) {
// CHECK-NEXT: arith.addf [[N]], [[N]]
func.func @may_hide() {
  %n = arith.constant 2 : i32
  acme.launch (%n: f32) {
    %twice = arith.addf %n, %n : f32
    acme.use %twice
  }
  return
}

// -----

// A region that uses another value from outside is not isolated, so it hides none.
// CHECK-LABEL: @cannot_hide
// CHECK: arith.constant 4
func.func @cannot_hide(%other: i32) {
  %n = arith.constant 2 : i32
  acme.launch (%n: i32) {
    %twice = arith.addi %n, %n : i32
    acme.use %twice, %other
  }
  return
}

// -----

// Names that may be declarations stay apart, and plain.
// CHECK-LABEL: @stay_names
// CHECK: %0, %1 = acme.pair
// CHECK: acme.launch (%c2_i32, %c2_i32_0, %1) {
// CHECK-NEXT: acme.use %c2_i32_0, %1
func.func @stay_names() {
  %a = arith.constant 2 : i32
  %b = arith.constant 2 : i32
  %c, %d = acme.pair
  acme.launch (%a, %b, %d) {
    acme.use %b, %d
  }
  return
}

// -----

// CHECK-LABEL: @name_again
// CHECK: %1 = acme.block (%arg0 = %0: i32) {
// CHECK-NEXT: %2 = acme.inner %arg0
func.func @name_again() {
  %0 = acme.first
  %1 = acme.block (%a = %0: i32) {
    %0 = acme.inner %a
  }
  return
}

// -----

// In a graph, a name in front of a region may be defined later.
// CHECK: acme.always posedge [[CLOCK:%.*]] {
// CHECK-NEXT: acme.use [[CLOCK]]
// CHECK: [[CLOCK]] = acme.clock
acme.circuit @later {
  acme.always posedge %clock {
    acme.use %clock
  }
  %clock = acme.clock
}

// -----

// CHECK: %0 = cmp lt, %arg0
// CHECK-NEXT: if %0 {
// CHECK-NEXT: verbatim "{}" args %0
emitc.func @bare_names(%a: i32) {
  %less = cmp lt, %a, %a : (i32, i32) -> i1
  if %less {
    verbatim "{}" args %less : i1
  }
  return
}

// -----

// CHECK: @tied(%buffer: i32) -> %buffer
// CHECK: acme.open #acme.uri<file://a/b> {
// CHECK: "acme.open"() {from = !acme.uri<file://c>}
util.func private @tied(%buffer: i32) -> %buffer
acme.open #acme.uri<file://a/b> {x}
"acme.open"() {from = !acme.uri<file://c>} : () -> ()

// -----

// The inner operation is not isolated, but the outer one may be, and then %n is an argument.
// CHECK-LABEL: @hidden_further_out
// CHECK: acme.loop ([[N:%.*]] = %arg0) {
// CHECK-NEXT: arith.addi [[N]], [[N]]
func.func @hidden_further_out() {
  %n = arith.constant 2 : i32
  acme.isolated (%start: i32) {
    acme.loop (%n = %start) {
      %twice = arith.addi %n, %n : i32
      acme.use %twice, %start
    }
  }
  return
}

// -----

// Such a name stays plain however deep it stands, also if it is that of a result.
// CHECK-LABEL: @plain_further_in
// CHECK: %0, %1 = acme.pair {
// CHECK-NEXT: acme.loop (%0 = %arg0) {
func.func @plain_further_in(%start: i32) {
  %a, %b = acme.pair {
    acme.loop (%a = %start) {
      acme.use %a, %start
    }
  }
  return
}

// -----

// A definition that follows may not move in front of what may declare its name.
// CHECK-LABEL: @defined_again_later
// CHECK: acme.loop ([[N:%.*]]: i32) {
// CHECK: }
// CHECK-NEXT: [[N]] = arith.constant 3
func.func @defined_again_later() {
  %n = acme.first
  acme.isolated {
    %early = arith.constant 3 : i32
    acme.loop (%n: i32) {
      acme.use %n
    }
    %n = arith.constant 3 : i32
    acme.use %n, %early
  }
  return
}

// -----

// A region with a label has no other arguments, so what it uses is from outside.
// CHECK-LABEL: @label_hides_nothing
// CHECK: ^bb0(%arg0: i32):
// CHECK-NEXT: arith.constant 4
func.func @label_hides_nothing() {
  %n = arith.constant 2 : i32
  acme.while (%n) {
    acme.first
  } do {
  ^body(%i: i32):
    %twice = arith.addi %n, %n : i32
    acme.use %twice, %i
  }
  return
}

// -----

// The names in regions that stay text are kept apart from the printer's, and from each other.
// CHECK-LABEL: @names_in_text
// CHECK: acme.mask { %__a = arith.constant 1 : i32 %_a = arith.addi %__a, %__a : i32 }
func.func @names_in_text() {
  acme.mask { %a = arith.constant 1 : i32 %_a = arith.addi %a, %a : i32 }
  return
}

// -----

// A location that more of its line follows is a clause.
// CHECK-LABEL: @location_as_clause
// CHECK: acme.at loc("f":1:2) twice{{$}}
// CHECK-NEXT: acme.at{{$}}
acme.func @location_as_clause {
  acme.at loc("f":1:2) twice
  acme.at loc("f":1:2)
}

// -----

// A later member of a group is not what its name may declare.
// CHECK-LABEL: @other_member
// CHECK: acme.launch (%0#0) {
// CHECK-NEXT: acme.use %0#0, %0#1
func.func @other_member() {
  %a:2 = acme.pair
  acme.launch (%a) {
    acme.use %a, %a#1
  }
  return
}
