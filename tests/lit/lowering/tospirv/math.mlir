// RUN: tosa-opt --split-input-file --math-to-spirv=exact-edges=false %s | FileCheck %s

// Without a target, it is a shader.
// CHECK-LABEL: @one_two_or_three_operands
func.func @one_two_or_three_operands(%a: vector<3xf32>, %b: vector<3xf32>) -> vector<3xf32> {
  // CHECK-NEXT: %0 = spirv.GL.InverseSqrt %arg0 : vector<3xf32>
  // CHECK-NEXT: %1 = spirv.GL.Fma %arg0, %arg1, %0 : vector<3xf32>
  // CHECK-NEXT: %2 = arith.addf %1, %1
  %0 = math.rsqrt %a : vector<3xf32>
  %1 = math.fma %a, %b, %0 : vector<3xf32>
  %2 = arith.addf %1, %1 : vector<3xf32>
  return %2 : vector<3xf32>
}

// CHECK-LABEL: @expanded
func.func @expanded(%a: f32, %b: f32) -> f32 {
  // CHECK-NEXT: %[[ONE:.*]] = spirv.Constant 1.0
  // CHECK-NEXT: %0 = spirv.FAdd %[[ONE]], %arg0
  // CHECK-NEXT: %1 = spirv.GL.Log %0
  %0 = math.log1p %a : f32
  // CHECK-NEXT: %[[SCALE:.*]] = spirv.Constant 0.434294492
  // CHECK-NEXT: %2 = spirv.GL.Log %1
  // CHECK-NEXT: %3 = spirv.FMul %2, %[[SCALE]]
  %1 = math.log10 %0 : f32
  // CHECK: %[[ABS:.*]] = spirv.GL.FAbs
  // CHECK: %[[POWER:.*]] = spirv.GL.Pow %[[ABS]], %arg1
  // CHECK-NEXT: %[[NEGATED:.*]] = spirv.FNegate %[[POWER]]
  // CHECK: spirv.Select %{{.*}}, %[[NEGATED]], %[[POWER]]
  %2 = math.powf %1, %b : f32
  return %2 : f32
}

// A constant is not folded, since the pass may not make one of arith's.
// CHECK-LABEL: @of_constant
func.func @of_constant() -> f32 {
  // CHECK: spirv.GL.Sqrt %cst
  %four = arith.constant 4.0 : f32
  %0 = math.sqrt %four : f32
  return %0 : f32
}

// CHECK-LABEL: @unit_vector
func.func @unit_vector(%a: vector<1xf32>) -> vector<1xf32> {
  // CHECK-NEXT: builtin.unrealized_conversion_cast %arg0 : vector<1xf32> to f32
  // CHECK: spirv.GL.Floor %{{.*}} : f32
  // CHECK: spirv.BitwiseOr
  // CHECK: builtin.unrealized_conversion_cast %{{.*}} : f32 to vector<1xf32>
  %0 = math.round %a : vector<1xf32>
  return %0 : vector<1xf32>
}

// The NaN for a fractional power of a negative base is of the type that holds the f16.
// CHECK-LABEL: @emulated_half
func.func @emulated_half(%a: vector<2xf16>, %b: vector<2xf16>) -> vector<2xf16> {
  // CHECK: spirv.Constant dense<0x7FC00000> : vector<2xf32>
  %0 = math.powf %a, %b : vector<2xf16>
  // CHECK: spirv.Constant -2147483648 : i32
  // CHECK-NOT: math.
  %1 = math.copysign %0, %b : vector<2xf16>
  return %1 : vector<2xf16>
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Float64], []>, #spirv.resource_limits<>>} {
// CHECK-LABEL: @kernel
func.func @kernel(%a: f64, %b: f64) -> i1 {
  // CHECK-NEXT: spirv.CL.pow %arg0, %arg1 : f64
  // CHECK-NEXT: spirv.CL.round
  // CHECK-NEXT: spirv.CL.erf
  // CHECK-NEXT: spirv.IsInf
  %0 = math.powf %a, %b : f64
  %1 = math.round %0 : f64
  %2 = math.erf %1 : f64
  %3 = math.isinf %2 : f64
  return %3 : i1
}
}

// -----

// Geometry implies Shader.
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Geometry, Int64], []>, #spirv.resource_limits<>>} {
// CHECK-LABEL: @long_leading_zeros
func.func @long_leading_zeros(%a: i64) -> i64 {
  // CHECK: spirv.ShiftRightLogical %arg0
  // CHECK-COUNT-2: spirv.GL.FindUMsb %{{.*}} : i32
  // CHECK: spirv.UConvert %{{.*}} : i32 to i64
  %0 = math.ctlz %a : i64
  return %0 : i64
}
}

// -----

// Each module has its own target.
// CHECK-LABEL: module @first
// CHECK: spirv.CL.exp
module @first attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel], []>, #spirv.resource_limits<>>} {
  func.func @f(%a: f32) -> f32 {
    %0 = math.exp %a : f32
    return %0 : f32
  }
}
// CHECK-LABEL: module @second
// CHECK: spirv.GL.Exp
module @second {
  func.func @f(%a: f32) -> f32 {
    %0 = math.exp %a : f32
    return %0 : f32
  }
}
