// RUN: not tosa-opt --split-input-file --tosa-lower %s 2>&1 | FileCheck %s --implicit-check-not="comes from"
// RUN: tosa-opt --split-input-file --tosa-lower --verify-diagnostics %s
// RUN: not tosa-opt --split-input-file --mlir-disable-diagnostic-notes %s 2>&1 | FileCheck %s --check-prefix=BARE --implicit-check-not=note:
// RUN: not tosa-opt --split-input-file --mlir-print-op-on-diagnostic %s 2>&1 | FileCheck %s --check-prefix=OP

// BARE: error:
func.func @file(%a: i32, %b: i64) {
  %c = arith.addi %a, %a : i32
  // CHECK: origins.mlir:[[#@LINE+3]]:8: note: it comes from model.py:12:4{{$}}
  // OP: note: see current operation: %1 = "arith.addi"(%0, %arg1) <{{.*}}> : (i32, i64) -> i32
  // expected-error @+1 {{same type}}
  %0 = "arith.addi"(%c, %b) : (i32, i64) -> i32 loc(#late)
  return
}
#late = loc("model.py":12:4)

// -----

func.func @name(%a: i32, %b: i64) {
  // CHECK: note: it comes from "encoder/add\n"{{$}}
  // expected-error @unknown {{same type}}
  %0 = "arith.addi"(%a, %b) : (i32, i64) -> i32 loc("encoder/add\0A")
  return
}

// -----

func.func @unknown(%a: i32, %b: i64) {
  // expected-error @unknown {{same type}}
  %0 = "arith.addi"(%a, %b) : (i32, i64) -> i32 loc(unknown)
  return
}

// -----

func.func @nested(%a: i32, %b: i64) {
  // CHECK: note: it comes from "add" at layer.py:1:0, called from main.py:3:4 and "relu"{{$}}
  // expected-error @+1 {{same type}}
  %0 = "arith.addi"(%a, %b) : (i32, i64) -> i32 loc(fused<"why">[callsite("add"("layer.py":1) at "main.py":3:4), "relu"])
  return
}

// -----

func.func @in_a_pass(%x: tensor<2xf32>) -> tensor<2xf32> {
  // CHECK: note: it comes from "vendor/op"
  // expected-error @+1 {{tosa.custom}}
  %0 = tosa.custom %x {operator_name = "a", domain_name = "b", implementation_attrs = ""} : (tensor<2xf32>) -> tensor<2xf32> loc("vendor/op")
  return %0 : tensor<2xf32>
}
