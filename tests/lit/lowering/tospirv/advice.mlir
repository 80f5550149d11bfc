// RUN: tosa-opt --convert-math-to-spirv %s 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY <%t
// RUN: tosa-opt --convert-math-to-spirv --verify-diagnostics %s

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader, Float64], []>, #spirv.resource_limits<>>} {
// CHECK-LABEL: @left_alone
// CHECK-NOT: spirv.
// CHECK-NOT: cast
func.func @left_alone(%d: f64, %n: i64, %m: vector<2x2xf32>, %w: vector<8xf32>, %t: tensor<4xf32>, %q: f8E5M2) {
  // WHY: warning: 'math.erf' is not converted to SPIR-V: spirv.GL.Exp does not work with 'f64'
  %0 = math.erf %d : f64
  // WHY: 'math.sin' is not converted to SPIR-V: spirv.GL.Sin does not work with 'f64'
  %1 = math.sin %d : f64
  // WHY: 'math.absi' is not converted to SPIR-V: 'i64' needs the Int64 capability
  %2 = math.absi %n : i64
  // WHY: 'math.exp' is not converted to SPIR-V: SPIR-V has no 'vector<2x2xf32>'
  %3 = math.exp %m : vector<2x2xf32>
  // WHY: 'vector<8xf32>' needs the Vector16 capability
  %4 = math.exp %w : vector<8xf32>
  // WHY: SPIR-V computes with scalars and vectors only
  %5 = math.exp %t : tensor<4xf32>
  // WHY: SPIR-V can hold 8-bit floats, but not compute with them
  %6 = math.log2 %q : f8E5M2
  // WHY: 'math.cbrt' is not converted to SPIR-V: spirv.GL.Pow does not work with 'f64'
  %7 = math.cbrt %d : f64
  return
}
}
