// RUN: tosa-opt --canonicalize --cse --diff %s | FileCheck %s --match-full-lines --implicit-check-not=cse
// RUN: tosa-opt --canonicalize --diff %s -o %t > /dev/null && FileCheck %s --check-prefix=RESULT < %t
// RUN: tosa-opt -p 'builtin.module(func.func(canonicalize,cse))' --mlir-print-ir-after-change --mlir-print-ir-before=cse %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=DUMP
// RUN: tosa-opt --cse --cse --mlir-timing %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=TIME

// Only the cast and its user change: the later lines are merely renumbered.
// CHECK: --- module before canonicalize
// CHECK-NEXT: +++ module after canonicalize
// CHECK-NEXT: @@ -1,7 +1,6 @@
// CHECK-NEXT: module {
// CHECK-NEXT: func.func {{.*}}
// CHECK-NEXT: - %0 = tosa.cast %arg0 {{.*}}
// CHECK-NEXT: - %1 = tosa.exp %0 {{.*}}
// CHECK-NEXT: + %0 = tosa.exp %arg0 {{.*}}
// CHECK-NEXT: %2 = tosa.tanh %1 {{.*}}
// CHECK-NEXT: %3 = tosa.erf %2 {{.*}}
// CHECK-NEXT: return %3 {{.*}}

// RESULT: %0 = tosa.exp %arg0

// DUMP: IR Dump After Canonicalizer (canonicalize)
// DUMP-NEXT: func.func @f
// DUMP: IR Dump Before CSE (cse)
// DUMP-NOT: IR Dump

// TIME: Total Execution Time
// TIME-COUNT-2: %) cse
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.cast %x : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.exp %0 : (tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.tanh %1 : (tensor<2xf32>) -> tensor<2xf32>
  %3 = tosa.erf %2 : (tensor<2xf32>) -> tensor<2xf32>
  return %3 : tensor<2xf32>
}

// RUN: tosa-opt --tosa-infer-shapes --mlir-print-ir-after-all %s 2>&1 | grep -F 'IR Dump After TosaInferShapesPass (tosa-infer-shapes)'
