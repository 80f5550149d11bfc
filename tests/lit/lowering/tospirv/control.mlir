// RUN: tosa-opt %s --convert-cf-to-spirv | FileCheck %s --check-prefix=BRANCHES
// RUN: tosa-opt %s --convert-func-to-spirv | FileCheck %s --check-prefix=FUNCTIONS
// RUN: tosa-opt %s --convert-arith-to-spirv --convert-cf-to-spirv --convert-func-to-spirv --reconcile-unrealized-casts \
// RUN:   | FileCheck %s --implicit-check-not=unrealized --implicit-check-not="= arith."

// BRANCHES: spirv.Branch ^bb1(%{{.*}} : i32)
// BRANCHES-NEXT: ^bb1(%[[I:.*]]: i32):
// BRANCHES-NEXT: builtin.unrealized_conversion_cast %[[I]] : i32 to index

// FUNCTIONS: spirv.func @count_down(%arg0: i32) -> i32 "None" {
// FUNCTIONS-NEXT: %0 = builtin.unrealized_conversion_cast %arg0 : i32 to index
// FUNCTIONS: cf.br ^bb1(%0 : index)

// CHECK-LABEL: spirv.func @count_down(%arg0: i32) -> i32 "None" {
// CHECK: spirv.Branch ^bb1(%arg0 : i32)
// CHECK: %1 = spirv.ISub %0, %cst1_i32
// CHECK: spirv.BranchConditional %2, ^bb1(%1 : i32), ^bb2
// CHECK: spirv.ReturnValue %1 : i32
func.func @count_down(%n: index) -> index {
  %one = arith.constant 1 : index
  cf.br ^loop(%n : index)
^loop(%i: index):
  %next = arith.subi %i, %one : index
  %more = arith.cmpi sgt, %next, %one : index
  cf.cond_br %more, ^loop(%next : index), ^done
^done:
  return %next : index
}

// CHECK-LABEL: spirv.func @caller(%arg0: i32 {my.tag}) "None" attributes {sym_visibility = "private"}
// CHECK-NEXT: spirv.FunctionCall @count_down(%arg0) : (i32) -> i32
// CHECK-NEXT: spirv.Return
func.func private @caller(%n: index {my.tag}) {
  %0 = call @count_down(%n) : (index) -> index
  return
}
