// RUN: tosa-opt '--pass-pipeline=builtin.module(func.func(tosa-to-linalg))' %s | diff %S/as-mlir-opt.expected -
// Users' tests match these expansions, down to the order of the constants.

func.func @integers(%x: tensor<2xi8>, %y: tensor<2xi32>, %n: tensor<1xi8>) -> (tensor<2xi32>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<2xi8>) {
  %one0_i8 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %one3_i8 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %onem1_i8 = "tosa.const"() <{values = dense<-1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.abs %y : (tensor<2xi32>) -> tensor<2xi32>
  %1 = tosa.bitwise_not %x : (tensor<2xi8>) -> tensor<2xi8>
  %2 = tosa.arithmetic_right_shift %x, %n {round = true} : (tensor<2xi8>, tensor<1xi8>) -> tensor<2xi8>
  %3 = tosa.clamp %x {min_val = -3 : i8, max_val = 5 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  %4 = tosa.mul %x, %x, %one0_i8 : (tensor<2xi8>, tensor<2xi8>, tensor<1xi8>) -> tensor<2xi32>
  %5 = tosa.mul %y, %y, %one3_i8 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %6 = tosa.mul %y, %y, %n : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %7 = tosa.negate %x, %one3_i8, %onem1_i8 : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  %8 = tosa.negate %x, %n, %n : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : tensor<2xi32>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<2xi8>
}

func.func @floats(%f: tensor<2xf32>, %g: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %0 = tosa.sigmoid %f : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.maximum %f, %g {nan_mode = IGNORE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.clamp %f {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
  return %0, %1, %2 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

func.func @casts(%f: tensor<2xf32>, %h: tensor<2xf16>, %u: tensor<2xui8>, %x: tensor<2xi8>) -> (tensor<2xi16>, tensor<2xi32>, tensor<2xi16>, tensor<2xi32>, tensor<2xi1>, tensor<2xf32>, tensor<2xi1>) {
  %0 = tosa.cast %f : (tensor<2xf32>) -> tensor<2xi16>
  %1 = tosa.cast %f : (tensor<2xf32>) -> tensor<2xi32>
  %2 = tosa.cast %h : (tensor<2xf16>) -> tensor<2xi16>
  %3 = tosa.cast %h : (tensor<2xf16>) -> tensor<2xi32>
  %4 = tosa.cast %f : (tensor<2xf32>) -> tensor<2xi1>
  %5 = tosa.cast %u : (tensor<2xui8>) -> tensor<2xf32>
  %6 = tosa.cast %x : (tensor<2xi8>) -> tensor<2xi1>
  return %0, %1, %2, %3, %4, %5, %6 : tensor<2xi16>, tensor<2xi32>, tensor<2xi16>, tensor<2xi32>, tensor<2xi1>, tensor<2xf32>, tensor<2xi1>
}

func.func @broadcasts(%a: tensor<?x?x1xf32>, %b: tensor<?x1x3xf32>) -> tensor<?x?x3xf32> {
  %0 = tosa.sub %a, %b : (tensor<?x?x1xf32>, tensor<?x1x3xf32>) -> tensor<?x?x3xf32>
  return %0 : tensor<?x?x3xf32>
}

func.func @reductions(%x: tensor<?x2x3xi32>, %h: tensor<2xbf16>, %f: tensor<2x3xf32>) -> (tensor<?x1x3xi32>, tensor<?x2x1xi32>, tensor<1xbf16>, tensor<?x3xi32>) {
  %0 = tosa.reduce_max %x {axis = 1 : i32} : (tensor<?x2x3xi32>) -> tensor<?x1x3xi32>
  %1 = tosa.reduce_product %x {axis = 2 : i32} : (tensor<?x2x3xi32>) -> tensor<?x2x1xi32>
  %2 = tosa.reduce_sum %h {axis = 0 : i32} : (tensor<2xbf16>) -> tensor<1xbf16>
  %3 = tosa.argmax %x {axis = 1 : i32} : (tensor<?x2x3xi32>) -> tensor<?x3xi32>
  return %0, %1, %2, %3 : tensor<?x1x3xi32>, tensor<?x2x1xi32>, tensor<1xbf16>, tensor<?x3xi32>
}

func.func @lookups(%x: tensor<?x2xi8>, %y: tensor<2xi16>, %bytes: tensor<256xi8>, %words: tensor<513xi16>, %values: tensor<?x3x?xf32>, %indices: tensor<?x?xi32>) -> (tensor<?x2xi8>, tensor<2xi32>, tensor<?x2xi8>, tensor<?x6xi8>, tensor<?x?x?xf32>) {
  %s_2_3 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.table %x, %bytes : (tensor<?x2xi8>, tensor<256xi8>) -> tensor<?x2xi8>
  %1 = tosa.table %y, %words : (tensor<2xi16>, tensor<513xi16>) -> tensor<2xi32>
  %2 = tosa.reverse %x {axis = 0 : i32} : (tensor<?x2xi8>) -> tensor<?x2xi8>
  %3 = tosa.tile %x, %s_2_3 : (tensor<?x2xi8>, !tosa.shape<2>) -> tensor<?x6xi8>
  %4 = tosa.gather %values, %indices : (tensor<?x3x?xf32>, tensor<?x?xi32>) -> tensor<?x?x?xf32>
  return %0, %1, %2, %3, %4 : tensor<?x2xi8>, tensor<2xi32>, tensor<?x2xi8>, tensor<?x6xi8>, tensor<?x?x?xf32>
}

func.func @rescales(%x: tensor<?x2xi8>, %wide: tensor<2xi48>, %m: tensor<1xi16>, %n: tensor<1xi8>) -> (tensor<?x2xi8>, tensor<?x2xi8>, tensor<2xi8>) {
  %onem3_i8 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %one7_i8 = "tosa.const"() <{values = dense<7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %one3_i32 = "tosa.const"() <{values = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
  %one31_i8 = "tosa.const"() <{values = dense<31> : tensor<1xi8>}> : () -> tensor<1xi8>
  %one0_i8 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %onem7_i8 = "tosa.const"() <{values = dense<-7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %one0_i48 = "tosa.const"() <{values = dense<0> : tensor<1xi48>}> : () -> tensor<1xi48>
  %multipliers = "tosa.const"() <{values = dense<[3, 5]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %shifts = "tosa.const"() <{values = dense<[31, 32]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %0 = tosa.rescale %x, %multipliers, %shifts, %onem3_i8, %one7_i8 {input_unsigned = true, output_unsigned = false, per_channel = true, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<?x2xi8>, tensor<2xi32>, tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x2xi8>
  %1 = tosa.rescale %x, %one3_i32, %one31_i8, %one0_i8, %onem7_i8 {input_unsigned = false, output_unsigned = true, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<?x2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x2xi8>
  %2 = tosa.rescale %wide, %m, %n, %one0_i48, %n {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = false} : (tensor<2xi48>, tensor<1xi16>, tensor<1xi8>, tensor<1xi48>, tensor<1xi8>) -> tensor<2xi8>
  return %0, %1, %2 : tensor<?x2xi8>, tensor<?x2xi8>, tensor<2xi8>
}

func.func @nearest(%x: tensor<1x2x3x1xi8>) -> tensor<1x4x7x1xi8> {
  %s_4_2_3_1 = tosa.const_shape {values = dense<[4, 2, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s_0_1 = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s_2_1 = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %x, %s_4_2_3_1, %s_0_1, %s_2_1 {mode = NEAREST_NEIGHBOR} : (tensor<1x2x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x7x1xi8>
  return %0 : tensor<1x4x7x1xi8>
}

func.func @bilinear_integers(%x: tensor<1x2x3x1xi8>) -> tensor<1x4x7x1xi32> {
  %s_4_2_3_1 = tosa.const_shape {values = dense<[4, 2, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s_0_1 = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s_2_1 = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %x, %s_4_2_3_1, %s_0_1, %s_2_1 {mode = BILINEAR} : (tensor<1x2x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x7x1xi32>
  return %0 : tensor<1x4x7x1xi32>
}

func.func @bilinear_row(%f: tensor<?x1x3x2xf32>) -> tensor<?x2x7x2xf32> {
  %s_2_1_3_1 = tosa.const_shape {values = dense<[2, 1, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s_0_0 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s_1_0 = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %f, %s_2_1_3_1, %s_0_0, %s_1_0 {mode = BILINEAR} : (tensor<?x1x3x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x2x7x2xf32>
  return %0 : tensor<?x2x7x2xf32>
}

func.func @one_pixel(%x: tensor<1x1x1x2xi8>) -> tensor<1x1x1x2xi32> {
  %s_2_1_3_1 = tosa.const_shape {values = dense<[2, 1, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s_0_0 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %x, %s_2_1_3_1, %s_0_0, %s_0_0 {mode = BILINEAR} : (tensor<1x1x1x2xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x2xi32>
  return %0 : tensor<1x1x1x2xi32>
}

func.func @fourier(%f: tensor<?x2x4xf32>) -> (tensor<?x2x4xf32>, tensor<?x2x4xf32>) {
  %0, %1 = tosa.fft2d %f, %f {inverse = true} : (tensor<?x2x4xf32>, tensor<?x2x4xf32>) -> (tensor<?x2x4xf32>, tensor<?x2x4xf32>)
  return %0, %1 : tensor<?x2x4xf32>, tensor<?x2x4xf32>
}
