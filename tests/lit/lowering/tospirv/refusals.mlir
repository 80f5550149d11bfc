// RUN: tosa-opt --split-input-file --convert-arith-to-spirv --verify-diagnostics %s
// RUN: not tosa-opt --split-input-file --convert-arith-to-spirv %s 2>&1 | FileCheck %s --check-prefix=WHY

func.func @f(%a: i16, %b: i16) {
  // expected-error @+2 {{bitwidth emulation is not implemented yet on unsigned op}}
  // expected-error @+1 {{failed to legalize operation 'arith.remui'}}
  %0 = arith.remui %a, %b : i16
  return
}

// -----

func.func @f() {
  // expected-error @+2 {{could not find resource blob}}
  // expected-error @+1 {{failed to legalize operation 'arith.constant'}}
  %0 = arith.constant dense_resource<absent> : tensor<3xf32>
  return
}

// -----

func.func @f(%a: f64) {
  // WHY: note: 'f64' needs the Float64 capability, which the target lacks
  // expected-error @+1 {{failed to legalize operation 'arith.negf'}}
  %0 = arith.negf %a : f64
  return
}

// -----

func.func @f(%a: i24) {
  // WHY: note: SPIR-V has no type for 'i24'
  // expected-error @+1 {{failed to legalize operation 'arith.addi'}}
  %0 = arith.addi %a, %a : i24
  return
}

// -----

func.func @f() {
  // WHY: note: the index 8589934592 does not fit in 32 bits
  // expected-error @+1 {{failed to legalize operation 'arith.constant'}}
  %0 = arith.constant dense<[1, 8589934592]> : vector<2xindex>
  return
}

// -----

func.func @f(%a: f16) {
  // WHY: note: a bitcast of 'f16' needs the Float16 capability
  // expected-error @+1 {{failed to legalize operation 'arith.bitcast'}}
  %0 = arith.bitcast %a : f16 to i16
  return
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Float16], []>, #spirv.resource_limits<>>} {
func.func @f(%a: f32) {
  // WHY: note: SPIR-V cannot round to_nearest_away
  // expected-error @+1 {{failed to legalize operation 'arith.truncf'}}
  %0 = arith.truncf %a to_nearest_away : f32 to f16
  return
}
}

// -----

module attributes {spirv.target_env = "vulkan"} {
  // expected-error @+1 {{'spirv.target_env' must be a spirv::TargetEnvAttr}}
  func.func private @f()
}
