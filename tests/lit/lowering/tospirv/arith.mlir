// RUN: tosa-opt --split-input-file --convert-arith-to-spirv %s | FileCheck %s

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.4, [Shader, Int16, Float16], []>, #spirv.resource_limits<>>} {
// CHECK-LABEL: @integers
func.func @integers(%a: i32, %b: i32) -> (i16, i1) {
  // CHECK-NEXT: %0 = spirv.IMul %arg0, %arg1 {no_signed_wrap} : i32
  %0 = arith.muli %a, %b overflow<nsw> : i32
  // CHECK-NEXT: %1 = spirv.GL.UMin %0, %arg1
  %1 = arith.minui %0, %b : i32
  // CHECK: %[[MAGNITUDE:.*]] = spirv.UMod
  // CHECK: spirv.SNegate %[[MAGNITUDE]]
  %2 = arith.remsi %1, %a : i32
  // CHECK: spirv.IAddCarry
  %sum, %carry = arith.addui_extended %2, %a : i32, i1
  // CHECK: spirv.SConvert %{{.*}} : i32 to i16
  %3 = arith.trunci %sum : i32 to i16
  return %3, %carry : i16, i1
}

// CHECK-LABEL: @floats
func.func @floats(%a: f32, %b: f32) -> (f16, i1) {
  // CHECK-NEXT: %0 = spirv.GL.FMax %arg0, %arg1
  // CHECK-NEXT: %1 = spirv.IsNan %arg0
  // CHECK-NEXT: %2 = spirv.IsNan %arg1
  // CHECK-NEXT: %3 = spirv.Select %1, %arg1, %0
  // CHECK-NEXT: %4 = spirv.Select %2, %arg0, %3
  %0 = arith.maxnumf %a, %b : f32
  // CHECK-NEXT: %5 = spirv.GL.FMin %4, %arg1
  %1 = arith.minimumf %0, %b fastmath<nnan> : f32
  // CHECK-NOT: fp_rounding_mode
  // CHECK: spirv.FConvert %{{[0-9]+}} : f32 to f16
  %2 = arith.truncf %1 toward_zero : f32 to f16
  // CHECK: spirv.LogicalOr
  %3 = arith.cmpf uno, %a, %b : f32
  return %2, %3 : f16, i1
}

// CHECK-LABEL: @constants
func.func @constants() {
  // CHECK-NEXT: spirv.Constant -7 : i32
  // CHECK-NEXT: spirv.Constant dense<[-56, 1]> : vector<2xi32>
  // CHECK-NEXT: spirv.Constant 1.500000e+00 : f32
  // CHECK-NEXT: spirv.Constant dense<[1, 2, 3, 4]> : tensor<4xi16> : !spirv.array<4 x i16>
  // CHECK-NEXT: spirv.Constant dense<[200, 1]> : tensor<2xui32> : !spirv.array<2 x ui32>
  %0 = arith.constant -7 : index
  %1 = arith.constant dense<[200, 1]> : vector<2xi8>
  %2 = arith.constant dense<1.5> : tensor<1x1xbf16>
  %3 = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi16>
  %4 = arith.constant dense<[200, 1]> : tensor<2xui8>
  return
}
}

// -----

// CHECK-LABEL: @booleans
func.func @booleans(%p: i1, %q: i1, %i: index) -> (i1, index, f32, i1) {
  // CHECK: spirv.LogicalNotEqual %arg0, %arg1
  %0 = arith.subi %p, %q : i1
  // Read as signed, true is the smaller.
  // CHECK-NEXT: spirv.LogicalOr
  %1 = arith.minsi %0, %q : i1
  // CHECK-NEXT: spirv.Constant -1 : i32
  %2 = arith.index_cast %p : i1 to index
  // CHECK: spirv.Constant -1.000000e+00 : f32
  %3 = arith.sitofp %p : i1 to f32
  // CHECK: spirv.BitwiseAnd %{{.*}}, %cst1_i32
  %4 = arith.index_cast %i : index to i1
  return %1, %2, %3, %4 : i1, index, f32, i1
}

// Before SPIR-V 1.4, a vector is chosen by a vector of conditions.
// CHECK-LABEL: @scalar_condition
func.func @scalar_condition(%p: i1, %a: vector<2xf32>, %b: vector<2xf32>) -> vector<2xf32> {
  // CHECK-NEXT: %0 = spirv.CompositeConstruct %arg0, %arg0 : (i1, i1) -> vector<2xi1>
  // CHECK-NEXT: spirv.Select %0, %arg1, %arg2
  %0 = arith.select %p, %a, %b : vector<2xf32>
  return %0 : vector<2xf32>
}

// CHECK-LABEL: @emulated
func.func @emulated(%a: i8, %b: i8) -> (f32, i16, i8) {
  // CHECK-NEXT: %0 = builtin.unrealized_conversion_cast %arg1 : i8 to i32
  // CHECK-NEXT: %1 = builtin.unrealized_conversion_cast %arg0 : i8 to i32
  // CHECK-NEXT: %2 = spirv.IAdd %1, %0 : i32
  %0 = arith.addi %a, %b : i8
  // CHECK-NEXT: %[[MASK:.*]] = spirv.Constant 255
  // CHECK-NEXT: %3 = spirv.BitwiseAnd %2, %[[MASK]]
  // CHECK-NEXT: spirv.ConvertUToF %3
  %1 = arith.uitofp %0 : i8 to f32
  // CHECK-NEXT: %[[SPARE:.*]] = spirv.Constant 24
  // CHECK-NEXT: %5 = spirv.ShiftLeftLogical %2, %[[SPARE]]
  // CHECK-NEXT: spirv.ShiftRightArithmetic %5, %[[SPARE]]
  %2 = arith.extsi %0 : i8 to i16
  // A constant needs no mask.
  // CHECK: %[[THREE:.*]] = spirv.Constant 3
  // CHECK-NEXT: spirv.ShiftLeftLogical %2, %[[THREE]]
  %three = arith.constant 3 : i8
  %3 = arith.shli %0, %three : i8
  return %1, %2, %3 : f32, i16, i8
}

// CHECK-LABEL: @unit_vector_is_not_emulated
func.func @unit_vector_is_not_emulated(%a: vector<1xi32>, %b: vector<1xi32>) -> vector<1xi32> {
  // CHECK: spirv.UDiv %{{.*}} : i32
  %0 = arith.divui %a, %b : vector<1xi32>
  return %0 : vector<1xi32>
}
