// RUN: tosa-opt run %s --input=2x2xf32=1,-2,3,nan --input=i8=200 | FileCheck %s
// CHECK: dense<{{\[}}[1.000000e+00, 2.000000e+00], [3.000000e+00, 0x7FC00000]]> : tensor<2x2xf32>
// CHECK-NEXT: -56 : i8

// A result that is saved reads back as an input.
// RUN: tosa-opt run %s --input=3x2xf32=-7 --input=i8=1 --output=%t.npy --output=- | FileCheck %s --check-prefix=SAVED
// SAVED-NOT: dense
// SAVED: 1 : i8
// RUN: tosa-opt run %s --input=%t.npy --input=random | FileCheck %s --check-prefix=LOADED
// LOADED: dense<7.000000e+00> : tensor<3x2xf32>

// RUN: tosa-opt run %s --input=random --seed=5 > %t.5
// RUN: tosa-opt run %s --input=random --seed=5 | diff - %t.5
// RUN: tosa-opt run %s --input=random --seed=6 | not diff - %t.5

// RUN: tosa-opt run %s --trace --input=2x2xf32=1,-2,3,nan --input=i8=0 2>&1 | FileCheck %s --check-prefix=TRACE
// TRACE: run.mlir:{{[0-9]+}}:8: tosa.abs -> tensor<2x2xf32> min=1 max=3 nan=1

// RUN: tosa-opt run %s --function=answer | FileCheck %s --check-prefix=NAMED
// NAMED: dense<42> : tensor<i32>

// RUN: not tosa-opt run %s --function=anwser 2>&1 | FileCheck %s -DERROR="there is no function 'anwser'; did you mean 'answer'?" --check-prefix=BAD
// RUN: not tosa-opt run %s 2>&1 | FileCheck %s -DERROR="@main takes 2 arguments, but --input is given 0 times" --check-prefix=BAD
// RUN: not tosa-opt run %s --input=2x3xf32=1 --input=random 2>&1 | FileCheck %s -DERROR="shape [2, 3] does not fit type 'tensor<?x2xf32>'" --check-prefix=BAD
// RUN: not tosa-opt run %s --input=1x2xi32=1 --input=random 2>&1 | FileCheck %s -DERROR="does not end in the element type 'f32'" --check-prefix=BAD
// RUN: not tosa-opt run %s --input=2x2xf32=1,2 --input=random 2>&1 | FileCheck %s -DERROR="has 4 elements, but 2 are given" --check-prefix=BAD
// RUN: not tosa-opt run %s --input=random --input=i8=256 2>&1 | FileCheck %s -DERROR="'256' is not a value of the element type" --check-prefix=BAD
// RUN: not tosa-opt run %s --input=99999999999x2xf32=0 --input=random 2>&1 | FileCheck %s -DERROR="bytes of --max-memory" --check-prefix=BAD
// RUN: not tosa-opt run %s --input=random --output=%t.npy 2>&1 | FileCheck %s -DERROR="has 2 results, but --output is given 1 time" --check-prefix=BAD
// BAD: error: {{.*}}[[ERROR]]

func.func @answer() -> tensor<i32> {
  %r = "tosa.const"() <{values = dense<42> : tensor<i32>}> : () -> tensor<i32>
  return %r : tensor<i32>
}

func.func @main(%x: tensor<?x2xf32>, %n: i8) -> (tensor<?x2xf32>, i8) {
  %r = tosa.abs %x : (tensor<?x2xf32>) -> tensor<?x2xf32>
  return %r, %n : tensor<?x2xf32>, i8
}
