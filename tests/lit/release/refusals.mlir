// RUN: tosa-opt --split-input-file --syntax=llvm15 --verify-diagnostics %s
// What a release cannot express is an error at each such operation, never a change of meaning.

func.func @attributes(%x: tensor<2xf32>, %image: tensor<1x1x1x1xf16>, %bias: tensor<1xf16>) {
  // expected-error @+1 {{'tosa.minimum' op cannot be written for LLVM 15: there is no way to say nan_mode = "IGNORE"}}
  %0 = tosa.minimum %x, %x {nan_mode = IGNORE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  // expected-error @+1 {{the operation does not exist there}}
  %1 = tosa.erf %x : (tensor<2xf32>) -> tensor<2xf32>
  %zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  // expected-error @+1 {{there is no way to say acc_type = f32, only f16}}
  %2 = tosa.conv2d %image, %image, %bias, %zp, %zp {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
    : (tensor<1x1x1x1xf16>, tensor<1x1x1x1xf16>, tensor<1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x1x1xf16>
  // expected-error @+1 {{there is no way to say fastmath = #arith.fastmath<fast>}}
  %3 = arith.addf %x, %x fastmath<fast> : tensor<2xf32>
  return
}

// -----

func.func @operands(%x: tensor<2xi8>, %n: tensor<1xi8>, %wide: tensor<2xi32>) {
  // expected-error @+1 {{its input_zp is not a constant}}
  %0 = tosa.negate %x, %n, %n : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  // expected-error @+1 {{its shift is not a constant}}
  %1 = tosa.mul %wide, %wide, %n : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return
}

// -----

func.func @rescales(%x: tensor<2xi8>) {
  %m = "tosa.const"() <{values = dense<9> : tensor<1xi32>}> : () -> tensor<1xi32>
  %n = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  // expected-error @+1 {{there is no way to say input_unsigned = true for a type that is not unsigned}}
  %0 = tosa.rescale %x, %m, %n, %n, %n {input_unsigned = true, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true}
    : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  // expected-error @+1 {{there is no way to say rounding_mode = "INEXACT_ROUND"}}
  %1 = tosa.rescale %x, %m, %n, %n, %n {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = INEXACT_ROUND, scale32 = true}
    : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @types(%double: tensor<2xf64>, %deep: tensor<1x1x1x1x2xf32>, %long: tensor<2xi64>, %unsigned: tensor<2xui16>) {
  // expected-error @+1 {{it had no elements of type 'ui16'}}
  %same = tosa.identity %unsigned : (tensor<2xui16>) -> tensor<2xui16>
  // expected-error @+1 {{it had no elements of type 'f64'}}
  %0 = tosa.abs %double : (tensor<2xf64>) -> tensor<2xf64>
  // expected-error @+1 {{its input had a rank of 1 to 4}}
  %1 = tosa.reverse %deep {axis = 4 : i32} : (tensor<1x1x1x1x2xf32>) -> tensor<1x1x1x1x2xf32>
  // expected-error @+1 {{it took only i32}}
  %2 = tosa.intdiv %long, %long : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  return
}

// -----

func.func @resize(%x: tensor<1x2x2x1xi8>) {
  %scale = tosa.const_shape {values = dense<[3, 1, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %zero = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{integers were interpolated only with one power of two as both numerators}}
  %0 = tosa.resize %x, %scale, %zero, %zero {mode = BILINEAR} : (tensor<1x2x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x4x1xi32>
  return
}

// -----

func.func @missing_resource() -> tensor<2xf32> {
  // expected-error @+1 {{the file does not hold its resource}}
  %0 = "tosa.const"() <{values = dense_resource<elsewhere> : tensor<2xf32>}> : () -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
