// A convolution, a separable residual block, pooling, upsampling and a softmax classifier.
func.func @model(%image: tensor<2x9x9x3xf32>, %stem: tensor<8x3x3x3xf32>, %spatial: tensor<3x3x8x1xf32>, %mix: tensor<8x1x1x8xf32>, %bias: tensor<8xf32>, %head: tensor<1x8x6xf32>) -> tensor<2x6xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %image, %stem, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>} : (tensor<2x9x9x3xf32>, tensor<8x3x3x3xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x5x5x8xf32>
  %1 = tosa.clamp %0 {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<2x5x5x8xf32>) -> tensor<2x5x5x8xf32>
  %2 = tosa.depthwise_conv2d %1, %spatial, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<2x5x5x8xf32>, tensor<3x3x8x1xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x5x5x8xf32>
  %3 = tosa.sigmoid %2 : (tensor<2x5x5x8xf32>) -> tensor<2x5x5x8xf32>
  %4 = tosa.conv2d %3, %mix, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<2x5x5x8xf32>, tensor<8x1x1x8xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x5x5x8xf32>
  %5 = tosa.add %1, %4 : (tensor<2x5x5x8xf32>, tensor<2x5x5x8xf32>) -> tensor<2x5x5x8xf32>
  %6 = tosa.max_pool2d %5 {kernel = array<i64: 3, 3>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>} : (tensor<2x5x5x8xf32>) -> tensor<2x3x3x8xf32>
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %7 = tosa.resize %6, %scale, %none, %none {mode = BILINEAR} : (tensor<2x3x3x8xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x5x5x8xf32>
  %8 = tosa.avg_pool2d %7, %zero, %zero {acc_type = f32, kernel = array<i64: 5, 5>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<2x5x5x8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x1x1x8xf32>
  %batched = tosa.const_shape {values = dense<[1, 2, 8]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %9 = tosa.reshape %8, %batched : (tensor<2x1x1x8xf32>, !tosa.shape<3>) -> tensor<1x2x8xf32>
  %10 = tosa.matmul %9, %head, %zero, %zero : (tensor<1x2x8xf32>, tensor<1x8x6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x6xf32>
  %flat = tosa.const_shape {values = dense<[2, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %11 = tosa.reshape %10, %flat : (tensor<1x2x6xf32>, !tosa.shape<2>) -> tensor<2x6xf32>
  %12 = tosa.exp %11 : (tensor<2x6xf32>) -> tensor<2x6xf32>
  %13 = tosa.reduce_sum %12 {axis = 1 : i32} : (tensor<2x6xf32>) -> tensor<2x1xf32>
  %14 = tosa.reciprocal %13 : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %15 = tosa.mul %12, %14, %shift : (tensor<2x6xf32>, tensor<2x1xf32>, tensor<1xi8>) -> tensor<2x6xf32>
  return %15 : tensor<2x6xf32>
}
