// RUN: tosa-opt %s | FileCheck %s
// RUN: tosa-opt %s --mlir-print-op-generic | tosa-opt | FileCheck %s

// Limits come in a fixed order, without those that have their defaults.
// CHECK: #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8], [SPV_KHR_8bit_storage]>, api=Vulkan, ARM:IntegratedGPU:7,
// CHECK-SAME: #spirv.resource_limits<max_compute_workgroup_size = [64, 2, 1], min_subgroup_size = 4>>
module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3,[Shader,Int8],[SPV_KHR_8bit_storage]>, api = Vulkan, ARM : IntegratedGPU : 7,
    #spirv.resource_limits<min_subgroup_size=4, subgroup_size=32, max_compute_workgroup_size=[64,2,1]>>} {

// CHECK: spirv.func @declared(!spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0, NonWritable])>, StorageBuffer>) -> f32 "Inline"
spirv.func @declared(!spirv.ptr<!spirv.struct<(!spirv.rtarray<f32,stride = 4>[0,NonWritable])>,StorageBuffer>) -> f32 "Inline"

// CHECK-LABEL: spirv.func @elementwise
spirv.func @elementwise(%n: i32, %b: i8, %v: vector<2xf32>) "None" {
  // CHECK-NEXT: spirv.IAdd %arg0, %arg0 {no_signed_wrap} : i32
  %0 = spirv.IAdd %n, %n {no_signed_wrap} : i32
  // CHECK-NEXT: spirv.ShiftLeftLogical %arg0, %arg1 : i32, i8
  %1 = spirv.ShiftLeftLogical %n, %b : i32, i8
  // CHECK-NEXT: spirv.GL.Sqrt %arg2 : vector<2xf32> {note}
  %2 = spirv.GL.Sqrt %v : vector<2xf32> {note}
  // CHECK-NEXT: spirv.CL.fma %arg2, %arg2, %2 : vector<2xf32>
  %3 = spirv.CL.fma %v, %v, %2 : vector<2xf32>
  // CHECK-NEXT: spirv.FOrdLessThan %arg2, %3 : vector<2xf32>
  %4 = spirv.FOrdLessThan %v, %3 : vector<2xf32>
  // CHECK-NEXT: spirv.Select %4, %arg2, %3 : vector<2xi1>, vector<2xf32>
  %5 = spirv.Select %4, %v, %3 : vector<2xi1>, vector<2xf32>
  // CHECK-NEXT: spirv.Bitcast %5 : vector<2xf32> to i64
  %6 = spirv.Bitcast %5 : vector<2xf32> to i64
  // CHECK-NEXT: spirv.IAddCarry %arg0, %0 : !spirv.struct<(i32, i32)>
  %7 = spirv.IAddCarry %n, %0 : !spirv.struct<(i32, i32)>
  // CHECK-NEXT: spirv.CompositeExtract %7[1 : i32] : !spirv.struct<(i32, i32)>
  %8 = spirv.CompositeExtract %7[1 : i32] : !spirv.struct<(i32, i32)>
  // CHECK-NEXT: spirv.CompositeConstruct %arg2, %5 : (vector<2xf32>, vector<2xf32>) -> vector<4xf32>
  %9 = spirv.CompositeConstruct %v, %5 : (vector<2xf32>, vector<2xf32>) -> vector<4xf32>
  spirv.Return
}

// CHECK-LABEL: spirv.func @memory_and_branches
spirv.func @memory_and_branches(%i: i32) -> f32 "None" {
  // CHECK-NEXT: %true = spirv.Constant true
  // CHECK-NEXT: %cst-3_i32 = spirv.Constant -3 : i32
  // CHECK-NEXT: %cst_vec_2xf16 = spirv.Constant dense<1.000000e+00> : vector<2xf16>
  // CHECK-NEXT: %cst = spirv.Constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32> : !spirv.array<2 x f32>
  %yes = spirv.Constant true
  %n = spirv.Constant -3 : i32
  %ones = spirv.Constant dense<1.0> : vector<2xf16>
  %table = spirv.Constant dense<[1.0, 2.0]> : tensor<2xf32> : !spirv.array<2 x f32>
  // CHECK-NEXT: spirv.Variable init(%cst) : !spirv.ptr<!spirv.array<2 x f32>, Function>
  // CHECK-NEXT: spirv.AccessChain %0[%arg0] : !spirv.ptr<!spirv.array<2 x f32>, Function>, i32 -> !spirv.ptr<f32, Function>
  // CHECK-NEXT: spirv.Load "Function" %1 : f32
  // CHECK-NEXT: spirv.Store "Function" %1, %2 : f32
  %var = spirv.Variable init(%table) : !spirv.ptr<!spirv.array<2 x f32>, Function>
  %p = spirv.AccessChain %var[%i] : !spirv.ptr<!spirv.array<2 x f32>, Function>, i32 -> !spirv.ptr<f32, Function>
  %x = spirv.Load "Function" %p : f32
  spirv.Store "Function" %p, %x : f32
  // CHECK-NEXT: spirv.BranchConditional %true, ^bb1, ^bb2(%2 : f32)
  spirv.BranchConditional %yes, ^again, ^done(%x : f32)
^again:
  // CHECK: spirv.FunctionCall @memory_and_branches(%cst-3_i32) : (i32) -> f32
  // CHECK-NEXT: spirv.Branch ^bb2(%3 : f32)
  %y = spirv.FunctionCall @memory_and_branches(%n) : (i32) -> f32
  spirv.Branch ^done(%y : f32)
^done(%z: f32):
  // CHECK: spirv.ReturnValue %4 : f32
  spirv.ReturnValue %z : f32
}
}
