// RUN: tosa-opt --split-input-file %s | FileCheck %s --check-prefix=OWN
// RUN: not tosa-opt --split-input-file --syntax=llvm22 %s 2>%t | FileCheck %s --check-prefix=OLDER
// RUN: FileCheck %s --check-prefix=REFUSED < %t

// OWN: arith.addf %arg0, %arg0 to_nearest_even
// OWN: arith.convertf
// OWN: nneg
// OWN: values = dense<tensor<2x!tosa.mxint8> : [1 : i8, -2 : i8]>
// OLDER: arith.addf %arg0, %arg0 : f16
// OLDER: %[[WIDE:.*]] = arith.extf %{{.*}} : f16 to f32
// OLDER: arith.truncf %[[WIDE]] upward : f32 to bf16
// OLDER: arith.uitofp %arg1 : i8
// OLDER: values = dense<"0x01FE"> : tensor<2x!tosa.mxint8>
func.func @has_an_equal(%x: f16, %n: i8) -> (bf16, f32, tensor<2x!tosa.mxint8>) {
  %0 = arith.addf %x, %x to_nearest_even : f16
  %1 = arith.convertf %0 upward : f16 to bf16
  %2 = arith.uitofp %n nneg : i8 to f32
  %3 = "tosa.const"() <{values = dense<tensor<2x!tosa.mxint8> : [1 : i8, -2 : i8]>}> : () -> tensor<2x!tosa.mxint8>
  return %1, %2, %3 : bf16, f32, tensor<2x!tosa.mxint8>
}

// -----

// OWN: linalg.elementwise <exp> ins
// OLDER: linalg.elementwise kind=#linalg.elementwise_kind<exp> ins
func.func @short_form(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = linalg.elementwise <exp> ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// REFUSED: 'arith.divf' op cannot be written for LLVM 22: there is no way to round it upward
func.func @rounding(%x: f32) -> f32 {
  %0 = arith.divf %x, %x upward : f32
  return %0 : f32
}

// -----

// REFUSED: 'builtin.module' op cannot be written for LLVM 22: a target could not have the extensions mx_common
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = none, profiles = [pro_fp], extensions = [mxfp, mx_common]>} {
}

// -----

// REFUSED: 'tosa.conv2d' op cannot be written for LLVM 22: its element types {{.*}} --tosa-lower
// REFUSED: 'tosa.matmul_t' op cannot be written for LLVM 22: {{.*}} --tosa-downgrade-1-1-to-1-0
func.func @draft(%x: tensor<1x1x1x1xf8E5M2>, %z: tensor<1xf8E5M2>, %b: tensor<1xf32>, %m: tensor<1x1x1xf32>) {
  %0 = tosa.conv2d %x, %x, %b, %z, %z {acc_type = f32, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, dilation = array<i64: 1, 1>} : (tensor<1x1x1x1xf8E5M2>, tensor<1x1x1x1xf8E5M2>, tensor<1xf32>, tensor<1xf8E5M2>, tensor<1xf8E5M2>) -> tensor<1x1x1x1xf32>
  %1 = tosa.matmul_t %m, %m, %b, %b : (tensor<1x1x1xf32>, tensor<1x1x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>
  return
}
