// RUN: tosa-opt --tosa-to-tensor %s | FileCheck %s

// CHECK-LABEL: @rest_of_an_axis(
// CHECK-NOT: tosa.
// CHECK: %[[REST:.*]] = arith.subi %dim, %c3
// CHECK: tensor.extract_slice %arg0[3, 1] [%[[REST]], 4] [1, 1] : tensor<?x5xf32> to tensor<?x4xf32>
func.func @rest_of_an_axis(%t: tensor<?x5xf32>) -> tensor<?x4xf32> {
  %start = tosa.const_shape {values = dense<[3, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<-1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.slice %t, %start, %size : (tensor<?x5xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

// CHECK-LABEL: @unsigned_slice_of_unknown_size(
// CHECK: tensor.extract_slice {{.*}} : tensor<5xi8> to tensor<2xi8>
// CHECK-NEXT: tensor.cast {{.*}} to tensor<?xi8>
// CHECK-NEXT: unrealized_conversion_cast {{.*}} to tensor<?xui8>
func.func @unsigned_slice_of_unknown_size(%t: tensor<5xui8>) -> tensor<?xui8> {
  %two = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.slice %t, %two, %two : (tensor<5xui8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xui8>
  return %0 : tensor<?xui8>
}

// CHECK-LABEL: @concat(
// CHECK: %[[TOTAL:.*]] = arith.addi %dim, %c2
// CHECK: %[[EMPTY:.*]] = tensor.empty(%[[TOTAL]]) : tensor<3x?xf16>
// CHECK: %[[FIRST:.*]] = tensor.insert_slice %arg0 into %[[EMPTY]][0, 0] [3, 2]
// CHECK: tensor.insert_slice %arg1 into %[[FIRST]][0, 2] [3, %{{.*}}]
func.func @concat(%a: tensor<3x2xf16>, %b: tensor<3x?xf16>) -> tensor<3x?xf16> {
  %0 = tosa.concat %a, %b {axis = 1 : i32} : (tensor<3x2xf16>, tensor<3x?xf16>) -> tensor<3x?xf16>
  return %0 : tensor<3x?xf16>
}

// CHECK-LABEL: @pad(
// CHECK: %[[WITH:.*]] = tensor.extract %arg1[%c0]
// CHECK: tensor.pad %arg0 low[%c2] high[%c5]
// CHECK: tensor.yield %[[WITH]] : i8
func.func @pad(%t: tensor<?xi8>, %with: tensor<1xi8>) -> tensor<?xi8> {
  %by = tosa.const_shape {values = dense<[2, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.pad %t, %by, %with : (tensor<?xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}
