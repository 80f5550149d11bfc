// RUN: tosa-opt --tosa-fold-constants --check-equivalence --split-input-file %s | FileCheck %s

// CHECK-LABEL: @batch_norm
// CHECK-NEXT: %[[SHIFT:.*]] = "tosa.const"() <{values = dense<0> : tensor<1xi8>}>
// CHECK-NEXT: %[[FACTOR:.*]] = "tosa.const"() <{values = dense<{{\[\[}}5.000000e-01, 2.500000e-01]]> : tensor<1x2xf32>}>
// CHECK-NEXT: tosa.mul %arg0, %[[FACTOR]], %[[SHIFT]]
// CHECK-NEXT: return
func.func @batch_norm(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %variance = "tosa.const"() <{values = dense<[3.5, 15.5]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %epsilon = arith.constant dense<0.5> : tensor<1xf32>
  %row = tosa.const_shape {values = dense<[1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.add %variance, %epsilon : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  %1 = tosa.rsqrt %0 : (tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.reshape %1, %row : (tensor<2xf32>, !tosa.shape<2>) -> tensor<1x2xf32>
  %3 = tosa.mul %x, %2, %shift : (tensor<3x2xf32>, tensor<1x2xf32>, tensor<1xi8>) -> tensor<3x2xf32>
  return %3 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @dynamic_type
// CHECK-NEXT: %[[SUM:.*]] = "tosa.const"() <{values = dense<{{\[\[}}3], [7]]> : tensor<2x1xi32>}>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[SUM]] : tensor<2x1xi32> to tensor<*xi32>
// CHECK-NEXT: return %[[CAST]]
func.func @dynamic_type() -> tensor<*xi32> {
  %0 = "tosa.const"() <{values = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %1 = tosa.reduce_sum %0 {axis = 1 : i32} : (tensor<2x2xi32>) -> tensor<?x?xi32>
  %2 = tosa.abs %1 : (tensor<?x?xi32>) -> tensor<*xi32>
  return %2 : tensor<*xi32>
}

// -----

// CHECK-LABEL: @two_results
// CHECK-NEXT: dense<{{\[\[\[}}3.000000e+00, -1.000000e+00]]]>
// CHECK-NEXT: return
func.func @two_results() -> tensor<1x1x2xf32> {
  %0 = "tosa.const"() <{values = dense<[[[1.0, 2.0]]]> : tensor<1x1x2xf32>}> : () -> tensor<1x1x2xf32>
  %real, %imaginary = tosa.rfft2d %0 : (tensor<1x1x2xf32>) -> (tensor<1x1x2xf32>, tensor<1x1x2xf32>)
  return %real : tensor<1x1x2xf32>
}

// -----

// CHECK-LABEL: @shapes
// CHECK-NEXT: %[[SHAPE:.*]] = tosa.const_shape {values = dense<6> : tensor<1xindex>}
// CHECK-NEXT: tosa.reshape %arg0, %[[SHAPE]]
func.func @shapes(%x: tensor<2x3xi8>) -> tensor<?xi8> {
  %0 = tosa.dim %x {axis = 0 : i32} : (tensor<2x3xi8>) -> !tosa.shape<1>
  %1 = tosa.dim %x {axis = 1 : i32} : (tensor<2x3xi8>) -> !tosa.shape<1>
  %2 = tosa.mul_shape %0, %1 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %3 = tosa.reshape %x, %2 : (tensor<2x3xi8>, !tosa.shape<1>) -> tensor<?xi8>
  return %3 : tensor<?xi8>
}

// -----

// CHECK-LABEL: @quantized
// CHECK-NEXT: "tosa.const"() <{values = dense<[2, 1]> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT: return
!q = !quant.uniform<i8:f32, 0.5>
func.func @quantized() -> tensor<2x!q> {
  %0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2x!q>
  %1 = tosa.reverse %0 {axis = 0 : i32} : (tensor<2x!q>) -> tensor<2x!q>
  return %1 : tensor<2x!q>
}

// -----

// CHECK-LABEL: @resource
// CHECK-NEXT: dense<[2.000000e+02, 5.000000e+00]>
// CHECK-NEXT: return
func.func @resource() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense_resource<bytes> : tensor<2xi8>}> : () -> tensor<2xi8>
  %1 = tosa.cast %0 {input_unsigned = true} : (tensor<2xi8>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
{-# dialect_resources: { builtin: { bytes: "0x01000000C805" } } #-}

// -----

// CHECK-LABEL: @loop
// CHECK-NEXT: dense<8> : tensor<i32>
// CHECK-NEXT: return
func.func @loop() -> tensor<i32> {
  %one = "tosa.const"() <{values = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = tosa.while_loop (%i = %one) : (tensor<i32>) -> tensor<i32> {
    %five = "tosa.const"() <{values = dense<5> : tensor<i32>}> : () -> tensor<i32>
    %go = tosa.greater %five, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %go : tensor<i1>
  } do {
  ^bb0(%i: tensor<i32>):
    %next = tosa.add %i, %i : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %next : tensor<i32>
  }
  return %0 : tensor<i32>
}

// -----

// A branch that reads an argument from outside is no constant, but what is constant inside it folds.
// CHECK-LABEL: @captures
// CHECK: tosa.cond_if
// CHECK-NEXT: tosa.yield %arg0
// CHECK-NEXT: else
// CHECK-NEXT: dense<3>
// CHECK-NEXT: tosa.yield
func.func @captures(%x: tensor<i32>) -> tensor<i32> {
  %true = "tosa.const"() <{values = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %c = "tosa.const"() <{values = dense<-3> : tensor<i32>}> : () -> tensor<i32>
  %0 = tosa.cond_if %true : tensor<i1> -> tensor<i32> {
    tosa.yield %x : tensor<i32>
  } else {
    %1 = tosa.abs %c : (tensor<i32>) -> tensor<i32>
    tosa.yield %1 : tensor<i32>
  }
  return %0 : tensor<i32>
}
