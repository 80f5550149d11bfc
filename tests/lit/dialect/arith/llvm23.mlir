// RUN: tosa-opt check %s
// RUN: tosa-opt --emit-bytecode %s | tosa-opt --canonicalize | tosa-opt check
// RUN: tosa-opt --canonicalize %s | FileCheck %s

// CHECK-LABEL: @rounding
// CHECK: arith.mulf %{{[0-9]}}, %{{[0-9]}} upward fastmath<nnan> : tensor<f32>
// CHECK: arith.addf {{.*}} downward
func.func @rounding() {
  %x = util.unfoldable_constant dense<0x3F800001> : tensor<f32>
  %minus = arith.negf %x : tensor<f32>
  %square = arith.mulf %minus, %minus upward fastmath<nnan> : tensor<f32>
  check.expect_eq_const(%square, dense<0x3F800003> : tensor<f32>) : tensor<f32>
  %zero = util.unfoldable_constant dense<0.0> : tensor<f32>
  %other = arith.constant dense<-0.0> : tensor<f32>
  %sum = arith.addf %zero, %other downward : tensor<f32>
  %bits = arith.bitcast %sum : tensor<f32> to tensor<i32>
  check.expect_eq_const(%bits, dense<0x80000000> : tensor<i32>) : tensor<i32>
  return
}

func.func @formats() {
  %x = arith.constant dense<[1029.0, -1029.0]> : tensor<2xf16>
  %near = arith.convertf %x : tensor<2xf16> to tensor<2xbf16>
  check.expect_eq_const(%near, dense<[1032.0, -1032.0]> : tensor<2xbf16>) : tensor<2xbf16>
  %down = arith.convertf %x downward : tensor<2xf16> to tensor<2xbf16>
  check.expect_eq_const(%down, dense<[1024.0, -1032.0]> : tensor<2xbf16>) : tensor<2xbf16>
  %tiny = arith.constant dense<[0x83FF, 0x0400]> : tensor<2xf16>
  %flushed = arith.flush_denormals %tiny : tensor<2xf16>
  %bits = arith.bitcast %flushed : tensor<2xf16> to tensor<2xi16>
  check.expect_eq_const(%bits, dense<[0x8000, 0x0400]> : tensor<2xi16>) : tensor<2xi16>
  %wide = arith.constant dense<[11.0, 11.0]> : tensor<2xf32>
  %scales = arith.constant dense<[4.0, 8.0]> : tensor<2xf8E8M0FNU>
  %narrow = arith.scaling_truncf %wide, %scales toward_zero : tensor<2xf32>, tensor<2xf8E8M0FNU> to tensor<2xf4E2M1FN>
  %back = arith.scaling_extf %narrow, %scales : tensor<2xf4E2M1FN>, tensor<2xf8E8M0FNU> to tensor<2xf32>
  check.expect_eq_const(%back, dense<8.0> : tensor<2xf32>) : tensor<2xf32>
  return
}

// The outer promise holds of 255, and would not of the byte.
// CHECK-LABEL: @integers
// CHECK-NOT: nneg
func.func @integers() {
  %x = util.unfoldable_constant dense<[-1, 3, 2]> : tensor<3xi8>
  %half = arith.extui %x : tensor<3xi8> to tensor<3xi16>
  %word = arith.extui %half nneg : tensor<3xi16> to tensor<3xi32>
  %three = arith.constant dense<tensor<3xi32> : 3 : i32>
  %diff, %borrow = arith.subui_extended %word, %three : tensor<3xi32>, tensor<3xi1>
  check.expect_eq_const(%diff, dense<tensor<3xi32> : [252 : i32, 0 : i32, -1 : i32]>) : tensor<3xi32>
  check.expect_eq_const(%borrow, dense<tensor<3xi1> : [false, false, true]>) : tensor<3xi1>
  return
}

// CHECK-LABEL: @stored_floats
// CHECK: !quant.uniform<f4E2M1FN<-4:6>:f32, 5.000000e-01>
func.func @stored_floats() {
  %x = util.unfoldable_constant dense<[-9.0, 0.7, 9.0]> : tensor<3xf32>
  %q = quant.qcast %x : tensor<3xf32> to tensor<3x!quant.uniform<f4E2M1FN<-4:6>:f32, 0.5>>
  %r = quant.dcast %q : tensor<3x!quant.uniform<f4E2M1FN<-4:6>:f32, 0.5>> to tensor<3xf32>
  check.expect_eq_const(%r, dense<[-2.0, 0.75, 3.0]> : tensor<3xf32>) : tensor<3xf32>
  return
}
