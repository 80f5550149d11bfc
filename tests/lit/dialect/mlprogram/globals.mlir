// RUN: tosa-opt --canonicalize --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK: ml_program.global private mutable @state(dense<0> : tensor<2xi8>) : tensor<2xi8>
// CHECK-NEXT: ml_program.global public @"1st bias"(dense<3> : tensor<2xi8>) : tensor<2xi8> {my.note}
ml_program.global private mutable @state(dense<0> : tensor<2xi8>) : tensor<2xi8>
ml_program.global public @"1st bias"(dense<3> : tensor<2xi8>) : tensor<2xi8> {my.note}

// CHECK: @step
// CHECK-NEXT: %state = ml_program.global_load @state : tensor<2xi8>
// CHECK-NEXT: %_1st_bias = ml_program.global_load_const @"1st bias" : tensor<2xi8>
// CHECK-NEXT: ml_program.global_store @state = %_1st_bias : tensor<2xi8>
// CHECK-NEXT: return %state
func.func @step() -> tensor<2xi8> {
  %old = ml_program.global_load @state : tensor<2xi8>
  %bias = ml_program.global_load_const @"1st bias" : tensor<2xi8>
  ml_program.global_store @state = %bias : tensor<2xi8>
  %unused = ml_program.global_load @state : tensor<2xi8>
  return %old : tensor<2xi8>
}

// -----

// expected-error@+1 {{immutable global must have an initial value}}
ml_program.global private @empty : i32

// -----

ml_program.global private @fixed(1 : i32) : i32
func.func @store(%a: i32) {
  // expected-error@+1 {{cannot store to an immutable global @fixed}}
  ml_program.global_store @fixed = %a : i32
  return
}

// -----

ml_program.global private mutable @count : i32
func.func @wrong_type() {
  // expected-error@+1 {{cannot load from global typed 'i32' as 'f32'}}
  %0 = ml_program.global_load @count : f32
  return
}

// -----

func.func @missing() {
  // expected-error@+1 {{undefined global: @nowhere}}
  %0 = ml_program.global_load @nowhere : f32
  return
}
