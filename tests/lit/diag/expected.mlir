// RUN: not tosa-opt --split-input-file --verify-diagnostics %s 2>&1 | FileCheck %s --implicit-check-not=error:

// expected-error-re @below {{symbol {{[a-z]+}} cannot}}
func.func @met()

// -----

func.func @met_too()
// expected-error @above {{public visibility}}

// -----

// CHECK: expected.mlir:[[#@LINE+1]]:1: error: unexpected error: 'func.func' op symbol declaration
func.func @surprise()

// -----

// CHECK: expected.mlir:[[#@LINE+1]]:4: error: expected warning "never" was not produced
// expected-warning {{never}}
