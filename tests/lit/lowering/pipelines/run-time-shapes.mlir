// RUN: tosa-opt check %s
// RUN: tosa-opt --tosa-lower %s | tosa-opt check
// RUN: tosa-opt --tosa-lower %s | FileCheck %s --implicit-check-not=tosa.
// CHECK: tensor.reshape

!one = !tosa.shape<1>
!row = tensor<?xi8>

// Each result is as long as one operation on shapes says, given the lengths of the arguments.
func.func @arithmetic(%a: !row, %b: !row) -> (!row, !row, !row, !row, !row, !row, !row, !row, !row, !row, !row) {
  %unit = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %x = tosa.dim %a {axis = 0 : i32} : (!row) -> !one
  %y = tosa.dim %b {axis = 0 : i32} : (!row) -> !one
  %s0 = tosa.add_shape %x, %y : (!one, !one) -> !one
  %s1 = tosa.sub_shape %x, %y : (!one, !one) -> !one
  %s2 = tosa.mul_shape %x, %y : (!one, !one) -> !one
  %s3 = tosa.div_floor_shape %x, %y : (!one, !one) -> !one
  %s4 = tosa.div_ceil_shape %x, %y : (!one, !one) -> !one
  %s5 = tosa.mod_shape %x, %y : (!one, !one) -> !one
  %s6 = tosa.max_shape %x, %y : (!one, !one) -> !one
  %s7 = tosa.min_shape %x, %y : (!one, !one) -> !one
  %s8 = tosa.exp2_shape %y : (!one) -> !one
  %s9 = tosa.log2_floor_shape %x : (!one) -> !one
  %s10 = tosa.log2_ceil_shape %x : (!one) -> !one
  %0 = tosa.tile %unit, %s0 : (tensor<1xi8>, !one) -> !row
  %1 = tosa.tile %unit, %s1 : (tensor<1xi8>, !one) -> !row
  %2 = tosa.tile %unit, %s2 : (tensor<1xi8>, !one) -> !row
  %3 = tosa.tile %unit, %s3 : (tensor<1xi8>, !one) -> !row
  %4 = tosa.tile %unit, %s4 : (tensor<1xi8>, !one) -> !row
  %5 = tosa.tile %unit, %s5 : (tensor<1xi8>, !one) -> !row
  %6 = tosa.tile %unit, %s6 : (tensor<1xi8>, !one) -> !row
  %7 = tosa.tile %unit, %s7 : (tensor<1xi8>, !one) -> !row
  %8 = tosa.tile %unit, %s8 : (tensor<1xi8>, !one) -> !row
  %9 = tosa.tile %unit, %s9 : (tensor<1xi8>, !one) -> !row
  %10 = tosa.tile %unit, %s10 : (tensor<1xi8>, !one) -> !row
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10 : !row, !row, !row, !row, !row, !row, !row, !row, !row, !row, !row
}

func.func @lengths(%x: index, %y: index) -> tensor<11xindex> {
  %first = arith.constant 0 : index
  %a = tensor.empty(%x) : !row
  %b = tensor.empty(%y) : !row
  %r:11 = call @arithmetic(%a, %b) : (!row, !row) -> (!row, !row, !row, !row, !row, !row, !row, !row, !row, !row, !row)
  %0 = tensor.dim %r#0, %first : !row
  %1 = tensor.dim %r#1, %first : !row
  %2 = tensor.dim %r#2, %first : !row
  %3 = tensor.dim %r#3, %first : !row
  %4 = tensor.dim %r#4, %first : !row
  %5 = tensor.dim %r#5, %first : !row
  %6 = tensor.dim %r#6, %first : !row
  %7 = tensor.dim %r#7, %first : !row
  %8 = tensor.dim %r#8, %first : !row
  %9 = tensor.dim %r#9, %first : !row
  %10 = tensor.dim %r#10, %first : !row
  %all = tensor.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10 : tensor<11xindex>
  return %all : tensor<11xindex>
}

func.func @around_a_power_of_two() {
  %three = arith.constant 3 : index
  %eight = arith.constant 8 : index
  %nine = arith.constant 9 : index
  %two = arith.constant 2 : index
  %0 = call @lengths(%eight, %three) : (index, index) -> tensor<11xindex>
  check.expect_eq_const(%0, dense<[11, 5, 24, 2, 3, 2, 8, 3, 8, 3, 3]> : tensor<11xindex>) : tensor<11xindex>
  %1 = call @lengths(%nine, %two) : (index, index) -> tensor<11xindex>
  check.expect_eq_const(%1, dense<[11, 7, 18, 4, 5, 1, 9, 2, 4, 3, 4]> : tensor<11xindex>) : tensor<11xindex>
  return
}

!two = !tosa.shape<2>
!matrix = tensor<?x?xi8>

// With h rows of w: drops h columns, pads by h in front, and takes that as rows of h.
func.func @moves(%m: !matrix, %which: tensor<1xi32>) -> !matrix {
  %zero = tosa.const_shape {values = dense<0> : tensor<1xindex>} : () -> !one
  %rest = tosa.const_shape {values = dense<-1> : tensor<1xindex>} : () -> !one
  %length = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %nine = "tosa.const"() <{values = dense<9> : tensor<1xi8>}> : () -> tensor<1xi8>
  %h = tosa.dim %m {axis = 0 : i32} : (!matrix) -> !one
  %w = tosa.dim %m {axis = 1 : i32} : (!matrix) -> !one
  %left = tosa.sub_shape %w, %h : (!one, !one) -> !one
  %start = tosa.concat_shape %zero, %h : (!one, !one) -> !two
  %size = tosa.concat_shape %h, %left : (!one, !one) -> !two
  %0 = tosa.slice %m, %start, %size : (!matrix, !two, !two) -> !matrix
  %padding = tosa.concat_shape %zero, %zero, %h, %zero : (!one, !one, !one, !one) -> !tosa.shape<4>
  %1 = tosa.pad %0, %padding, %nine : (!matrix, !tosa.shape<4>, tensor<1xi8>) -> !matrix
  %picked = tosa.slice_shape %start, %which, %length : (!two, tensor<1xi32>, tensor<1xi32>) -> !one
  %shape = tosa.concat_shape %rest, %picked : (!one, !one) -> !two
  %2 = tosa.reshape %1, %shape : (!matrix, !two) -> !matrix
  return %2 : !matrix
}

func.func @moved() {
  %which = arith.constant dense<1> : tensor<1xi32>
  %0 = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %1 = tensor.cast %0 : tensor<2x3xi8> to !matrix
  %2 = call @moves(%1, %which) : (!matrix, tensor<1xi32>) -> !matrix
  %3 = tensor.cast %2 : !matrix to tensor<3x2xi8>
  check.expect_eq_const(%3, dense<[[9, 9], [3, 9], [9, 6]]> : tensor<3x2xi8>) : tensor<3x2xi8>
  return
}

!line = tensor<1x1x?x1xf32>

// Scales a line by its own length, from half a pixel in front of it.
func.func @resizes(%line: !line) -> !line {
  %unit = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !one
  %offset = tosa.const_shape {values = dense<[0, -1]> : tensor<2xindex>} : () -> !two
  %border = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !two
  %w = tosa.dim %line {axis = 2 : i32} : (!line) -> !one
  %scale = tosa.concat_shape %unit, %unit, %w, %unit : (!one, !one, !one, !one) -> !tosa.shape<4>
  %0 = tosa.resize %line, %scale, %offset, %border {mode = BILINEAR} : (!line, !tosa.shape<4>, !two, !two) -> !line
  return %0 : !line
}

func.func @resized() {
  %0 = arith.constant dense<[[[[2.0], [4.0]]]]> : tensor<1x1x2x1xf32>
  %1 = tensor.cast %0 : tensor<1x1x2x1xf32> to !line
  %2 = call @resizes(%1) : (!line) -> !line
  %3 = tensor.cast %2 : !line to tensor<1x1x4x1xf32>
  check.expect_eq_const(%3, dense<[[[[2.0], [2.0], [3.0], [4.0]]]]> : tensor<1x1x4x1xf32>) : tensor<1x1x4x1xf32>
  return
}

// mlir-opt refuses a static number of multipliers for a dynamic number of channels.
func.func @rescales(%x: !matrix) -> !matrix {
  %multiplier = "tosa.const"() <{values = dense<[4, 8]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %shift = "tosa.const"() <{values = dense<[2, 2]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %x, %multiplier, %shift, %zero, %zero
    {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false}
    : (!matrix, tensor<2xi32>, tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> !matrix
  return %0 : !matrix
}

func.func @rescaled() {
  %0 = arith.constant dense<[[1, -1]]> : tensor<1x2xi8>
  %1 = tensor.cast %0 : tensor<1x2xi8> to !matrix
  %2 = call @rescales(%1) : (!matrix) -> !matrix
  %3 = tensor.cast %2 : !matrix to tensor<1x2xi8>
  check.expect_eq_const(%3, dense<[[1, -2]]> : tensor<1x2xi8>) : tensor<1x2xi8>
  return
}
