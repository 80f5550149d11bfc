// RUN: tosa-opt --split-input-file --verify-diagnostics %s

// expected-error @+1 {{unknown capability: Shadr}}
module attributes {my.triple = #spirv.vce<v1.0, [Shadr], []>} {}

// -----

// expected-error @+1 {{unknown version: v2.0}}
module attributes {my.triple = #spirv.vce<v2.0, [], []>} {}

// -----

// expected-error @+1 {{unknown extension: SPV_none}}
module attributes {my.triple = #spirv.vce<v1.0, [], [SPV_none]>} {}

// -----

// expected-error @+1 {{duplicate or unknown struct parameter name: size}}
module attributes {my.limits = #spirv.resource_limits<size = 1>} {}

// -----

// expected-error @+1 {{expected #spirv.resource_limits}}
module attributes {my.env = #spirv.target_env<#spirv.vce<v1.0, [], []>, 3>} {}

// -----

// expected-error @+1 {{expected array length greater than 0}}
func.func private @f(!spirv.array<0 x f32>)

// -----

// expected-error @+1 {{cannot use 'index' to compose SPIR-V types}}
func.func private @f(!spirv.ptr<index, Function>)

// -----

// expected-error @+1 {{cannot have more than one result}}
spirv.func @f() -> (f32, f32) "None"

// -----

// expected-error @+1 {{invalid function_control attribute specification}}
spirv.func @f() "Fast"

// -----

func.func @f(%x: f64) {
  // expected-error @+1 {{operand #0 must be 16/32-bit float}}
  %0 = spirv.GL.Exp %x : f64
  return
}

// -----

func.func @f(%x: vector<5xi32>) {
  // expected-error @+1 {{operand #0 must be 8/16/32/64-bit integer}}
  %0 = spirv.IAdd %x, %x : vector<5xi32>
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{expected the different bit widths}}
  %0 = spirv.SConvert %x : i32 to i32
  return
}

// -----

func.func @f(%x: f16) {
  // expected-error @+1 {{mismatch in result type bitwidth 32 and operand type bitwidth 16}}
  %0 = spirv.Bitcast %x : f16 to i32
  return
}

// -----

func.func @f(%c: vector<2xi1>, %x: f32) {
  // expected-error @+1 {{result expected to be of vector type}}
  %0 = spirv.Select %c, %x, %x : vector<2xi1>, f32
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{has incorrect number of operands}}
  %0 = spirv.CompositeConstruct %x, %x : (i32, i32) -> vector<3xi32>
  return
}

// -----

func.func @f(%x: vector<2xi32>) {
  // expected-error @+1 {{out of bounds}}
  %0 = spirv.CompositeExtract %x[2 : i32] : vector<2xi32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{result number of elements (3) does not match value number of elements (2)}}
  %0 = spirv.Constant dense<1> : tensor<2xi32> : !spirv.array<3 x i32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{can only be used to model function-level variables}}
  %0 = spirv.Variable : !spirv.ptr<f32, Private>
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>, %i: i32) {
  // expected-error @+1 {{invalid result type}}
  %0 = spirv.AccessChain %p[%i] : !spirv.ptr<f32, Function>, i32 -> !spirv.ptr<f32, Function>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{callee function 'f' not found}}
  spirv.FunctionCall @f() : () -> ()
  return
}

// -----

spirv.func @f() -> f32 "None" {
  // expected-error @+1 {{cannot be used in functions returning value}}
  spirv.Return
}

// -----

spirv.func @f(%x: i32) -> f32 "None" {
  // expected-error @+1 {{return value's type ('i32') mismatch}}
  spirv.ReturnValue %x : i32
}
