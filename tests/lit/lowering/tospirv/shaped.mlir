// RUN: tosa-opt %s --convert-tensor-to-spirv | FileCheck %s
// RUN: tosa-opt %s --convert-vector-to-spirv | FileCheck %s --check-prefix=SPLAT

// CHECK-LABEL: spirv.func @look_up(%arg0: i32) -> f32
func.func @look_up(%column: index) -> f32 {
  // CHECK: %[[TABLE:.*]] = spirv.Constant {{.*}} : !spirv.array<6 x f32>
  // CHECK: %0 = spirv.Variable : !spirv.ptr<!spirv.array<6 x f32>, Function>
  // CHECK-NEXT: spirv.Store "Function" %0, %[[TABLE]]
  // CHECK-NOT: spirv.IMul
  // CHECK: %1 = spirv.IAdd %arg0, %cst3_i32
  // CHECK-NEXT: %2 = spirv.AccessChain %0[%1]
  // CHECK-NEXT: %3 = spirv.Load "Function" %2 : f32
  %table = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %row = arith.constant 1 : index
  %0 = tensor.extract %table[%row, %column] : tensor<2x3xf32>
  return %0 : f32
}

// CHECK-LABEL: @not_constant
// CHECK: tensor.extract
func.func @not_constant(%t: tensor<4xf32>, %i: index) -> f32 {
  %0 = tensor.extract %t[%i] : tensor<4xf32>
  return %0 : f32
}

// CHECK-LABEL: @too_large
// CHECK: tensor.extract
func.func @too_large(%i: index) -> i32 {
  %table = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]> : tensor<17xi32>
  %0 = tensor.extract %table[%i] : tensor<17xi32>
  return %0 : i32
}

// SPLAT: spirv.CompositeConstruct %arg0, %arg0, %arg0 : (f32, f32, f32) -> vector<3xf32>
func.func @splat(%x: f32) -> vector<3xf32> {
  %0 = vector.broadcast %x : f32 to vector<3xf32>
  return %0 : vector<3xf32>
}
