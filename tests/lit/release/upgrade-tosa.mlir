// RUN: tosa-opt --split-input-file --syntax=llvm22 %s | FileCheck %s
// RUN: tosa-opt --split-input-file %s | FileCheck %s --check-prefix=BACK

// CHECK-LABEL: @zero_points_in_a_dictionary
// CHECK-DAG: %[[IN:.*]] = "tosa.const"() <{values = dense<-7> : tensor<1xi8>}>
// CHECK-DAG: %[[W:.*]] = "tosa.const"() <{values = dense<3> : tensor<1xi8>}>
// CHECK: tosa.conv2d %arg0, %arg1, %arg2, %[[IN]], %[[W]] {acc_type = i32, dilation = array<i64: 1, 2>, pad = array<i64: 0, 1, 0, 0>, stride = array<i64: 1, 1>}
// BACK-LABEL: @zero_points_in_a_dictionary
// BACK-NEXT: "tosa.conv2d"(%arg0, %arg1, %arg2) {dilation = [1, 2], pad = [0, 1, 0, 0], quantization_info = {input_zp = -7 : i32, weight_zp = 3 : i32}, stride = [1, 1]}
func @zero_points_in_a_dictionary(%x: tensor<1x2x3x1xi8>, %w: tensor<1x2x2x1xi8>, %b: tensor<1xi32>) -> tensor<1x2x1x1xi32> {
  %0 = "tosa.conv2d"(%x, %w, %b) {dilation = [1, 2], pad = [0, 1, 0, 0], stride = [1, 1], quantization_info = {input_zp = -7 : i32, weight_zp = 3 : i32}}
    : (tensor<1x2x3x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>) -> tensor<1x2x1x1xi32>
  return %0 : tensor<1x2x1x1xi32>
}

// -----

// CHECK-LABEL: @zero_points_in_attributes_of_their_own
// CHECK-DAG: %[[A:.*]] = "tosa.const"() <{values = dense<4> : tensor<1xi8>}>
// CHECK-DAG: %[[B:.*]] = "tosa.const"() <{values = dense<0> : tensor<1xi8>}>
// CHECK: tosa.matmul %arg0, %arg0, %[[A]], %[[B]] :
// BACK-LABEL: @zero_points_in_attributes_of_their_own
// BACK-NEXT: tosa.matmul %arg0, %arg0 {quantization_info = #tosa.matmul_quant<a_zp = 4, b_zp = 0>}
func.func @zero_points_in_attributes_of_their_own(%x: tensor<1x2x2xi8>) -> tensor<1x2x2xi32> {
  %0 = tosa.matmul %x, %x {a_zp = 4 : i32} : (tensor<1x2x2xi8>, tensor<1x2x2xi8>) -> tensor<1x2x2xi32>
  return %0 : tensor<1x2x2xi32>
}

// -----

// CHECK-LABEL: @renamed
// CHECK: tosa.intdiv
// CHECK: tosa.reduce_product %{{.*}} {axis = 0 : i32}
// CHECK: tosa.clamp %{{.*}} {max_val = 9 : i32, min_val = 0 : i32}
// CHECK: tosa.custom %{{.*}} {domain_name = "", implementation_attrs = "", operator_name = "mine"}
// BACK-LABEL: @renamed
// BACK: "tosa.div"
// BACK: "tosa.reduce_prod"(%{{.*}}) {axis = 0 : i64}
// BACK: "tosa.reluN"(%{{.*}}) {max_fp = {{.*}}, max_int = 9 : i64}
// BACK: "tosa.custom"(%{{.*}}) {identifier = "mine"}
func @renamed(%x: tensor<3xi32>) -> tensor<1xi32> {
  %0 = "tosa.div"(%x, %x) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  %1 = "tosa.reduce_prod"(%0) {axis = 0 : i64} : (tensor<3xi32>) -> tensor<1xi32>
  %2 = "tosa.reluN"(%1) {max_int = 9 : i64, max_fp = 0.0 : f32} : (tensor<1xi32>) -> tensor<1xi32>
  %3 = "tosa.custom"(%2) {identifier = "mine"} : (tensor<1xi32>) -> tensor<1xi32>
  return %3 : tensor<1xi32>
}

// -----

// CHECK-LABEL: @clamp_bounds_take_the_element_type
// CHECK: tosa.clamp %arg0 {max_val = 127 : i8, min_val = -5 : i8}
// CHECK: tosa.clamp %arg1 {max_val = 0x7C00 : f16, min_val = 5.000000e-01 : f16}
func.func @clamp_bounds_take_the_element_type(%i: tensor<2xi8>, %f: tensor<2xf16>) -> (tensor<2xi8>, tensor<2xf16>) {
  %0 = tosa.clamp %i {min_int = -5 : i64, max_int = 1000 : i64, min_fp = 0.0 : f32, max_fp = 0.0 : f32} : (tensor<2xi8>) -> tensor<2xi8>
  %1 = tosa.clamp %f {min_int = 0 : i64, max_int = 0 : i64, min_fp = 0.5 : f32, max_fp = 3.0e38 : f32} : (tensor<2xf16>) -> tensor<2xf16>
  return %0, %1 : tensor<2xi8>, tensor<2xf16>
}

// -----

// The operand counts, not the attribute.
// CHECK-LABEL: @perms
// CHECK-NEXT: tosa.transpose %arg0 {perms = array<i32: 1, 0>}
// BACK-LABEL: @perms
// BACK-NEXT: %[[P:.*]] = constant dense<[1, 0]> : tensor<2xi64>
// BACK-NEXT: "tosa.transpose"(%arg0, %[[P]]) :
func @perms(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %p = constant dense<[1, 0]> : tensor<2xi64>
  %0 = "tosa.transpose"(%x, %p) {perms = [0, 1]} : (tensor<2x2xf32>, tensor<2xi64>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @pad
// CHECK: %[[AMOUNTS:.*]] = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>}
// CHECK: %[[ZP:.*]] = "tosa.const"() <{values = dense<-9> : tensor<1xi8>}>
// CHECK: tosa.pad %arg0, %[[AMOUNTS]], %[[ZP]] :
// CHECK: %[[VALUE:.*]] = tosa.reshape %arg1, {{.*}} -> tensor<1xi8>
// CHECK: tosa.pad %arg0, %[[AMOUNTS]], %[[VALUE]] :
// BACK-LABEL: @pad
// BACK-NEXT: %[[AMOUNTS:.*]] = "tosa.const"() <{value = dense<{{\[\[}}1, 2]]> : tensor<1x2xi32>}>
// BACK-NEXT: tosa.pad %arg0, %[[AMOUNTS]] {quantization_info = #tosa.pad_quant<input_zp = -9>}
// BACK-NEXT: tosa.pad %arg0, %[[AMOUNTS]], %arg1 :
func.func @pad(%x: tensor<2xi8>, %value: tensor<i8>) -> (tensor<5xi8>, tensor<5xi8>) {
  %p = "tosa.const"() {value = dense<[[1, 2]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %0 = tosa.pad %x, %p {quantization_info = #tosa.pad_quant<input_zp = -9>} : (tensor<2xi8>, tensor<1x2xi32>) -> tensor<5xi8>
  %1 = tosa.pad %x, %p, %value : (tensor<2xi8>, tensor<1x2xi32>, tensor<i8>) -> tensor<5xi8>
  return %0, %1 : tensor<5xi8>, tensor<5xi8>
}

// -----

// CHECK-LABEL: @fully_connected
// CHECK: tosa.reshape %arg0, {{.*}} -> tensor<?x1x1x3xf32>
// CHECK: tosa.reshape %arg1, {{.*}} -> tensor<2x1x1x3xf32>
// CHECK: %[[IMAGES:.*]] = tosa.conv2d {{.*}} -> tensor<?x1x1x2xf32>
// CHECK: tosa.reshape %[[IMAGES]], {{.*}} -> tensor<?x2xf32>
// BACK-LABEL: @fully_connected
// BACK-NEXT: tosa.fully_connected %arg0, %arg1, %arg2 : {{.*}} -> tensor<?x2xf32>
// BACK-NEXT: return
func.func @fully_connected(%x: tensor<?x3xf32>, %w: tensor<2x3xf32>, %b: tensor<2xf32>) {
  %unused = tosa.fully_connected %x, %w, %b : (tensor<?x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return
}

// -----

// CHECK-LABEL: @unsigned_rescale
// CHECK: %[[ZP:.*]] = "tosa.const"() <{values = dense<200> : tensor<1xui8>}>
// CHECK: tosa.rescale %arg0, %{{.*}}, %{{.*}}, %[[ZP]], %{{.*}} {input_unsigned = true, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true}
// BACK-LABEL: @unsigned_rescale
// BACK-NEXT: {double_round = true, input_zp = 200 : i32, multiplier = [5 : i32], output_zp = 0 : i32, per_channel = false, scale32 = true, shift = [33 : i32]}
func.func @unsigned_rescale(%x: tensor<2xui8>) -> tensor<2xi8> {
  %0 = "tosa.rescale"(%x) {double_round = true, input_zp = 200 : i32, multiplier = [5 : i32], output_zp = 0 : i32, per_channel = false, scale32 = true, shift = [33 : i32]}
    : (tensor<2xui8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// -----

// CHECK-LABEL: @unsigned_quantized
// CHECK: values = dense<[180, 3]> : tensor<2xui8>
// CHECK: {max_val = 250 : ui8, min_val = 2 : ui8}
// BACK-LABEL: @unsigned_quantized
// BACK: value = dense<[-76, 3]> : tensor<2xi8>
// BACK: max_int = 250 : i64
!u8 = !quant.uniform<u8:f32, 0.5:128>
func.func @unsigned_quantized() -> tensor<2x!u8> {
  %0 = "tosa.const"() {value = dense<[-76, 3]> : tensor<2xi8>} : () -> tensor<2x!u8>
  %1 = tosa.clamp %0 {min_int = 2 : i64, max_int = 250 : i64, min_fp = 0.0 : f32, max_fp = 0.0 : f32} : (tensor<2x!u8>) -> tensor<2x!u8>
  return %1 : tensor<2x!u8>
}

// -----

// CHECK-LABEL: @resize_in_floats
// CHECK: values = dense<[4, 2, 3, 1]>
// CHECK: values = dense<[-1, 0]>
// CHECK: values = dense<[1, 2]>
// CHECK: tosa.resize {{.*}} {mode = BILINEAR}
// BACK-LABEL: @resize_in_floats
// BACK-NEXT: offset_fp = [-2.500000e-01 : f32, 0.000000e+00 : f32], output_size = [4, 6], shift = 0 : i32, stride = [0, 0], stride_fp = [5.000000e-01 : f32, 0.333333343 : f32]
func @resize_in_floats(%x: tensor<1x2x2x1xf32>) -> tensor<1x4x6x1xf32> {
  %0 = "tosa.resize"(%x) {mode = "BILINEAR", output_size = [4, 6], shift = 0 : i32, stride = [0, 0], offset = [0, 0],
    stride_fp = [0.5 : f32, 0.333333343 : f32], offset_fp = [-0.25 : f32, 0.0 : f32]} : (tensor<1x2x2x1xf32>) -> tensor<1x4x6x1xf32>
  return %0 : tensor<1x4x6x1xf32>
}

// -----

// CHECK-LABEL: @transposed_convolution_cropped
// CHECK: tosa.transpose_conv2d {{.*}} {acc_type = f32, out_pad = array<i64: -1, 0, 0, -1>, stride = array<i64: 2, 2>}
// BACK-LABEL: @transposed_convolution_cropped
// BACK-NEXT: {dilation = [1, 1], out_pad = [1, 0], out_shape = [1, 4, 4, 1], stride = [2, 2]}
func @transposed_convolution_cropped(%x: tensor<1x2x2x1xf32>, %w: tensor<1x3x3x1xf32>, %b: tensor<1xf32>) -> tensor<1x4x4x1xf32> {
  %0 = "tosa.transpose_conv2d"(%x, %w, %b) {dilation = [1, 1], out_pad = [1, 0], out_shape = [1, 4, 4, 1], stride = [2, 2]}
    : (tensor<1x2x2x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  return %0 : tensor<1x4x4x1xf32>
}

// -----

// CHECK-LABEL: @branch_and_variable
// CHECK: tosa.cond_if %arg0 : tensor<i1> -> tensor<f32> {
// CHECK: tosa.variable_read @total
// BACK-LABEL: @branch_and_variable
// BACK: tosa.cond_if %arg0 -> (tensor<f32>) {
// BACK: tosa.variable.read @total
tosa.variable @total = dense<1.0> : tensor<f32>
func.func @branch_and_variable(%c: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %0 = tosa.cond_if %c -> (tensor<f32>) {
    %1 = tosa.variable.read @total : tensor<f32>
    tosa.yield %1 : tensor<f32>
  } else {
    tosa.yield %x : tensor<f32>
  }
  return %0 : tensor<f32>
}

// -----

// CHECK-LABEL: @elided
// CHECK-NEXT: values = dense_resource<__elided__> : tensor<64xf32>
// BACK-LABEL: @elided
// BACK-NEXT: value = opaque<"_", "0xDEADBEEF"> : tensor<64xf32>
func.func @elided() -> tensor<64xf32> {
  %0 = "tosa.const"() {value = opaque<"elided_large_const", "0xDEADBEEF"> : tensor<64xf32>} : () -> tensor<64xf32>
  return %0 : tensor<64xf32>
}

// -----

// The output happens to be larger by as much as is cropped in front.
// CHECK-LABEL: @transposed_convolution_cropped_and_grown
// CHECK: out_pad = array<i64: -1, 2, 0, 0>
func @transposed_convolution_cropped_and_grown(%x: tensor<1x2x1x1xf32>, %w: tensor<1x3x1x1xf32>, %b: tensor<1xf32>) -> tensor<1x6x1x1xf32> {
  %0 = "tosa.transpose_conv2d"(%x, %w, %b) {dilation = [1, 1], out_pad = [1, 0], out_shape = [1, 6, 1, 1], stride = [2, 1]}
    : (tensor<1x2x1x1xf32>, tensor<1x3x1x1xf32>, tensor<1xf32>) -> tensor<1x6x1x1xf32>
  return %0 : tensor<1x6x1x1xf32>
}
