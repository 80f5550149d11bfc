// RUN: tosa-opt --canonicalize %s | FileCheck %s

// CHECK-LABEL: @constants
// CHECK-DAG: arith.constant -128 : i8
// CHECK-DAG: arith.constant dense<[-4, 3]> : vector<2xi32>
// CHECK-DAG: arith.constant 2.500000e+00 : f16
// CHECK-NOT: arith.{{addi|floordivsi|truncf}}
func.func @constants() -> (i8, vector<2xi32>, f16) {
  %c64 = arith.constant 64 : i8
  %list = arith.constant dense<[-7, 7]> : vector<2xi32>
  %two = arith.constant dense<2> : vector<2xi32>
  %exact = arith.constant 2.5 : f32
  %0 = arith.addi %c64, %c64 : i8
  %1 = arith.floordivsi %list, %two : vector<2xi32>
  %2 = arith.truncf %exact : f32 to f16
  return %0, %1, %2 : i8, vector<2xi32>, f16
}

// CHECK-LABEL: @undefined_or_inexact
// CHECK: arith.divsi
// CHECK: arith.shli
// CHECK: arith.fptosi
// CHECK: arith.truncf
func.func @undefined_or_inexact() -> (i8, i8, i8, f16) {
  %c0 = arith.constant 0 : i8
  %c9 = arith.constant 9 : i8
  %x = arith.constant 300.1 : f32
  %0 = arith.divsi %c9, %c0 : i8
  %1 = arith.shli %c9, %c9 : i8
  %2 = arith.fptosi %x : f32 to i8
  %3 = arith.truncf %x : f32 to f16
  return %0, %1, %2, %3 : i8, i8, i8, f16
}

// CHECK-LABEL: @undoing
// CHECK-NEXT: return %arg0, %arg0, %arg0, %arg0, %arg2
func.func @undoing(%a: i32, %b: i32, %x: f32) -> (i32, i32, i32, i32, f32) {
  %difference = arith.subi %a, %b : i32
  %0 = arith.addi %b, %difference : i32
  %mixed = arith.xori %a, %b : i32
  %1 = arith.xori %mixed, %b : i32
  %product = arith.muli %a, %b overflow<nsw> : i32
  %2 = arith.divsi %product, %b : i32
  %wide = arith.extsi %a : i32 to i64
  %3 = arith.trunci %wide : i64 to i32
  %negative = arith.negf %x : f32
  %4 = arith.negf %negative : f32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, f32
}

// Only -0.0 is neutral in a sum.
// CHECK-LABEL: @signed_zeros
// CHECK: %[[SUM:.*]] = arith.addf
// CHECK-NEXT: return %[[SUM]], %arg0
func.func @signed_zeros(%x: f32) -> (f32, f32) {
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %0 = arith.addf %x, %plus : f32
  %1 = arith.addf %minus, %x : f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @gathered_constants
// CHECK-DAG: arith.subi %c7_i32, %arg0
// CHECK-DAG: arith.muli %arg0, %c30_i32 overflow<nsw>
func.func @gathered_constants(%a: i32) -> (i32, i32) {
  %c3 = arith.constant 3 : i32
  %c10 = arith.constant 10 : i32
  %0 = arith.addi %a, %c3 : i32
  %1 = arith.subi %c10, %0 : i32
  %2 = arith.muli %a, %c3 overflow<nsw, nuw> : i32
  %3 = arith.muli %2, %c10 overflow<nsw> : i32
  return %1, %3 : i32, i32
}

// 100 + 100 wraps around, so the sum can overflow where neither step did; mlir-opt keeps nsw.
// CHECK-LABEL: @broken_promise
// CHECK: arith.addi %arg0, %c-56_i8 overflow<nuw> : i8
func.func @broken_promise(%a: i8) -> i8 {
  %c100 = arith.constant 100 : i8
  %0 = arith.addi %a, %c100 overflow<nsw, nuw> : i8
  %1 = arith.addi %0, %c100 overflow<nsw, nuw> : i8
  return %1 : i8
}

// CHECK-LABEL: @comparisons
// CHECK: %[[GE:.*]] = arith.cmpi sle, %arg0, %c5_i8
// CHECK: %[[LE:.*]] = arith.cmpi sle, %arg0, %c2_i8
// CHECK: %[[WIDE:.*]] = arith.extui %[[LE]] : i1 to i8
// CHECK: return %[[GE]], %[[WIDE]]
func.func @comparisons(%a: i8) -> (i1, i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %c5 = arith.constant 5 : i8
  %true = arith.constant true
  %bound = arith.constant 2.5 : f32
  %0 = arith.cmpi slt, %c5, %a : i8
  %1 = arith.xori %0, %true : i1
  %2 = arith.sitofp %a : i8 to f32
  %3 = arith.cmpf olt, %2, %bound : f32
  %4 = arith.select %3, %c1, %c0 : i8
  return %1, %4 : i1, i8
}

// CHECK-LABEL: @extended
// CHECK: %[[LOW:.*]] = arith.muli %arg0, %arg0
// CHECK: return %[[LOW]], %c-2_i8
func.func @extended(%a: i8) -> (i8, i8) {
  %all = arith.constant -1 : i8
  %0:2 = arith.mulsi_extended %a, %a : i8
  %1:2 = arith.mului_extended %all, %all : i8
  return %0#0, %1#1 : i8, i8
}

// CHECK-LABEL: @high_half
// CHECK: arith.shrui %arg0, %c32_i64
func.func @high_half(%a: i64) -> i32 {
  %c32 = arith.constant 32 : i64
  %0 = arith.shrsi %a, %c32 : i64
  %1 = arith.trunci %0 : i64 to i32
  return %1 : i32
}

// The way through i8 drops bits; mlir-opt removes it all the same.
// CHECK-LABEL: @index_round_trips
// CHECK: %[[NARROW:.*]] = arith.index_cast %arg0 : index to i8
// CHECK: %[[BACK:.*]] = arith.index_cast %[[NARROW]] : i8 to index
// CHECK: return %[[BACK]], %arg1
func.func @index_round_trips(%i: index, %a: i8) -> (index, i8) {
  %0 = arith.index_cast %i : index to i8
  %1 = arith.index_cast %0 : i8 to index
  %2 = arith.index_cast %a : i8 to index
  %3 = arith.index_cast %2 : index to i8
  return %1, %3 : index, i8
}

// An i32 is rounded twice on its way through f32 to bf16; mlir-opt rounds it once.
// CHECK-LABEL: @double_rounding
// CHECK-NEXT: arith.sitofp %arg0 : i32 to f32
// CHECK-NEXT: arith.truncf
// CHECK-NEXT: arith.sitofp %arg1 : i16 to bf16
func.func @double_rounding(%a: i32, %b: i16) -> (bf16, bf16) {
  %0 = arith.sitofp %a : i32 to f32
  %1 = arith.truncf %0 : f32 to bf16
  %2 = arith.sitofp %b : i16 to f32
  %3 = arith.truncf %2 : f32 to bf16
  return %1, %3 : bf16, bf16
}
