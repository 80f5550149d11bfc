// RUN: tosa-opt check %s
// RUN: tosa-opt --tosa-to-linalg %s | FileCheck %s --implicit-check-not=tosa.
// RUN: tosa-opt --tosa-to-linalg %s | tosa-opt check

// CHECK-LABEL: @saturation
func.func @saturation() {
  %x = util.unfoldable_constant dense<[-2.5, 3.5, 1.0e12, 0xFF800000]> : tensor<4xf32>
  %narrow = tosa.cast %x : (tensor<4xf32>) -> tensor<4xi8>
  check.expect_eq_const(%narrow, dense<[-2, 4, 127, -128]> : tensor<4xi8>) : tensor<4xi8>
  %wide = tosa.cast %x : (tensor<4xf32>) -> tensor<4xi32>
  check.expect_eq_const(%wide, dense<[-2, 4, 2147483647, -2147483648]> : tensor<4xi32>) : tensor<4xi32>
  %half = tosa.cast %x : (tensor<4xf32>) -> tensor<4xf16>
  %fromHalf = tosa.cast %half : (tensor<4xf16>) -> tensor<4xi32>
  check.expect_eq_const(%fromHalf, dense<[-2, 4, 2147483647, -2147483648]> : tensor<4xi32>) : tensor<4xi32>
  return
}

func.func @unsigned() {
  %x = util.unfoldable_constant dense<[-2.5, 200.4, 1.0e12]> : tensor<3xf32>
  %bytes = tosa.cast %x : (tensor<3xf32>) -> tensor<3xui8>
  check.expect_eq_const(%bytes, dense<[0, 200, 255]> : tensor<3xui8>) : tensor<3xui8>
  %words = tosa.cast %x : (tensor<3xf32>) -> tensor<3xui32>
  check.expect_eq_const(%words, dense<[0, 200, 4294967295]> : tensor<3xui32>) : tensor<3xui32>
  %widened = tosa.cast %bytes : (tensor<3xui8>) -> tensor<3xi32>
  check.expect_eq_const(%widened, dense<[0, 200, 255]> : tensor<3xi32>) : tensor<3xi32>
  %sameBits = tosa.cast %bytes : (tensor<3xui8>) -> tensor<3xi8>
  check.expect_eq_const(%sameBits, dense<[0, -56, -1]> : tensor<3xi8>) : tensor<3xi8>
  %floats = tosa.cast %bytes : (tensor<3xui8>) -> tensor<3xf32>
  check.expect_eq_const(%floats, dense<[0.0, 200.0, 255.0]> : tensor<3xf32>) : tensor<3xf32>
  return
}

func.func @small_floats() {
  %half = util.unfoldable_constant dense<[1.5, -300.0]> : tensor<2xf16>
  %brain = tosa.cast %half : (tensor<2xf16>) -> tensor<2xbf16>
  check.expect_eq_const(%brain, dense<[1.5, -300.0]> : tensor<2xbf16>) : tensor<2xbf16>
  %noInfinity = util.unfoldable_constant dense<[1.5, -448.0]> : tensor<2xf8E4M3FN>
  %integers = tosa.cast %noInfinity : (tensor<2xf8E4M3FN>) -> tensor<2xi16>
  check.expect_eq_const(%integers, dense<[2, -448]> : tensor<2xi16>) : tensor<2xi16>
  return
}

func.func @booleans() {
  %x = util.unfoldable_constant dense<[256, 0]> : tensor<2xi32>
  %truth = tosa.cast %x : (tensor<2xi32>) -> tensor<2xi1>
  check.expect_eq_const(%truth, dense<[true, false]> : tensor<2xi1>) : tensor<2xi1>
  %byte = tosa.cast %truth : (tensor<2xi1>) -> tensor<2xi8>
  check.expect_eq_const(%byte, dense<[1, 0]> : tensor<2xi8>) : tensor<2xi8>
  %float = tosa.cast %truth : (tensor<2xi1>) -> tensor<2xf32>
  check.expect_eq_const(%float, dense<[1.0, 0.0]> : tensor<2xf32>) : tensor<2xf32>
  return
}

// The last float that fits, the first that does not, and their like below.
func.func @limits() {
  %x = util.unfoldable_constant dense<[2147483520.0, 2147483648.0, -2147483648.0, -2147483904.0]> : tensor<4xf32>
  %signed = tosa.cast %x : (tensor<4xf32>) -> tensor<4xi32>
  check.expect_eq_const(%signed, dense<[2147483520, 2147483647, -2147483648, -2147483648]> : tensor<4xi32>) : tensor<4xi32>
  %h = util.unfoldable_constant dense<[32752.0, 32768.0, 65504.0, 0x7C00, -65504.0]> : tensor<5xf16>
  %short = tosa.cast %h : (tensor<5xf16>) -> tensor<5xi16>
  check.expect_eq_const(%short, dense<[32752, 32767, 32767, 32767, -32768]> : tensor<5xi16>) : tensor<5xi16>
  %unsigned = tosa.cast %h : (tensor<5xf16>) -> tensor<5xui16>
  check.expect_eq_const(%unsigned, dense<[32752, 32768, 65504, 65535, 0]> : tensor<5xui16>) : tensor<5xui16>
  return
}
