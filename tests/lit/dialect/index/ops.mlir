// RUN: tosa-opt %s | tosa-opt --canonicalize | FileCheck %s

// CHECK-LABEL: @phases
func.func @phases(%n: index) -> (index, index, index, index) {
  // CHECK-DAG: %idx0 = index.constant 0
  // CHECK-DAG: %idx2 = index.constant 2
  // CHECK-DAG: %idx5 = index.constant 5
  %zero = arith.constant 0 : index
  %one = index.constant 1
  %five = index.constant 5
  %twelve = index.constant 12
  %0 = index.mul %zero, %n
  %1 = index.mul %n, %one
  %2 = index.remu %twelve, %five
  // CHECK: %[[KEPT:.*]] = index.remu %arg0, %idx5
  %3 = index.remu %n, %five
  // CHECK: return %idx0, %arg0, %idx2, %[[KEPT]]
  return %0, %1, %2, %3 : index, index, index, index
}
