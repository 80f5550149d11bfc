// RUN: tosa-opt --split-input-file %s 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=NOTICE < %t
// A part comes back in the release that its spelling tells.

// CHECK-LABEL: {{^}}  func @bare_arithmetic
// CHECK: = constant 2.000000e+00 : f32
// CHECK: = mulf
// CHECK: {{^ *}}return
func @bare_arithmetic(%x: f32) -> f32 {
  %two = constant 2.0 : f32
  %0 = mulf %x, %two : f32
  return %0 : f32
}

// -----

// CHECK-LABEL: func.func @lists
// CHECK: "tosa.tile"(%arg0) {multiples = [3]}
func.func @lists(%x: tensor<2xf32>) -> tensor<6xf32> {
  %0 = "tosa.tile"(%x) {multiples = [3]} : (tensor<2xf32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// -----

// LLVM 16 to 19 all read this, and 16 reads neither properties nor custom forms.
// CHECK-LABEL: @several_releases_fit
// CHECK: "tosa.tile"(%arg0) {multiples = array<i64: 3>}
func.func @several_releases_fit(%x: tensor<2xf32>) -> tensor<6xf32> {
  %0 = "tosa.tile"(%x) {multiples = array<i64: 3>} : (tensor<2xf32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// -----

// CHECK-LABEL: @properties
// CHECK: "tosa.tile"(%arg0) <{multiples = array<i64: 3>}> {my.note}
func.func @properties(%x: tensor<2xf32>) -> tensor<6xf32> {
  %0 = "tosa.tile"(%x) <{multiples = array<i64: 3>}> {my.note} : (tensor<2xf32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// -----

// CHECK-LABEL: @custom_form
// CHECK: tosa.tile %arg0 {multiples = array<i64: 3>}
func.func @custom_form(%x: tensor<2xf32>) -> tensor<6xf32> {
  %0 = tosa.tile %x {multiples = array<i64: 3>} : (tensor<2xf32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// -----

// CHECK-LABEL: @quoted_enumeration
// CHECK: nan_mode = "IGNORE"
func.func @quoted_enumeration(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.maximum %x, %x {nan_mode = "IGNORE"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// CHECK-LABEL: @nothing_tells
// CHECK: tosa.sub %arg0, %arg0 :
func.func @nothing_tells(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tosa.sub"(%x, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// Only generic forms, and only a rule that came later is broken: this is LLVM 17's.
// CHECK-LABEL: @only_a_later_rule_tells
// CHECK: "tosa.sub"(%arg0, %arg1) : (tensor<2xf32>, tensor<f32>)
func.func @only_a_later_rule_tells(%x: tensor<2xf32>, %y: tensor<f32>) -> tensor<2xf32> {
  %0 = "tosa.sub"(%x, %y) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// A snapshot between LLVM 20 and 21: shapes are operands, and constants have a `value`.
// CHECK-LABEL: @snapshot
// CHECK: tosa.reshape %arg0 {new_shape = array<i64: 2, 1>}
func.func @snapshot(%x: tensor<2xf32>) -> tensor<2x1xf32> {
  %s = tosa.const_shape {value = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %s : (tensor<2xf32>, !tosa.shape<2>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

// -----

// NOTICE-NOT: {{.}}
// NOTICE: tosa-opt: writing LLVM 22 syntax, since the input mixes the syntax of LLVM 15 and 19
// NOTICE-NOT: {{.}}
// CHECK-LABEL: @no_release_fits
// CHECK: tosa.tile %{{.*}}, %{{.*}} : (tensor<2xf32>, !tosa.shape<1>)
func.func @no_release_fits(%x: tensor<2xf32>) -> tensor<6xf32> {
  %0 = "tosa.cos"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tosa.tile"(%0) {multiples = [3]} : (tensor<2xf32>) -> tensor<6xf32>
  return %1 : tensor<6xf32>
}

// -----

// An attribute that LLVM 22 lets pass beside the operands that replaced it tells nothing.
// CHECK-LABEL: @stray_attribute
// CHECK: tosa.negate %arg0, %arg1, %arg1 {quantization_info = #tosa.unary_quant<input_zp = 1, output_zp = 2>}
func.func @stray_attribute(%x: tensor<2xi8>, %zp: tensor<1xi8>) -> tensor<2xi8> {
  %0 = tosa.negate %x, %zp, %zp {quantization_info = #tosa.unary_quant<input_zp = 1, output_zp = 2>} : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// -----

// LLVM 15 to 20 have this spelling, but from 17 on the element types must agree.
// CHECK-LABEL: @a_broken_rule_tells_too
// CHECK: "tosa.add"(%arg0, %{{.*}}) : (tensor<2xi32>, tensor<i8>)
func.func @a_broken_rule_tells_too(%x: tensor<2xi32>) -> tensor<2xi32> {
  %0 = "tosa.const"() {value = dense<1> : tensor<i8>} : () -> tensor<i8>
  %1 = "tosa.add"(%x, %0) : (tensor<2xi32>, tensor<i8>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}
