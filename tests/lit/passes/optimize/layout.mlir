// RUN: tosa-opt --tosa-optimize --check-equivalence %s | FileCheck %s --implicit-check-not='tosa.{{[a-z0-9_]+}} %'

// CHECK-LABEL: @cancel(
// CHECK: tosa.slice %
// CHECK: tosa.reduce_sum %
func.func @cancel(%x: tensor<2x3xi32>) -> tensor<2x1xi32> {
  %a = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %n = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %1 = tosa.slice %0, %a, %n : (tensor<3x2xi32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x2xi32>
  %2 = tosa.reduce_sum %1 {axis = 0 : i32} : (tensor<2x2xi32>) -> tensor<1x2xi32>
  %3 = tosa.transpose %2 {perms = array<i32: 1, 0>} : (tensor<1x2xi32>) -> tensor<2x1xi32>
  return %3 : tensor<2x1xi32>
}

// CHECK-LABEL: @one_for_two(
// CHECK: tosa.maximum %
// CHECK: tosa.transpose %
func.func @one_for_two(%x: tensor<2x3xi32>, %y: tensor<2x3xi32>) -> tensor<3x2xi32> {
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %1 = tosa.transpose %y {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %2 = tosa.maximum %0, %1 : (tensor<3x2xi32>, tensor<3x2xi32>) -> tensor<3x2xi32>
  return %2 : tensor<3x2xi32>
}

// The axis of the reduction is two of the input, so one reshape stays.
// CHECK-LABEL: @joined_axes(
// CHECK: tosa.reshape %
// CHECK: tosa.reduce_max %
func.func @joined_axes(%x: tensor<2x2x3xi32>) -> tensor<2x1x1xi32> {
  %a = tosa.const_shape {values = dense<[2, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[2, 1, 1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %0 = tosa.reshape %x, %a : (tensor<2x2x3xi32>, !tosa.shape<2>) -> tensor<2x6xi32>
  %1 = tosa.reduce_max %0 {axis = 1 : i32} : (tensor<2x6xi32>) -> tensor<2x1xi32>
  %2 = tosa.reshape %1, %b : (tensor<2x1xi32>, !tosa.shape<3>) -> tensor<2x1x1xi32>
  return %2 : tensor<2x1x1xi32>
}

// CHECK-LABEL: @heads(
// CHECK: tosa.reshape %
// CHECK: tosa.transpose %
func.func @heads(%x: tensor<5x6xi32>) -> tensor<2x5x3xi32> {
  %a = tosa.const_shape {values = dense<[1, 5, 2, 3]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %b = tosa.const_shape {values = dense<[2, 5, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %0 = tosa.reshape %x, %a : (tensor<5x6xi32>, !tosa.shape<4>) -> tensor<1x5x2x3xi32>
  %1 = tosa.transpose %0 {perms = array<i32: 0, 2, 1, 3>} : (tensor<1x5x2x3xi32>) -> tensor<1x2x5x3xi32>
  %2 = tosa.reshape %1, %b : (tensor<1x2x5x3xi32>, !tosa.shape<3>) -> tensor<2x5x3xi32>
  return %2 : tensor<2x5x3xi32>
}

// CHECK-LABEL: @shuffle(
// CHECK: tosa.reshape %
// CHECK: tosa.transpose %
// CHECK: tosa.reshape %
func.func @shuffle(%x: tensor<6xi32>) -> tensor<6xi32> {
  %a = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[6]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.reshape %x, %a : (tensor<6xi32>, !tosa.shape<2>) -> tensor<2x3xi32>
  %1 = tosa.transpose %0 {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %2 = tosa.reshape %1, %b : (tensor<3x2xi32>, !tosa.shape<1>) -> tensor<6xi32>
  return %2 : tensor<6xi32>
}

// CHECK-LABEL: @equal_pads(
// CHECK: tosa.pad %
func.func @equal_pads(%x: tensor<2xi32>) -> tensor<8xi32> {
  %a = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %p = "tosa.const"() <{values = dense<7> : tensor<1xi32>}> : () -> tensor<1xi32>
  %q = "tosa.const"() <{values = dense<8> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.pad %x, %a, %p : (tensor<2xi32>, !tosa.shape<2>, tensor<1xi32>) -> tensor<5xi32>
  %1 = tosa.pad %0, %a, %p : (tensor<5xi32>, !tosa.shape<2>, tensor<1xi32>) -> tensor<8xi32>
  return %1 : tensor<8xi32>
}

// CHECK-LABEL: @unequal_pads(
// CHECK: tosa.pad %
// CHECK: tosa.pad %
func.func @unequal_pads(%x: tensor<2xi32>) -> tensor<8xi32> {
  %a = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %p = "tosa.const"() <{values = dense<7> : tensor<1xi32>}> : () -> tensor<1xi32>
  %q = "tosa.const"() <{values = dense<8> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.pad %x, %a, %p : (tensor<2xi32>, !tosa.shape<2>, tensor<1xi32>) -> tensor<5xi32>
  %1 = tosa.pad %0, %a, %q : (tensor<5xi32>, !tosa.shape<2>, tensor<1xi32>) -> tensor<8xi32>
  return %1 : tensor<8xi32>
}

// CHECK-LABEL: @rejoined(
func.func @rejoined(%x: tensor<4xi32>) -> tensor<4xi32> {
  %a = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %b = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.slice %x, %a, %b : (tensor<4xi32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xi32>
  %1 = tosa.slice %x, %b, %b : (tensor<4xi32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xi32>
  %2 = tosa.concat %0, %1 {axis = 0 : i32} : (tensor<2xi32>, tensor<2xi32>) -> tensor<4xi32>
  return %2 : tensor<4xi32>
}

// CHECK-LABEL: @rotated(
// CHECK: tosa.slice %
// CHECK: tosa.slice %
// CHECK: tosa.concat %
func.func @rotated(%x: tensor<4xi32>) -> tensor<4xi32> {
  %a = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %b = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.slice %x, %a, %b : (tensor<4xi32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xi32>
  %1 = tosa.slice %x, %b, %b : (tensor<4xi32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xi32>
  %2 = tosa.concat %1, %0 {axis = 0 : i32} : (tensor<2xi32>, tensor<2xi32>) -> tensor<4xi32>
  return %2 : tensor<4xi32>
}

// CHECK-LABEL: @filled(
// CHECK: tosa.abs %
// CHECK: tosa.concat %
func.func @filled(%x: tensor<2xf32>, %whole: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tensor.insert_slice %x into %whole[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %2 = tensor.insert_slice %0 into %1[2] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: @overlapping(
// CHECK: tosa.abs %
func.func @overlapping(%x: tensor<2xf32>, %whole: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tensor.insert_slice %x into %whole[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %2 = tensor.insert_slice %0 into %1[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: @copy(
// CHECK: tosa.abs %
// CHECK: tosa.reshape %
func.func @copy(%x: tensor<1x2x2xf32>) -> tensor<2x2xf32> {
  %0 = tosa.abs %x : (tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  %empty = tensor.empty() : tensor<2x2xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (0, i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%0 : tensor<1x2x2xf32>) outs(%empty : tensor<2x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: @transposing_copy(
// CHECK: tosa.abs %
// CHECK: linalg.generic
func.func @transposing_copy(%x: tensor<1x2x2xf32>) -> tensor<2x2xf32> {
  %0 = tosa.abs %x : (tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  %empty = tensor.empty() : tensor<2x2xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (0, j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%0 : tensor<1x2x2xf32>) outs(%empty : tensor<2x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: @square(
// CHECK: tosa.tanh %
// CHECK: tosa.mul %
func.func @square(%x: tensor<4xf32>) -> tensor<4xf32> {
  %exponent = arith.constant 2 : i32
  %0 = tosa.tanh %x : (tensor<4xf32>) -> tensor<4xf32>
  %empty = tensor.empty() : tensor<4xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%0 : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %power = math.fpowi %in, %exponent : f32, i32
    linalg.yield %power : f32
  } -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @cube(
// CHECK: tosa.tanh %
// CHECK: math.fpowi
func.func @cube(%x: tensor<4xf32>) -> tensor<4xf32> {
  %exponent = arith.constant 3 : i32
  %0 = tosa.tanh %x : (tensor<4xf32>) -> tensor<4xf32>
  %empty = tensor.empty() : tensor<4xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%0 : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %power = math.fpowi %in, %exponent : f32, i32
    linalg.yield %power : f32
  } -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
