// RUN: tosa-opt --split-input-file --verify-diagnostics %s

func.func @f(%a: f32, %c: i1) {
  // expected-error @+1 {{operand #0 does not dominate this use}}
  %0 = arith.negf %1 : f32
  %1 = arith.negf %a : f32
  return
}

// -----

func.func @f(%a: f32, %c: i1) {
  cf.cond_br %c, ^one, ^two
^one:
  %0 = arith.negf %a : f32
  cf.br ^two
^two:
  // expected-error @+1 {{operand #0 does not dominate this use}}
  %1 = arith.negf %0 : f32
  return
}

// -----

func.func @f(%a: f32, %c: i1) {
  // expected-error @+1 {{block with no terminator}}
  %0 = arith.negf %a : f32
}

// -----

func.func @f(%a: f32, %c: i1) {
  // expected-error @+1 {{must be the last operation in the parent block}}
  return
  return
}

// -----

func.func @f(%a: f32, %c: i1) {
  // expected-error @+1 {{branch has 0 operands for successor #0, but target block has 1}}
  cf.br ^next
^next(%x: f32):
  return
}

// -----

func.func @f(%a: f32, %c: i1) {
  // expected-error @+1 {{has 1 operands, but enclosing function (@f) returns 0}}
  return %a : f32
}

// -----

func.func @f(%a: f32, %c: i1) {
  // expected-error @+1 {{'missing' does not reference a valid function}}
  call @missing() : () -> ()
  return
}

// -----

func.func @f(%a: f32, %c: i1) {
  // expected-error @+1 {{incorrect number of operands for callee}}
  call @f(%a) : (f32) -> ()
  return
}

// -----

func.func @f(%a: f32, %c: i1) {
  // expected-error @+1 {{requires a single operand}}
  %0 = "arith.negf"(%a, %a) : (f32, f32) -> f32
  return
}

// -----

func.func @f(%a: f32, %c: i1) {
  // expected-error @+1 {{requires attribute 'callee'}}
  "func.call"() : () -> ()
  return
}

// -----

func.func private @twice()
// expected-error @+1 {{redefinition of symbol named 'twice'}}
func.func private @twice()

// -----

// expected-error @+1 {{symbol declaration cannot have public visibility}}
func.func @f()

// -----

// expected-error @+1 {{dialect-prefixed names}}
module attributes {plain} {}
