// The default keeps every value, and the test of equivalence finds each of mlir-opt's shorter forms wrong.
// RUN: tosa-opt --convert-math-to-spirv --convert-arith-to-spirv --check-equivalence %s
// RUN: not tosa-opt --convert-math-to-spirv=exact-edges=false --check-equivalence %s 2>&1 | FileCheck %s --check-prefix=MATH
// RUN: not tosa-opt --convert-arith-to-spirv=exact-edges=false --check-equivalence %s 2>&1 | FileCheck %s --check-prefix=ARITH

// MATH: error: @power differs
func.func @power(%a: f32, %b: f32) -> f32 {
  %r = math.powf %a, %b : f32
  return %r : f32
}

// ARITH: error: @maximum differs
func.func @maximum(%a: f32, %b: f32) -> f32 {
  %r = arith.maximumf %a, %b : f32
  return %r : f32
}

// ARITH: error: @half differs
func.func @half(%a: f32) -> f32 {
  %h = arith.truncf %a : f32 to f16
  %r = arith.extf %h : f16 to f32
  return %r : f32
}

// One instruction may have a smaller domain. Our own expansions may not.
func.func @logarithms(%a: f32) -> (f32, f32, f32) {
  %0 = math.log2 %a : f32
  %1 = math.log1p %a : f32
  %2 = math.expm1 %a : f32
  return %0, %1, %2 : f32, f32, f32
}

func.func @root(%a: f32) -> f32 {
  %r = math.sqrt %a : f32
  return %r : f32
}
