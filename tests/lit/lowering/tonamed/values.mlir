// RUN: tosa-opt check %s
// RUN: tosa-opt --tosa-to-linalg-named %s | tosa-opt check
// RUN: tosa-opt --tosa-lower %s | tosa-opt check
// The cases in which mlir-opt's lowering fails or gives other values.

func.func @max_of_minus_infinity() {
  %x = util.unfoldable_constant dense<0xFF800000> : tensor<1x1x2x1xf32>
  %0 = tosa.max_pool2d %x {kernel = array<i64: 1, 2>, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x2x1xf32>) -> tensor<1x1x2x1xf32>
  check.expect_eq_const(%0, dense<0xFF800000> : tensor<1x1x2x1xf32>) : tensor<1x1x2x1xf32>
  return
}

func.func @window_of_nothing_but_nan() {
  %x = util.unfoldable_constant dense<[[[[0x7FC00000], [-3.0], [0x7FC00000]]]]> : tensor<1x1x3x1xf32>
  %0 = tosa.max_pool2d %x {kernel = array<i64: 1, 2>, nan_mode = IGNORE, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x3x1xf32>) -> tensor<1x1x3x1xf32>
  %isNumber = tosa.equal %0, %0 : (tensor<1x1x3x1xf32>, tensor<1x1x3x1xf32>) -> tensor<1x1x3x1xi1>
  check.expect_eq_const(%isNumber, dense<[[[[false], [true], [true]]]]> : tensor<1x1x3x1xi1>) : tensor<1x1x3x1xi1>
  return
}

// (200 - 130) × 2 + (10 - 130) × 3
func.func @unsigned_factors() {
  %a = util.unfoldable_constant dense<[[[200, 10]]]> : tensor<1x1x2xui8>
  %b = util.unfoldable_constant dense<[[[2], [3]]]> : tensor<1x2x1xui8>
  %az = "tosa.const"() <{values = dense<130> : tensor<1xui8>}> : () -> tensor<1xui8>
  %bz = "tosa.const"() <{values = dense<0> : tensor<1xui8>}> : () -> tensor<1xui8>
  %0 = tosa.matmul %a, %b, %az, %bz : (tensor<1x1x2xui8>, tensor<1x2x1xui8>, tensor<1xui8>, tensor<1xui8>) -> tensor<1x1x1xi32>
  check.expect_eq_const(%0, dense<-220> : tensor<1x1x1xi32>) : tensor<1x1x1xi32>
  return
}

func.func private @convolve(%x: tensor<1x1x1x1xi8>, %w: tensor<?x1x1x1xi8>, %b: tensor<?xi32>, %z: tensor<1xi8>) -> tensor<1x1x1x?xi32> {
  %0 = tosa.conv2d %x, %w, %b, %z, %z {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x1xi8>, tensor<?x1x1x1xi8>, tensor<?xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1x?xi32>
  return %0 : tensor<1x1x1x?xi32>
}

func.func @one_bias_for_channels_known_late() {
  %x = util.unfoldable_constant dense<4> : tensor<1x1x1x1xi8>
  %w = util.unfoldable_constant dense<[[[[2]]], [[[-1]]]]> : tensor<2x1x1x1xi8>
  %b = util.unfoldable_constant dense<100> : tensor<1xi32>
  %z = util.unfoldable_constant dense<1> : tensor<1xi8>
  %anyW = tensor.cast %w : tensor<2x1x1x1xi8> to tensor<?x1x1x1xi8>
  %anyB = tensor.cast %b : tensor<1xi32> to tensor<?xi32>
  %0 = call @convolve(%x, %anyW, %anyB, %z) : (tensor<1x1x1x1xi8>, tensor<?x1x1x1xi8>, tensor<?xi32>, tensor<1xi8>) -> tensor<1x1x1x?xi32>
  %1 = tensor.cast %0 : tensor<1x1x1x?xi32> to tensor<1x1x1x2xi32>
  check.expect_eq_const(%1, dense<[[[[103, 94]]]]> : tensor<1x1x1x2xi32>) : tensor<1x1x1x2xi32>
  return
}

func.func private @spread(%x: tensor<1x1x?x1xi8>) -> tensor<1x1x?x1xi32> {
  %w = "tosa.const"() <{values = dense<[[[[1], [10]]]]> : tensor<1x1x2x1xi8>}> : () -> tensor<1x1x2x1xi8>
  %b = "tosa.const"() <{values = dense<100> : tensor<1xi32>}> : () -> tensor<1xi32>
  %xz = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %wz = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.transpose_conv2d %x, %w, %b, %xz, %wz {acc_type = i32, out_pad = array<i64: 0, 0, -1, 1>, stride = array<i64: 1, 3>} : (tensor<1x1x?x1xi8>, tensor<1x1x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x?x1xi32>
  return %0 : tensor<1x1x?x1xi32>
}

// The products are [1, 10, 0, 2, 20]; the first is cropped, and a zero follows the last.
func.func @transposed_with_dynamic_width() {
  %x = util.unfoldable_constant dense<[[[[6], [7]]]]> : tensor<1x1x2x1xi8>
  %any = tensor.cast %x : tensor<1x1x2x1xi8> to tensor<1x1x?x1xi8>
  %0 = call @spread(%any) : (tensor<1x1x?x1xi8>) -> tensor<1x1x?x1xi32>
  %1 = tensor.cast %0 : tensor<1x1x?x1xi32> to tensor<1x1x5x1xi32>
  check.expect_eq_const(%1, dense<[[[[110], [100], [102], [120], [100]]]]> : tensor<1x1x5x1xi32>) : tensor<1x1x5x1xi32>
  return
}
