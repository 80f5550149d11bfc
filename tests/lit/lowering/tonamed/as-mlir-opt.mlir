// RUN: tosa-opt '--pass-pipeline=builtin.module(func.func(tosa-to-linalg-named))' %s | diff %S/as-mlir-opt.expected -
// Users' tests match these expansions, down to the order of the constants.

func.func @convolution(%x: tensor<?x?x5x2xi8>, %w: tensor<3x2x2x2xi8>, %b: tensor<3xi32>) -> tensor<?x?x3x3xi32> {
  %onem3_i8 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %one0_i8 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %x, %w, %b, %onem3_i8, %one0_i8 {acc_type = i32, dilation = array<i64: 2, 1>, pad = array<i64: 1, 2, 0, 1>, stride = array<i64: 1, 2>} : (tensor<?x?x5x2xi8>, tensor<3x2x2x2xi8>, tensor<3xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x?x3x3xi32>
  return %0 : tensor<?x?x3x3xi32>
}

func.func @depthwise(%x: tensor<?x3x3x2xf32>, %w: tensor<2x2x2x3xf32>, %b: tensor<1xf32>) -> tensor<?x2x2x6xf32> {
  %one0_f32 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.depthwise_conv2d %x, %w, %b, %one0_f32, %one0_f32 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x3x3x2xf32>, tensor<2x2x2x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x2x2x6xf32>
  return %0 : tensor<?x2x2x6xf32>
}

func.func @product(%a: tensor<?x?x3xi8>, %b: tensor<?x3x?xi8>) -> tensor<?x?x?xi32> {
  %one0_i8 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %one2_i8 = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.matmul %a, %b, %one0_i8, %one2_i8 : (tensor<?x?x3xi8>, tensor<?x3x?xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x?x?xi32>
  return %0 : tensor<?x?x?xi32>
}

func.func @maximum(%x: tensor<?x4x?x1xi8>) -> tensor<?x2x?x1xi8> {
  %0 = tosa.max_pool2d %x {kernel = array<i64: 2, 3>, pad = array<i64: 0, 0, 1, 2>, stride = array<i64: 2, 1>} : (tensor<?x4x?x1xi8>) -> tensor<?x2x?x1xi8>
  return %0 : tensor<?x2x?x1xi8>
}

func.func @average(%x: tensor<1x4x5x1xi8>) -> tensor<1x3x5x1xi8> {
  %one3_i8 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %onem2_i8 = "tosa.const"() <{values = dense<-2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.avg_pool2d %x, %one3_i8, %onem2_i8 {acc_type = i32, kernel = array<i64: 2, 3>, pad = array<i64: 1, 1, 0, 2>, stride = array<i64: 2, 1>} : (tensor<1x4x5x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x5x1xi8>
  return %0 : tensor<1x3x5x1xi8>
}
