// RUN: tosa-opt --split-input-file --verify-diagnostics %s

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @+1 {{invalid memory_access attribute specification: "Volatile|Quick"}}
  %0 = spirv.Load "Function" %p ["Volatile|Quick"] : f32
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @+1 {{missing alignment value}}
  %0 = "spirv.Load"(%p) <{memory_access = #spirv.memory_access<Aligned>}> : (!spirv.ptr<f32, Function>) -> f32
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @+1 {{without aligned memory access}}
  %0 = "spirv.Load"(%p) <{alignment = 4 : i32}> : (!spirv.ptr<f32, Function>) -> f32
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @+1 {{with non-aligned memory access}}
  %0 = "spirv.Load"(%p) <{alignment = 4 : i32, memory_access = #spirv.memory_access<Volatile>}> : (!spirv.ptr<f32, Function>) -> f32
  return
}
