// RUN: tosa-opt --split-input-file --verify-diagnostics --tosa-validate %s

// A module with no target has both profiles and level 8k.

func.func @valid_largest(%a: tensor<536870911xf32>) {
  %0 = tosa.abs %a : (tensor<536870911xf32>) -> tensor<536870911xf32>
  return
}

// -----

func.func @valid_unsigned_rescale(%a: tensor<3xui8>) {
  %const1 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %const2 = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
  %const3 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %const4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %a, %const1, %const2, %const3, %const4 {rounding_mode = SINGLE_ROUND, scale32 = true, per_channel = false, input_unsigned = true, output_unsigned = false} : (tensor<3xui8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @too_large(%a: tensor<536870912xf32>) {
  // expected-error@below {{failed level check: operand tensor size (in bytes) <= (1 << MAX_LOG2_SIZE - 1)}}
  %0 = tosa.abs %a : (tensor<536870912xf32>) -> tensor<536870912xf32>
  return
}

// -----

func.func @rank(%a: tensor<1x1x1x1x1x1x3xf32>) {
  // expected-error@below {{failed level check: operand rank(shape) <= MAX_RANK}}
  %0 = tosa.abs %a : (tensor<1x1x1x1x1x1x3xf32>) -> tensor<1x1x1x1x1x1x3xf32>
  return
}

// -----

func.func @shape_rank(%a: tensor<3xf32>) {
  %shape1 = tosa.const_shape {values = dense<[1, 1, 1, 1, 1, 1, 3]> : tensor<7xindex>} : () -> !tosa.shape<7>
  // expected-error@below {{failed shape type level check: '!tosa.shape<7>' exceeds MAX_RANK}}
  %0 = tosa.reshape %a, %shape1 : (tensor<3xf32>, !tosa.shape<7>) -> tensor<1x1x1x1x1x1x3xf32>
  return
}

// -----

func.func @unranked(%a: tensor<3xf32>) {
  // expected-error@below {{failed level check: unranked tensor}}
  %0 = tosa.abs %a : (tensor<3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @dynamic(%a: tensor<?xf32>) {
  // expected-error@below {{failed level check: operand shape dimension cannot be dynamic when targeting TOSA specification version 1.0 or below}}
  %0 = tosa.abs %a : (tensor<?xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @pool_kernel(%a: tensor<1x1x9000x1xf32>) {
  // expected-error@below {{failed level check: kernel <= MAX_KERNEL}}
  %0 = tosa.max_pool2d %a {kernel = array<i64: 1, 9000>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x1x9000x1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @stride(%a: tensor<1x1x1x1xf32>, %b: tensor<1x1x1x1xf32>, %c: tensor<1xf32>) {
  %const3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %const4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error@below {{failed level check: stride <= MAX_STRIDE}}
  %0 = tosa.conv2d %a, %b, %c, %const3, %const4 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 9000, 1>, dilation = array<i64: 1, 1>} : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @dilated_kernel(%a: tensor<1x1x5001x1xf32>, %b: tensor<1x1x2x1xf32>, %c: tensor<1xf32>) {
  %const3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %const4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error@below {{failed level check: dilation_x * KW <= MAX_KERNEL)}}
  %0 = tosa.conv2d %a, %b, %c, %const3, %const4 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 5000>} : (tensor<1x1x5001x1xf32>, tensor<1x1x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @spectrum(%a: tensor<1x2x16384xf32>) {
  // expected-error@below {{failed level check: W <= MAX_KERNEL}}
  %0:2 = tosa.rfft2d %a : (tensor<1x2x16384xf32>) -> (tensor<1x2x8193xf32>, tensor<1x2x8193xf32>)
  return
}

// -----

func.func @scale(%a: tensor<1x2x2x1xf32>) {
  %shape1 = tosa.const_shape {values = dense<[300, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %shape2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %shape3 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error@below {{failed level check: scale_y_n/scale_y_d <= MAX_SCALE}}
  %0 = tosa.resize %a, %shape1, %shape2, %shape3 {mode = BILINEAR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x301x2x1xf32>
  return
}

// -----

func.func @read_first() {
  // expected-error@below {{name has not been declared}}
  %0 = tosa.variable_read @late : tensor<3xf32>
  return
}
tosa.variable @late : tensor<3xf32>

// -----

// expected-error@below {{extension 'int64' is not compatible with the target version 1.0, minimum required version is 1.1}}
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int], extensions = [int64]>} {
}

// -----

module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_fp], extensions = [fft]>} {
  func.func @valid_dynamic(%a: tensor<?xf32>) {
    %0 = tosa.abs %a : (tensor<?xf32>) -> tensor<?xf32>
    return
  }
}
