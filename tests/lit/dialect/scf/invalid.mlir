// RUN: tosa-opt --split-input-file --verify-diagnostics %s

func.func @f(%c: i1, %i: index, %x: f32) {
  // expected-error@+1 {{must have an else block if defining values}}
  %0 = scf.if %c -> f32 { scf.yield %x : f32 }
  return
}

// -----

func.func @f(%c: i1, %i: index, %x: f32) {
  // expected-error@+1 {{has 0 operands, but region successor needs 1 inputs}}
  %0 = scf.if %c -> f32 { scf.yield %x : f32 } else { scf.yield }
  return
}

// -----

func.func @f(%c: i1, %i: index, %x: f32) {
  // expected-error@+1 {{should match successor input type #0}}
  %0 = scf.for %n = %i to %i step %i iter_args(%a = %x) -> f32 { scf.yield %n : index }
  return
}

// -----

func.func @f(%c: i1, %i: index, %x: f32) {
  // expected-error@+1 {{mismatch in number of loop-carried values and defined values}}
  %0 = scf.for %n = %i to %i step %i iter_args(%a = %x, %b = %x) -> f32 { scf.yield %a : f32 }
  return
}

// -----

func.func @f(%c: i1, %i: index, %x: f32) {
  // expected-error@+1 {{region to terminate with}}
  scf.while : () -> () { scf.yield } do { scf.yield }
  return
}

// -----

func.func @f(%c: i1, %i: index, %x: f32) {
  // expected-error@+1 {{expected as many input types as operands}}
  scf.while (%a = %x) : () -> () { scf.condition(%c) } do { scf.yield }
  return
}

// -----

func.func @f(%c: i1, %i: index, %x: f32) {
  // expected-error@+1 {{has duplicate case value: 4}}
  scf.index_switch %i case 4 { } case 4 { } default { }
  return
}

// -----

func.func @f(%c: i1, %i: index, %x: f32) {
  // expected-error@+1 {{region needs to have at least one block}}
  scf.execute_region { }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error@+1 {{expected 1 or more regions}}
  "scf.index_switch"(%i) <{cases = array<i64>}> : (index) -> ()
  return
}
