// RUN: tosa-opt check %s
// RUN: tosa-opt --tosa-to-linalg %s | FileCheck %s --implicit-check-not=tosa.resize
// RUN: tosa-opt --tosa-to-linalg %s | tosa-opt check

// With half-pixel centres, the first sample lies in front of the first pixel and takes its value.
// CHECK-LABEL: @edges
func.func @edges() {
  %scale = tosa.const_shape {values = dense<[4, 2, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<[-1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %floats = util.unfoldable_constant dense<[[[[4.0]], [[12.0]], [[0.0]]]]> : tensor<1x3x1x1xf32>
  %0 = tosa.resize %floats, %scale, %offset, %border {mode = BILINEAR} : (tensor<1x3x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x6x1x1xf32>
  check.expect_eq_const(%0, dense<[[[[4.0]], [[6.0]], [[10.0]], [[9.0]], [[3.0]], [[0.0]]]]> : tensor<1x6x1x1xf32>) : tensor<1x6x1x1xf32>
  %integers = util.unfoldable_constant dense<[[[[4]], [[12]], [[0]]]]> : tensor<1x3x1x1xi16>
  %1 = tosa.resize %integers, %scale, %offset, %border {mode = BILINEAR} : (tensor<1x3x1x1xi16>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x6x1x1xi48>
  check.expect_eq_const(%1, dense<[[[[16]], [[24]], [[40]], [[36]], [[12]], [[0]]]]> : tensor<1x6x1x1xi48>) : tensor<1x6x1x1xi48>
  %2 = tosa.resize %integers, %scale, %offset, %border {mode = NEAREST_NEIGHBOR} : (tensor<1x3x1x1xi16>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x6x1x1xi16>
  check.expect_eq_const(%2, dense<[[[[4]], [[4]], [[12]], [[12]], [[0]], [[0]]]]> : tensor<1x6x1x1xi16>) : tensor<1x6x1x1xi16>
  return
}

func.func @unsigned() {
  %scale = tosa.const_shape {values = dense<[1, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %image = util.unfoldable_constant dense<[[[[250], [10]]]]> : tensor<1x1x2x1xui8>
  %0 = tosa.resize %image, %scale, %none, %none {mode = BILINEAR} : (tensor<1x1x2x1xui8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x3x1xi32>
  check.expect_eq_const(%0, dense<[[[[500], [260], [20]]]]> : tensor<1x1x3x1xi32>) : tensor<1x1x3x1xi32>
  return
}

func.func @dynamic_image() {
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %known = util.unfoldable_constant dense<[[[[0.0], [4.0]], [[8.0], [20.0]]]]> : tensor<1x2x2x1xf32>
  %image = tensor.cast %known : tensor<1x2x2x1xf32> to tensor<?x?x?x?xf32>
  %0 = tosa.resize %image, %scale, %none, %none {mode = BILINEAR} : (tensor<?x?x?x?xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x?x?x?xf32>
  %1 = tensor.cast %0 : tensor<?x?x?x?xf32> to tensor<1x3x3x1xf32>
  check.expect_eq_const(%1, dense<[[[[0.0], [2.0], [4.0]], [[4.0], [8.0], [12.0]], [[8.0], [14.0], [20.0]]]]> : tensor<1x3x3x1xf32>) : tensor<1x3x3x1xf32>
  return
}

// CHECK-LABEL: @one_pixel
// CHECK-NOT: tensor.extract
func.func @one_pixel() {
  %scale = tosa.const_shape {values = dense<[2, 1, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %pixel = util.unfoldable_constant dense<[[[[5, -1]]]]> : tensor<1x1x1x2xi8>
  %0 = tosa.resize %pixel, %scale, %offset, %border {mode = BILINEAR} : (tensor<1x1x1x2xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x1x2xi32>
  check.expect_eq_const(%0, dense<[[[[30, -6]], [[30, -6]]]]> : tensor<1x2x1x2xi32>) : tensor<1x2x1x2xi32>
  return
}

// The middle sample lies at 1023/2047, which is below a half, although bf16 rounds it to one.
// CHECK-LABEL: @nearest_with_a_scale_finer_than_the_floats
// CHECK-NOT: arith.cmpf
func.func @nearest_with_a_scale_finer_than_the_floats() {
  %scale = tosa.const_shape {values = dense<[2047, 1023, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<[-1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %image = util.unfoldable_constant dense<[[[[4.0]], [[12.0]]]]> : tensor<1x2x1x1xbf16>
  %0 = tosa.resize %image, %scale, %offset, %border {mode = NEAREST_NEIGHBOR} : (tensor<1x2x1x1xbf16>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x1x1xbf16>
  check.expect_eq_const(%0, dense<[[[[4.0]], [[4.0]], [[12.0]]]]> : tensor<1x3x1x1xbf16>) : tensor<1x3x1x1xbf16>
  return
}
