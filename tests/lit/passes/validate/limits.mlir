// RUN: tosa-opt --tosa-validate=strict-op-spec-alignment --split-input-file --verify-diagnostics %s
// RUN: not tosa-opt --tosa-validate --split-input-file %s 2>&1 | FileCheck %s --check-prefix=UNCHECKED
// RUN: not tosa-opt --tosa-validate="profile=pro_int level=none" %s 2>&1 | FileCheck %s --check-prefix=FORMER
// UNCHECKED: tosa-opt: the target's profiles and extensions are not checked without --tosa-validate=strict-op-spec-alignment
// FORMER: put --tosa-attach-target="profiles=pro_int level=none" in front of --tosa-validate=strict-op-spec-alignment

module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_fp], extensions = [controlflow]>} {
func.func @six_deep(%c0: tensor<i1>) {
  %r = tosa.cond_if %c0 (%c = %c0) : tensor<i1> (tensor<i1>) -> tensor<i1> { ^bb0(%c1: tensor<i1>):
  %r = tosa.cond_if %c1 (%c = %c1) : tensor<i1> (tensor<i1>) -> tensor<i1> { ^bb0(%c2: tensor<i1>):
  %r = tosa.cond_if %c2 (%c = %c2) : tensor<i1> (tensor<i1>) -> tensor<i1> { ^bb0(%c3: tensor<i1>):
  %r = tosa.cond_if %c3 (%c = %c3) : tensor<i1> (tensor<i1>) -> tensor<i1> { ^bb0(%c4: tensor<i1>):
  %r = tosa.cond_if %c4 (%c = %c4) : tensor<i1> (tensor<i1>) -> tensor<i1> { ^bb0(%c5: tensor<i1>):
  %r = tosa.cond_if %c5 (%c = %c5) : tensor<i1> (tensor<i1>) -> tensor<i1> { ^bb0(%c6: tensor<i1>):
  tosa.yield %c6 : tensor<i1> } else { ^bb0(%c: tensor<i1>): tosa.yield %c : tensor<i1> }
  tosa.yield %r : tensor<i1> } else { ^bb0(%c: tensor<i1>): tosa.yield %c : tensor<i1> }
  tosa.yield %r : tensor<i1> } else { ^bb0(%c: tensor<i1>): tosa.yield %c : tensor<i1> }
  tosa.yield %r : tensor<i1> } else { ^bb0(%c: tensor<i1>): tosa.yield %c : tensor<i1> }
  tosa.yield %r : tensor<i1> } else { ^bb0(%c: tensor<i1>): tosa.yield %c : tensor<i1> }
  tosa.yield %r : tensor<i1> } else { ^bb0(%c: tensor<i1>): tosa.yield %c : tensor<i1> }
  return
}
func.func @seven_deep(%c0: tensor<i1>) {
  %r = tosa.cond_if %c0 (%c = %c0) : tensor<i1> (tensor<i1>) -> tensor<i1> { ^bb0(%c1: tensor<i1>):
  %r = tosa.cond_if %c1 (%c = %c1) : tensor<i1> (tensor<i1>) -> tensor<i1> { ^bb0(%c2: tensor<i1>):
  %r = tosa.cond_if %c2 (%c = %c2) : tensor<i1> (tensor<i1>) -> tensor<i1> { ^bb0(%c3: tensor<i1>):
  %r = tosa.cond_if %c3 (%c = %c3) : tensor<i1> (tensor<i1>) -> tensor<i1> { ^bb0(%c4: tensor<i1>):
  %r = tosa.cond_if %c4 (%c = %c4) : tensor<i1> (tensor<i1>) -> tensor<i1> { ^bb0(%c5: tensor<i1>):
  %r = tosa.cond_if %c5 (%c = %c5) : tensor<i1> (tensor<i1>) -> tensor<i1> { ^bb0(%c6: tensor<i1>):
  // expected-error @+1 {{failed level check: 6 >= MAX_NESTING}}
  %r = tosa.cond_if %c6 (%c = %c6) : tensor<i1> (tensor<i1>) -> tensor<i1> { ^bb0(%c7: tensor<i1>):
  tosa.yield %c7 : tensor<i1> } else { ^bb0(%c: tensor<i1>): tosa.yield %c : tensor<i1> }
  tosa.yield %r : tensor<i1> } else { ^bb0(%c: tensor<i1>): tosa.yield %c : tensor<i1> }
  tosa.yield %r : tensor<i1> } else { ^bb0(%c: tensor<i1>): tosa.yield %c : tensor<i1> }
  tosa.yield %r : tensor<i1> } else { ^bb0(%c: tensor<i1>): tosa.yield %c : tensor<i1> }
  tosa.yield %r : tensor<i1> } else { ^bb0(%c: tensor<i1>): tosa.yield %c : tensor<i1> }
  tosa.yield %r : tensor<i1> } else { ^bb0(%c: tensor<i1>): tosa.yield %c : tensor<i1> }
  tosa.yield %r : tensor<i1> } else { ^bb0(%c: tensor<i1>): tosa.yield %c : tensor<i1> }
  return
}
}

// -----

!most = tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xf32>
!over = tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xf32>
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = none, profiles = [pro_fp], extensions = [variable]>} {
  func.func @no_level_has_limits_too(%most: !most, %over: !over) {
    %0 = tosa.abs %most : (!most) -> !most
    // expected-error @+1 {{operand rank(shape) <= MAX_RANK}}
    %1 = tosa.abs %over : (!over) -> !over
    return
  }
  tosa.variable @fits = dense<0.0> : tensor<2xf32>
  // expected-error @+1 {{has type 'tensor<3xf32>', but a first value of type 'tensor<2xf32>'}}
  tosa.variable @longer : tensor<3xf32> = dense<0.0> : tensor<2xf32>
}

// -----

// The generic form could be LLVM 17's, which did not check this.
func.func @generic(%x: tensor<4xf32>) {
  // expected-error @+1 {{'tosa.cast' op requires the same shape}}
  %0 = "tosa.cast"(%x) : (tensor<4xf32>) -> tensor<5xi32>
  "func.return"() : () -> ()
}
