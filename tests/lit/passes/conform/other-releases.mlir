// RUN: tosa-opt --split-input-file --tosa-conform --check-equivalence --syntax=llvm22 %s | FileCheck %s

// CHECK: tosa.max_pool2d %
// CHECK-COUNT-2: tosa.argmax
// CHECK: @unsigned_layer(%arg0: tensor<1x2x2x1xi8>) -> tensor<1x3x2x1xi8>
// CHECK: @long_product
// CHECK-COUNT-2: scale32 = false

func.func @draft(%x: tensor<1x4x4x2xf32>, %y: tensor<3x4xi8>) -> (tensor<1x2x2x2xf32>, tensor<3xi32>, tensor<1x4x4xi32>) {
  %k = tosa.const_shape {values = dense<2> : tensor<2xindex>} : () -> !tosa.shape<2>
  %p = tosa.const_shape {values = dense<0> : tensor<4xindex>} : () -> !tosa.shape<4>
  %0 = tosa.max_pool2d_adaptive %x, %k, %k, %p : (tensor<1x4x4x2xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x2x2x2xf32>
  %1 = tosa.argmin %y {axis = 1 : i32} : (tensor<3x4xi8>) -> tensor<3xi32>
  %2 = tosa.argmin %x {axis = 3 : i32} : (tensor<1x4x4x2xf32>) -> tensor<1x4x4xi32>
  return %0, %1, %2 : tensor<1x2x2x2xf32>, tensor<3xi32>, tensor<1x4x4xi32>
}

// -----

func.func @unsigned_layer(%x: tensor<1x2x2x1x!quant.uniform<u8:f32, 0.5:200>>) -> tensor<1x3x2x1x!quant.uniform<u8:f32, 0.5:140>> {
  %w = "tosa.const"() {value = dense<-26> : tensor<1x1x1x1xi8>} : () -> tensor<1x1x1x1x!quant.uniform<u8:f32, 0.5:130>>
  %b = "tosa.const"() {value = dense<5> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tosa.conv2d"(%x, %w, %b) {dilation = [1, 1], pad = [1, 0, 0, 0], stride = [1, 1], quantization_info = #tosa.conv_quant<input_zp = 200, weight_zp = 130>} : (tensor<1x2x2x1x!quant.uniform<u8:f32, 0.5:200>>, tensor<1x1x1x1x!quant.uniform<u8:f32, 0.5:130>>, tensor<1xi32>) -> tensor<1x3x2x1xi32>
  %1 = "tosa.rescale"(%0) {double_round = true, input_zp = 0 : i32, multiplier = [1500000000 : i32], output_zp = 140 : i32, per_channel = false, scale32 = true, shift = [37 : i32]} : (tensor<1x3x2x1xi32>) -> tensor<1x3x2x1x!quant.uniform<u8:f32, 0.5:140>>
  return %1 : tensor<1x3x2x1x!quant.uniform<u8:f32, 0.5:140>>
}

// -----

func.func @long_product(%x: tensor<1x2x2xi16>) -> (tensor<1x2x2xi16>, tensor<1x2x2xi32>) {
  %0 = "tosa.matmul"(%x, %x) {quantization_info = #tosa.matmul_quant<a_zp = 0, b_zp = 0>} : (tensor<1x2x2xi16>, tensor<1x2x2xi16>) -> tensor<1x2x2xi48>
  %1 = "tosa.rescale"(%0) {double_round = false, input_zp = 0 : i32, multiplier = [1610612736 : i32], output_zp = 0 : i32, per_channel = false, scale32 = true, shift = [46 : i32]} : (tensor<1x2x2xi48>) -> tensor<1x2x2xi16>
  %2 = "tosa.rescale"(%0) {double_round = true, input_zp = 0 : i32, multiplier = [1500000001 : i32], output_zp = 0 : i32, per_channel = false, scale32 = true, shift = [32 : i32]} : (tensor<1x2x2xi48>) -> tensor<1x2x2xi32>
  return %1, %2 : tensor<1x2x2xi16>, tensor<1x2x2xi32>
}
