// The tests inside have `R-N` for the keyword, which lit would obey here.
// RUN: split-file %s %t && cd %t && for f in *.txt; do sed 's/R-N/RUN/' $f > ${f%%.txt}.mlir; done

// RUN: cp stale.mlir before && tosa-opt update-checks --diff stale.mlir | grep -q '^-.*CHECK: gone' && cmp stale.mlir before
// RUN: tosa-opt update-checks stale.mlir && cmp stale.mlir renewed.mlir && tosa-opt lit stale.mlir
// RUN: tosa-opt update-checks stale.mlir && cmp stale.mlir renewed.mlir
// RUN: tosa-opt --canonicalize stale.mlir | sed 's/%%/%%v/g' | FileCheck stale.mlir --check-prefixes=CHECK,FOLD
// RUN: tosa-opt --canonicalize stale.mlir | sed 's/subi %%arg0, %%arg1/subi %%arg1, %%arg0/' | not FileCheck stale.mlir --check-prefixes=CHECK,FOLD

// RUN: cp before one.mlir && tosa-opt update-checks --function=folds one.mlir
// RUN: grep -q 'CHECK: gone' one.mlir && grep -q FOLD-LABEL one.mlir && not grep 'also gone' one.mlir
// RUN: not tosa-opt update-checks --function=absent one.mlir 2>&1 | grep 'no test has a function @absent'

// Maps, regions that use the same names, blocks, long constants, and strings that look like directives.
// RUN: tosa-opt update-checks rich.mlir && tosa-opt lit rich.mlir && FileCheck %s --check-prefix=RICH < rich.mlir
// RUN: tosa-opt --tosa-lower rich.mlir | sed 's/%%/%%v/g; s/#map/#other/g; s/\^bb/^b/g' | FileCheck rich.mlir
// RUN: cp rich.mlir before && tosa-opt update-checks --function=branches rich.mlir && cmp rich.mlir before
// RICH{LITERAL}: #[[$MAP0:[^ ]+]] = affine_map<(d0) -> (d0)>
// RICH{LITERAL}: dense<{{[^>]*}}>
// RICH{LITERAL}: %[[SUBF:[^ ,:]+]] = arith.subf %[[ARG1]], %[[ARG2]]
// RICH{LITERAL}: %[[SUBF_1:[^ ,:]+]] = arith.subf %[[ARG4]], %[[ARG5]]

// The checks fail if a function that a pass erases comes back.
// RUN: tosa-opt update-checks erased.mlir && tosa-opt lit erased.mlir
// RUN: tosa-opt erased.mlir | not FileCheck erased.mlir
// RUN: cp erased.mlir before && tosa-opt update-checks --function=dead erased.mlir && cmp erased.mlir before

// RUN: cp failing.mlir before && not tosa-opt update-checks failing.mlir 2>&1 | grep 'no checks are written' && cmp failing.mlir before
// RUN: cp clash.mlir before && not tosa-opt update-checks clash.mlir 2>&1 | grep 'print different IR' && cmp clash.mlir before
// RUN: cp other.mlir before && tosa-opt update-checks other.mlir 2>&1 | grep 'is not IR' && cmp other.mlir before
// RUN: cp messages.mlir before && tosa-opt update-checks messages.mlir 2>&1 | grep 'is not IR' && cmp messages.mlir before

//--- stale.txt
// R-N: tosa-opt %s | FileCheck %s --check-prefixes=CHECK,PLAIN
// R-N: tosa-opt --canonicalize %s | FileCheck %s --check-prefixes=CHECK,FOLD

// Subtracts.
func.func @same(%a: i32, %b: i32) -> i32 {
  // CHECK: gone
  %d = arith.subi %a, %b : i32 // stays
  return %d : i32
}

// expected-remark @+2 {{here}}
// CHECK: also gone
func.func @folds(%a: i32) -> i32 {
  %d = arith.andi %a, %a : i32 // PLAIN: also gone
  return %d : i32
}
//--- renewed.txt
// R-N: tosa-opt %s | FileCheck %s --check-prefixes=CHECK,PLAIN
// R-N: tosa-opt --canonicalize %s | FileCheck %s --check-prefixes=CHECK,FOLD

// Subtracts.
// CHECK-LABEL: func.func @same(
// CHECK-SAME:  %[[ARG0:[^ ,:]+]]: i32, %[[ARG1:[^ ,:]+]]: i32) -> i32 {
// CHECK-NEXT:  %[[SUBI:[^ ,:]+]] = arith.subi %[[ARG0]], %[[ARG1]] : i32
// CHECK-NEXT:  return %[[SUBI]] : i32
// CHECK-NEXT:  }
func.func @same(%a: i32, %b: i32) -> i32 {
  %d = arith.subi %a, %b : i32 // stays
  return %d : i32
}

// expected-remark @+10 {{here}}
// PLAIN-LABEL: func.func @folds(
// PLAIN-SAME:  %[[ARG0:[^ ,:]+]]: i32) -> i32 {
// PLAIN-NEXT:  %[[ANDI:[^ ,:]+]] = arith.andi %[[ARG0]], %[[ARG0]] : i32
// PLAIN-NEXT:  return %[[ANDI]] : i32
// PLAIN-NEXT:  }
// FOLD-LABEL: func.func @folds(
// FOLD-SAME:  %[[ARG0:[^ ,:]+]]: i32) -> i32 {
// FOLD-NEXT:  return %[[ARG0]] : i32
// FOLD-NEXT:  }
func.func @folds(%a: i32) -> i32 {
  %d = arith.andi %a, %a : i32
  return %d : i32
}
//--- rich.txt
// R-N: tosa-opt --tosa-lower %s | FileCheck %s
!t = tensor<12xf32>
func.func @twice(%x: !t) -> !t attributes {demo.note = "RU\4E: false [[a]] {{b}} CHEC\4B: c"} {
  %w = "tosa.const"() <{values = dense<[1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12.]> : !t}> : () -> !t
  %0 = tosa.sub %x, %w : (!t, !t) -> !t
  %1 = tosa.sub %w, %0 : (!t, !t) -> !t
  return %1 : !t
}
func.func @branches(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.br ^loop(%x : i32)
^loop(%i: i32):
  %next = arith.muli %i, %y : i32
  cf.cond_br %c, ^loop(%next : i32), ^done
^done:
  return %next : i32
}
//--- failing.txt
// R-N: tosa-opt --no-such-pass %s | FileCheck %s --allow-empty
func.func private @f()
//--- clash.txt
// R-N: tosa-opt %s | FileCheck %s
// R-N: tosa-opt --canonicalize %s | FileCheck %s
func.func @f(%a: i32) -> i32 {
  %d = arith.andi %a, %a : i32
  return %d : i32
}
//--- other.txt
// R-N: echo hello | FileCheck %s
// CHECK: hello
func.func private @f()
//--- messages.txt
// R-N: not tosa-opt --split-input-file %s 2>&1 | FileCheck %s
// R-N: echo 'func.func private @f()' | tosa-opt --mlir-timing 2>&1 | FileCheck %s --check-prefix=TIMED
// R-N: printf '%s:1:1: remark: fine\nmodule {\n  func.func private @f()\n}\n' | FileCheck %s --check-prefix=REMARK
// CHECK: undeclared
// TIMED: Total
// REMARK: fine
func.func @g() -> i32 { return %none : i32 }
// -----
func.func private @f()
//--- erased.txt
// R-N: tosa-opt --symbol-dce %s | FileCheck %s
func.func private @dead() { return }
func.func @dead2() { return }
