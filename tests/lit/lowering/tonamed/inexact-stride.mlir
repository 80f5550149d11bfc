// RUN: tosa-opt --input-syntax=llvm19 --syntax=llvm22 --tosa-to-linalg-named %s | tosa-opt check

// The last window ends on the last element, so no padding lowers its count.
func.func @padding_that_no_window_reaches() {
  %x = util.unfoldable_constant dense<[[[[3.0], [6.0], [9.0], [12.0]]]]> : tensor<1x1x4x1xf32>
  %0 = tosa.avg_pool2d %x {acc_type = f32, kernel = array<i64: 1, 3>, pad = array<i64: 0, 0, 1, 1>, stride = array<i64: 1, 2>} : (tensor<1x1x4x1xf32>) -> tensor<1x1x2x1xf32>
  check.expect_eq_const(%0, dense<[[[[4.5], [9.0]]]]> : tensor<1x1x2x1xf32>) : tensor<1x1x2x1xf32>
  return
}

func.func @width_known_only_at_run_time() {
  %x = util.unfoldable_constant dense<[[[[3.0], [6.0], [9.0], [12.0]]]]> : tensor<1x1x4x1xf32>
  %y = util.unfoldable_constant dense<[[[[3.0], [6.0], [9.0]]]]> : tensor<1x1x3x1xf32>
  %four = tensor.cast %x : tensor<1x1x4x1xf32> to tensor<1x1x?x1xf32>
  %three = tensor.cast %y : tensor<1x1x3x1xf32> to tensor<1x1x?x1xf32>
  %0 = tosa.avg_pool2d %four {acc_type = f32, kernel = array<i64: 1, 3>, pad = array<i64: 0, 0, 1, 1>, stride = array<i64: 1, 2>} : (tensor<1x1x?x1xf32>) -> tensor<1x1x2x1xf32>
  %1 = tosa.avg_pool2d %three {acc_type = f32, kernel = array<i64: 1, 3>, pad = array<i64: 0, 0, 1, 1>, stride = array<i64: 1, 2>} : (tensor<1x1x?x1xf32>) -> tensor<1x1x2x1xf32>
  check.expect_eq_const(%0, dense<[[[[4.5], [9.0]]]]> : tensor<1x1x2x1xf32>) : tensor<1x1x2x1xf32>
  check.expect_eq_const(%1, dense<[[[[4.5], [7.5]]]]> : tensor<1x1x2x1xf32>) : tensor<1x1x2x1xf32>
  return
}
