// RUN: rm -rf %t && tosa-opt run %s --input=3xi8=1,-2,3 --save-all=%t
// RUN: tosa-opt run %s --input=3xi8=1,-2,3 --expected-layers=%t 2>&1 | FileCheck %s --check-prefix=SAME
// RUN: tosa-opt run %s --input=3xi8=1,-2,5 --expected-layers=%t --tolerance=2
// RUN: not tosa-opt run %s --input=3xi8=2,-2,6 --expected-layers=%t --tolerance=2 2>&1 | FileCheck %s --check-prefix=OTHER
// RUN: not tosa-opt run %s --input=3xi8=1,-2,3 --expected-layers=%t/none 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: tosa-opt run %s --input=3xi8=1,-2,3 --expected-output=3xi16=0,1,-3 --tolerance=2
// RUN: not tosa-opt run %s --input=3xi8=1,-2,3 --expected-output=3xi16=0,1,9 --tolerance=1 2>&1 | FileCheck %s --check-prefix=LARGEST

// SAME: 2 results agreed with
// OTHER: error: 'tosa.cast' op of layer "first/{{x+}}...{{x+}}/last" is the first that differs from its file: {{.*}} the largest error is 3, at [2]
// NONE: has no file for any layer
// LARGEST-NOT: dense<
// LARGEST: the largest error is 13, at [2]: -4, expected 9

func.func @main(%x: tensor<3xi8>) -> tensor<3xi16> {
  %0 = tosa.cast %x : (tensor<3xi8>) -> tensor<3xi16> loc("first/xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx/last")
  %1 = tosa.bitwise_not %0 : (tensor<3xi16>) -> tensor<3xi16> loc("not")
  return %1 : tensor<3xi16>
}
