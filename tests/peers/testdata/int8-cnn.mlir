// Quantized convolutions with zero points, rescaling by channel and by tensor, pooling and a lookup table.
func.func @model(%image: tensor<2x8x8x3xi8>, %stem: tensor<4x3x3x3xi8>, %spatial: tensor<3x3x4x1xi8>, %bias: tensor<4xi32>, %activation: tensor<256xi8>) -> tensor<2x16xi8> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero32 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %imageZero = "tosa.const"() <{values = dense<-7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %featureZero = "tosa.const"() <{values = dense<11> : tensor<1xi8>}> : () -> tensor<1xi8>
  %multipliers = "tosa.const"() <{values = dense<[1073741824, 1518500250, 1288490189, 2040109466]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %shifts = "tosa.const"() <{values = dense<[39, 40, 39, 40]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %multiplier = "tosa.const"() <{values = dense<1395864371> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<37> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %image, %stem, %bias, %imageZero, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<2x8x8x3xi8>, tensor<4x3x3x3xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x8x8x4xi32>
  %1 = tosa.rescale %0, %multipliers, %shifts, %zero32, %featureZero {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<2x8x8x4xi32>, tensor<4xi32>, tensor<4xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x8x8x4xi8>
  %2 = tosa.clamp %1 {min_val = 11 : i8, max_val = 127 : i8} : (tensor<2x8x8x4xi8>) -> tensor<2x8x8x4xi8>
  %3 = tosa.max_pool2d %2 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<2x8x8x4xi8>) -> tensor<2x4x4x4xi8>
  %4 = tosa.depthwise_conv2d %3, %spatial, %bias, %featureZero, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<2x4x4x4xi8>, tensor<3x3x4x1xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x4x4x4xi32>
  %5 = tosa.rescale %4, %multiplier, %shift, %zero32, %imageZero {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2x4x4x4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x4x4x4xi8>
  %6 = tosa.avg_pool2d %5, %imageZero, %zero {acc_type = i32, kernel = array<i64: 3, 3>, pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 2, 2>} : (tensor<2x4x4x4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x2x2x4xi8>
  %7 = tosa.table %6, %activation : (tensor<2x2x2x4xi8>, tensor<256xi8>) -> tensor<2x2x2x4xi8>
  %flat = tosa.const_shape {values = dense<[2, 16]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %8 = tosa.reshape %7, %flat : (tensor<2x2x2x4xi8>, !tosa.shape<2>) -> tensor<2x16xi8>
  return %8 : tensor<2x16xi8>
}
