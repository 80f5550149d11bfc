// RUN: tosa-opt --tosa-to-tensor %s | FileCheck %s --implicit-check-not=tosa.reshape

// CHECK-LABEL: @keeps_common_axes(
// CHECK{LITERAL}: tensor.collapse_shape %arg0 [[0, 1], [2, 3]] : tensor<5x1x2x6xf32> into tensor<5x12xf32>
// CHECK-NEXT{LITERAL}: tensor.expand_shape %collapsed [[0], [1, 2]] output_shape [5, 4, 3]
func.func @keeps_common_axes(%t: tensor<5x1x2x6xf32>) -> tensor<5x4x3xf32> {
  %s = tosa.const_shape {values = dense<[5, -1, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %0 = tosa.reshape %t, %s : (tensor<5x1x2x6xf32>, !tosa.shape<3>) -> tensor<5x4x3xf32>
  return %0 : tensor<5x4x3xf32>
}

// CHECK-LABEL: @dynamic(
// CHECK: %[[COUNT:.*]] = tensor.dim %collapsed
// CHECK: %[[ROWS:.*]] = arith.divsi %[[COUNT]], %c5
// CHECK: tensor.expand_shape %collapsed {{.*}} output_shape [5, %[[ROWS]]]
func.func @dynamic(%t: tensor<?x10xi16>) -> tensor<5x?xi16> {
  %s = tosa.const_shape {values = dense<[5, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %t, %s : (tensor<?x10xi16>, !tosa.shape<2>) -> tensor<5x?xi16>
  return %0 : tensor<5x?xi16>
}

// CHECK-LABEL: @to_scalar(
// CHECK: tensor.cast %arg0 : tensor<?x1xi1> to tensor<1x1xi1>
// CHECK-NEXT: tensor.collapse_shape %cast [] : tensor<1x1xi1> into tensor<i1>
func.func @to_scalar(%t: tensor<?x1xi1>) -> tensor<i1> {
  %s = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  %0 = tosa.reshape %t, %s : (tensor<?x1xi1>, !tosa.shape<0>) -> tensor<i1>
  return %0 : tensor<i1>
}

// CHECK-LABEL: @quantized_constant(
// CHECK: tensor.collapse_shape {{.*}} into tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
func.func @quantized_constant() -> tensor<2x!quant.uniform<i8:f32, 0.5>> {
  %t = "tosa.const"() <{values = dense<[[3], [4]]> : tensor<2x1xi8>}> : () -> tensor<2x1x!quant.uniform<i8:f32, 0.5>>
  %s = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.reshape %t, %s : (tensor<2x1x!quant.uniform<i8:f32, 0.5>>, !tosa.shape<1>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return %0 : tensor<2x!quant.uniform<i8:f32, 0.5>>
}
