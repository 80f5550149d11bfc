// RUN: tosa-opt --allow-unregistered-dialect --canonicalize %s | diff %S/patterns.expected -
// Each fold and pattern, beside the nearest case that it must leave alone.

func.func @trip_counts(%n: index, %step: index, %x: i8) -> (i8, i8, i8, i8, i8) {
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5_i8 = arith.constant 5 : i8
  %never = scf.for %i = %c3 to %c3 step %step iter_args(%a = %x) -> (i8) {
    %next = "some.step"(%a, %i) : (i8, index) -> i8
    scf.yield %next : i8
  }
  %once = scf.for %i = %c3 to %c7 step %c4 iter_args(%a = %x) -> (i8) {
    %next = "some.step"(%a, %i) : (i8, index) -> i8
    scf.yield %next : i8
  }
  %twice = scf.for %i = %c3 to %c8 step %c4 iter_args(%a = %x) -> (i8) {
    %next = "some.step"(%a, %i) : (i8, index) -> i8
    scf.yield %next : i8
  }
  %constant = scf.for %i = %c0 to %c8 step %c1 iter_args(%a = %x) -> (i8) {
    scf.yield %c5_i8 : i8
  }
  %perhaps = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i8) {
    scf.yield %c5_i8 : i8
  }
  return %never, %once, %twice, %constant, %perhaps : i8, i8, i8, i8, i8
}

func.func @bounds(%n: i8, %m: i8) {
  %c1_i8 = arith.constant 1 : i8
  %cm1_i8 = arith.constant -1 : i8
  %next = arith.addi %n, %c1_i8 overflow<nsw> : i8
  %wrapped = arith.addi %n, %c1_i8 : i8
  %before = arith.addi %n, %cm1_i8 overflow<nsw> : i8
  scf.for %i = %n to %n step %m : i8 {
    "some.same_bounds"(%i) : (i8) -> ()
  }
  scf.for %i = %n to %next step %c1_i8 : i8 {
    "some.once"(%i) : (i8) -> ()
  }
  scf.for %i = %n to %wrapped step %c1_i8 : i8 {
    "some.may_wrap"(%i) : (i8) -> ()
  }
  scf.for %i = %m to %next step %c1_i8 : i8 {
    "some.other_start"(%i) : (i8) -> ()
  }
  scf.for %i = %n to %before step %c1_i8 : i8 {
    "some.backwards"(%i) : (i8) -> ()
  }
  scf.for %i = %c1_i8 to %cm1_i8 step %c1_i8 : i8 {
    "some.signed"(%i) : (i8) -> ()
  }
  scf.for unsigned %i = %c1_i8 to %cm1_i8 step %c1_i8 : i8 {
    "some.unsigned"(%i) : (i8) -> ()
  }
  scf.for unsigned %i = %cm1_i8 to %c1_i8 step %c1_i8 : i8 {
    "some.unsigned_backwards"(%i) : (i8) -> ()
  }
  return
}

func.func @carried(%n: index, %x: i8, %y: i8) -> (i8, i8, i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %same, %first, %twin, %unused = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %y, %c = %y, %d = %x) -> (i8, i8, i8, i8) {
    %next = "some.step"(%a, %b, %c) : (i8, i8, i8) -> i8
    scf.yield %a, %next, %next, %y : i8, i8, i8, i8
  }
  return %same, %first, %twin : i8, i8, i8
}

func.func @carried_cast(%n: index, %t: tensor<4xi8>, %x: i8) -> (i8, tensor<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %loose = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %count, %filled = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %loose) -> (i8, tensor<?xi8>) {
    %next = arith.addi %a, %x : i8
    %more = tensor.insert %a into %b[%i] : tensor<?xi8>
    scf.yield %next, %more : i8, tensor<?xi8>
  }
  return %count, %filled : i8, tensor<?xi8>
}

func.func @known_and_negated(%b: i1) {
  %true = arith.constant true
  %false = arith.constant false
  %not = arith.xori %b, %true : i1
  scf.if %false {
    "some.never"() : () -> ()
  }
  scf.if %not {
    "some.first"(%not) : (i1) -> ()
  } else {
    "some.second"(%not) : (i1) -> ()
  }
  "some.barrier"() : () -> ()
  scf.if %b {
    "some.first"(%b) : (i1) -> ()
  } else {
    "some.second"(%b) : (i1) -> ()
  }
  "some.barrier"() : () -> ()
  scf.if %not {
    "some.only"() : () -> ()
  } else {
  }
  return
}

func.func @results_from_outside(%b: i1, %x: i8, %y: i8) -> (i8, i8, i8, i1, i1, i8) {
  %true = arith.constant true
  %false = arith.constant false
  %same, %chosen, %made, %test, %negated, %half = scf.if %b -> (i8, i8, i8, i1, i1, i8) {
    %value = "some.value"() : () -> i8
    scf.yield %x, %x, %value, %true, %false, %y : i8, i8, i8, i1, i1, i8
  } else {
    %value = "some.other"() : () -> i8
    scf.yield %x, %y, %y, %false, %true, %value : i8, i8, i8, i1, i1, i8
  }
  return %same, %chosen, %made, %test, %negated, %half : i8, i8, i8, i1, i1, i8
}

func.func @neighbours(%b: i1, %other: i1) -> (i8, i8) {
  %true = arith.constant true
  %not = arith.xori %b, %true : i1
  %kept = scf.if %b -> i8 {
    %value = "some.a"() : () -> i8
    scf.yield %value : i8
  } else {
    %value = "some.b"() : () -> i8
    scf.yield %value : i8
  }
  %second = scf.if %b -> i8 {
    %value = "some.c"(%kept) : (i8) -> i8
    scf.yield %value : i8
  } else {
    %value = "some.d"(%kept) : (i8) -> i8
    scf.yield %value : i8
  }
  scf.if %other {
    "some.e"() : () -> ()
  }
  scf.if %b {
    "some.f"() : () -> ()
  }
  scf.if %not {
    "some.g"() : () -> ()
  }
  return %kept, %second : i8, i8
}

func.func @nested(%a: i1, %b: i1, %x: i8, %y: i8) -> (i8, i8, i8) {
  %joined, %selected = scf.if %a -> (i8, i8) {
    %inner = scf.if %b -> i8 {
      %value = "some.a"() : () -> i8
      scf.yield %value : i8
    } else {
      scf.yield %x : i8
    }
    scf.yield %inner, %x : i8, i8
  } else {
    scf.yield %x, %y : i8, i8
  }
  "some.barrier"() : () -> ()
  %apart = scf.if %a -> i8 {
    %inner = scf.if %b -> i8 {
      %value = "some.b"() : () -> i8
      scf.yield %value : i8
    } else {
      scf.yield %y : i8
    }
    scf.yield %inner : i8
  } else {
    scf.yield %x : i8
  }
  "some.barrier"() : () -> ()
  scf.if %a {
    scf.if %b {
      "some.c"() : () -> ()
    }
  }
  "some.barrier"() : () -> ()
  scf.if %a {
    scf.if %b {
      "some.d"() : () -> ()
    }
  } else {
    "some.e"() : () -> ()
  }
  "some.barrier"() : () -> ()
  scf.if %a {
    scf.if %b {
      "some.f"() : () -> ()
    }
    "some.g"() : () -> ()
  }
  return %joined, %selected, %apart : i8, i8, i8
}

func.func @while_knows_its_test(%x: i8, %limit: i8) {
  %unused, %last = scf.while (%a = %x) : (i8) -> (i1, i8) {
    %test = arith.cmpi slt, %a, %limit : i8
    scf.condition(%test) %test, %a : i1, i8
  } do {
  ^bb0(%passed: i1, %b: i8):
    %again = arith.cmpi slt, %b, %limit : i8
    %inverse = arith.cmpi sge, %b, %limit : i8
    %other = arith.cmpi sle, %b, %limit : i8
    %elsewhere = arith.cmpi slt, %b, %x : i8
    %swapped = arith.cmpi slt, %limit, %b : i8
    %next = "some.step"(%passed, %again, %inverse, %other, %elsewhere, %swapped) : (i1, i1, i1, i1, i1, i1) -> i8
    scf.yield %next : i8
  }
  return
}

func.func @while_swaps(%x: i8, %y: i16) -> (i16, i8) {
  %0, %1 = scf.while (%a = %x, %b = %y) : (i8, i16) -> (i16, i8) {
    %test = "some.test"() : () -> i1
    scf.condition(%test) %b, %a : i16, i8
  } do {
  ^bb0(%c: i16, %d: i8):
    %next:2 = "some.step"(%c, %d) : (i16, i8) -> (i8, i16)
    scf.yield %next#0, %next#1 : i8, i16
  }
  return %0, %1 : i16, i8
}

func.func @while_guards(%x: i8) -> i8 {
  %0 = scf.while (%a = %x) : (i8) -> (i8) {
    %test, %extra = "some.test"(%a) : (i8) -> (i1, i8)
    %guarded = scf.if %test -> i8 {
      %value = "some.work"(%extra, %x) : (i8, i8) -> i8
      scf.yield %value : i8
    } else {
      scf.yield %a : i8
    }
    scf.condition(%test) %guarded : i8
  } do {
  ^bb0(%b: i8):
    %next = "some.step"(%b) : (i8) -> i8
    scf.yield %next : i8
  }
  return %0 : i8
}

func.func @regions(%n: index, %x: i8) -> (i8, i8, i8) {
  %c5 = arith.constant 5 : index
  %known = scf.index_switch %c5 -> i8
   case 5 {
    %value = "some.five"() : () -> i8
    scf.yield %value : i8
  }
   default {
    scf.yield %x : i8
  }
  %inlined = scf.execute_region -> i8 {
    %value = "some.value"() : () -> i8
    scf.yield %value : i8
  }
  %marked = scf.execute_region -> i8 no_inline {
    %value = "some.value"() : () -> i8
    scf.yield %value : i8
  }
  return %known, %inlined, %marked : i8, i8, i8
}
