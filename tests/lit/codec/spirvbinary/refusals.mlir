// RUN: split-file %s %t
// RUN: not tosa-opt --emit-spirv %t/none -o %t/out 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: not tosa-opt --emit-spirv %t/silent -o %t/out 2>&1 | FileCheck %s --check-prefix=SILENT
// RUN: not tosa-opt --emit-spirv %t/unknown -o %t/out 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not tosa-opt --emit-spirv %t/decorated -o %t/out 2>&1 | FileCheck %s --check-prefix=DECORATED
// NONE: error: there is no spirv.module to write
// SILENT: error: 'spirv.module' op must say what it needs
// UNKNOWN: error: 'spirv.Unreachable' op cannot be written as SPIR-V
// DECORATED: the decoration 'shiny' has no binary form here

//--- none
func.func private @f()
//--- silent
spirv.module Logical GLSL450 {}
//--- unknown
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @f() "None" {
    "spirv.Unreachable"() : () -> ()
  }
}
//--- decorated
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @v {shiny} : !spirv.ptr<f32, Private>
}
