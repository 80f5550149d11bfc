// RUN: tosa-opt --canonicalize %s | FileCheck %s
// RUN: tosa-opt run --input=i1=true %s | FileCheck %s --check-prefix=UNUSED
// RUN: not tosa-opt run --input=i1=false %s 2>&1 | FileCheck %s --check-prefix=USED

// CHECK: ub.poison : i32
// CHECK: arith.addi
// UNUSED: 7 : i32
// USED: 'ub.poison' op is unpredictable: its value is used
func.func @main(%keep: i1) -> i32 {
  %p = ub.poison <#ub.poison> : i32
  %seven = arith.constant 7 : i32
  %spoiled = arith.addi %p, %seven : i32
  %r = arith.select %keep, %seven, %spoiled : i32
  return %r : i32
}
