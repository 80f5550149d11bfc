// RUN: tosa-opt --convert-math-to-spirv %s | FileCheck %s
// RUN: tosa-opt -p 'builtin.module(func.func(convert-math-to-spirv),gpu.module(convert-math-to-spirv))' %s | FileCheck %s

// CHECK: spirv.GL.Exp
func.func @host(%x: f32) -> f32 {
  %r = math.exp %x : f32
  return %r : f32
}

// CHECK: spirv.CL.exp
gpu.module @kernels [#spirv.target_env<#spirv.vce<v1.0, [Kernel], []>, #spirv.resource_limits<>>] {
  gpu.func @kernel(%x: f32) -> f32 {
    %r = math.exp %x : f32
    gpu.return %r : f32
  }
}
