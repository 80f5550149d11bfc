// RUN: tosa-opt --split-input-file --convert-math-to-spirv --convert-arith-to-spirv --check-equivalence --input-syntax=llvm23 %s | FileCheck %s
// RUN: sed 's/arith.mulf %x, %y/& upward/' %s | not tosa-opt --split-input-file --convert-arith-to-spirv 2>&1 | FileCheck %s --check-prefix=ROUNDING

// ROUNDING: SPIR-V cannot round this operation upward
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} {
  // CHECK: spirv.GL.Trunc
  // CHECK-NEXT: spirv.GL.NMax
  func.func @shader(%x: f32, %y: f32) -> (f32, f32) {
    %0 = math.trunc %x : f32
    %1 = arith.maxnumf %0, %y : f32
    %2 = arith.mulf %x, %y : f32
    return %1, %2 : f32, f32
  }

  // CHECK: spirv.ISubBorrow
  func.func @borrows(%a: i32, %b: i32, %c: i8, %d: i8, %p: i1, %q: i1) -> (i32, i1, i8, i1, i1, i1) {
    %0:2 = arith.subui_extended %a, %b : i32, i1
    %1:2 = arith.subui_extended %c, %d : i8, i1
    %2:2 = arith.subui_extended %p, %q : i1, i1
    return %0#0, %0#1, %1#0, %1#1, %2#0, %2#1 : i32, i1, i8, i1, i1, i1
  }
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel], []>, #spirv.resource_limits<>>} {
  // CHECK: spirv.CL.cbrt
  // CHECK-NEXT: spirv.CL.copysign
  // CHECK-NEXT: spirv.IsNormal
  // CHECK-NEXT: spirv.CL.clz
  func.func @kernel(%x: f32, %y: f32, %n: i32) -> (f32, i1, i32) {
    %0 = math.cbrt %x : f32
    %1 = math.copysign %0, %y : f32
    %2 = math.isnormal %x : f32
    %3 = math.ctlz %n : i32
    return %1, %2, %3 : f32, i1, i32
  }
}
