// RUN: tosa-opt --mlir-use-nameloc-as-prefix %s | FileCheck %s
// RUN: diff <(tosa-opt --mlir-use-nameloc-as-prefix %s | tosa-opt) <(tosa-opt %s)
// RUN: tosa-opt --mlir-print-unique-ssa-ids %s | FileCheck %s --check-prefix=UNIQUE

// CHECK: @f(%in_put: i32, %arg1: i32, %in_put_0: i32)
// UNIQUE: @f(%arg1: i32, %arg2: i32, %arg3: i32)
func.func @f(%a: i32 loc("in put"), %b: i32, %c: i32 loc("in put")) {
  // CHECK-NEXT: %_9k = arith.constant
  %k = arith.constant 1 : i32 loc("9k")
  // CHECK-NEXT: %c2_i32 = arith.constant
  %l = arith.constant 2 : i32 loc("f.py":1:1)
  // CHECK-NEXT: %_2Fa2Fb.c = arith.addi
  %0 = arith.addi %a, %b : i32 loc("/a/b.c"("f.py":1:1))
  // CHECK-NEXT: %x_1 = arith.addi
  %1 = arith.addi %a, %b : i32 loc(fused["x_1", "y"])
  // CHECK-NEXT: %x = arith.addi
  %2 = arith.addi %a, %b : i32 loc("x")
  // CHECK-NEXT: %x_2 = arith.addi
  %3 = arith.addi %a, %b : i32 loc("x")
  // CHECK-NEXT: %arg1_3 = arith.addi
  %4 = arith.addi %a, %b : i32 loc("arg1")
  // CHECK-NEXT: %0 = arith.addi
  %5 = arith.addi %a, %b : i32 loc("")
  // CHECK-NEXT: %two, %two_4 = arith.mulsi_extended
  %6:2 = arith.mulsi_extended %a, %b : i32 loc("two")
  return
}

// UNIQUE: @g(%arg0: i32)
func.func private @g(%a: i32) {
  return
}
