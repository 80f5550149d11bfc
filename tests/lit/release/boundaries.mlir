// RUN: split-file %s %t
// Each change between releases, from both of its sides.

// RUN: tosa-opt --syntax=llvm15 %t/iterators.mlir | FileCheck %s --check-prefix=STRINGS
// RUN: tosa-opt --syntax=llvm15 --mlir-print-op-generic %t/iterators.mlir | tee %t/generic.mlir | FileCheck %s --check-prefix=STRINGS
// RUN: tosa-opt --syntax=llvm16 --mlir-print-op-generic %t/generic.mlir | FileCheck %s --check-prefix=CASES
// STRINGS: iterator_types = ["parallel"]
// CASES: iterator_types = [#linalg.iterator_type<parallel>]
//--- iterators.mlir
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%x : tensor<2xf32>) {
  ^bb0(%out: f32):
    linalg.yield %out : f32
  } -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// RUN: tosa-opt run %t/fill.mlir --input=f32=7 --input=2xf32=1,2 | FileCheck %s --check-prefix=FILLED
// FILLED: dense<7.000000e+00> : tensor<2xf32>
//--- fill.mlir
func @f(%value: f32, %x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = linalg.fill(%value, %x) : f32, tensor<2xf32> -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// RUN: tosa-opt --syntax=llvm15 %t/quant.mlir | FileCheck %s --check-prefix=GENERIC
// RUN: tosa-opt %t/quant.mlir | FileCheck %s --check-prefix=CUSTOM
// GENERIC: = "quant.scast"(%arg0)
// CUSTOM: = quant.scast %arg0
//--- quant.mlir
func.func @f(%x: tensor<2xi8>) -> tensor<2x!quant.uniform<i8:f32, 0.5>> {
  %0 = "quant.scast"(%x) : (tensor<2xi8>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return %0 : tensor<2x!quant.uniform<i8:f32, 0.5>>
}

// RUN: tosa-opt --syntax=llvm20 %t/floats.mlir
// RUN: not tosa-opt --syntax=llvm19 %t/floats.mlir
//--- floats.mlir
func.func private @f(f8E3M4, f8E8M0FNU, f6E2M3FN, f6E3M2FN, f4E2M1FN)

// RUN: tosa-opt --syntax=llvm19 %t/clamps.mlir | FileCheck %s --check-prefix=BOUNDS
// BOUNDS: max_int = 6 : i64, {{.*}} min_int = -1 : i64
// BOUNDS: max_int = 2147483647 : i64, {{.*}} min_int = -2147483648 : i64
//--- clamps.mlir
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.clamp %x {min_val = -1.5 : f32, max_val = 6.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.clamp %0 {min_val = -1.0e30 : f32, max_val = 1.0e30 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// RUN: not tosa-opt --syntax=llvm22 %t/unequal.mlir 2>&1 | FileCheck %s --check-prefix=UNEQUAL
// UNEQUAL: the sizes of its matrices do not agree
//--- unequal.mlir
func.func @f(%x: tensor<2x3xf32>, %w: tensor<5x4xf32>, %b: tensor<5xf32>) -> tensor<2x5xf32> {
  %0 = tosa.fully_connected %x, %w, %b : (tensor<2x3xf32>, tensor<5x4xf32>, tensor<5xf32>) -> tensor<2x5xf32>
  return %0 : tensor<2x5xf32>
}

// A fully_connected is a convolution in memory. It comes back on its own matrices, also where a fold has taken a reshape away.
// RUN: tosa-opt %t/dense.mlir | FileCheck %s --check-prefix=DENSE --implicit-check-not=tosa.reshape
// RUN: tosa-opt --canonicalize %t/folded.mlir | FileCheck %s --check-prefix=FOLDED
// DENSE: tosa.fully_connected %arg0, %arg1, %arg2
// FOLDED: tosa.fully_connected {{.*}} : (tensor<2x3xf32>, tensor<5x3xf32>, tensor<5xf32>) -> tensor<2x5xf32>
//--- dense.mlir
func.func @f(%x: tensor<2x3xf32>, %w: tensor<5x3xf32>, %b: tensor<5xf32>) -> tensor<2x5xf32> {
  %0 = tosa.fully_connected %x, %w, %b : (tensor<2x3xf32>, tensor<5x3xf32>, tensor<5xf32>) -> tensor<2x5xf32>
  return %0 : tensor<2x5xf32>
}
//--- folded.mlir
func.func @f(%flat: tensor<6xf32>, %w: tensor<5x3xf32>, %b: tensor<5xf32>) -> tensor<2x5xf32> {
  %x = tosa.reshape %flat {new_shape = array<i64: 2, 3>} : (tensor<6xf32>) -> tensor<2x3xf32>
  %0 = tosa.fully_connected %x, %w, %b : (tensor<2x3xf32>, tensor<5x3xf32>, tensor<5xf32>) -> tensor<2x5xf32>
  return %0 : tensor<2x5xf32>
}

// RUN: tosa-opt --input-syntax=llvm19 %t/vector-constant.mlir
// RUN: not tosa-opt --input-syntax=llvm20 %t/vector-constant.mlir
//--- vector-constant.mlir
func.func @f() -> tensor<2xi8> {
  %0 = "tosa.const"() <{value = dense<1> : vector<2xi8>}> : () -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// RUN: not tosa-opt --syntax=llvm22 %t/one-offset.mlir 2>&1 | FileCheck %s --check-prefix=SAMPLES
// RUN: sed 's/stride = .1, 1., offset = .0./stride = [1], offset = [0, 0]/' %t/one-offset.mlir | not tosa-opt --syntax=llvm22 2>&1 | FileCheck %s --check-prefix=SAMPLES
// RUN: sed 's/offset = .0., shift = 1/offset = [0, 0], shift = 32/' %t/one-offset.mlir | not tosa-opt --syntax=llvm22 2>&1 | FileCheck %s --check-prefix=SAMPLES
// RUN: sed 's/offset = .0./offset = [0, 0]/' %t/one-offset.mlir | tosa-opt --syntax=llvm22
// SAMPLES: no ratio of integers samples where its strides and offsets do
//--- one-offset.mlir
func @f(%x: tensor<1x2x2x1xi8>) -> tensor<1x3x3x1xi32> {
  %0 = "tosa.resize"(%x) {mode = "BILINEAR", output_size = [3, 3], stride = [1, 1], offset = [0], shift = 1 : i32,
    stride_fp = [0.0 : f32, 0.0 : f32], offset_fp = [0.0 : f32, 0.0 : f32]} : (tensor<1x2x2x1xi8>) -> tensor<1x3x3x1xi32>
  return %0 : tensor<1x3x3x1xi32>
}

// RUN: not tosa-opt --syntax=llvm15 %t/two-units.mlir 2>&1 | FileCheck %s --check-prefix=UNITS
// UNITS: integers were interpolated only with one power of two as both numerators
//--- two-units.mlir
func.func @f(%x: tensor<1x2x2x1xi8>) -> tensor<1x5x3x1xi32> {
  %0 = tosa.resize %x {border = array<i64: 0, 0>, mode = "BILINEAR", offset = array<i64: 0, 0>, scale = array<i64: 4, 1, 2, 1>}
    : (tensor<1x2x2x1xi8>) -> tensor<1x5x3x1xi32>
  return %0 : tensor<1x5x3x1xi32>
}
