// RUN: tosa-opt --tosa-infer-shapes %s | FileCheck %s
// Whatever one operand tells is kept, however little the others do.

func.func @f(%any: tensor<*xf32>, %matrix: tensor<?x?xf32>, %row: tensor<1x4xf32>, %image: tensor<2x?x3x5xf32>, %weights: tensor<7x1x1x?xf32>, %bias: tensor<?xf32>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %three = tosa.const_shape {values = dense<3> : tensor<1xindex>} : () -> !tosa.shape<1>
  %rows = tosa.dim %matrix {axis = 0 : i32} : (tensor<?x?xf32>) -> !tosa.shape<1>
  %shape = tosa.concat_shape %rows, %three : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  // CHECK: tosa.add {{.*}} -> tensor<?x4xf32>
  %0 = tosa.add %matrix, %row : (tensor<?x?xf32>, tensor<1x4xf32>) -> tensor<*xf32>
  // CHECK: tosa.sub {{.*}} -> tensor<?x4xf32>
  %1 = tosa.sub %any, %row : (tensor<*xf32>, tensor<1x4xf32>) -> tensor<*xf32>
  // CHECK: tosa.resize {{.*}} -> tensor<2x?x5x5xf32>
  %2 = tosa.resize %image, %scale, %none, %none {mode = BILINEAR} : (tensor<2x?x3x5xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  // CHECK: tosa.concat {{.*}} -> tensor<?x4xf32>
  %3 = tosa.concat %any, %row {axis = 0 : i32} : (tensor<*xf32>, tensor<1x4xf32>) -> tensor<*xf32>
  // CHECK: tosa.conv2d {{.*}} -> tensor<?x?x?x7xf32>
  %4 = tosa.conv2d %any, %weights, %bias, %zero, %zero {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>}
    : (tensor<*xf32>, tensor<7x1x1x?xf32>, tensor<?xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  // CHECK: tosa.tile {{.*}} -> tensor<?x?xf32>
  %5 = tosa.tile %row, %shape : (tensor<1x4xf32>, !tosa.shape<2>) -> tensor<*xf32>
  // CHECK: scf.execute_region
  // CHECK-NEXT: %[[INNER:.*]] = tosa.exp {{.*}} -> tensor<1x4xf32>
  // CHECK-NEXT: tensor.cast %[[INNER]] : tensor<1x4xf32> to tensor<*xf32>
  %6 = scf.execute_region -> tensor<*xf32> {
    %inner = tosa.exp %row : (tensor<1x4xf32>) -> tensor<*xf32>
    scf.yield %inner : tensor<*xf32>
  }
  return
}
