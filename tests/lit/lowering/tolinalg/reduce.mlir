// RUN: tosa-opt check %s
// RUN: tosa-opt --tosa-to-linalg %s | FileCheck %s --implicit-check-not=tosa.
// RUN: tosa-opt --tosa-to-linalg %s | tosa-opt check

// CHECK-LABEL: @each_kind
func.func @each_kind() {
  %x = util.unfoldable_constant dense<[[2, -3, 4], [5, 6, -7]]> : tensor<2x3xi32>
  // CHECK: linalg.reduce ins(%{{.*}} : tensor<2x3xi32>) outs(%{{.*}} : tensor<3xi32>) dimensions = [0]
  // CHECK: tensor.expand_shape %{{.*}} into tensor<1x3xi32>
  %sum = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  check.expect_eq_const(%sum, dense<[[7, 3, -3]]> : tensor<1x3xi32>) : tensor<1x3xi32>
  %product = tosa.reduce_product %x {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  check.expect_eq_const(%product, dense<[[-24], [-210]]> : tensor<2x1xi32>) : tensor<2x1xi32>
  %flags = util.unfoldable_constant dense<[[true, false], [true, true]]> : tensor<2x2xi1>
  %all = tosa.reduce_all %flags {axis = 1 : i32} : (tensor<2x2xi1>) -> tensor<2x1xi1>
  check.expect_eq_const(%all, dense<[[false], [true]]> : tensor<2x1xi1>) : tensor<2x1xi1>
  %any = tosa.reduce_any %all {axis = 0 : i32} : (tensor<2x1xi1>) -> tensor<1x1xi1>
  check.expect_eq_const(%any, dense<true> : tensor<1x1xi1>) : tensor<1x1xi1>
  return
}

func.func @infinities() {
  %low = util.unfoldable_constant dense<0xFF800000> : tensor<2xf32>
  %high = util.unfoldable_constant dense<0x7F800000> : tensor<2xf32>
  %greatest = tosa.reduce_max %low {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  check.expect_eq_const(%greatest, dense<0xFF800000> : tensor<1xf32>) : tensor<1xf32>
  %least = tosa.reduce_min %high {axis = 0 : i32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<1xf32>
  check.expect_eq_const(%least, dense<0x7F800000> : tensor<1xf32>) : tensor<1xf32>
  return
}

func.func @nans() {
  %x = util.unfoldable_constant dense<[[0x7FC00000, 0xFF800000, 0x7FC00000], [0x7FC00000, 0x7FC00000, 0x7FC00000], [3.0, 0x7FC00000, 8.0]]> : tensor<3x3xf32>
  %greatest = tosa.reduce_max %x {axis = 1 : i32, nan_mode = IGNORE} : (tensor<3x3xf32>) -> tensor<3x1xf32>
  %isNumber = tosa.equal %greatest, %greatest : (tensor<3x1xf32>, tensor<3x1xf32>) -> tensor<3x1xi1>
  check.expect_eq_const(%isNumber, dense<[[true], [false], [true]]> : tensor<3x1xi1>) : tensor<3x1xi1>
  %ignoring = tosa.argmax %x {axis = 1 : i32, nan_mode = IGNORE} : (tensor<3x3xf32>) -> tensor<3xi32>
  check.expect_eq_const(%ignoring, dense<[1, 0, 2]> : tensor<3xi32>) : tensor<3xi32>
  %propagating = tosa.argmax %x {axis = 1 : i32, nan_mode = PROPAGATE} : (tensor<3x3xf32>) -> tensor<3xi32>
  check.expect_eq_const(%propagating, dense<[0, 0, 1]> : tensor<3xi32>) : tensor<3xi32>
  return
}

func.func @unsigned() {
  %x = util.unfoldable_constant dense<[7, 250, 128]> : tensor<3xui8>
  %greatest = tosa.reduce_max %x {axis = 0 : i32} : (tensor<3xui8>) -> tensor<1xui8>
  check.expect_eq_const(%greatest, dense<250> : tensor<1xui8>) : tensor<1xui8>
  %place = tosa.argmax %x {axis = 0 : i32} : (tensor<3xui8>) -> tensor<i32>
  check.expect_eq_const(%place, dense<1> : tensor<i32>) : tensor<i32>
  return
}

// A bf16 that has reached 256 is too coarse to add 1 to.
func.func @wide_accumulator() {
  %ones = util.unfoldable_constant dense<1.0> : tensor<512xbf16>
  %sum = tosa.reduce_sum %ones {axis = 0 : i32} : (tensor<512xbf16>) -> tensor<1xbf16>
  check.expect_eq_const(%sum, dense<512.0> : tensor<1xbf16>) : tensor<1xbf16>
  return
}

func.func @result_says_more_than_input() {
  %known = util.unfoldable_constant dense<[[1.0, 5.0], [4.0, 2.0]]> : tensor<2x2xf32>
  %x = tensor.cast %known : tensor<2x2xf32> to tensor<?x?xf32>
  %least = tosa.reduce_min %x {axis = 0 : i32} : (tensor<?x?xf32>) -> tensor<1x2xf32>
  check.expect_eq_const(%least, dense<[[1.0, 2.0]]> : tensor<1x2xf32>) : tensor<1x2xf32>
  %place = tosa.argmax %x {axis = 1 : i32} : (tensor<?x?xf32>) -> tensor<2xi32>
  check.expect_eq_const(%place, dense<[1, 0]> : tensor<2xi32>) : tensor<2xi32>
  return
}
