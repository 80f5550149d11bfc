// RUN: tosa-opt check %s
// RUN: tosa-opt --tosa-to-linalg %s | FileCheck %s --implicit-check-not='tosa.{{reverse|gather|tile|table}}'
// RUN: tosa-opt --tosa-to-linalg %s | tosa-opt check

// CHECK-LABEL: @reverse
func.func @reverse() {
  %x = util.unfoldable_constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %0 = tosa.reverse %x {axis = 1 : i32} : (tensor<2x3xi8>) -> tensor<2x3xi8>
  check.expect_eq_const(%0, dense<[[3, 2, 1], [6, 5, 4]]> : tensor<2x3xi8>) : tensor<2x3xi8>
  return
}

func.func @gather() {
  %values = util.unfoldable_constant dense<[[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]]> : tensor<1x3x2xf32>
  %indices = util.unfoldable_constant dense<[[2, 0]]> : tensor<1x2xi32>
  %0 = tosa.gather %values, %indices : (tensor<1x3x2xf32>, tensor<1x2xi32>) -> tensor<?x?x2xf32>
  %1 = tensor.cast %0 : tensor<?x?x2xf32> to tensor<1x2x2xf32>
  check.expect_eq_const(%1, dense<[[[5.0, 6.0], [1.0, 2.0]]]> : tensor<1x2x2xf32>) : tensor<1x2x2xf32>
  return
}

func.func @tile() {
  %twice = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %known = util.unfoldable_constant dense<[[1, 2]]> : tensor<1x2xi32>
  %0 = tosa.tile %known, %twice : (tensor<1x2xi32>, !tosa.shape<2>) -> tensor<2x4xi32>
  check.expect_eq_const(%0, dense<[[1, 2, 1, 2], [1, 2, 1, 2]]> : tensor<2x4xi32>) : tensor<2x4xi32>
  %x = tensor.cast %known : tensor<1x2xi32> to tensor<?x?xi32>
  %1 = tosa.tile %x, %twice : (tensor<?x?xi32>, !tosa.shape<2>) -> tensor<?x?xi32>
  %2 = tensor.cast %1 : tensor<?x?xi32> to tensor<2x4xi32>
  check.expect_eq_const(%2, dense<[[1, 2, 1, 2], [1, 2, 1, 2]]> : tensor<2x4xi32>) : tensor<2x4xi32>
  return
}

// Entries count from the least input. The wider table holds 0, 256, 0, 256 and so on.
func.func @tables() {
  %ramp = util.unfoldable_constant dense<[9, 8, 7, 6]> : tensor<4xi8>
  %often = tosa.const_shape {values = dense<[64]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %bytes = tosa.tile %ramp, %often : (tensor<4xi8>, !tosa.shape<1>) -> tensor<256xi8>
  %x = util.unfoldable_constant dense<[-128, -127, 127]> : tensor<3xi8>
  %0 = tosa.table %x, %bytes : (tensor<3xi8>, tensor<256xi8>) -> tensor<3xi8>
  check.expect_eq_const(%0, dense<[9, 8, 6]> : tensor<3xi8>) : tensor<3xi8>

  %tooth = util.unfoldable_constant dense<[0, 256, 0]> : tensor<3xi16>
  %enough = tosa.const_shape {values = dense<[171]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %words = tosa.tile %tooth, %enough : (tensor<3xi16>, !tosa.shape<1>) -> tensor<513xi16>
  %y = util.unfoldable_constant dense<[-32768, -32736, -32640, 32767]> : tensor<4xi16>
  %1 = tosa.table %y, %words : (tensor<4xi16>, tensor<513xi16>) -> tensor<4xi32>
  check.expect_eq_const(%1, dense<[0, 8192, 32768, 256]> : tensor<4xi32>) : tensor<4xi32>
  return
}
