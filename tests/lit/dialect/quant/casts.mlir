// RUN: tosa-opt %s | tosa-opt --mlir-print-op-generic | tosa-opt --syntax=llvm22 | FileCheck %s --check-prefix=READ
// RUN: tosa-opt --canonicalize %s | FileCheck %s
// RUN: tosa-opt check %s

!q = !quant.uniform<i8:f32, 0.25:-3>
!narrow = !quant.uniform<i8<-127:127>:f32, 0.5>
!wide = !quant.uniform<i32:f32, 0.1>
!unsigned = !quant.uniform<u8:f32:1, {1.0:200, 2.0}>
!blocks = !quant.uniform<i8:f32:{0:1, 1:2}, {{1.0, 2.0}, {0.5:1, 0.1}}>

// READ: @calibrated(!quant.calibrated<f16<-1.000000e+00:2.500000e+00>>)
func.func private @calibrated(!quant.calibrated<f16<-1.0:2.5>>)

func.func @rounds_to_even_and_saturates() {
  %x = util.unfoldable_constant dense<[0.125, 0.375, 32.5, 33.0, -31.25, -31.5]> : tensor<6xf32>
  %q = quant.qcast %x : tensor<6xf32> to tensor<6x!q>
  %s = quant.scast %q : tensor<6x!q> to tensor<6xi8>
  check.expect_eq_const(%s, dense<[-2, -2, 127, 127, -128, -128]> : tensor<6xi8>) : tensor<6xi8>
  %r = quant.dcast %q : tensor<6x!q> to tensor<6xf32>
  check.expect_eq_const(%r, dense<[0.25, 0.25, 32.5, 32.5, -31.25, -31.25]> : tensor<6xf32>) : tensor<6xf32>
  %y = util.unfoldable_constant dense<[-63.0, -64.0]> : tensor<2xf32>
  %n = quant.qcast %y : tensor<2xf32> to tensor<2x!narrow>
  %t = quant.scast %n : tensor<2x!narrow> to tensor<2xi8>
  check.expect_eq_const(%t, dense<[-126, -127]> : tensor<2xi8>) : tensor<2xi8>
  return
}

func.func @each_channel_and_block_has_its_scale() {
  %x = util.unfoldable_constant dense<[[-1, -1], [0, 3]]> : tensor<2x2xi8>
  %q = quant.scast %x : tensor<2x2xi8> to tensor<2x2x!unsigned>
  %r = quant.dcast %q : tensor<2x2x!unsigned> to tensor<2x2xf32>
  check.expect_eq_const(%r, dense<[[55.0, 510.0], [-200.0, 6.0]]> : tensor<2x2xf32>) : tensor<2x2xf32>
  %y = util.unfoldable_constant dense<4.0> : tensor<2x4xf32>
  // READ: quant.qcast {{.*}} to tensor<2x4x!quant.uniform<i8:f32:{0:1, 1:2}, {{[{][{]}}1.000000e+00, 2.000000e+00}, {5.000000e-01:1, 0.10000000149011612}}>>
  %b = quant.qcast %y : tensor<2x4xf32> to tensor<2x4x!blocks>
  %s = quant.scast %b : tensor<2x4x!blocks> to tensor<2x4xi8>
  check.expect_eq_const(%s, dense<[[4, 4, 2, 2], [9, 9, 40, 40]]> : tensor<2x4xi8>) : tensor<2x4xi8>
  return
}

// CHECK-LABEL: @undone
// CHECK-NEXT: return %arg0, %arg0
func.func @undone(%q: !q) -> (!q, !q) {
  %s = quant.scast %q : !q to i8
  %0 = quant.scast %s : i8 to !q
  %r = quant.dcast %q : !q to f32
  %1 = quant.qcast %r : f32 to !q
  return %0, %1 : !q, !q
}

// CHECK-LABEL: @rounding_stays
// CHECK-COUNT-6: quant.{{[qd]}}cast
func.func @rounding_stays(%x: f32, %w: !wide, %n: !narrow) -> (f32, !wide, !narrow) {
  %q = quant.qcast %x : f32 to !q
  %0 = quant.dcast %q : !q to f32
  %r = quant.dcast %w : !wide to f32
  %1 = quant.qcast %r : f32 to !wide
  %s = quant.dcast %n : !narrow to f32
  %2 = quant.qcast %s : f32 to !narrow
  return %0, %1, %2 : f32, !wide, !narrow
}
