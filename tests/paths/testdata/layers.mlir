// An odd number of channels leaves a term without its pair, and a panel partly filled.
func.func @quantized(%x: tensor<1x26x25x3xi8>, %w: tensor<37x3x3x3xi8>, %b: tensor<37xi32>, %d: tensor<3x3x37x1xi8>) -> (tensor<1x13x13x37xi32>, tensor<1x1x1x37xi8>) {
  %in = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %weight = "tosa.const"() <{values = dense<127> : tensor<1xi8>}> : () -> tensor<1xi8>
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %m = "tosa.const"() <{values = dense<1500000001> : tensor<37xi32>}> : () -> tensor<37xi32>
  %s = "tosa.const"() <{values = dense<[30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 62]> : tensor<37xi8>}> : () -> tensor<37xi8>
  %0 = tosa.conv2d %x, %w, %b, %in, %weight {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x26x25x3xi8>, tensor<37x3x3x3xi8>, tensor<37xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x26x25x37xi32>
  %1 = tosa.rescale %0, %m, %s, %none, %in {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<1x26x25x37xi32>, tensor<37xi32>, tensor<37xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x26x25x37xi8>
  %2 = tosa.clamp %1 {max_val = 100 : i8, min_val = -120 : i8} : (tensor<1x26x25x37xi8>) -> tensor<1x26x25x37xi8>
  %3 = tosa.depthwise_conv2d %2, %d, %b, %in, %weight {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 1, 1, 1>, stride = array<i64: 2, 2>} : (tensor<1x26x25x37xi8>, tensor<3x3x37x1xi8>, tensor<37xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x13x13x37xi32>
  %4 = tosa.avg_pool2d %2, %in, %weight {acc_type = i32, kernel = array<i64: 26, 25>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x26x25x37xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1x37xi8>
  return %3, %4 : tensor<1x13x13x37xi32>, tensor<1x1x1x37xi8>
}

// -----

func.func @floats(%x: tensor<2x9x9x33xf32>, %w: tensor<20x3x3x33xf32>, %b: tensor<20xf32>, %d: tensor<2x2x20x1xf32>) -> (tensor<2x4x4x20xf32>, tensor<2x1x9x20xf32>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %unshifted = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %x, %w, %b, %zero, %zero {acc_type = f32, dilation = array<i64: 2, 1>, pad = array<i64: 2, 2, 1, 1>, stride = array<i64: 1, 1>} : (tensor<2x9x9x33xf32>, tensor<20x3x3x33xf32>, tensor<20xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x9x9x20xf32>
  %1 = tosa.clamp %0 {max_val = 6.0 : f32, min_val = 0.0 : f32, nan_mode = IGNORE} : (tensor<2x9x9x20xf32>) -> tensor<2x9x9x20xf32>
  %2 = tosa.negate %1, %zero, %zero : (tensor<2x9x9x20xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x9x9x20xf32>
  %3 = tosa.mul %2, %0, %unshifted : (tensor<2x9x9x20xf32>, tensor<2x9x9x20xf32>, tensor<1xi8>) -> tensor<2x9x9x20xf32>
  %4 = tosa.depthwise_conv2d %3, %d, %b, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<2x9x9x20xf32>, tensor<2x2x20x1xf32>, tensor<20xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x8x8x20xf32>
  %5 = tosa.max_pool2d %4 {kernel = array<i64: 3, 3>, pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 2, 2>} : (tensor<2x8x8x20xf32>) -> tensor<2x4x4x20xf32>
  %6 = tosa.reduce_sum %3 {axis = 1 : i32} : (tensor<2x9x9x20xf32>) -> tensor<2x1x9x20xf32>
  return %5, %6 : tensor<2x4x4x20xf32>, tensor<2x1x9x20xf32>
}

// -----

func.func @shifted(%a: tensor<70x33xi32>, %b: tensor<1x33xi32>, %c: tensor<70x33xi8>) -> (tensor<70x33xi32>, tensor<70x33xi32>, tensor<1x33xi32>, tensor<1x33xi32>) {
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %one = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %a, %b, %one : (tensor<70x33xi32>, tensor<1x33xi32>, tensor<1xi8>) -> tensor<70x33xi32>
  %1 = tosa.mul %c, %c, %none : (tensor<70x33xi8>, tensor<70x33xi8>, tensor<1xi8>) -> tensor<70x33xi32>
  %2 = tosa.reduce_min %0 {axis = 0 : i32} : (tensor<70x33xi32>) -> tensor<1x33xi32>
  %3 = tosa.reduce_sum %a {axis = 0 : i32} : (tensor<70x33xi32>) -> tensor<1x33xi32>
  return %0, %1, %2, %3 : tensor<70x33xi32>, tensor<70x33xi32>, tensor<1x33xi32>, tensor<1x33xi32>
}
