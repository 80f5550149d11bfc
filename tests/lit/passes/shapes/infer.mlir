// RUN: tosa-opt --tosa-infer-shapes --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: @elementwise
// CHECK: tosa.sub {{.*}} -> tensor<3x5xf32>
// CHECK: tosa.greater {{.*}} -> tensor<3x5xi1>
// CHECK: tosa.reduce_any {{.*}} -> tensor<3x1xi1>
// CHECK: tosa.argmax {{.*}} -> tensor<5xi32>
// CHECK: tosa.rescale {{.*}} -> tensor<i8>
func.func @elementwise(%a: tensor<3x1xf32>, %b: tensor<1x5xf32>, %n: tensor<i32>, %m: tensor<1xi32>, %s: tensor<1xi8>) {
  %0 = tosa.sub %a, %b : (tensor<3x1xf32>, tensor<1x5xf32>) -> tensor<*xf32>
  %1 = tosa.greater %0, %b : (tensor<*xf32>, tensor<1x5xf32>) -> tensor<?x?xi1>
  %2 = tosa.reduce_any %1 {axis = 1 : i32} : (tensor<?x?xi1>) -> tensor<?x?xi1>
  %3 = tosa.argmax %0 {axis = 0 : i32} : (tensor<*xf32>) -> tensor<?xi32>
  %4 = tosa.rescale %n, %m, %s, %m, %s {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<i32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<*xi8>
  return
}

// CHECK-LABEL: @layout
// CHECK: tosa.transpose {{.*}} -> tensor<6x4xi8>
// CHECK: tosa.pad {{.*}} -> tensor<9x4xi8>
// CHECK: tosa.tile {{.*}} -> tensor<9x8xi8>
// CHECK: tosa.slice {{.*}} -> tensor<8x2xi8>
// CHECK: tosa.reshape {{.*}} -> tensor<8x2xi8>
// CHECK: tosa.concat {{.*}} -> tensor<8x4xi8>
func.func @layout(%a: tensor<4x6xi8>, %fill: tensor<1xi8>) {
  %padding = tosa.const_shape {values = dense<[1, 2, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %one_two = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %rest_two = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<4x6xi8>) -> tensor<?x?xi8>
  %1 = tosa.pad %0, %padding, %fill : (tensor<?x?xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<?x?xi8>
  %2 = tosa.tile %1, %one_two : (tensor<?x?xi8>, !tosa.shape<2>) -> tensor<?x?xi8>
  %3 = tosa.slice %2, %one_two, %rest_two : (tensor<?x?xi8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x?xi8>
  %4 = tosa.reshape %3, %rest_two : (tensor<?x?xi8>, !tosa.shape<2>) -> tensor<?x2xi8>
  %5 = tosa.concat %3, %4 {axis = 1 : i32} : (tensor<?x?xi8>, tensor<?x2xi8>) -> tensor<?x?xi8>
  return
}

// CHECK-LABEL: @windows
// CHECK: tosa.conv2d {{.*}} -> tensor<?x5x4x7xf32>
// CHECK: tosa.max_pool2d {{.*}} -> tensor<?x4x2x7xf32>
// CHECK: tosa.resize {{.*}} -> tensor<?x7x3x7xf32>
func.func @windows(%a: tensor<?x9x8x3xf32>, %w: tensor<7x3x3x3xf32>, %z: tensor<1xf32>) {
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.conv2d %a, %w, %z, %z, %z {acc_type = f32, dilation = array<i64: 1, 2>, pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 2, 1>} : (tensor<?x9x8x3xf32>, tensor<7x3x3x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  %1 = tosa.max_pool2d %0 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 2>} : (tensor<*xf32>) -> tensor<*xf32>
  %2 = tosa.resize %1, %scale, %none, %none {mode = BILINEAR} : (tensor<*xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

// A bias of one element goes with any number of channels; mlir-opt infers 1.
// CHECK-LABEL: @broadcast_bias
// CHECK: tosa.depthwise_conv2d {{.*}} -> tensor<2x3x3x?xf32>
// CHECK: tosa.transpose_conv2d {{.*}} -> tensor<2x7x7x?xf32>
func.func @broadcast_bias(%a: tensor<2x3x3x4xf32>, %d: tensor<1x1x4x?xf32>, %w: tensor<?x3x3x4xf32>, %z: tensor<1xf32>) {
  %0 = tosa.depthwise_conv2d %a, %d, %z, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<2x3x3x4xf32>, tensor<1x1x4x?xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  %1 = tosa.transpose_conv2d %a, %w, %z, %z, %z {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<2x3x3x4xf32>, tensor<?x3x3x4xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @rows_and_matrices
// CHECK: tosa.gather {{.*}} -> tensor<2x5x8xf32>
// CHECK: tosa.scatter {{.*}} -> tensor<2x16x8xf32>
// CHECK: tosa.matmul {{.*}} -> tensor<2x5x4xf32>
// CHECK: tosa.rfft2d {{.*}} -> (tensor<2x16x5xf32>, tensor<2x16x5xf32>)
// CHECK: tosa.cast_to_block_scaled {{.*}} -> (tensor<3x64xf4E2M1FN>, tensor<3x2xf8E8M0FNU>)
func.func @rows_and_matrices(%a: tensor<?x16x8xf32>, %i: tensor<2x5xi32>, %b: tensor<?x8x4xf32>, %z: tensor<1xf32>, %wide: tensor<3x64xf32>) {
  %0 = tosa.gather %a, %i : (tensor<?x16x8xf32>, tensor<2x5xi32>) -> tensor<*xf32>
  %1 = tosa.scatter %a, %i, %0 : (tensor<?x16x8xf32>, tensor<2x5xi32>, tensor<*xf32>) -> tensor<*xf32>
  %2 = tosa.matmul %0, %b, %z, %z : (tensor<*xf32>, tensor<?x8x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  %3:2 = tosa.rfft2d %1 : (tensor<*xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  %4:2 = tosa.cast_to_block_scaled %wide {block_size = BLOCK_SIZE_32} : (tensor<3x64xf32>) -> (tensor<*xf4E2M1FN>, tensor<*xf8E8M0FNU>)
  return
}

// mlir-opt hands the addf an operand whose type is not its own.
// CHECK-LABEL: @other_dialects
// CHECK: %[[NEW:.*]] = tosa.exp {{.*}} -> tensor<4xf32>
// CHECK-NEXT: %[[OLD:.*]] = tensor.cast %[[NEW]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: tensor.extract %[[NEW]]
// CHECK-NEXT: shape.shape_of %[[NEW]] : tensor<4xf32> -> !shape.shape
// CHECK-NEXT: arith.addf %[[OLD]], %[[OLD]]
// CHECK-NEXT: return %[[OLD]]
func.func @other_dialects(%a: tensor<4xf32>, %i: index) -> tensor<?xf32> {
  %0 = tosa.exp %a : (tensor<4xf32>) -> tensor<?xf32>
  %1 = tensor.extract %0[%i] : tensor<?xf32>
  %2 = shape.shape_of %0 : tensor<?xf32> -> !shape.shape
  %3 = arith.addf %0, %0 : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

func.func @too_small(%a: tensor<1x2x9x1xf32>) -> tensor<*xf32> {
  %0 = tosa.abs %a : (tensor<1x2x9x1xf32>) -> tensor<*xf32>
  // expected-error@+1 {{would have size -2 on axis 1 of its result, given an input of type 'tensor<1x2x9x1xf32>'}}
  %1 = tosa.max_pool2d %0 {kernel = array<i64: 5, 5>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// -----

func.func @too_small_but_unused(%a: tensor<1x2x2x1xf32>) {
  %scale = tosa.const_shape {values = dense<1> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<[4, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-warning@+1 {{calculated output height and width must be non-negative, got height = -2, width = 2}}
  %0 = tosa.resize %a, %scale, %offset, %border {mode = BILINEAR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  return
}
