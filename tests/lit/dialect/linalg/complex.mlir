// RUN: tosa-opt --mlir-print-op-generic %s | FileCheck %s

// A named operation converts each factor to the complex type of its sum.
// CHECK:      ^bb0(%[[A:.*]]: complex<f16>, %[[B:.*]]: i8, %{{.*}}: complex<f32>):
// CHECK-NEXT: %[[RE:.*]] = "complex.re"(%[[A]])
// CHECK-NEXT: %[[IM:.*]] = "complex.im"(%[[A]])
// CHECK-NEXT: %[[WIDE_RE:.*]] = "arith.extf"(%[[RE]])
// CHECK-NEXT: %[[WIDE_IM:.*]] = "arith.extf"(%[[IM]])
// CHECK-NEXT: %[[LEFT:.*]] = "complex.create"(%[[WIDE_RE]], %[[WIDE_IM]])
// CHECK-NEXT: %[[REAL:.*]] = "arith.sitofp"(%[[B]])
// CHECK-NEXT: %[[ZERO:.*]] = "arith.constant"() <{value = 0.000000e+00 : f32}>
// CHECK-NEXT: %[[RIGHT:.*]] = "complex.create"(%[[REAL]], %[[ZERO]])
// CHECK-NEXT: "complex.mul"(%[[LEFT]], %[[RIGHT]])
func.func @mixed(%x: tensor<1x3x3x1xcomplex<f16>>, %w: tensor<2x2x1x1xi8>, %sum: tensor<1x2x2x1xcomplex<f32>>) -> tensor<1x2x2x1xcomplex<f32>> {
  %0 = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x3x3x1xcomplex<f16>>, tensor<2x2x1x1xi8>) outs(%sum : tensor<1x2x2x1xcomplex<f32>>) -> tensor<1x2x2x1xcomplex<f32>>
  return %0 : tensor<1x2x2x1xcomplex<f32>>
}
