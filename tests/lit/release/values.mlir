// RUN: tosa-opt check %s
// RUN: tosa-opt %s | tosa-opt check
// RUN: tosa-opt --syntax=llvm22 %s | tosa-opt check --input-syntax=llvm22
// RUN: tosa-opt --tosa-lower %s | tosa-opt check
// Operations whose meaning is now written another way. The values are those of LLVM 14's own lowering.

func @resize_in_floats() {
  %x = util.unfoldable_constant dense<[[[[1.0], [5.0], [13.0]]]]> : tensor<1x1x3x1xf32>
  %0 = "tosa.resize"(%x) {mode = "BILINEAR", output_size = [1, 6], shift = 0 : i32, stride = [0, 0], offset = [0, 0],
    stride_fp = [1.0 : f32, 0.5 : f32], offset_fp = [0.0 : f32, -0.25 : f32]} : (tensor<1x1x3x1xf32>) -> tensor<1x1x6x1xf32>
  check.expect_eq_const(%0, dense<[[[[1.000000e+00], [2.000000e+00], [4.000000e+00], [7.000000e+00], [1.100000e+01], [1.300000e+01]]]]> : tensor<1x1x6x1xf32>) : tensor<1x1x6x1xf32>
  return
}

func @resize_in_fixed_point() {
  %x = util.unfoldable_constant dense<[[[[1], [5], [-13]]]]> : tensor<1x1x3x1xi8>
  %0 = "tosa.resize"(%x) {mode = "BILINEAR", output_size = [1, 4], shift = 2 : i32, stride = [4, 3], offset = [0, -1],
    stride_fp = [0.0 : f32, 0.0 : f32], offset_fp = [0.0 : f32, 0.0 : f32]} : (tensor<1x1x3x1xi8>) -> tensor<1x1x4x1xi32>
  check.expect_eq_const(%0, dense<[[[[16], [48], [8], [-208]]]]> : tensor<1x1x4x1xi32>) : tensor<1x1x4x1xi32>
  return
}

func @transposed_convolution_crops() {
  %x = util.unfoldable_constant dense<[[[[1.0], [10.0], [100.0]]]]> : tensor<1x1x3x1xf32>
  %w = util.unfoldable_constant dense<[[[[1.0], [2.0], [3.0]]]]> : tensor<1x1x3x1xf32>
  %b = util.unfoldable_constant dense<0.5> : tensor<1xf32>
  %0 = "tosa.transpose_conv2d"(%x, %w, %b) {dilation = [1, 1], out_pad = [0, 1], out_shape = [1, 1, 5, 1], stride = [1, 2]}
    : (tensor<1x1x3x1xf32>, tensor<1x1x3x1xf32>, tensor<1xf32>) -> tensor<1x1x5x1xf32>
  check.expect_eq_const(%0, dense<[[[[2.500000e+00], [1.350000e+01], [2.050000e+01], [1.305000e+02], [2.005000e+02]]]]> : tensor<1x1x5x1xf32>) : tensor<1x1x5x1xf32>
  return
}

func @rescale_with_wide_zero_points() {
  %x = util.unfoldable_constant dense<[-128, -3, 40, 127]> : tensor<4xi8>
  %0 = "tosa.rescale"(%x) {double_round = false, input_zp = 200 : i32, multiplier = [1073741824 : i32], output_zp = 180 : i32,
    per_channel = false, scale32 = true, shift = [31 : i32]} : (tensor<4xi8>) -> tensor<4xi8>
  check.expect_eq_const(%0, dense<[16, 79, 100, 127]> : tensor<4xi8>) : tensor<4xi8>
  return
}

func @fully_connected() {
  %x = util.unfoldable_constant dense<[[1, 2, 3], [-4, 5, -6]]> : tensor<2x3xi8>
  %w = util.unfoldable_constant dense<[[7, 8, 9], [0, -1, 2]]> : tensor<2x3xi8>
  %b = util.unfoldable_constant dense<[100, -100]> : tensor<2xi32>
  %0 = "tosa.fully_connected"(%x, %w, %b) {quantization_info = {input_zp = 1 : i32, weight_zp = -2 : i32}}
    : (tensor<2x3xi8>, tensor<2x3xi8>, tensor<2xi32>) -> tensor<2x2xi32>
  check.expect_eq_const(%0, dense<[[132, -91], [18, -134]]> : tensor<2x2xi32>) : tensor<2x2xi32>
  return
}

func @window_with_a_remainder() {
  %x = util.unfoldable_constant dense<[[[[1.0], [4.0], [2.0], [3.0], [9.0]]]]> : tensor<1x1x5x1xf32>
  %0 = "tosa.max_pool2d"(%x) {kernel = [1, 2], pad = [0, 0, 0, 0], stride = [1, 2]} : (tensor<1x1x5x1xf32>) -> tensor<1x1x2x1xf32>
  check.expect_eq_const(%0, dense<[[[[4.000000e+00], [3.000000e+00]]]]> : tensor<1x1x2x1xf32>) : tensor<1x1x2x1xf32>
  return
}
