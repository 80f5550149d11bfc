// RUN: tosa-opt --canonicalize=test-convergence --check-equivalence %s | FileCheck %s

// CHECK-LABEL: @nothing_moves(
// CHECK-NEXT: return %arg0
func.func @nothing_moves(%x: tensor<5x1xf32>) -> tensor<5x1xf32> {
  %same = tosa.const_shape {values = dense<[5, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %origin = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %once = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %nowhere = tosa.const_shape {values = dense<[0, 0, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %filler = "tosa.const"() <{values = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.reshape %x, %same : (tensor<5x1xf32>, !tosa.shape<2>) -> tensor<5x1xf32>
  %b = tosa.slice %a, %origin, %same : (tensor<5x1xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<5x1xf32>
  %c = tosa.tile %b, %once : (tensor<5x1xf32>, !tosa.shape<2>) -> tensor<5x1xf32>
  %d = tosa.pad %c, %nowhere, %filler : (tensor<5x1xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<5x1xf32>
  %e = tosa.reverse %d {axis = 1 : i32} : (tensor<5x1xf32>) -> tensor<5x1xf32>
  %f = tosa.transpose %e {perms = array<i32: 0, 1>} : (tensor<5x1xf32>) -> tensor<5x1xf32>
  %g = tosa.concat %f {axis = 0 : i32} : (tensor<5x1xf32>) -> tensor<5x1xf32>
  %h = tosa.reduce_product %g {axis = 1 : i32} : (tensor<5x1xf32>) -> tensor<5x1xf32>
  return %h : tensor<5x1xf32>
}

// CHECK-LABEL: @argmax_of_one(
// CHECK-NEXT: dense<0> : tensor<5xi32>
func.func @argmax_of_one(%x: tensor<5x1xf32>) -> tensor<5xi32> {
  %a = tosa.argmax %x {axis = 1 : i32} : (tensor<5x1xf32>) -> tensor<5xi32>
  return %a : tensor<5xi32>
}

// CHECK-LABEL: @concats(
// CHECK-NEXT: %0 = tosa.concat %arg1, %arg0, %arg1 {axis = 0 : i32}
// CHECK-NEXT: %1 = tosa.concat %0, %0 {axis = 1 : i32}
// CHECK-NEXT: tensor.cast %1 : tensor<4x6xi8> to tensor<?x6xi8>
func.func @concats(%x: tensor<2x3xi8>, %y: tensor<1x3xi8>) -> tensor<?x6xi8> {
  %a = tosa.concat %x, %y {axis = 0 : i32} : (tensor<2x3xi8>, tensor<1x3xi8>) -> tensor<3x3xi8>
  %b = tosa.concat %y, %a {axis = 0 : i32} : (tensor<1x3xi8>, tensor<3x3xi8>) -> tensor<4x3xi8>
  %c = tosa.concat %b, %b {axis = 1 : i32} : (tensor<4x3xi8>, tensor<4x3xi8>) -> tensor<4x6xi8>
  %d = tosa.concat %c {axis = 0 : i32} : (tensor<4x6xi8>) -> tensor<?x6xi8>
  return %d : tensor<?x6xi8>
}

// CHECK-LABEL: @reshapes(
// CHECK: %1 = tosa.reshape %arg0, %0 : (tensor<?x6xf32>, !tosa.shape<1>) -> tensor<?xf32>
// CHECK-NEXT: return %1
func.func @reshapes(%x: tensor<?x6xf32>) -> tensor<?xf32> {
  %pairs = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %flat = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %a = tosa.reshape %x, %pairs : (tensor<?x6xf32>, !tosa.shape<2>) -> tensor<?x2xf32>
  %b = tosa.reshape %a, %flat : (tensor<?x2xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %b : tensor<?xf32>
}

// CHECK-LABEL: @constants(
// CHECK-DAG: dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi16>
// CHECK-DAG: dense<7> : tensor<3x1xi16>
// CHECK-DAG: dense<60> : tensor<1x1xi16>
// CHECK-NOT: = tosa.
func.func @constants() -> (tensor<2x2xi16>, tensor<3x1xi16>, tensor<1x1xi16>) {
  %list = "tosa.const"() <{values = dense<[1, 2, 3, 4]> : tensor<4xi16>}> : () -> tensor<4xi16>
  %square = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.reshape %list, %square : (tensor<4xi16>, !tosa.shape<2>) -> tensor<2x2xi16>
  %sevens = "tosa.const"() <{values = dense<7> : tensor<2x3xi16>}> : () -> tensor<2x3xi16>
  %start = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %row = tosa.const_shape {values = dense<[1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.slice %sevens, %start, %row : (tensor<2x3xi16>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3xi16>
  %c = tosa.reverse %b {axis = 1 : i32} : (tensor<1x3xi16>) -> tensor<1x3xi16>
  %d = tosa.transpose %c {perms = array<i32: 1, 0>} : (tensor<1x3xi16>) -> tensor<3x1xi16>
  %table = "tosa.const"() <{values = dense<[[10, 20, 30], [40, 50, 60]]> : tensor<2x3xi16>}> : () -> tensor<2x3xi16>
  %last = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %one = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %e = tosa.slice %table, %last, %one : (tensor<2x3xi16>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1xi16>
  return %a, %d, %e : tensor<2x2xi16>, tensor<3x1xi16>, tensor<1x1xi16>
}

// CHECK-LABEL: @shared_weights_stay(
// CHECK: tosa.reshape
func.func @shared_weights_stay() -> (tensor<2x2xi16>, tensor<4xi16>) {
  %list = "tosa.const"() <{values = dense<[1, 2, 3, 4]> : tensor<4xi16>}> : () -> tensor<4xi16>
  %square = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.reshape %list, %square : (tensor<4xi16>, !tosa.shape<2>) -> tensor<2x2xi16>
  return %a, %list : tensor<2x2xi16>, tensor<4xi16>
}

// CHECK-LABEL: @transposes(
// CHECK-NEXT: %0 = tosa.const_shape {values = dense<[-1, 5, 1]>
// CHECK-NEXT: tosa.transpose %arg0 {perms = array<i32: 2, 1, 0>}
// CHECK-NEXT: tosa.reshape %arg1, %0
func.func @transposes(%x: tensor<2x3x5xf32>, %y: tensor<?x1x5xf32>) -> (tensor<5x3x2xf32>, tensor<?x5x1xf32>) {
  %a = tosa.transpose %x {perms = array<i32: 1, 2, 0>} : (tensor<2x3x5xf32>) -> tensor<3x5x2xf32>
  %b = tosa.transpose %a {perms = array<i32: 1, 0, 2>} : (tensor<3x5x2xf32>) -> tensor<5x3x2xf32>
  %c = tosa.transpose %y {perms = array<i32: 0, 2, 1>} : (tensor<?x1x5xf32>) -> tensor<?x5x1xf32>
  return %b, %c : tensor<5x3x2xf32>, tensor<?x5x1xf32>
}

// CHECK-LABEL: @slices_of_concat(
// CHECK: %[[START:.*]] = tosa.const_shape {values = dense<1>
// CHECK: tosa.slice %arg1, %[[START]],
// CHECK-NEXT: tosa.slice %{{[0-9]+}},
func.func @slices_of_concat(%x: tensor<3xf32>, %y: tensor<5xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %joined = tosa.concat %x, %y {axis = 0 : i32} : (tensor<3xf32>, tensor<5xf32>) -> tensor<8xf32>
  %inside = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %across = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %a = tosa.slice %joined, %inside, %across : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  %b = tosa.slice %joined, %across, %across : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: @slice_of_pad(
// CHECK-DAG: %[[PADDING:.*]] = tosa.const_shape {values = dense<[0, 1]>
// CHECK-DAG: %[[START:.*]] = tosa.const_shape {values = dense<2>
// CHECK: %[[PADDED:.*]] = tosa.pad %arg0, %[[PADDING]], {{.*}} -> tensor<7xf32>
// CHECK-NEXT: tosa.slice %[[PADDED]], %[[START]],
func.func @slice_of_pad(%x: tensor<6xf32>) -> tensor<5xf32> {
  %padding = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %filler = "tosa.const"() <{values = dense<1.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  %start = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<[5]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %a = tosa.pad %x, %padding, %filler : (tensor<6xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<11xf32>
  %b = tosa.slice %a, %start, %size : (tensor<11xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<5xf32>
  return %b : tensor<5xf32>
}

// CHECK-LABEL: @inferred_size(
// CHECK: dense<[4, -1]>
func.func @inferred_size(%x: tensor<6x?xf32>) -> tensor<4x?xf32> {
  %start = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %rest = tosa.const_shape {values = dense<[-1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.slice %x, %start, %rest : (tensor<6x?xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<4x?xf32>
  return %a : tensor<4x?xf32>
}
