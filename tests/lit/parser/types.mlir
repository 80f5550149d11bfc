// RUN: tosa-opt --allow-unregistered-dialect %s | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic --allow-unregistered-dialect %s | tosa-opt --allow-unregistered-dialect | FileCheck %s

!image = tensor<1x?x?x3xui8>
func.func private @numbers(i1, si4, ui48, i128, index, f16, bf16, tf32, f80, f8E4M3FN, f8E5M2, f8E8M0FNU, f6E3M2FN, f4E2M1FN, none)
func.func private @shaped(!image, tensor<*xf32>, tensor<f32>, tensor< 2 x 0 x i8 >, tensor<0xf32>, tensor<4xf32, "packed">, vector<2x[4]xf16>)
func.func private @buffers(memref<2x?xf32, strided<[?, 1], offset: 0>, 3>, memref<*xi8>, memref<4xi8, affine_map<(i) -> (i)>>, memref<4xi8, affine_map<(i) -> (3 - i)>>)
func.func private @nested(tuple<>, tuple<i1, complex<f32>>, () -> i32, (i8, () -> ()) -> (() -> i1), f32) -> (() -> ())
func.func private @quantized(!quant.uniform<u8:f32, 0.1:128>, tensor<2x!quant.uniform<i8<-127:127>:f32:0, {0.5:1, 0.003}>>, !quant.uniform<i16<-32768:32767>:f16, 2.0:0>)
func.func private @foreign(!other.list<a -> b, ">">, !other<pair<1,2>>, !other<"free text">, !other.unit)
"test.types"() : () -> (() -> i32, f32)

// CHECK: #map = affine_map<(d0) -> (-d0 + 3)>
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func private @numbers(i1, si4, ui48, i128, index, f16, bf16, tf32, f80, f8E4M3FN, f8E5M2, f8E8M0FNU, f6E3M2FN, f4E2M1FN, none)
// CHECK-NEXT:   func.func private @shaped(tensor<1x?x?x3xui8>, tensor<*xf32>, tensor<f32>, tensor<2x0xi8>, tensor<0xf32>, tensor<4xf32, "packed">, vector<2x[4]xf16>)
// CHECK-NEXT:   func.func private @buffers(memref<2x?xf32, strided<[?, 1]>, 3>, memref<*xi8>, memref<4xi8>, memref<4xi8, #map>)
// CHECK-NEXT:   func.func private @nested(tuple<>, tuple<i1, complex<f32>>, () -> i32, (i8, () -> ()) -> (() -> i1), f32) -> (() -> ())
// CHECK-NEXT:   func.func private @quantized(!quant.uniform<u8:f32, 1.000000e-01:128>, tensor<2x!quant.uniform<i8<-127:127>:f32:0, {5.000000e-01:1,3.000000e-03}>>, !quant.uniform<i16:f16, 2.000000e+00>)
// CHECK-NEXT:   func.func private @foreign(!other.list<a -> b, ">">, !other.pair<1,2>, !other<"free text">, !other.unit)
// CHECK-NEXT:   %0:2 = "test.types"() : () -> (() -> i32, f32)
// CHECK-NEXT: }
