// What 0.80.json says, in the syntax of LLVM 19.
func.func @main(
    %f: tensor<2x3xf32>, %i: tensor<2x3xi32>, %bytes: tensor<2x3xi8>, %pixels: tensor<2x3xui8>,
    %image: tensor<1x8x6x2xi8>, %kernel: tensor<1x2x3x2xi8>, %bias: tensor<1xi32>, %rows: tensor<1x3xi8>,
    %cube: tensor<1x4x4xi8>, %waves: tensor<1x4x4xf32>, %flag: tensor<i1>, %words: tensor<2xui16>) -> tensor<2x3xi32> {
  %avg_pool2d = "tosa.avg_pool2d"(%image) <{kernel = array<i64: 3, 2>, pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 2, 1>, acc_type = i32, quantization_info = #tosa.unary_quant<input_zp = 3, output_zp = -4>}> : (tensor<1x8x6x2xi8>) -> tensor<1x4x6x2xi8>
  %max_pool2d = "tosa.max_pool2d"(%image) <{kernel = array<i64: 3, 2>, pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 2, 1>}> : (tensor<1x8x6x2xi8>) -> tensor<1x4x6x2xi8>
  %conv2d = "tosa.conv2d"(%image, %kernel, %bias) <{pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 2>, local_bound = true, quantization_info = #tosa.conv_quant<input_zp = 3, weight_zp = -4>}> : (tensor<1x8x6x2xi8>, tensor<1x2x3x2xi8>, tensor<1xi32>) -> tensor<1x4x3x1xi32>
  %transpose_conv2d = "tosa.transpose_conv2d"(%image, %kernel, %bias) <{out_pad = array<i64: 0, -1, 1, 0>, stride = array<i64: 2, 1>, out_shape = array<i64: 1, 15, 9, 1>, quantization_info = #tosa.conv_quant<input_zp = 3, weight_zp = -4>}> : (tensor<1x8x6x2xi8>, tensor<1x2x3x2xi8>, tensor<1xi32>) -> tensor<1x15x9x1xi32>
  %fully_connected = "tosa.fully_connected"(%bytes, %rows, %bias) <{quantization_info = #tosa.conv_quant<input_zp = 3, weight_zp = -4>}> : (tensor<2x3xi8>, tensor<1x3xi8>, tensor<1xi32>) -> tensor<2x1xi32>
  %matmul = "tosa.matmul"(%cube, %cube) <{quantization_info = #tosa.matmul_quant<a_zp = 3, b_zp = -4>}> : (tensor<1x4x4xi8>, tensor<1x4x4xi8>) -> tensor<1x4x4xi32>
  %negate = "tosa.negate"(%bytes) <{quantization_info = #tosa.unary_quant<input_zp = 3, output_zp = -4>}> : (tensor<2x3xi8>) -> tensor<2x3xi8>
  %pad0 = "tosa.const"() <{value = dense<[[1, 2], [0, 1]]> : tensor<2x2xi64>}> : () -> tensor<2x2xi64>
  %pad1 = "tosa.const"() <{value = dense<-5> : tensor<i8>}> : () -> tensor<i8>
  %pad = "tosa.pad"(%bytes, %pad0, %pad1) : (tensor<2x3xi8>, tensor<2x2xi64>, tensor<i8>) -> tensor<5x4xi8>
  %padded0 = "tosa.const"() <{value = dense<[[0, 0], [0, 1]]> : tensor<2x2xi64>}> : () -> tensor<2x2xi64>
  %padded1 = "tosa.const"() <{value = dense<1.5> : tensor<f32>}> : () -> tensor<f32>
  %padded = "tosa.pad"(%f, %padded0, %padded1) : (tensor<2x3xf32>, tensor<2x2xi64>, tensor<f32>) -> tensor<2x4xf32>
  %reduce_sum = "tosa.reduce_sum"(%f) <{axis = 1 : i32}> : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %reshape = "tosa.reshape"(%f) <{new_shape = array<i64: 3, 2>}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %slice = "tosa.slice"(%f) <{start = array<i64: 0, 1>, size = array<i64: 1, 2>}> : (tensor<2x3xf32>) -> tensor<1x2xf32>
  %tile = "tosa.tile"(%f) <{multiples = array<i64: 1, 2>}> : (tensor<2x3xf32>) -> tensor<2x6xf32>
  %resize = "tosa.resize"(%image) <{scale = array<i64: 2, 1, 3, 2>, offset = array<i64: -1, 0>, border = array<i64: 0, -3>, mode = "NEAREST_NEIGHBOR"}> : (tensor<1x8x6x2xi8>) -> tensor<1x16x7x2xi8>
  %clamp = "tosa.clamp"(%bytes) <{min_int = -3, max_int = 100, min_fp = 0.0 : f32, max_fp = 0.0 : f32}> : (tensor<2x3xi8>) -> tensor<2x3xi8>
  %clamped = "tosa.clamp"(%f) <{min_int = 0, max_int = 0, min_fp = -1.5 : f32, max_fp = 6.0 : f32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %rescale = "tosa.rescale"(%pixels) <{input_zp = 200 : i32, output_zp = -4 : i32, multiplier = array<i32: 1, 2, 3>, shift = array<i8: 4, 5, 6>, scale32 = true, double_round = false, per_channel = true}> : (tensor<2x3xui8>) -> tensor<2x3xi8>
  %mul = "tosa.mul"(%i, %i) <{shift = 3 : i8}> : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %arithmetic_right_shift = "tosa.arithmetic_right_shift"(%i, %i) <{round = true}> : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %transpose0 = "tosa.const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %transpose = "tosa.transpose"(%f, %transpose0) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %table0 = "tosa.const"() <{value = dense<[-128, 127]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %table = "tosa.table"(%bytes, %table0) : (tensor<2x3xi8>, tensor<2xi8>) -> tensor<2x3xi8>
  %intdiv = "tosa.int_div"(%i, %i) : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %reduce_product = "tosa.reduce_prod"(%f) <{axis = 0 : i32}> : (tensor<2x3xf32>) -> tensor<1x3xf32>
  %custom = "tosa.custom"(%f) <{operator_name = "blur", domain_name = "demo", implementation_attrs = "A"}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %fft2d, %fft2d_2 = "tosa.fft2d"(%waves, %waves) <{inverse = true}> : (tensor<1x4x4xf32>, tensor<1x4x4xf32>) -> (tensor<1x4x4xf32>, tensor<1x4x4xf32>)
  %rfft2d, %rfft2d_2 = "tosa.rfft2d"(%waves) <{local_bound = true}> : (tensor<1x4x4xf32>) -> (tensor<1x4x3xf32>, tensor<1x4x3xf32>)
  %nibbles = "tosa.const"() <{value = dense<[-7, 1, 7]> : tensor<3xi4>}> : () -> tensor<3xi4>
  %wide = "tosa.const"() <{value = dense<[-1, 1099511627776]> : tensor<2xi48>}> : () -> tensor<2xi48>
  %brains = "tosa.const"() <{value = dense<[1.0, -2.0]> : tensor<2xbf16>}> : () -> tensor<2xbf16>
  %halves = "tosa.const"() <{value = dense<[1.0, -2.0]> : tensor<2xf16>}> : () -> tensor<2xf16>
  %cond_if = "tosa.cond_if"(%flag, %flag) ({
  ^bb0(%x: tensor<i1>):
    tosa.yield %x : tensor<i1>
  }, {
  ^bb0(%x: tensor<i1>):
    %y = tosa.logical_not %x : (tensor<i1>) -> tensor<i1>
    tosa.yield %y : tensor<i1>
  }) : (tensor<i1>, tensor<i1>) -> tensor<i1>
  %while_loop = "tosa.while_loop"(%flag) ({
  ^bb0(%x: tensor<i1>):
    tosa.yield %x : tensor<i1>
  }, {
  ^bb0(%x: tensor<i1>):
    %y = tosa.logical_not %x : (tensor<i1>) -> tensor<i1>
    tosa.yield %y : tensor<i1>
  }) : (tensor<i1>) -> tensor<i1>
  return %mul : tensor<2x3xi32>
}
