// RUN: tosa-opt --split-input-file --allow-unregistered-dialect --verify-diagnostics %s
// RUN: echo 'dsp.flush' | not tosa-opt 2>&1 | FileCheck %s --check-prefix=CONSENT
// RUN: echo 'gpu.barrier' | tosa-opt | FileCheck %s --check-prefix=KNOWN
// RUN: echo 'func.func @f() { gpu.barrier return }' | not tosa-opt run 2>&1 | FileCheck %s --check-prefix=RUN-IT

// CONSENT: custom op 'dsp.flush' is unknown
// CONSENT: --allow-unregistered-dialect lets it pass through as text
// KNOWN: gpu.barrier
// RUN-IT: 'gpu.barrier' op cannot be run

func.func @f(%a: f32) {
  // expected-error @+1 {{custom op 'arith.adf' is unknown}}
  %0 = arith.adf %a, %a : f32
  return
}

// -----

// expected-error @+1 {{unregistered operation 'tensor.emty' found in dialect ('tensor')}}
%0 = "tensor.emty"() : () -> tensor<2xf32>

// -----

// expected-error @+1 {{unknown type 'shap' in dialect 'tosa'}}
func.func private @f(!tosa.shap<2>)

// -----

// expected-error @+1 {{unknown attribute 'fastmat' in dialect 'arith'}}
module attributes {dsp.mode = #arith.fastmat<fast>} {}

// -----

func.func @f() {
  // expected-error @+1 {{unbalanced ']' in the text of 'dsp.pick'}}
  dsp.pick (1]
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{use of undeclared SSA value name}}
  dsp.close %port
  return
}

// -----

// A fault in a known operation is not hidden by the unknown one around it.
func.func @f(%a: tensor<2xf32>) {
  dsp.once {
    // expected-error @+1 {{custom op 'tosa.abz' is unknown}}
    %0 = tosa.abz %a : (tensor<2xf32>) -> tensor<2xf32>
  }
  return
}

// -----

// Only a block that never runs may use a value before its definition.
func.func @f() {
  cf.br ^next
^next:
  // expected-error @+1 {{operand #0 does not dominate this use}}
  %0 = arith.negf %1 : f32
  %1 = arith.negf %0 : f32
  return
}

// -----

func.func @f(%f: !dsp.frame<"a, b">) -> !dsp.frame<"a,b"> {
  // expected-error @+1 {{doesn't match function result type}}
  return %f : !dsp.frame<"a, b">
}

// -----

func.func @f() {
  // expected-error @+1 {{reference to invalid result number}}
  %a = acme.one { acme.use %a#1 }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{use of undeclared SSA value name}}
  acme.loop (%a#1) { acme.use %a }
  return
}

// -----

func.func @f(%a: i1) {
  // expected-error @+1 {{'%a' is defined again as several results, in the text of 'acme.mask'}}
  acme.mask { %a:2 = acme.pair %b = arith.constant true }
  return
}

// -----

!inner = !acme.rec<a, !acme.rec<b, !acme.rec<a>>>
// expected-error @+1 {{the recursive 'rec<b>' would be defined inside itself}}
!outer = !acme.rec<b, !inner>

// -----

// Neither a recursive type beside itself, nor a nested one that is not recursive, is defined twice.
!list = !acme.rec<a, !acme.rec<a>>
!pair = !acme.pair<i32, f32>
func.func private @f(!acme.pair<!list, !list>, !acme.pair<i32, !pair>, !acme.rec<b, !list>)

// -----

func.func @f(%a: i1) {
  acme.use %a#0
  // expected-error @+1 {{a value has only one result number}}
  acme.use %a#0#0
  return
}

// -----

// expected-error @+1 {{entry block of region may not have predecessors}}
acme.func @f {
^first(%a: i32):
  acme.jump ^first
^second:
  acme.jump ^second
}

// -----

func.func @f() {
  // expected-error @+1 {{operation with block successors must terminate its parent block}}
  acme.jump ^next
  return
^next:
  return
}

// -----

// expected-error @+1 {{reference to invalid result number}}
acme.mask { acme.use %a#1 %b = arith.constant true }
%a = acme.one

// -----

// expected-error @+1 {{'%a' is defined again as several results}}
acme.mask { %a:2 = acme.pair %b = arith.constant true }
%a = acme.one
