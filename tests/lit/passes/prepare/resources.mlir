// RUN: tosa-opt --canonicalize --tosa-layerwise-constant-fold --check-equivalence %s | FileCheck %s --implicit-check-not=tosa.reshape --implicit-check-not=tosa.transpose
// A resource of any element type is reshaped and transposed.

// CHECK-LABEL: @i1(
// CHECK{LITERAL}: dense<[[true, true], [false, true]]>
func.func @i1() -> tensor<2x2xi1> {
  %0 = "tosa.const"() <{values = dense_resource<i1> : tensor<4xi1>}> : () -> tensor<4xi1>
  %square = tosa.const_shape {values = dense<2> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %0, %square : (tensor<4xi1>, !tosa.shape<2>) -> tensor<2x2xi1>
  %2 = tosa.transpose %1 {perms = array<i32: 1, 0>} : (tensor<2x2xi1>) -> tensor<2x2xi1>
  return %2 : tensor<2x2xi1>
}

// CHECK-LABEL: @i4(
// CHECK{LITERAL}: dense<[[1, -1], [2, 4]]>
func.func @i4() -> tensor<2x2xi4> {
  %0 = "tosa.const"() <{values = dense_resource<i4> : tensor<4xi4>}> : () -> tensor<4xi4>
  %square = tosa.const_shape {values = dense<2> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %0, %square : (tensor<4xi4>, !tosa.shape<2>) -> tensor<2x2xi4>
  %2 = tosa.transpose %1 {perms = array<i32: 1, 0>} : (tensor<2x2xi4>) -> tensor<2x2xi4>
  return %2 : tensor<2x2xi4>
}

// CHECK-LABEL: @ui8(
// CHECK{LITERAL}: dense<[[1, 3], [255, 4]]>
func.func @ui8() -> tensor<2x2xui8> {
  %0 = "tosa.const"() <{values = dense_resource<ui8> : tensor<4xui8>}> : () -> tensor<4xui8>
  %square = tosa.const_shape {values = dense<2> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %0, %square : (tensor<4xui8>, !tosa.shape<2>) -> tensor<2x2xui8>
  %2 = tosa.transpose %1 {perms = array<i32: 1, 0>} : (tensor<2x2xui8>) -> tensor<2x2xui8>
  return %2 : tensor<2x2xui8>
}

// CHECK-LABEL: @i48(
// CHECK{LITERAL}: dense<[[1, -1], [2, 4]]>
func.func @i48() -> tensor<2x2xi48> {
  %0 = "tosa.const"() <{values = dense_resource<i48> : tensor<4xi48>}> : () -> tensor<4xi48>
  %square = tosa.const_shape {values = dense<2> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %0, %square : (tensor<4xi48>, !tosa.shape<2>) -> tensor<2x2xi48>
  %2 = tosa.transpose %1 {perms = array<i32: 1, 0>} : (tensor<2x2xi48>) -> tensor<2x2xi48>
  return %2 : tensor<2x2xi48>
}

// CHECK-LABEL: @bf16(
// CHECK{LITERAL}: dense<[[1.000000e+00, 3.000000e+00], [2.000000e+00, 4.000000e+00]]>
func.func @bf16() -> tensor<2x2xbf16> {
  %0 = "tosa.const"() <{values = dense_resource<bf16> : tensor<4xbf16>}> : () -> tensor<4xbf16>
  %square = tosa.const_shape {values = dense<2> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %0, %square : (tensor<4xbf16>, !tosa.shape<2>) -> tensor<2x2xbf16>
  %2 = tosa.transpose %1 {perms = array<i32: 1, 0>} : (tensor<2x2xbf16>) -> tensor<2x2xbf16>
  return %2 : tensor<2x2xbf16>
}

// CHECK-LABEL: @f8E4M3FN(
// CHECK{LITERAL}: dense<[[1.000000e+00, 3.000000e+00], [2.000000e+00, 4.000000e+00]]>
func.func @f8E4M3FN() -> tensor<2x2xf8E4M3FN> {
  %0 = "tosa.const"() <{values = dense_resource<f8E4M3FN> : tensor<4xf8E4M3FN>}> : () -> tensor<4xf8E4M3FN>
  %square = tosa.const_shape {values = dense<2> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %0, %square : (tensor<4xf8E4M3FN>, !tosa.shape<2>) -> tensor<2x2xf8E4M3FN>
  %2 = tosa.transpose %1 {perms = array<i32: 1, 0>} : (tensor<2x2xf8E4M3FN>) -> tensor<2x2xf8E4M3FN>
  return %2 : tensor<2x2xf8E4M3FN>
}

// CHECK-LABEL: @quantized(
// CHECK{LITERAL}: dense<[[1, 3], [2, 4]]>
func.func @quantized() -> tensor<2x2x!quant.uniform<i8:f32, 0.5>> {
  %0 = "tosa.const"() <{values = dense_resource<quantized> : tensor<4xi8>}> : () -> tensor<4x!quant.uniform<i8:f32, 0.5>>
  %square = tosa.const_shape {values = dense<2> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %0, %square : (tensor<4x!quant.uniform<i8:f32, 0.5>>, !tosa.shape<2>) -> tensor<2x2x!quant.uniform<i8:f32, 0.5>>
  %2 = tosa.transpose %1 {perms = array<i32: 1, 0>} : (tensor<2x2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x2x!quant.uniform<i8:f32, 0.5>>
  return %2 : tensor<2x2x!quant.uniform<i8:f32, 0.5>>
}

{-# dialect_resources: { builtin: {
  i1: "0x0100000001000101",
  i4: "0x0100000001020F04",
  ui8: "0x0100000001FF0304",
  i48: "0x01000000010000000000020000000000FFFFFFFFFFFF040000000000",
  bf16: "0x01000000803F004040408040",
  f8E4M3FN: "0x0100000038404448",
  quantized: "0x0100000001020304"
} } #-}
