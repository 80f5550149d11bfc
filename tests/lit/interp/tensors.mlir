// RUN: tosa-opt check %s
// RUN: tosa-opt --tosa-lower %s | tosa-opt check

// Less its zero point the input is [[0, 1], [2, 3]], and the padding counts as 0.
func.func @quantized_convolution() {
  %x = util.unfoldable_constant dense<[[[[5], [6]], [[7], [8]]]]> : tensor<1x2x2x1xi8>
  %w = util.unfoldable_constant dense<[[[[1], [10]], [[100], [-1]]]]> : tensor<1x2x2x1xi8>
  %b = util.unfoldable_constant dense<1000> : tensor<1xi32>
  %five = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.conv2d %x, %w, %b, %five, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 1>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x2x1xi32>
  check.expect_eq_const(%r, dense<[[[[1207], [1301]]]]> : tensor<1x1x2x1xi32>) : tensor<1x1x2x1xi32>
  %mean = tosa.avg_pool2d %x, %five, %zero {acc_type = i32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x2x1xi8>
  check.expect_eq_const(%mean, dense<[[[[1], [2]]]]> : tensor<1x1x2x1xi8>) : tensor<1x1x2x1xi8>
  return
}

// The full result is [1, 10, 100 + 2, 20, 200], and the padding crops its first element.
func.func @transposed_convolution() {
  %x = util.unfoldable_constant dense<[[[[1.0], [2.0]]]]> : tensor<1x1x2x1xf32>
  %w = util.unfoldable_constant dense<[[[[1.0], [10.0], [100.0]]]]> : tensor<1x1x3x1xf32>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.transpose_conv2d %x, %w, %zero, %zero, %zero {acc_type = f32, out_pad = array<i64: 0, 0, -1, 1>, stride = array<i64: 1, 2>} : (tensor<1x1x2x1xf32>, tensor<1x1x3x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x5x1xf32>
  check.expect_eq_const(%r, dense<[[[[10.0], [102.0], [20.0], [200.0], [0.0]]]]> : tensor<1x1x5x1xf32>) : tensor<1x1x5x1xf32>
  return
}

func.func @accumulates_in_48_bits() {
  %a = util.unfoldable_constant dense<-32768> : tensor<1x1x4xi16>
  %b = util.unfoldable_constant dense<-32768> : tensor<1x4x1xi16>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %r = tosa.matmul %a, %b, %zero, %zero : (tensor<1x1x4xi16>, tensor<1x4x1xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1x1x1xi48>
  check.expect_eq_const(%r, dense<4294967296> : tensor<1x1x1xi48>) : tensor<1x1x1xi48>
  return
}

func.func @resize_scales_integers() {
  %x = util.unfoldable_constant dense<[[[[0], [8]]]]> : tensor<1x1x2x1xi8>
  %scale = tosa.const_shape {values = dense<[1, 1, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<[0, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %scale, %offset, %border {mode = BILINEAR} : (tensor<1x1x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x4x1xi32>
  check.expect_eq_const(%r, dense<[[[[0], [8], [24], [32]]]]> : tensor<1x1x4x1xi32>) : tensor<1x1x4x1xi32>
  return
}

func.func @fourier() {
  %x = util.unfoldable_constant dense<[[[1.0, 2.0, 0.0, -1.0]]]> : tensor<1x1x4xf32>
  %re, %im = tosa.rfft2d %x : (tensor<1x1x4xf32>) -> (tensor<1x1x3xf32>, tensor<1x1x3xf32>)
  check.expect_almost_eq_const(%re, dense<[[[2.0, 1.0, 0.0]]]> : tensor<1x1x3xf32>) : tensor<1x1x3xf32>
  check.expect_almost_eq_const(%im, dense<[[[0.0, -3.0, 0.0]]]> : tensor<1x1x3xf32>) : tensor<1x1x3xf32>
  return
}

func.func @moves_elements() {
  %x = util.unfoldable_constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi16>
  %t = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xi16>) -> tensor<3x2xi16>
  %v = tosa.reverse %t {axis = 0 : i32} : (tensor<3x2xi16>) -> tensor<3x2xi16>
  %twice = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %w = tosa.tile %v, %twice : (tensor<3x2xi16>, !tosa.shape<2>) -> tensor<3x4xi16>
  %start = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[2, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s = tosa.slice %w, %start, %size : (tensor<3x4xi16>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x3xi16>
  check.expect_eq_const(%s, dense<[[5, 2, 5], [4, 1, 4]]> : tensor<2x3xi16>) : tensor<2x3xi16>
  %first = tosa.argmax %s {axis = 1 : i32} : (tensor<2x3xi16>) -> tensor<2xi32>
  check.expect_eq_const(%first, dense<0> : tensor<2xi32>) : tensor<2xi32>
  return
}

tosa.variable @total = dense<1.5> : tensor<1xf32>

func.func @variables() {
  %old = tosa.variable_read @total : tensor<1xf32>
  %sum = tosa.add %old, %old : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  tosa.variable_write @total, %sum : tensor<1xf32>
  %new = tosa.variable_read @total : tensor<1xf32>
  check.expect_eq_const(%new, dense<3.0> : tensor<1xf32>) : tensor<1xf32>
  return
}

func.func @variables_start_afresh() {
  %old = tosa.variable_read @total : tensor<1xf32>
  check.expect_eq_const(%old, dense<1.5> : tensor<1xf32>) : tensor<1xf32>
  return
}
