// RUN: tosa-opt --canonicalize %s | FileCheck %s

// For 65536 the first truncation gives 0, which fits; one truncation with nsw would be poison.
// CHECK-LABEL: @only_the_outer_promises
// CHECK-NEXT: arith.trunci %arg0 : i64 to i8
func.func @only_the_outer_promises(%x: i64) -> i8 {
  %0 = arith.trunci %x : i64 to i16
  %1 = arith.trunci %0 overflow<nsw> : i16 to i8
  return %1 : i8
}

// CHECK-LABEL: @both_promise
// CHECK-NEXT: arith.trunci %arg0 overflow<nuw> : i64 to i8
func.func @both_promise(%x: i64) -> i8 {
  %0 = arith.trunci %x overflow<nuw> : i64 to i16
  %1 = arith.trunci %0 overflow<nsw, nuw> : i16 to i8
  return %1 : i8
}
