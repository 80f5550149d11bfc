// RUN: tosa-opt --convert-arith-to-spirv %s | FileCheck %s

// Where a use may come before its definition, two folds could replace each other. The second is lowered instead.
// CHECK: %[[SUM:.*]] = spirv.IAdd %[[SUM]],
// CHECK-NEXT: return %[[SUM]]
func.func @never_runs(%a: i32) -> i32 {
  return %a : i32
^unreachable:
  %zero = arith.constant 0 : i32
  %0 = arith.addi %1, %zero : i32
  %1 = arith.addi %0, %zero : i32
  return %1 : i32
}
