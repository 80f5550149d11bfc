// RUN: tosa-opt --split-input-file --allow-unregistered-dialect --tosa-lower %s | FileCheck %s --implicit-check-not=tosa.

// CHECK-LABEL: @layers
func.func @layers(%x: tensor<?x4x4x2xf32>, %w: tensor<3x2x2x2xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // CHECK: linalg.conv_2d_nhwc_fhwc
  %0 = tosa.conv2d %x, %w, %b, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<?x4x4x2xf32>, tensor<3x2x2x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?x?xf32>
  // CHECK: math.tanh
  %1 = tosa.tanh %0 : (tensor<?x?x?x?xf32>) -> tensor<*xf32>
  // CHECK: "vendor.trace"
  %2 = "vendor.trace"(%1) : (tensor<*xf32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// -----

// CHECK: ml_program.global private mutable @total
// CHECK-LABEL: @accumulate
tosa.variable @total = dense<0> : tensor<2xi32>
func.func @accumulate(%x: tensor<2xi32>) {
  // CHECK: ml_program.global_load @total
  %0 = tosa.variable_read @total : tensor<2xi32>
  %1 = tosa.add %0, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  // CHECK: ml_program.global_store @total
  tosa.variable_write @total, %1 : tensor<2xi32>
  return
}

// -----

// CHECK-LABEL: @computed_shape
func.func @computed_shape(%x: tensor<2xi8>) -> tensor<6xi8> {
  %one = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.dim %x {axis = 0 : i32} : (tensor<2xi8>) -> !tosa.shape<1>
  %three = tosa.add_shape %size, %one : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  // CHECK: tensor.empty() : tensor<3x2xi8>
  %0 = tosa.tile %x, %three : (tensor<2xi8>, !tosa.shape<1>) -> tensor<6xi8>
  return %0 : tensor<6xi8>
}
