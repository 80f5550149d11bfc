// RUN: not tosa-opt run %s --input=random 2>&1 | FileCheck %s

// CHECK: error: 'tosa.resize' op is unpredictable: the size of its result is negative, or overflows
func.func @overflowing_border(%x: tensor<1x1x1x1xi8>) -> tensor<1x?x1x1xi32> {
  %0 = "tosa.resize"(%x) {border = [9223372036854775807, 0], mode = "BILINEAR", offset = [0, 0], scale = [2, 1, 2, 1]} : (tensor<1x1x1x1xi8>) -> tensor<1x?x1x1xi32>
  return %0 : tensor<1x?x1x1xi32>
}
