// Every operator and type of TOSA 1.0. No two fields of an operator are alike.
tosa.variable @state = dense<1.5> : tensor<2x3xf32>
func.func @main(
    %f: tensor<2x3xf32>, %g: tensor<2x3xf32>, %i: tensor<2x3xi32>, %j: tensor<2x3xi32>,
    %p: tensor<2x3xi1>, %q: tensor<2x3xi1>, %image: tensor<1x8x6x2xf32>, %volume: tensor<1x4x4x4x2xf32>,
    %batch: tensor<1x4x4xf32>, %bytes: tensor<2x3xi8>, %flag: tensor<i1>, %places: tensor<1x2xi32>,
    %some: tensor<?x3xf16>, %any: tensor<*xi16>) -> tensor<2x3xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %one = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %kernel = "tosa.const"() <{values = dense<0.5> : tensor<1x2x3x2xf32>}> : () -> tensor<1x2x3x2xf32>
  %cube = "tosa.const"() <{values = dense<0.5> : tensor<1x1x2x2x2xf32>}> : () -> tensor<1x1x2x2x2xf32>
  %depthwise = "tosa.const"() <{values = dense<0.5> : tensor<2x3x2x1xf32>}> : () -> tensor<2x3x2x1xf32>
  %argmax = tosa.argmax %f {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<2xi32>
  %avg_pool2d = tosa.avg_pool2d %image, %zero, %zero {acc_type = f32, kernel = array<i64: 3, 2>, pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 2, 1>} : (tensor<1x8x6x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x6x2xf32>
  %max_pool2d = tosa.max_pool2d %image {kernel = array<i64: 3, 2>, nan_mode = IGNORE, pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 2, 1>} : (tensor<1x8x6x2xf32>) -> tensor<1x4x6x2xf32>
  %conv2d = tosa.conv2d %image, %kernel, %zero, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 2>, local_bound = true, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 2, 1>} : (tensor<1x8x6x2xf32>, tensor<1x2x3x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x3x1xf32>
  %depthwise_conv2d = tosa.depthwise_conv2d %image, %depthwise, %zero, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 2>, local_bound = true, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 2, 1>} : (tensor<1x8x6x2xf32>, tensor<2x3x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x3x2xf32>
  %conv3d = tosa.conv3d %volume, %cube, %zero, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1, 2>, pad = array<i64: 0, 1, 0, 0, 0, 0>, stride = array<i64: 2, 1, 1>} : (tensor<1x4x4x4x2xf32>, tensor<1x1x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x2x1xf32>
  %transpose_conv2d = tosa.transpose_conv2d %image, %kernel, %zero, %zero, %zero {acc_type = f32, local_bound = true, out_pad = array<i64: 0, -1, 1, 0>, stride = array<i64: 2, 1>} : (tensor<1x8x6x2xf32>, tensor<1x2x3x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x15x9x1xf32>
  %fft2d:2 = tosa.fft2d %batch, %batch {inverse = true} : (tensor<1x4x4xf32>, tensor<1x4x4xf32>) -> (tensor<1x4x4xf32>, tensor<1x4x4xf32>)
  %rfft2d:2 = tosa.rfft2d %batch {local_bound = true} : (tensor<1x4x4xf32>) -> (tensor<1x4x3xf32>, tensor<1x4x3xf32>)
  %matmul = tosa.matmul %batch, %batch, %zero, %zero : (tensor<1x4x4xf32>, tensor<1x4x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4xf32>
  %clamp = tosa.clamp %f {max_val = 6.0 : f32, min_val = -1.5 : f32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %clamped = tosa.clamp %bytes {max_val = 100 : i8, min_val = -3 : i8} : (tensor<2x3xi8>) -> tensor<2x3xi8>
  %erf = tosa.erf %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %sigmoid = tosa.sigmoid %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %tanh = tosa.tanh %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %abs = tosa.abs %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %ceil = tosa.ceil %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %cos = tosa.cos %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %exp = tosa.exp %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %floor = tosa.floor %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %log = tosa.log %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %reciprocal = tosa.reciprocal %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %rsqrt = tosa.rsqrt %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %sin = tosa.sin %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %identity = tosa.identity %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %bitwise_not = tosa.bitwise_not %i : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %clz = tosa.clz %i : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %logical_not = tosa.logical_not %p : (tensor<2x3xi1>) -> tensor<2x3xi1>
  %negate = tosa.negate %f, %zero, %zero : (tensor<2x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3xf32>
  %add = tosa.add %f, %g : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %sub = tosa.sub %f, %g : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %pow = tosa.pow %f, %g : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %minimum = tosa.minimum %f, %g : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %maximum = tosa.maximum %f, %g {nan_mode = IGNORE} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %mul = tosa.mul %f, %g, %none : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<1xi8>) -> tensor<2x3xf32>
  %bitwise_and = tosa.bitwise_and %i, %j : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %bitwise_or = tosa.bitwise_or %i, %j : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %bitwise_xor = tosa.bitwise_xor %i, %j : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %intdiv = tosa.intdiv %i, %j : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %logical_left_shift = tosa.logical_left_shift %i, %j : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %logical_right_shift = tosa.logical_right_shift %i, %j : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %arithmetic_right_shift = tosa.arithmetic_right_shift %i, %j {round = true} : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %logical_and = tosa.logical_and %p, %q : (tensor<2x3xi1>, tensor<2x3xi1>) -> tensor<2x3xi1>
  %logical_or = tosa.logical_or %p, %q : (tensor<2x3xi1>, tensor<2x3xi1>) -> tensor<2x3xi1>
  %logical_xor = tosa.logical_xor %p, %q : (tensor<2x3xi1>, tensor<2x3xi1>) -> tensor<2x3xi1>
  %equal = tosa.equal %f, %g : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  %greater = tosa.greater %f, %g : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  %greater_equal = tosa.greater_equal %f, %g : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  %select = tosa.select %p, %f, %g : (tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %entries = "tosa.const"() <{values = dense<7> : tensor<256xi8>}> : () -> tensor<256xi8>
  %table = tosa.table %bytes, %entries : (tensor<2x3xi8>, tensor<256xi8>) -> tensor<2x3xi8>
  %reduce_all = tosa.reduce_all %p {axis = 0 : i32} : (tensor<2x3xi1>) -> tensor<1x3xi1>
  %reduce_any = tosa.reduce_any %p {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<2x1xi1>
  %reduce_max = tosa.reduce_max %f {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %reduce_min = tosa.reduce_min %f {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %reduce_product = tosa.reduce_product %f {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %reduce_sum = tosa.reduce_sum %f {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %pair = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %four = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %inferred = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %origin = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %concat = tosa.concat %f, %g, %f {axis = 1 : i32} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x9xf32>
  %pad = tosa.pad %f, %four, %zero : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<5x6xf32>
  %reshape = tosa.reshape %f, %inferred : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<6xf32>
  %reverse = tosa.reverse %f {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %slice = tosa.slice %f, %origin, %pair : (tensor<2x3xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2xf32>
  %tile = tosa.tile %f, %pair : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<2x6xf32>
  %transpose = tosa.transpose %image {perms = array<i32: 3, 0, 1, 2>} : (tensor<1x8x6x2xf32>) -> tensor<2x1x8x6xf32>
  %gather = tosa.gather %batch, %places : (tensor<1x4x4xf32>, tensor<1x2xi32>) -> tensor<1x2x4xf32>
  %scatter = tosa.scatter %batch, %places, %gather : (tensor<1x4x4xf32>, tensor<1x2xi32>, tensor<1x2x4xf32>) -> tensor<1x4x4xf32>
  %resize = tosa.resize %image, %four, %origin, %origin {mode = BILINEAR} : (tensor<1x8x6x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x15x11x2xf32>
  %nearest = tosa.resize %image, %four, %origin, %origin {mode = NEAREST_NEIGHBOR} : (tensor<1x8x6x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x15x11x2xf32>
  %cast = tosa.cast %i : (tensor<2x3xi32>) -> tensor<2x3xf32>
  %shift = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
  %nought = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %rescale = tosa.rescale %i, %one, %shift, %nought, %none {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<2x3xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
  %factors = "tosa.const"() <{values = dense<[1, 2, 3]> : tensor<3xi16>}> : () -> tensor<3xi16>
  %shifts = "tosa.const"() <{values = dense<[4, 5, 6]> : tensor<3xi8>}> : () -> tensor<3xi8>
  %channels = tosa.rescale %bytes, %factors, %shifts, %none, %none {input_unsigned = true, output_unsigned = false, per_channel = true, rounding_mode = INEXACT_ROUND, scale32 = false} : (tensor<2x3xi8>, tensor<3xi16>, tensor<3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x3xi8>
  %custom:2 = tosa.custom %f, %i {domain_name = "demo", implementation_attrs = "\00\FF", operator_name = "blur"} : (tensor<2x3xf32>, tensor<2x3xi32>) -> (tensor<2x3xi32>, tensor<2x3xf32>)
  %if = tosa.cond_if %flag (%x = %f) : tensor<i1> (tensor<2x3xf32>) -> tensor<2x3xf32> {
  ^bb0(%x: tensor<2x3xf32>):
    %y = tosa.abs %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
    tosa.yield %y : tensor<2x3xf32>
  } else {
  ^bb0(%x: tensor<2x3xf32>):
    %y = tosa.variable_read @state : tensor<2x3xf32>
    tosa.yield %y : tensor<2x3xf32>
  }
  %loop = tosa.while_loop (%x = %flag) : (tensor<i1>) -> tensor<i1> {
    %y = tosa.identity %x : (tensor<i1>) -> tensor<i1>
    tosa.yield %y : tensor<i1>
  } do {
  ^bb0(%x: tensor<i1>):
    %y = tosa.logical_not %x : (tensor<i1>) -> tensor<i1>
    tosa.yield %y : tensor<i1>
  }
  tosa.variable_write @state, %if : tensor<2x3xf32>
  %bools = "tosa.const"() <{values = dense<[true, false, true]> : tensor<3xi1>}> : () -> tensor<3xi1>
  %nibbles = "tosa.const"() <{values = dense<[-7, 1, 7]> : tensor<3xi4>}> : () -> tensor<3xi4>
  %wide = "tosa.const"() <{values = dense<[-140737488355328, 2, 140737488355327]> : tensor<3xi48>}> : () -> tensor<3xi48>
  %halves = "tosa.const"() <{values = dense<[1.0, -2.0, 0.5]> : tensor<3xf16>}> : () -> tensor<3xf16>
  %brains = "tosa.const"() <{values = dense<[1.0, -2.0, 0.5]> : tensor<3xbf16>}> : () -> tensor<3xbf16>
  %e4 = "tosa.const"() <{values = dense<[1.0, -2.0, 0.5]> : tensor<3xf8E4M3FN>}> : () -> tensor<3xf8E4M3FN>
  %e5 = "tosa.const"() <{values = dense<[1.0, -2.0, 0.5]> : tensor<3xf8E5M2>}> : () -> tensor<3xf8E5M2>
  return %add : tensor<2x3xf32>
}
