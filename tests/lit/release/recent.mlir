// RUN: tosa-opt --split-input-file %s | FileCheck %s --check-prefixes=CHECK,OWN
// RUN: not tosa-opt --split-input-file --syntax=llvm22 %s 2>&1 | FileCheck %s --check-prefixes=CHECK,TO22
// RUN: tosa-opt --split-input-file --syntax=llvm18 %s 2>/dev/null > %t || true
// RUN: tosa-opt --split-input-file %t | FileCheck %s --check-prefix=BACK

// An operator from after LLVM 22 sets the release of its part, and 22 refuses it.
// OWN: tosa.argmin %arg0 axis(1)
// TO22: 'tosa.argmin' op cannot be written for LLVM 22: the operation does not exist there
func.func @newer(%x: tensor<2x3xf32>) -> tensor<2xi32> {
  %0 = tosa.argmin %x {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

// CHECK-LABEL: @splat
// OWN: vector.splat %arg0 : vector<4xf32>
// TO22: vector.broadcast %arg0 : f32 to vector<4xf32>
func.func @splat(%x: f32) -> vector<4xf32> {
  %0 = vector.splat %x : vector<4xf32>
  return %0 : vector<4xf32>
}

// -----

// CHECK-LABEL: @standard_splat
// OWN: = splat %arg0 : vector<4xf32>
// TO22: vector.broadcast %arg0 : f32 to vector<4xf32>
func @standard_splat(%x: f32) -> vector<4xf32> {
  %0 = splat %x : vector<4xf32>
  return %0 : vector<4xf32>
}

// -----

// CHECK-LABEL: @matrices
// CHECK: tosa.matmul{{.*}} -> tensor<1x2x4xf32>
// CHECK: tosa.reshape{{.*}} -> tensor<2x4xf32>
func @matrices(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %0 = "tosa.matmul"(%a, %b) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// -----

// For LLVM 18 this would look like an invalid file of 22, so its ranks are made equal.
// BACK-LABEL: @ranks
// BACK: tosa.reshape %arg0 {new_shape = array<i64: 1, 4>}
func.func @ranks(%row: tensor<4xi32>, %rows: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %0 = "tosa.add"(%row, %rows) : (tensor<4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
  return %0 : tensor<2x4xi32>
}
