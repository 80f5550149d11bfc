// RUN: tosa-opt --canonicalize %s | FileCheck %s

// An amount of -1 is not known, so it cannot become part of a window's padding.
// CHECK: %[[PADDED:.*]] = tosa.pad
// CHECK: tosa.max_pool2d %[[PADDED]] {{.*}}pad = array<i64: 1, 0, 0, 0>
func.func @f(%x: tensor<1x4x4x1xi8>) -> tensor<1x?x3x1xi8> {
  %least = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %amounts = tosa.const_shape {values = dense<[0, 0, -1, 0, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %0 = tosa.pad %x, %amounts, %least : (tensor<1x4x4x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x?x4x1xi8>
  %1 = tosa.max_pool2d %0 {kernel = array<i64: 2, 2>, pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x?x4x1xi8>) -> tensor<1x?x3x1xi8>
  return %1 : tensor<1x?x3x1xi8>
}
