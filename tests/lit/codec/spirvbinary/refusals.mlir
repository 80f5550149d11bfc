// RUN: split-file %s %t
// RUN: not tosa-opt --emit-spirv %t/none -o %t/out 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: not tosa-opt --emit-spirv %t/silent -o %t/out 2>&1 | FileCheck %s --check-prefix=SILENT
// RUN: not tosa-opt --emit-spirv %t/unknown -o %t/out 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not tosa-opt --emit-spirv %t/decorated -o %t/out 2>&1 | FileCheck %s --check-prefix=DECORATED
// RUN: not tosa-opt --emit-spirv %t/linkage -o %t/out 2>&1 | FileCheck %s --check-prefix=LINKAGE
// RUN: not tosa-opt --emit-spirv %t/argument -o %t/out 2>&1 | FileCheck %s --check-prefix=ARGUMENT
// RUN: not tosa-opt --emit-spirv %t/store -o %t/out 2>&1 | FileCheck %s --check-prefix=STORE
// RUN: not tosa-opt --emit-spirv %t/valued -o %t/out 2>&1 | FileCheck %s --check-prefix=VALUED
// RUN: not tosa-opt --emit-spirv %t/order -o %t/out 2>&1 | FileCheck %s --check-prefix=ORDER
// RUN: not tosa-opt --emit-spirv %t/twice -o %t/out 2>&1 | FileCheck %s --check-prefix=TWICE
// RUN: not tosa-opt --emit-spirv %t/weights -o %t/out 2>&1 | FileCheck %s --check-prefix=WEIGHTS
// RUN: not tosa-opt --emit-spirv %t/header -o %t/out 2>&1 | FileCheck %s --check-prefix=HEADER
// NONE: error: there is no spirv.module to write
// SILENT: error: 'spirv.module' op must say what it needs
// UNKNOWN: error: 'spirv.Unreachable' op cannot be written as SPIR-V
// DECORATED: the decoration 'shiny' has no binary form here
// LINKAGE: the enum decoration 'linkage_attributes' has no binary form here
// ARGUMENT: of an argument or a result have no binary form here
// STORE: 'spirv.Store' op cannot be written as SPIR-V: its attribute 'volatile' has no binary form here
// VALUED: the integer decoration 'relaxed_precision' has no binary form here
// ORDER: 'spirv.Branch' op cannot be written as SPIR-V: its target comes before every branch to it
// TWICE: both of its targets are one block with arguments
// WEIGHTS: 'spirv.BranchConditional' op cannot be written as SPIR-V
// HEADER: 'spirv.mlir.loop' op cannot be written as SPIR-V: its header holds a selection or a loop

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
//--- linkage
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @f() "None" attributes {
    linkage_attributes = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Export>>
  } {
    spirv.Return
  }
}
//--- argument
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @f(%x: f32 {spirv.decoration = #spirv.decoration<RelaxedPrecision>}) "None" {
    spirv.Return
  }
}
//--- store
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @f(%x: f32) "None" {
    %v = spirv.Variable : !spirv.ptr<f32, Function>
    "spirv.Store"(%v, %x) {volatile} : (!spirv.ptr<f32, Function>, f32) -> ()
    spirv.Return
  }
}
//--- valued
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @f(%x: f32) "None" {
    %0 = spirv.FAdd %x, %x {relaxed_precision = 3 : i32} : f32
    spirv.Return
  }
}
//--- order
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @f() "None" {
    spirv.Branch ^first
  ^second:
    spirv.Return
  ^first:
    spirv.Branch ^second
  }
}
//--- twice
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @f(%c: i1, %x: f32, %y: f32) "None" {
    spirv.BranchConditional %c, ^next(%x : f32), ^next(%y : f32)
  ^next(%z: f32):
    spirv.Return
  }
}
//--- weights
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @f(%c: i1, %x: f32) "None" {
    spirv.BranchConditional %c [3, 5], ^then(%x : f32), ^else
  ^then(%y: f32):
    spirv.Return
  ^else:
    spirv.Return
  }
}
//--- header
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @f(%c: i1) "None" {
    spirv.mlir.loop {
      spirv.Branch ^header
    ^header:
      spirv.mlir.selection {
        spirv.BranchConditional %c, ^then, ^joined
      ^then:
        spirv.Branch ^joined
      ^joined:
        spirv.mlir.merge
      }
      spirv.BranchConditional %c, ^next, ^end
    ^next:
      spirv.Branch ^header
    ^end:
      spirv.mlir.merge
    }
    spirv.Return
  }
}
