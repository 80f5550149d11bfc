// Rows of bytes that share words, scattered and gathered.
func.func @main(%values: tensor<2x7x3xi8>, %rows: tensor<2x3x3xi8>) -> (tensor<2x7x3xi8>, tensor<2x3x3xi8>) {
  %at = "tosa.const"() <{values = dense<[[6, 0, 3], [1, 2, 5]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %0 = tosa.scatter %values, %at, %rows : (tensor<2x7x3xi8>, tensor<2x3xi32>, tensor<2x3x3xi8>) -> tensor<2x7x3xi8>
  %1 = tosa.gather %values, %at : (tensor<2x7x3xi8>, tensor<2x3xi32>) -> tensor<2x3x3xi8>
  return %0, %1 : tensor<2x7x3xi8>, tensor<2x3x3xi8>
}
// -----
// Shifts on both sides of a word, which a minimal device does in halves.
func.func @main(%x: tensor<40x6xi16>) -> tensor<40x6xi32> {
  %m = "tosa.const"() <{values = dense<[1073741824, 2147483647, 1234567890, 1518500250, 2000000000, 1073741825]> : tensor<6xi32>}> : () -> tensor<6xi32>
  %s = "tosa.const"() <{values = dense<[17, 31, 32, 33, 40, 62]> : tensor<6xi8>}> : () -> tensor<6xi8>
  %iz = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %oz = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.rescale %x, %m, %s, %iz, %oz {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<40x6xi16>, tensor<6xi32>, tensor<6xi8>, tensor<1xi16>, tensor<1xi32>) -> tensor<40x6xi32>
  return %0 : tensor<40x6xi32>
}
// -----
// A mean whose count depends on the place needs a long division.
func.func @main(%x: tensor<1x5x5x3xi8>) -> tensor<1x5x5x3xi8> {
  %z = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.avg_pool2d %x, %z, %z {acc_type = i32, kernel = array<i64: 3, 3>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x5x5x3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x5x5x3xi8>
  return %0 : tensor<1x5x5x3xi8>
}
// -----
func.func @main(%x: tensor<9xui8>, %q: tensor<2x3x!quant.uniform<i8:f32, 0.5:3>>) -> (tensor<9xui16>, tensor<9xf32>, tensor<3x2x!quant.uniform<i8:f32, 0.5:3>>) {
  %0 = tosa.cast %x : (tensor<9xui8>) -> tensor<9xui16>
  %1 = tosa.cast %x : (tensor<9xui8>) -> tensor<9xf32>
  %2 = tosa.transpose %q {perms = array<i32: 1, 0>} : (tensor<2x3x!quant.uniform<i8:f32, 0.5:3>>) -> tensor<3x2x!quant.uniform<i8:f32, 0.5:3>>
  return %0, %1, %2 : tensor<9xui16>, tensor<9xf32>, tensor<3x2x!quant.uniform<i8:f32, 0.5:3>>
}
// -----
func.func @main(%x: tensor<1x3x3x2xi8>, %w: tensor<3x2x2x2xi4>, %bias: tensor<3xi32>) -> (tensor<1x2x2x3xi32>, tensor<3x2x2x2xi4>) {
  %xz = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %wz = "tosa.const"() <{values = dense<0> : tensor<1xi4>}> : () -> tensor<1xi4>
  %0 = tosa.conv2d %x, %w, %bias, %xz, %wz {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x2xi8>, tensor<3x2x2x2xi4>, tensor<3xi32>, tensor<1xi8>, tensor<1xi4>) -> tensor<1x2x2x3xi32>
  %1 = tosa.transpose %w {perms = array<i32: 0, 3, 2, 1>} : (tensor<3x2x2x2xi4>) -> tensor<3x2x2x2xi4>
  return %0, %1 : tensor<1x2x2x3xi32>, tensor<3x2x2x2xi4>
}

// -----

// Long division in two words, by a divisor that has its top bit set.
func.func @huge_divisor(%x: i8) -> (i32, i32) {
  %dividend = arith.constant -1000 : i64
  %top = arith.constant -256 : i64
  %low = arith.extui %x : i8 to i64
  %divisor = arith.ori %top, %low : i64
  %zero = arith.divui %dividend, %divisor : i64
  %one = arith.divui %divisor, %dividend : i64
  %0 = arith.trunci %zero : i64 to i32
  %1 = arith.trunci %one : i64 to i32
  return %0, %1 : i32, i32
}

// -----

// One long division serves both inside a loop and after it.
func.func @shared_division(%x: tensor<8xi32>, %a: i32) -> tensor<i32> {
  %wide = arith.extui %a : i32 to i64
  %seven = arith.constant 7 : i64
  %quotient = arith.divui %wide, %seven : i64
  %q = arith.trunci %quotient : i64 to i32
  %zero = arith.constant dense<0> : tensor<i32>
  %sum = linalg.reduce ins(%x : tensor<8xi32>) outs(%zero : tensor<i32>) dimensions = [0] (%e: i32, %total: i32) {
    %term = arith.xori %e, %q : i32
    %next = arith.addi %term, %total : i32
    linalg.yield %next : i32
  }
  %qs = tensor.splat %q : tensor<i32>
  %0 = arith.addi %sum, %qs : tensor<i32>
  return %0 : tensor<i32>
}
