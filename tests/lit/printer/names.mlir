// RUN: tosa-opt --allow-unregistered-dialect %s | FileCheck %s
// RUN: tosa-opt --allow-unregistered-dialect --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

func.func @first(%flag: i1) -> f32 {
  %one = arith.constant 1.0 : f32
  %pair:2, %third = "test.three"() ({
  ^entry(%inner: f32):
    %two = arith.constant 2.0 : f32
    %sum = arith.addf %two, %one : f32
  }, {
  }) : () -> (f32, f32, f32)
  %again = arith.constant 3.0 : f32
  cf.br ^late
^early(%x: f32):
  cf.cond_br %flag, ^early(%later : f32), ^done
^late:
  %later = arith.mulf %pair#1, %third : f32
  cf.br ^early(%later : f32)
^done:
  return %x : f32
}
module @inner attributes {other.note} {
  func.func nested @second(%a: i32 {other.tag = 1}) -> (i32 {other.out}) attributes {inline = false} {
    return %a : i32
  }
}

// CHECK: module {
// CHECK-NEXT:   func.func @first(%arg0: i1) -> f32 {
// CHECK-NEXT:     %cst = arith.constant 1.000000e+00 : f32
// CHECK-NEXT:     %0:3 = "test.three"() ({
// CHECK-NEXT:     ^bb0(%arg1: f32):
// CHECK-NEXT:       %cst_1 = arith.constant 2.000000e+00 : f32
// CHECK-NEXT:       %3 = arith.addf %cst_1, %cst : f32
// CHECK-NEXT:     }, {
// CHECK-NEXT:     }) : () -> (f32, f32, f32)
// CHECK-NEXT:     %cst_0 = arith.constant 3.000000e+00 : f32
// CHECK-NEXT:     cf.br ^bb2
// CHECK-NEXT:   ^bb1(%1: f32):  // 2 preds: ^bb1, ^bb2
// CHECK-NEXT:     cf.cond_br %arg0, ^bb1(%2 : f32), ^bb3
// CHECK-NEXT:   ^bb2:  // pred: ^bb0
// CHECK-NEXT:     %2 = arith.mulf %0#1, %0#2 : f32
// CHECK-NEXT:     cf.br ^bb1(%2 : f32)
// CHECK-NEXT:   ^bb3:  // pred: ^bb1
// CHECK-NEXT:     return %1 : f32
// CHECK-NEXT:   }
// CHECK-NEXT:   module @inner attributes {other.note} {
// CHECK-NEXT:     func.func nested @second(%arg0: i32 {other.tag = 1 : i64}) -> (i32 {other.out}) attributes {inline = false} {
// CHECK-NEXT:       return %arg0 : i32
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT: }

// GENERIC: "builtin.module"() ({
// GENERIC-NEXT:   "func.func"() <{function_type = (i1) -> f32, sym_name = "first"}> ({
// GENERIC-NEXT:   ^bb0(%arg1: i1):
// GENERIC-NEXT:     %0 = "arith.constant"() <{value = 1.000000e+00 : f32}> : () -> f32
// GENERIC-NEXT:     %1:3 = "test.three"() ({
// GENERIC-NEXT:     ^bb0(%arg2: f32):
// GENERIC-NEXT:       %5 = "arith.constant"() <{value = 2.000000e+00 : f32}> : () -> f32
// GENERIC-NEXT:       %6 = "arith.addf"(%5, %0) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
// GENERIC-NEXT:     }, {
// GENERIC-NEXT:     }) : () -> (f32, f32, f32)
// GENERIC-NEXT:     %2 = "arith.constant"() <{value = 3.000000e+00 : f32}> : () -> f32
// GENERIC-NEXT:     "cf.br"()[^bb2] : () -> ()
// GENERIC-NEXT:   ^bb1(%3: f32):  // 2 preds: ^bb1, ^bb2
// GENERIC-NEXT:     "cf.cond_br"(%arg1, %4)[^bb1, ^bb3] <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (i1, f32) -> ()
// GENERIC-NEXT:   ^bb2:  // pred: ^bb0
// GENERIC-NEXT:     %4 = "arith.mulf"(%1#1, %1#2) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
// GENERIC-NEXT:     "cf.br"(%4)[^bb1] : (f32) -> ()
// GENERIC-NEXT:   ^bb3:  // pred: ^bb1
// GENERIC-NEXT:     "func.return"(%3) : (f32) -> ()
// GENERIC-NEXT:   }) : () -> ()
// GENERIC-NEXT:   "builtin.module"() <{sym_name = "inner"}> ({
// GENERIC-NEXT:     "func.func"() <{arg_attrs = [{other.tag = 1 : i64}], function_type = (i32) -> i32, res_attrs = [{other.out}], sym_name = "second", sym_visibility = "nested"}> ({
// GENERIC-NEXT:     ^bb0(%arg0: i32):
// GENERIC-NEXT:       "func.return"(%arg0) : (i32) -> ()
// GENERIC-NEXT:     }) {inline = false} : () -> ()
// GENERIC-NEXT:   }) {other.note} : () -> ()
// GENERIC-NEXT: }) : () -> ()
