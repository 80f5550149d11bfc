// RUN: tosa-opt %s | FileCheck %s --check-prefix=OWN
// RUN: tosa-opt %s --syntax=llvm15 | FileCheck %s --check-prefix=V15
// RUN: tosa-opt %s --syntax=llvm19 | FileCheck %s --check-prefix=V19
// RUN: tosa-opt %s --syntax=llvm22 | FileCheck %s
// RUN: tosa-opt %s --syntax=llvm19 | tosa-opt --syntax=llvm22 | FileCheck %s
// RUN: tosa-opt %s --syntax=llvm15 --mlir-print-op-generic | tosa-opt --syntax=llvm22 | FileCheck %s
// RUN: tosa-opt %s --math-to-spirv | FileCheck %s --check-prefix=CONVERTED
// RUN: not tosa-opt %s --math-to-spirv --syntax=llvm13 2>&1 | FileCheck %s --check-prefix=TOO-OLD

// OWN: {spv.target_env = #spv.target_env<#spv.vce<v1.0, [Kernel], []>, {max_compute_workgroup_size = dense<[8, 4, 1]> : vector<3xi32>, subgroup_size = 16 : i32}>}
// V15: {spv.target_env = #spv.target_env<#spv.vce<v1.0, [Kernel], []>, #spv.resource_limits<max_compute_workgroup_size = [8 : i32, 4 : i32, 1 : i32], subgroup_size = 16>>}
// CHECK: {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel], []>, #spirv.resource_limits<max_compute_workgroup_size = [8 : i32, 4 : i32, 1 : i32], subgroup_size = 16>>}
module attributes {spv.target_env = #spv.target_env<#spv.vce<v1.0, [Kernel], []>,
    {subgroup_size = 16 : i32, max_compute_workgroup_size = dense<[8, 4, 1]> : vector<3xi32>}>} {

// OWN: spv.func @pair(%arg0: !spv.ptr<!spv.array<4 x f32>, Function>, %arg1: i32)
// CHECK: spirv.func @pair(%arg0: !spirv.ptr<!spirv.array<4 x f32>, Function>, %arg1: i32) -> vector<2xf32> "Inline"
spv.func @pair(%table: !spv.ptr<!spv.array<4 x f32>, Function>, %i: i32) -> vector<2xf32> "Inline" {
  // OWN: spv.AccessChain %arg0[%arg1] : !spv.ptr<!spv.array<4 x f32>, Function>, i32{{$}}
  // V19: spirv.AccessChain %arg0[%arg1] : !spirv.ptr<!spirv.array<4 x f32>, Function>, i32{{$}}
  // CHECK: spirv.AccessChain %arg0[%arg1] : {{.*}}, i32 -> !spirv.ptr<f32, Function>
  %p = spv.AccessChain %table[%i] : !spv.ptr<!spv.array<4 x f32>, Function>, i32
  %x = spv.Load "Function" %p : f32
  // OWN: spv.GLSL.Fma
  // V15: spv.GL.Fma
  // CHECK: spirv.GL.Fma
  %y = spv.GLSL.Fma %x, %x, %x : f32
  // OWN: spv.OCL.exp
  // V15: spv.CL.exp
  // CHECK: spirv.CL.exp
  %z = spv.OCL.exp %y : f32
  // OWN: spv.CompositeConstruct %2, %3 : vector<2xf32>
  // CHECK: spirv.CompositeConstruct %2, %3 : (f32, f32) -> vector<2xf32>
  %v = spv.CompositeConstruct %y, %z : vector<2xf32>
  spv.ReturnValue %v : vector<2xf32>
}

// CONVERTED: spv.OCL.sqrt %arg0
// TOO-OLD: cannot be written for LLVM 13: the operation does not exist there
func @root(%x: f32) -> f32 {
  %0 = math.sqrt %x : f32
  return %0 : f32
}
}
