// RUN: tosa-opt %s | FileCheck %s --implicit-check-not=tosa.const

// An operation that can be upgraded only in part keeps its own constants too.
// CHECK: %[[P:.*]] = "tosa.const"
// CHECK-COUNT-2: tosa.pad %arg0, %[[P]]
func.func @pad(%x: tensor<2xi8>, %value: tensor<i8>) -> (tensor<5xi8>, tensor<5xi8>) {
  %p = "tosa.const"() {value = dense<[[1, 2]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %0 = tosa.pad %x, %p {quantization_info = #tosa.pad_quant<input_zp = -4294967296>} : (tensor<2xi8>, tensor<1x2xi32>) -> tensor<5xi8>
  %1 = tosa.pad %x, %p, %value : (tensor<2xi8>, tensor<1x2xi32>, tensor<i8>) -> tensor<5xi8>
  return %0, %1 : tensor<5xi8>, tensor<5xi8>
}
