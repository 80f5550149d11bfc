// RUN: tosa-opt --canonicalize --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: @forms
// CHECK-NEXT: cf.assert %arg0, "must \22hold\22"
// CHECK-NEXT: cf.cond_br %arg0 weights([9, 1]), ^bb1(%arg1 : i8), ^bb2
// CHECK: cf.switch %0 : i8, [
// CHECK-NEXT: default: ^bb2,
// CHECK-NEXT: 255: ^bb1(%arg2 : i8)
// CHECK-NEXT: ]
func.func @forms(%c: i1, %a: i8, %b: i8) {
  cf.assert %c, "must \"hold\""
  cf.cond_br %c weights([9, 1]), ^loop(%a : i8), ^end
^loop(%x: i8):
  cf.switch %x : i8, [default: ^end, 3: ^end, -1: ^loop(%b : i8)]
^end:
  return
}

// CHECK-LABEL: @known_edges
// CHECK-NEXT: return %arg1
func.func @known_edges(%a: i8, %b: i8) -> i8 {
  %true = arith.constant true
  %c3 = arith.constant 3 : i8
  cf.assert %true, "never fails"
  cf.cond_br %true, ^choose, ^end(%a : i8)
^choose:
  cf.switch %c3 : i8, [default: ^end(%a : i8), 3: ^end(%b : i8)]
^end(%x: i8):
  return %x : i8
}

// CHECK-LABEL: @diamond
// CHECK-NEXT: arith.select %arg0, %arg1, %arg2
// CHECK-NEXT: return
func.func @diamond(%c: i1, %a: i8, %b: i8) -> i8 {
  cf.cond_br %c, ^left, ^right
^left:
  cf.cond_br %c, ^end(%a : i8), ^end(%b : i8)
^right:
  cf.br ^end(%b : i8)
^end(%x: i8):
  return %x : i8
}

// CHECK-LABEL: @endless
// CHECK: ^bb1:
// CHECK-NEXT: cf.br ^bb1
func.func @endless() {
  cf.br ^ping
^ping:
  cf.br ^pong
^pong:
  cf.br ^ping
}

// -----

func.func @missing_operand(%a: i8) {
  // expected-error@+1 {{operands for successor #1 do not match the arguments of the target block}}
  cf.switch %a : i8, [default: ^end(%a : i8), 1: ^end]
^end(%x: i8):
  return
}

// -----

func.func @three_weights(%c: i1) {
  // expected-error@+1 {{expects number of branch weights to match number of successors: 3 vs 2}}
  cf.cond_br %c weights([1, 2, 3]), ^end, ^end
^end:
  return
}
