// RUN: tosa-opt --split-input-file --convert-math-to-spirv --convert-arith-to-spirv %s | FileCheck %s --implicit-check-not="= math." --implicit-check-not="= arith."

// The values of every expansion are compared in internal/lowering/tospirv. These are the instructions that each target gets.

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader, Int64, Float16], []>, #spirv.resource_limits<>>} {
// CHECK-LABEL: @shader
func.func @shader(%x: f32, %n: i64) -> (i1, f16, i64) {
  // CHECK-NEXT: %[[POWER:.*]] = spirv.GL.Exp2 %arg0
  // CHECK-NEXT: spirv.IsNan %[[POWER]]
  // CHECK-NEXT: spirv.IsInf %[[POWER]]
  %0 = math.exp2 %x : f32
  %1 = math.isfinite %0 : f32
  // CHECK: spirv.GL.Ceil
  // CHECK: spirv.FConvert %{{[0-9]+}} : f32 to f16
  %2 = arith.truncf %x upward : f32 to f16
  // CHECK-COUNT-2: spirv.BitCount %{{.*}} : i32
  %3 = math.ctpop %n : i64
  return %1, %2, %3 : i1, f16, i64
}

// CHECK-LABEL: @cube
func.func @cube(%x: f32) -> f32 {
  // CHECK: %[[SQUARE:.*]] = spirv.FMul %arg0, %arg0
  // CHECK-NEXT: %[[CUBE:.*]] = spirv.FMul %[[SQUARE]], %arg0
  // CHECK-NEXT: return %[[CUBE]]
  %three = arith.constant 3 : i32
  %0 = math.fpowi %x, %three : f32, i32
  return %0 : f32
}

// CHECK-LABEL: @divisions
func.func @divisions(%a: i32, %b: i32) -> (i32, i32) {
  // CHECK: spirv.UMod
  // CHECK: spirv.SGreaterThanEqual %arg0
  %0 = arith.remsi %a, %b : i32
  // CHECK: spirv.SDiv %arg0, %arg1
  %1 = arith.floordivsi %a, %b : i32
  return %0, %1 : i32, i32
}
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Int64, Float16], []>, #spirv.resource_limits<>>} {
// CHECK-LABEL: @kernel
func.func @kernel(%x: f32, %n: i64) -> (i1, f16, i64) {
  // CHECK: %[[POWER:.*]] = spirv.CL.pow %{{.*}}, %arg0
  // CHECK-NEXT: spirv.IsFinite %[[POWER]]
  %0 = math.exp2 %x : f32
  %1 = math.isfinite %0 : f32
  // CHECK-NEXT: spirv.FConvert %arg0 {fp_rounding_mode = #spirv.fp_rounding_mode<RTP>} : f32 to f16
  %2 = arith.truncf %x upward : f32 to f16
  // CHECK-NEXT: spirv.BitCount %arg1 : i64
  %3 = math.ctpop %n : i64
  return %1, %2, %3 : i1, f16, i64
}
}
