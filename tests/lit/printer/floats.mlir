// RUN: tosa-opt --allow-unregistered-dialect %s | FileCheck %s

"test.f32"() {v = dense<[0.0, -0.0, 0.1, 0.7, 1.0e-5, 123456.789, 16777216.0, 1.0e10, 3.14159274, 3.4028235e38, 1.0e-45, 0.00123456791, 0x7F800000, 0xFFC00001]> : tensor<14xf32>} : () -> ()
"test.f64"() {v = dense<[0.1, 0.30000000000000004, 123456789.0, 1.0e300, 4.9e-324, 1.0e999]> : tensor<6xf64>} : () -> ()
"test.f16"() {v = dense<[0.1, 65504.0, 65520.0, 6.0e-8, 2049.0]> : tensor<5xf16>} : () -> ()
"test.bf16"() {v = dense<[0.1, 3.3895e38, 257.0]> : tensor<3xbf16>} : () -> ()
"test.f8"() {a = dense<[448.0, 480.0, 0.002]> : tensor<3xf8E4M3FN>, b = dense<[57344.0, 1.0e6, 0.3]> : tensor<3xf8E5M2>, c = dense<[4.0, 0.25]> : tensor<2xf8E8M0FNU>, d = dense<[6.0, 0.7]> : tensor<2xf4E2M1FN>} : () -> ()

// CHECK: module {
// CHECK-NEXT:   "test.f32"() {v = dense<[0.000000e+00, -0.000000e+00, 1.000000e-01, 0.699999988, 9.99999974E-6, 123456.789, 0x4B800000, 1.000000e+10, 3.14159274, 3.40282347E+38, 1.401300e-45, 0.00123456796, 0x7F800000, 0xFFC00001]> : tensor<14xf32>} : () -> ()
// CHECK-NEXT:   "test.f64"() {v = dense<[1.000000e-01, 0.30000000000000004, 0x419D6F3454000000, 1.000000e+300, 4.940660e-324, 0x7FF0000000000000]> : tensor<6xf64>} : () -> ()
// CHECK-NEXT:   "test.f16"() {v = dense<[9.997550e-02, 6.550400e+04, 0x7C00, 5.960460e-08, 2.048000e+03]> : tensor<5xf16>} : () -> ()
// CHECK-NEXT:   "test.bf16"() {v = dense<[1.000980e-01, 3.389530e+38, 2.560000e+02]> : tensor<3xbf16>} : () -> ()
// CHECK-NEXT:   "test.f8"() {a = dense<[4.480000e+02, 0x7F, 1.953130e-03]> : tensor<3xf8E4M3FN>, b = dense<[5.734400e+04, 0x7C, 3.125000e-01]> : tensor<3xf8E5M2>, c = dense<[4.000000e+00, 2.500000e-01]> : tensor<2xf8E8M0FNU>, d = dense<[6.000000e+00, 5.000000e-01]> : tensor<2xf4E2M1FN>} : () -> ()
// CHECK-NEXT: }
