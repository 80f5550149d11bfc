// RUN: tosa-opt --tosa-narrow-f32-to-f16=aggressive-rewrite=true %s | FileCheck %s
// RUN: tosa-opt --tosa-narrow-f32-to-f16=aggressive-rewrite=true %s | tosa-opt run --input=1x64x64x1xf32=100 --expected-output=1x1x1x1xf32=100
// RUN: not tosa-opt --tosa-narrow-f32-to-f16 %s 2>&1 | FileCheck %s --check-prefix=CAUTIOUS

// The sum of the window is 409,600, which an f16 cannot hold.
// CHECK: tosa.avg_pool2d {{.*}}acc_type = f32{{.*}} -> tensor<1x1x1x1xf16>
// CAUTIOUS: its results may not fit in f16
func.func @mean(%x: tensor<1x64x64x1xf32>) -> tensor<1x1x1x1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.avg_pool2d %x, %zero, %zero {acc_type = f32, kernel = array<i64: 64, 64>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x64x64x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}

// CHECK: values = dense<[5.000000e-01, -4.000000e+00]> : tensor<2xf16>
func.func private @weights() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense_resource<blob> : tensor<2xf32>}> : () -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
{-# dialect_resources: { builtin: { blob: "0x040000000000003F000080C0" } } #-}
