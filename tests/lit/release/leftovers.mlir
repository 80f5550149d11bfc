// RUN: tosa-opt --split-input-file --canonicalize %s | FileCheck %s
// RUN: tosa-opt --split-input-file --syntax=llvm22 --verify-diagnostics %s
// RUN: tosa-opt --split-input-file --syntax=llvm15 --input-syntax=llvm14 %s 2>&1 | FileCheck %s --check-prefix=TO15
// An operation without an equal stays as it is, and only an upgrade past its last release refuses it.

// CHECK-LABEL: @variable_perms
// CHECK-NEXT: "tosa.transpose"(%arg0, %arg1) :
// TO15-LABEL: func.func @variable_perms
func @variable_perms(%x: tensor<2x2xf32>, %p: tensor<2xi32>) -> tensor<2x2xf32> {
  // expected-error @+1 {{'tosa.transpose' op cannot be written for LLVM 22: its perms is not a constant that the file holds}}
  %0 = "tosa.transpose"(%x, %p) : (tensor<2x2xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @variable_padding
// CHECK-NEXT: {quantization_info = {input_zp = 3 : i32}}
// TO15-LABEL: func.func @variable_padding
// TO15-NEXT: {quantization_info = #tosa.pad_quant<input_zp = 3>}
func @variable_padding(%x: tensor<2xi8>, %p: tensor<1x2xi32>) -> tensor<?xi8> {
  // expected-error @+1 {{its padding is not a constant}}
  %0 = "tosa.pad"(%x, %p) {quantization_info = {input_zp = 3 : i32}} : (tensor<2xi8>, tensor<1x2xi32>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}

// -----

// Passes do not see an operation that they could not cope with.
// CHECK-LABEL: @axis_out_of_range
// CHECK-NEXT: "tosa.reduce_sum"(%arg0) {axis = 7 : i64}
func @axis_out_of_range(%x: tensor<1xf32>) -> tensor<1xf32> {
  // expected-error @+1 {{expect input tensor rank (1) to be larger than reduce axis (7)}}
  %0 = "tosa.reduce_sum"(%x) {axis = 7 : i64} : (tensor<1xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

// -----

// CHECK-LABEL: @dynamic_resize
// CHECK-NEXT: "tosa.resize"(%arg0) {{.*}} output_size = [4, 4]
func @dynamic_resize(%x: tensor<1x?x?x1xf32>) -> tensor<1x4x4x1xf32> {
  // expected-error @+1 {{its border depends on sizes that are dynamic}}
  %0 = "tosa.resize"(%x) {mode = "BILINEAR", output_size = [4, 4], shift = 0 : i32, stride = [0, 0], offset = [0, 0],
    stride_fp = [0.5 : f32, 0.5 : f32], offset_fp = [0.0 : f32, 0.0 : f32]} : (tensor<1x?x?x1xf32>) -> tensor<1x4x4x1xf32>
  return %0 : tensor<1x4x4x1xf32>
}
