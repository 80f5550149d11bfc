// RUN: tosa-opt --canonicalize %s | diff %S/boundaries.expected -
// Each fold and pattern, beside the nearest case that it must leave alone.

func.func @neutral_operands(%x: tensor<2xi32>, %f: tensor<2xf32>) -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xf32>, tensor<2xi1>, tensor<2xi1>) {
  %one1_i32 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %one0_i32 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %one3_i8 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %one2_i8 = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %one0_i8 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %one1_f32 = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %zeros = "tosa.const"() <{values = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %ones = "tosa.const"() <{values = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %eights = "tosa.const"() <{values = dense<8> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = tosa.add %zeros, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %1 = tosa.add %x, %one1_i32 : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %2 = tosa.sub %x, %one0_i32 : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %3 = tosa.sub %zeros, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %4 = tosa.intdiv %zeros, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %5 = tosa.intdiv %x, %ones : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %6 = tosa.intdiv %eights, %zeros : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %7 = tosa.intdiv %ones, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %8 = tosa.mul %x, %eights, %one3_i8 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %9 = tosa.mul %x, %eights, %one2_i8 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %10 = tosa.mul %zeros, %x, %one0_i8 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %11 = tosa.mul %ones, %x, %one0_i8 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %12 = tosa.mul %f, %one1_f32, %one0_i8 : (tensor<2xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<2xf32>
  %13 = tosa.equal %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %14 = tosa.equal %f, %f : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14 : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xf32>, tensor<2xi1>, tensor<2xi1>
}

func.func @splats() -> (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi1>, tensor<1xi1>, tensor<1xi1>, tensor<1xi1>, tensor<1xf32>, tensor<1xf32>) {
  %one7_i32 = "tosa.const"() <{values = dense<7> : tensor<1xi32>}> : () -> tensor<1xi32>
  %onem2_i32 = "tosa.const"() <{values = dense<-2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %one12_i32 = "tosa.const"() <{values = dense<12> : tensor<1xi32>}> : () -> tensor<1xi32>
  %one2_i8 = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %one4_f32 = "tosa.const"() <{values = dense<4.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.add %one7_i32, %onem2_i32 : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %1 = tosa.sub %one7_i32, %onem2_i32 : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %2 = tosa.intdiv %one7_i32, %onem2_i32 : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %3 = tosa.mul %one7_i32, %one12_i32, %one2_i8 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<1xi32>
  %4 = tosa.greater %one7_i32, %one7_i32 : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
  %5 = tosa.greater_equal %one7_i32, %one7_i32 : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
  %6 = tosa.greater_equal %onem2_i32, %one7_i32 : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
  %7 = tosa.equal %onem2_i32, %one7_i32 : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
  %8 = tosa.reciprocal %one4_f32 : (tensor<1xf32>) -> tensor<1xf32>
  %9 = tosa.cast %onem2_i32 : (tensor<1xi32>) -> tensor<1xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi1>, tensor<1xi1>, tensor<1xi1>, tensor<1xi1>, tensor<1xf32>, tensor<1xf32>
}

func.func @twice(%x: tensor<2xi32>, %zp: tensor<1xi32>) -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
  %one0_i32 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %negated = tosa.negate %x, %one0_i32, %one0_i32 : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %from_zp = tosa.negate %x, %zp, %one0_i32 : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %to_zp = tosa.negate %x, %one0_i32, %zp : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %size = tosa.abs %x : (tensor<2xi32>) -> tensor<2xi32>
  %0 = tosa.negate %negated, %one0_i32, %one0_i32 : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %1 = tosa.negate %negated, %zp, %one0_i32 : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %2 = tosa.negate %negated, %one0_i32, %zp : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %3 = tosa.negate %from_zp, %one0_i32, %one0_i32 : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %4 = tosa.negate %to_zp, %one0_i32, %one0_i32 : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %5 = tosa.abs %size : (tensor<2xi32>) -> tensor<2xi32>
  return %0, %1, %2, %3, %4, %5 : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
}

func.func @selects(%b: tensor<2xi1>, %x: tensor<2xi8>, %y: tensor<2xi8>, %single: tensor<1xi8>) -> (tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>) {
  %all = "tosa.const"() <{values = dense<true> : tensor<2xi1>}> : () -> tensor<2xi1>
  %none = "tosa.const"() <{values = dense<false> : tensor<2xi1>}> : () -> tensor<2xi1>
  %not = tosa.logical_not %b : (tensor<2xi1>) -> tensor<2xi1>
  %0 = tosa.select %b, %x, %x : (tensor<2xi1>, tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  %1 = tosa.select %all, %x, %y : (tensor<2xi1>, tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  %2 = tosa.select %none, %x, %y : (tensor<2xi1>, tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  %3 = tosa.select %all, %single, %y : (tensor<2xi1>, tensor<1xi8>, tensor<2xi8>) -> tensor<2xi8>
  %4 = tosa.select %none, %x, %single : (tensor<2xi1>, tensor<2xi8>, tensor<1xi8>) -> tensor<2xi8>
  %5 = tosa.select %not, %x, %y : (tensor<2xi1>, tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %0, %1, %2, %3, %4, %5 : tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>
}

func.func @clamps(%x: tensor<2xi8>, %f: tensor<2xf32>) -> (tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %inner = tosa.clamp %x {min_val = 0 : i8, max_val = 10 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  %keeps_nan = tosa.clamp %f {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  %drops_nan = tosa.clamp %f {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
  %0 = tosa.clamp %x {min_val = -128 : i8, max_val = 127 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  %1 = tosa.clamp %x {min_val = -127 : i8, max_val = 127 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  %2 = tosa.clamp %x {min_val = -128 : i8, max_val = 126 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  %3 = tosa.clamp %inner {min_val = 9 : i8, max_val = 20 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  %4 = tosa.clamp %inner {min_val = 10 : i8, max_val = 20 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  %5 = tosa.clamp %inner {min_val = -5 : i8, max_val = 1 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  %6 = tosa.clamp %inner {min_val = -5 : i8, max_val = 0 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  %7 = tosa.clamp %keeps_nan {min_val = 1.0 : f32, max_val = 7.0 : f32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
  %8 = tosa.clamp %drops_nan {min_val = 1.0 : f32, max_val = 7.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  %9 = tosa.clamp %drops_nan {min_val = 2.0 : f32, max_val = 7.0 : f32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

func.func @unit_axes(%x: tensor<1x2xi8>, %d: tensor<?x2xi8>) -> (tensor<1x2xi8>, tensor<1x1xi8>, tensor<2xi32>, tensor<1xi32>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<?x2xi8>, tensor<?x2xi8>, tensor<?x2xi8>, tensor<?x2xi8>) {
  %s_1_1 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s_2_1 = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s_0_0_0_0 = tosa.const_shape {values = dense<[0, 0, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %one0_i8 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %s_0_1_0_0 = tosa.const_shape {values = dense<[0, 1, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %sevens = "tosa.const"() <{values = dense<7> : tensor<1x2xi8>}> : () -> tensor<1x2xi8>
  %0 = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<1x2xi8>) -> tensor<1x2xi8>
  %1 = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<1x2xi8>) -> tensor<1x1xi8>
  %2 = tosa.argmax %x {axis = 0 : i32} : (tensor<1x2xi8>) -> tensor<2xi32>
  %3 = tosa.argmax %x {axis = 1 : i32} : (tensor<1x2xi8>) -> tensor<1xi32>
  %4 = tosa.reverse %x {axis = 0 : i32} : (tensor<1x2xi8>) -> tensor<1x2xi8>
  %5 = tosa.reverse %x {axis = 1 : i32} : (tensor<1x2xi8>) -> tensor<1x2xi8>
  %6 = tosa.reverse %sevens {axis = 1 : i32} : (tensor<1x2xi8>) -> tensor<1x2xi8>
  %7 = tosa.tile %d, %s_1_1 : (tensor<?x2xi8>, !tosa.shape<2>) -> tensor<?x2xi8>
  %8 = tosa.tile %d, %s_2_1 : (tensor<?x2xi8>, !tosa.shape<2>) -> tensor<?x2xi8>
  %9 = tosa.pad %d, %s_0_0_0_0, %one0_i8 : (tensor<?x2xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<?x2xi8>
  %10 = tosa.pad %d, %s_0_1_0_0, %one0_i8 : (tensor<?x2xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<?x2xi8>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10 : tensor<1x2xi8>, tensor<1x1xi8>, tensor<2xi32>, tensor<1xi32>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<1x2xi8>, tensor<?x2xi8>, tensor<?x2xi8>, tensor<?x2xi8>, tensor<?x2xi8>
}

func.func @reshapes(%x: tensor<2x3xi8>, %d: tensor<?x3xi8>) -> (tensor<4xi8>, tensor<4xi8>, tensor<?x3xi8>, tensor<3x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>) {
  %s_6 = tosa.const_shape {values = dense<[6]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s_m1_3 = tosa.const_shape {values = dense<[-1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s_3_2 = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s_2_2 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %once = "tosa.const"() <{values = dense<[1, 2, 3, 4]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %kept = "tosa.const"() <{values = dense<[5, 6, 7, 8]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %kept_splat = "tosa.const"() <{values = dense<9> : tensor<4xi8>}> : () -> tensor<4xi8>
  %flat = tosa.reshape %x, %s_6 : (tensor<2x3xi8>, !tosa.shape<1>) -> tensor<6xi8>
  %0 = tosa.reshape %d, %s_m1_3 : (tensor<?x3xi8>, !tosa.shape<2>) -> tensor<?x3xi8>
  %1 = tosa.reshape %flat, %s_3_2 : (tensor<6xi8>, !tosa.shape<2>) -> tensor<3x2xi8>
  %2 = tosa.reshape %once, %s_2_2 : (tensor<4xi8>, !tosa.shape<2>) -> tensor<2x2xi8>
  %3 = tosa.reshape %kept, %s_2_2 : (tensor<4xi8>, !tosa.shape<2>) -> tensor<2x2xi8>
  %4 = tosa.reshape %kept_splat, %s_2_2 : (tensor<4xi8>, !tosa.shape<2>) -> tensor<2x2xi8>
  return %kept, %kept_splat, %0, %1, %2, %3, %4 : tensor<4xi8>, tensor<4xi8>, tensor<?x3xi8>, tensor<3x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>
}

func.func @transposes(%x: tensor<2x1x3xi8>, %y: tensor<2x3x4xi8>, %d: tensor<?x1x3xi8>, %dd: tensor<?x1x?xi8>) -> (tensor<3x2xi8>, tensor<1x2x3xi8>, tensor<3x1x2xi8>, tensor<?x3x1xi8>, tensor<?x?x1xi8>, tensor<3x2x4xi8>) {
  %nines = "tosa.const"() <{values = dense<9> : tensor<2x3xi8>}> : () -> tensor<2x3xi8>
  %first = tosa.transpose %y {perms = array<i32: 1, 2, 0>} : (tensor<2x3x4xi8>) -> tensor<3x4x2xi8>
  %0 = tosa.transpose %nines {perms = array<i32: 1, 0>} : (tensor<2x3xi8>) -> tensor<3x2xi8>
  %1 = tosa.transpose %x {perms = array<i32: 1, 0, 2>} : (tensor<2x1x3xi8>) -> tensor<1x2x3xi8>
  %2 = tosa.transpose %x {perms = array<i32: 2, 1, 0>} : (tensor<2x1x3xi8>) -> tensor<3x1x2xi8>
  %3 = tosa.transpose %d {perms = array<i32: 0, 2, 1>} : (tensor<?x1x3xi8>) -> tensor<?x3x1xi8>
  %4 = tosa.transpose %dd {perms = array<i32: 0, 2, 1>} : (tensor<?x1x?xi8>) -> tensor<?x?x1xi8>
  %5 = tosa.transpose %first {perms = array<i32: 0, 2, 1>} : (tensor<3x4x2xi8>) -> tensor<3x2x4xi8>
  return %0, %1, %2, %3, %4, %5 : tensor<3x2xi8>, tensor<1x2x3xi8>, tensor<3x1x2xi8>, tensor<?x3x1xi8>, tensor<?x?x1xi8>, tensor<3x2x4xi8>
}

func.func @slices(%x: tensor<2xi8>, %y: tensor<3xi8>, %d: tensor<?xi8>) -> (tensor<1x1xi8>, tensor<1x1xi8>, tensor<1x2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<?xi8>, tensor<2xi8>, tensor<7xi8>, tensor<?xi8>) {
  %s_1_2 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s_1_1 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s_0_0 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s_0 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s_2 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s_1 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s_m1 = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %table = "tosa.const"() <{values = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>}> : () -> tensor<2x3xi8>
  %joined = tosa.concat %x, %y {axis = 0 : i32} : (tensor<2xi8>, tensor<3xi8>) -> tensor<5xi8>
  %0 = tosa.slice %table, %s_1_2, %s_1_1 : (tensor<2x3xi8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1xi8>
  %1 = tosa.slice %table, %s_0_0, %s_1_1 : (tensor<2x3xi8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1xi8>
  %2 = tosa.slice %table, %s_0_0, %s_1_2 : (tensor<2x3xi8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2xi8>
  %3 = tosa.slice %joined, %s_0, %s_2 : (tensor<5xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xi8>
  %4 = tosa.slice %joined, %s_1, %s_2 : (tensor<5xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xi8>
  %5 = tosa.slice %joined, %s_2, %s_2 : (tensor<5xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xi8>
  %6 = tosa.slice %d, %s_1, %s_m1 : (tensor<?xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xi8>
  %7 = tosa.slice %y, %s_1, %s_m1 : (tensor<3xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xi8>
  %8 = tosa.concat %joined, %x {axis = 0 : i32} : (tensor<5xi8>, tensor<2xi8>) -> tensor<7xi8>
  %9 = tosa.concat %x {axis = 0 : i32} : (tensor<2xi8>) -> tensor<?xi8>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : tensor<1x1xi8>, tensor<1x1xi8>, tensor<1x2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<?xi8>, tensor<2xi8>, tensor<7xi8>, tensor<?xi8>
}

func.func @sliced_pads(%x: tensor<4xi8>, %d: tensor<?x4xi8>) -> (tensor<9xi8>, tensor<7xi8>, tensor<8xi8>, tensor<2xi8>, tensor<2xi8>, tensor<?x6xi8>, tensor<2x6xi8>) {
  %s_2_3 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %one1_i8 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %one2_i8 = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %one3_i8 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %one4_i8 = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>
  %s_0_0_2_3 = tosa.const_shape {values = dense<[0, 0, 2, 3]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s_0 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s_7 = tosa.const_shape {values = dense<[7]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s_1 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s_8 = tosa.const_shape {values = dense<[8]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s_3 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s_2 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s_0_1 = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s_m1_6 = tosa.const_shape {values = dense<[-1, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s_2_6 = tosa.const_shape {values = dense<[2, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.pad %x, %s_2_3, %one1_i8 : (tensor<4xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<9xi8>
  %b = tosa.pad %x, %s_2_3, %one2_i8 : (tensor<4xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<9xi8>
  %c = tosa.pad %x, %s_2_3, %one3_i8 : (tensor<4xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<9xi8>
  %kept = tosa.pad %x, %s_2_3, %one4_i8 : (tensor<4xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<9xi8>
  %e = tosa.pad %d, %s_0_0_2_3, %one1_i8 : (tensor<?x4xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<?x9xi8>
  %f = tosa.pad %d, %s_0_0_2_3, %one2_i8 : (tensor<?x4xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<?x9xi8>
  %0 = tosa.slice %a, %s_0, %s_7 : (tensor<9xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<7xi8>
  %1 = tosa.slice %b, %s_1, %s_8 : (tensor<9xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<8xi8>
  %2 = tosa.slice %c, %s_3, %s_2 : (tensor<9xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xi8>
  %3 = tosa.slice %kept, %s_3, %s_2 : (tensor<9xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xi8>
  %4 = tosa.slice %e, %s_0_1, %s_m1_6 : (tensor<?x9xi8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x6xi8>
  %5 = tosa.slice %f, %s_0_1, %s_2_6 : (tensor<?x9xi8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x6xi8>
  return %kept, %0, %1, %2, %3, %4, %5 : tensor<9xi8>, tensor<7xi8>, tensor<8xi8>, tensor<2xi8>, tensor<2xi8>, tensor<?x6xi8>, tensor<2x6xi8>
}

func.func @padded_pools(%x: tensor<1x2x2x1xi8>, %pixel: tensor<1x1x1x1xi8>) -> (tensor<1x3x2x1xi8>, tensor<1x1x3x1xi8>, tensor<1x2x2x1xi8>, tensor<1x1x1x1xi8>) {
  %s_0_0_1_0_0_2_0_0 = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 2, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %onem128_i8 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %onem127_i8 = "tosa.const"() <{values = dense<-127> : tensor<1xi8>}> : () -> tensor<1xi8>
  %least = tosa.pad %x, %s_0_0_1_0_0_2_0_0, %onem128_i8 : (tensor<1x2x2x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x3x4x1xi8>
  %greater = tosa.pad %x, %s_0_0_1_0_0_2_0_0, %onem127_i8 : (tensor<1x2x2x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x3x4x1xi8>
  %0 = tosa.max_pool2d %least {kernel = array<i64: 2, 3>, pad = array<i64: 0, 1, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x4x1xi8>) -> tensor<1x3x2x1xi8>
  %1 = tosa.max_pool2d %least {kernel = array<i64: 3, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x4x1xi8>) -> tensor<1x1x3x1xi8>
  %2 = tosa.max_pool2d %greater {kernel = array<i64: 2, 3>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x4x1xi8>) -> tensor<1x2x2x1xi8>
  %3 = tosa.max_pool2d %pixel {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x1xi8>) -> tensor<1x1x1x1xi8>
  return %0, %1, %2, %3 : tensor<1x3x2x1xi8>, tensor<1x1x3x1xi8>, tensor<1x2x2x1xi8>, tensor<1x1x1x1xi8>
}

func.func @padded_convolutions(%x: tensor<1x1x1x1xi8>, %w: tensor<1x1x1x1xi8>, %b: tensor<1xi32>) -> (tensor<1x8193x3x1xi32>, tensor<1x8194x3x1xi32>, tensor<1x8192x3x1xi32>, tensor<2x2x1x1xi32>, tensor<1x2x1x1xi32>) {
  %s_0_0_8191_0_0_2_0_0 = tosa.const_shape {values = dense<[0, 0, 8191, 0, 0, 2, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %one3_i8 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %s_0_1_1_0_0_0_0_0 = tosa.const_shape {values = dense<[0, 1, 1, 0, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %s_0_0_1_0_0_0_1_0 = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 0, 1, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %one0_i8 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %one4_i8 = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>
  %limit = tosa.pad %x, %s_0_0_8191_0_0_2_0_0, %one3_i8 : (tensor<1x1x1x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x8192x3x1xi8>
  %batch = tosa.pad %x, %s_0_1_1_0_0_0_0_0, %one3_i8 : (tensor<1x1x1x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<2x2x1x1xi8>
  %channel = tosa.pad %x, %s_0_0_1_0_0_0_1_0, %one3_i8 : (tensor<1x1x1x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x2x1x2xi8>
  %two = "tosa.const"() <{values = dense<1> : tensor<1x1x1x2xi8>}> : () -> tensor<1x1x1x2xi8>
  %0 = tosa.conv2d %limit, %w, %b, %one3_i8, %one0_i8 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8192x3x1xi8>, tensor<1x1x1x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x8193x3x1xi32>
  %1 = tosa.conv2d %limit, %w, %b, %one3_i8, %one0_i8 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 2, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8192x3x1xi8>, tensor<1x1x1x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x8194x3x1xi32>
  %2 = tosa.conv2d %limit, %w, %b, %one4_i8, %one0_i8 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8192x3x1xi8>, tensor<1x1x1x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x8192x3x1xi32>
  %3 = tosa.conv2d %batch, %w, %b, %one3_i8, %one0_i8 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<2x2x1x1xi8>, tensor<1x1x1x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x2x1x1xi32>
  %4 = tosa.conv2d %channel, %two, %b, %one3_i8, %one0_i8 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x1x2xi8>, tensor<1x1x1x2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x1x1xi32>
  return %0, %1, %2, %3, %4 : tensor<1x8193x3x1xi32>, tensor<1x8194x3x1xi32>, tensor<1x8192x3x1xi32>, tensor<2x2x1x1xi32>, tensor<1x2x1x1xi32>
}

func.func @resizes(%f: tensor<1x2x2x1xf32>, %x: tensor<1x2x2x1xi8>) -> (tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>, tensor<1x2x2x1xi8>) {
  %s_2_2_3_3 = tosa.const_shape {values = dense<[2, 2, 3, 3]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s_0_0 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s_0_1 = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %f, %s_2_2_3_3, %s_0_0, %s_0_0 {mode = BILINEAR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x2x1xf32>
  %1 = tosa.resize %f, %s_2_2_3_3, %s_0_1, %s_0_1 {mode = BILINEAR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x2x1xf32>
  %2 = tosa.resize %x, %s_2_2_3_3, %s_0_0, %s_0_0 {mode = NEAREST_NEIGHBOR} : (tensor<1x2x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x2x1xi8>
  return %0, %1, %2 : tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>, tensor<1x2x2x1xi8>
}
