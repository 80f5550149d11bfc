// RUN: tosa-opt --split-input-file --verify-diagnostics %s

// Convolutions, pools and resizes have the result that their windows give.

func.func @valid_dilated(%a: tensor<1x10x8x3xf32>, %b: tensor<5x3x3x3xf32>, %c: tensor<1xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 1, 0, 2, 2>, stride = array<i64: 2, 3>, dilation = array<i64: 2, 1>} : (tensor<1x10x8x3xf32>, tensor<5x3x3x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x5xf32>
  return
}

// -----

func.func @valid_dynamic_kernel(%a: tensor<1x9x9x3xf32>, %b: tensor<?x?x3x2xf32>, %c: tensor<6xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  %0 = tosa.depthwise_conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x9x9x3xf32>, tensor<?x?x3x2xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x6xf32>
  return
}

// -----

func.func @valid_resize_broadcasts(%a: tensor<1x1x1x3xf32>) {
  %shape1 = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %shape2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %shape3 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %shape1, %shape2, %shape3 {mode = BILINEAR} : (tensor<1x1x1x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x7x7x3xf32>
  return
}

// -----

func.func @mixed_types(%a: tensor<1x9x9x3xf32>, %b: tensor<5x1x1x3xi8>, %c: tensor<5xf32>, %d: tensor<1xf32>, %e: tensor<1xi8>) {
  // expected-error@below {{expect both input and weight to be float or not together, got 'f32' and 'i8'}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x9x9x3xf32>, tensor<5x1x1x3xi8>, tensor<5xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<1x9x9x5xf32>
  return
}

// -----

func.func @accumulator(%a: tensor<1x9x9x3xi16>, %b: tensor<5x1x1x3xi8>, %c: tensor<5xi48>, %d: tensor<1xi16>, %e: tensor<1xi8>) {
  // expected-error@below {{accumulator type for i16 tensor is not i48}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = i32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x9x9x3xi16>, tensor<5x1x1x3xi8>, tensor<5xi48>, tensor<1xi16>, tensor<1xi8>) -> tensor<1x9x9x5xi48>
  return
}

// -----

func.func @float_zero_point(%a: tensor<1x9x9x3xf32>, %b: tensor<5x1x1x3xf32>, %c: tensor<5xf32>) {
  %const3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %const4 = "tosa.const"() <{values = dense<0.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error@below {{weight zero point must be zero for non-int8 integer types}}
  %0 = tosa.conv2d %a, %b, %c, %const3, %const4 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x9x9x3xf32>, tensor<5x1x1x3xf32>, tensor<5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x9x9x5xf32>
  return
}

// -----

func.func @zero_stride(%a: tensor<1x9x9x3xf32>, %b: tensor<5x1x1x3xf32>, %c: tensor<5xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error@below {{expect all stride values to be >= 1, got 3, 0}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 3, 0>, dilation = array<i64: 1, 1>} : (tensor<1x9x9x3xf32>, tensor<5x1x1x3xf32>, tensor<5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x9x9x5xf32>
  return
}

// -----

func.func @inexact_stride(%a: tensor<1x9x9x3xf32>, %b: tensor<5x3x3x3xf32>, %c: tensor<5xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error@below {{expected input_width - 1 + pad_left + pad_right - (kernel_width - 1) * dilation_x to be wholly divisible by stride_x, got (9 - 1 + 1 + 0 - (3 - 1) * 1) / 2}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 2>, dilation = array<i64: 1, 1>} : (tensor<1x9x9x3xf32>, tensor<5x3x3x3xf32>, tensor<5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x7x4x5xf32>
  return
}

// -----

func.func @depth(%a: tensor<1x6x9x9x3xf32>, %b: tensor<5x2x1x1x3xf32>, %c: tensor<5xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error@below {{calculated output depth did not match expected: calculated=5, expected=6}}
  %0 = tosa.conv3d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>, dilation = array<i64: 1, 1, 1>} : (tensor<1x6x9x9x3xf32>, tensor<5x2x1x1x3xf32>, tensor<5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x6x9x9x5xf32>
  return
}

// -----

func.func @bias(%a: tensor<1x9x9x3xf32>, %b: tensor<1x1x3x2xf32>, %c: tensor<3xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error@below {{bias channels expected to be equal to output channels (6) or 1, got 3}}
  %0 = tosa.depthwise_conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x9x9x3xf32>, tensor<1x1x3x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x9x9x6xf32>
  return
}

// -----

func.func @cropped_away(%a: tensor<1x4x4x3xf32>, %b: tensor<5x3x3x3xf32>, %c: tensor<5xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error@below {{expected out_pad_bottom > -KH, but got: out_pad_bottom=-3 and KH=3}}
  %0 = tosa.transpose_conv2d %a, %b, %c, %d, %e {acc_type = f32, out_pad = array<i64: 0, -3, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x4x4x3xf32>, tensor<5x3x3x3xf32>, tensor<5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x6x9x5xf32>
  return
}

// -----

func.func @transposed_size(%a: tensor<1x4x4x3xf32>, %b: tensor<5x3x3x3xf32>, %c: tensor<5xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  // expected-error@below {{dimension mismatch: expected OW == (IW - 1) * stride_x + out_pad_left + out_pad_right + KW, but got 9 != (4 - 1) * 2 + 0 + 1 + 3}}
  %0 = tosa.transpose_conv2d %a, %b, %c, %d, %e {acc_type = f32, out_pad = array<i64: 0, 0, 0, 1>, stride = array<i64: 2, 2>} : (tensor<1x4x4x3xf32>, tensor<5x3x3x3xf32>, tensor<5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x9x9x5xf32>
  return
}

// -----

func.func @short_kernel(%a: tensor<1x6x6x3xf32>) {
  // expected-error@below {{attribute 'kernel' failed to satisfy constraint: i64 dense array attribute with exactly 2 elements}}
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x6x6x3xf32>) -> tensor<1x3x3x3xf32>
  return
}

// -----

func.func @empty_window(%a: tensor<1x6x6x3xf32>) {
  // expected-error@below {{expected top/bottom padding to be less than the height of the kernel, got pad_top=0, pad_bottom=2, kernel_y=2}}
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 2, 0, 0>} : (tensor<1x6x6x3xf32>) -> tensor<1x4x3x3xf32>
  return
}

// -----

func.func @pool_stride(%a: tensor<1x7x6x3xf32>) {
  // expected-error@below {{expected input_height + pad_top + pad_bottom - kernel_y to be wholly divisible by stride_y, got (7 + 0 + 0 - 2) / 2}}
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x7x6x3xf32>) -> tensor<1x3x3x3xf32>
  return
}

// -----

func.func @pool_accumulator(%a: tensor<1x6x6x3xf32>, %b: tensor<1xf32>, %c: tensor<1xf32>) {
  // expected-error@below {{accumulator type for f32 tensor is not f32}}
  %0 = tosa.avg_pool2d %a, %b, %c {acc_type = f16, kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x6x6x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x3xf32>
  return
}

// -----

func.func @resize_scale(%a: tensor<1x5x5x3xf32>) {
  %shape1 = tosa.const_shape {values = dense<[3, 1, 3, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %shape2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %shape3 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error@below {{expect all scale values to be > 0, got 3, 1, 3, 0}}
  %0 = tosa.resize %a, %shape1, %shape2, %shape3 {mode = BILINEAR} : (tensor<1x5x5x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x13x13x3xf32>
  return
}

// -----

func.func @resize_stride(%a: tensor<1x5x5x3xf32>) {
  %shape1 = tosa.const_shape {values = dense<[3, 5, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %shape2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %shape3 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error@below {{expected (input_height - 1) * scale_y_n - offset_y + border_y to be wholly divisible by scale_y_d, got ((5 - 1) * 3 - 0 + 0) / 5}}
  %0 = tosa.resize %a, %shape1, %shape2, %shape3 {mode = NEAREST_NEIGHBOR} : (tensor<1x5x5x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x13x3xf32>
  return
}

// -----

func.func @resize_size(%a: tensor<1x5x5x3xf32>) {
  %shape1 = tosa.const_shape {values = dense<[3, 1, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %shape2 = tosa.const_shape {values = dense<[0, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %shape3 = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error@below {{calculated output width did not match expected: calculated=15, expected=13}}
  %0 = tosa.resize %a, %shape1, %shape2, %shape3 {mode = NEAREST_NEIGHBOR} : (tensor<1x5x5x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x13x13x3xf32>
  return
}
