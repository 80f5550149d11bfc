// RUN: tosa-opt extract --from=scale --to=relu %s | FileCheck %s --check-prefix=MIDDLE --implicit-check-not=tosa.
// RUN: tosa-opt --emit-bytecode %s | tosa-opt extract --from=scale --to=relu | FileCheck %s --check-prefix=MIDDLE --implicit-check-not=tosa.
// RUN: tosa-opt extract --from=$(grep -n 'loc("scale")$' %s | tail -1 | cut -d: -f1) --to=relu %s | FileCheck %s --check-prefix=MIDDLE
// The weights come along with what rearranges them. Those of other layers stay behind.
// MIDDLE:      func.func @main(%arg0: tensor<2x2xf32> loc("stem")) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
// MIDDLE-NEXT:   %0 = "tosa.const"() <{values = dense<{{.*}}> : tensor<2x2xf32>}>
// MIDDLE-NEXT:   %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}>
// MIDDLE-NEXT:   %2 = tosa.transpose %0
// MIDDLE-NEXT:   %3 = tosa.mul %arg0, %2, %1 {{.*}} loc("scale")
// MIDDLE-NEXT:   %4 = tosa.clamp %3 {{.*}} loc("bias;relu")
// MIDDLE-NEXT:   return %4, %3 :

// The halves compute what the whole does.
// RUN: tosa-opt run %s --input=2x2xf32=-1,2,-3,4 --input=2x2xf32=0.5 | FileCheck %s --check-prefix=VALUE
// RUN: tosa-opt extract --to=relu %s | tosa-opt run --input=2x2xf32=-1,2,-3,4 --input=2x2xf32=0.5 -o %t.relu.npy -o %t.scale.npy
// RUN: tosa-opt extract --from=join %s | tosa-opt run --input=%t.relu.npy --input=%t.scale.npy --input=2x2xf32=0.5 | FileCheck %s --check-prefix=VALUE
// VALUE: dense<[2.500000e+00, 1.250000e+01, 1.250000e+01, 2.250000e+01]> : tensor<4xf32>

// RUN: tosa-opt extract --from=flat %s | FileCheck %s --check-prefix=END
// END:      func.func @main(%arg0: tensor<2x2xf32> loc("12")) -> (tensor<4xf32> {ml_program.identifier = "y"}) {
// END-NEXT:   tosa.const_shape
// END-NEXT:   tosa.reshape

// RUN: tosa-opt extract --to=stem %s | FileCheck %s --check-prefix=START --implicit-check-not=tosa.
// START:      func.func @main(%arg0: tensor<2x2xf32> {ml_program.identifier = "x"}, %arg1: tensor<2x2xf32>) -> tensor<2x2xf32> {
// START-NEXT:   tosa.abs

// RUN: echo 'func.func @f(%%x: tensor<f32>) { %%0 = tosa.abs %%x : (tensor<f32>) -> tensor<f32> return }' \
// RUN:   | tosa-opt extract --from=1 | FileCheck %s --check-prefix=UNUSED
// UNUSED: return %0 : tensor<f32>

// A name wins over a line.
// RUN: tosa-opt extract --from=12 --to=12 %s | FileCheck %s --check-prefix=NUMBER --implicit-check-not=tosa.
// NUMBER: tosa.add {{.*}} loc("12")
// RUN: not tosa-opt extract --from=:12 %s 2>&1 | FileCheck %s --check-prefix=LINE
// LINE: error: no layer begins on line 12

// Another release stays as it is, and a flatbuffer has the names of its tensors.
// RUN: tosa-opt --syntax=llvm16 --mlir-print-debuginfo %s | tosa-opt extract --from=scale --to=scale | FileCheck %s --check-prefix=OLD
// OLD: "tosa.mul"(%arg0, %{{.*}}) {shift = 0 : i32}
// RUN: tosa-opt --emit-flatbuffer %s | tosa-opt extract --from=join --to=join --emit-flatbuffer | tosa-opt info | FileCheck %s --check-prefix=FLAT
// FLAT:      argument 0 bias;relu: tensor<2x2xf32>
// FLAT-NEXT: argument 1 scale_1: tensor<2x2xf32>
// FLAT-NEXT: result 0 join: tensor<2x2xf32>

// RUN: not tosa-opt extract --from=relu --to=scale %s 2>&1 | FileCheck %s --check-prefix=ORDER
// ORDER: extract.mlir:{{[0-9]+}}:8: error: --from=relu comes after --to=scale
// RUN: not tosa-opt extract --to=scael %s 2>&1 | FileCheck %s --check-prefix=TYPO
// TYPO: error: no layer is named 'scael'; did you mean 'scale'?
func.func @main(%x: tensor<2x2xf32> {ml_program.identifier = "x"}, %offset: tensor<2x2xf32>) -> (tensor<4xf32> {ml_program.identifier = "y"}) {
  %w = "tosa.const"() <{values = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32> loc("scale")
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %turned = tosa.transpose %w {perms = array<i32: 1, 0>} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %0 = tosa.abs %x : (tensor<2x2xf32>) -> tensor<2x2xf32> loc("stem")
  %1 = tosa.mul %0, %turned, %shift : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<1xi8>) -> tensor<2x2xf32> loc("scale")
  %four = tosa.const_shape {values = dense<4> : tensor<1xindex>} : () -> !tosa.shape<1>
  %2 = tosa.clamp %1 {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<2x2xf32>) -> tensor<2x2xf32> loc("bias;relu")
  %3 = tosa.add %2, %1 : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32> loc("join")
  %4 = tosa.add %3, %offset : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32> loc("12")
  %5 = tosa.reshape %4, %four : (tensor<2x2xf32>, !tosa.shape<1>) -> tensor<4xf32> loc("flat")
  return %5 : tensor<4xf32>
}
