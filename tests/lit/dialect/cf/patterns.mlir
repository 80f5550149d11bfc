// RUN: tosa-opt --allow-unregistered-dialect --canonicalize %s | diff %S/patterns.expected -
// Each pattern, beside the nearest case that it must leave alone.

func.func @assertions(%b: i1) {
  %true = arith.constant true
  %false = arith.constant false
  cf.assert %true, "holds"
  cf.assert %false, "fails"
  cf.assert %b, "unknown"
  return
}

func.func @passages(%b: i1, %x: i8, %y: i8) -> i8 {
  cf.cond_br %b, ^passage(%x, %y : i8, i8), ^work
^passage(%first: i8, %second: i8):
  cf.br ^end(%second : i8)
^work:
  %value = "some.value"(%b) : (i1) -> i8
  cf.br ^end(%value : i8)
^end(%result: i8):
  "some.use"(%b) : (i1) -> ()
  return %result : i8
}

func.func @one_target(%b: i1, %x: i8, %y: i8) -> (i8, i8) {
  cf.cond_br %b, ^end(%x, %x : i8, i8), ^end(%x, %y : i8, i8)
^end(%same: i8, %chosen: i8):
  return %same, %chosen : i8, i8
}

func.func @repeated_decision(%b: i1, %other: i1) {
  cf.cond_br %b, ^yes, ^no
^yes:
  "some.yes"(%b) : (i1) -> ()
  cf.cond_br %other, ^first, ^second
^no:
  "some.no"() : () -> ()
  cf.cond_br %b, ^first, ^second
^first:
  "some.first"() : () -> ()
  return
^second:
  "some.second"() : () -> ()
  return
}

func.func @switches(%n: i8, %x: i8, %y: i8) {
  %c7_i8 = arith.constant 7 : i8
  cf.switch %n : i8, [default: ^other(%x : i8), 1: ^one, 2: ^other(%x : i8), 3: ^end, 4: ^two]
^one:
  "some.one"() : () -> ()
  cf.switch %n : i8, [default: ^end, 1: ^first, 4: ^second]
^two:
  "some.two"() : () -> ()
  cf.switch %c7_i8 : i8, [default: ^end, 6: ^first, 7: ^second]
^other(%value: i8):
  "some.other"(%value) : (i8) -> ()
  cf.switch %n : i8, [default: ^end, 3: ^first, 5: ^second]
^first:
  "some.first"() : () -> ()
  cf.switch %y : i8, [default: ^end]
^second:
  "some.second"() : () -> ()
  return
^end:
  return
}
