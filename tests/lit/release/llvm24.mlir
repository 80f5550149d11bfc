// RUN: tosa-opt --syntax=llvm24 %s | FileCheck %s
// RUN: tosa-opt %s > %t && tosa-opt --syntax=llvm24 %s | tosa-opt | diff - %t
// RUN: tosa-opt --emit-bytecode %s | tosa-opt | diff - %t
// RUN: not tosa-opt --syntax=llvm23 %s 2>&1 | FileCheck %s --check-prefix=OLDER
// OLDER: 'tosa.cast' op cannot be written for LLVM 23: there is no way to say input_unsigned = true

// CHECK: tosa.const values(dense<"0x0100000100000100{{([0-9]{192})}}"> : tensor<104xi1>) : () -> tensor<104xi1>
// CHECK: tosa.const_shape values(dense<[2, 1]> : tensor<2xindex>) : () -> !tosa.shape<2>
// CHECK: tosa.max_pool2d %arg0 kernel([2, 1]) stride([1, 1]) pad([0, 0, 0, 0]) nan_mode<IGNORE> {my.note} : (
// CHECK: tosa.argmax %arg0 axis(3) : (
// CHECK: tosa.clamp %arg0 min_val(0.000000e+00 : f32) max_val(6.000000e+00 : f32) : (
// CHECK: tosa.transpose %arg0 perms([1, 0, 2, 3]) : (
// CHECK: tosa.cast %{{.*}} input_unsigned(true) : (
// CHECK: tosa.cast %arg0 : (
// CHECK: tosa.custom %arg0 operator_name("a(b") domain_name("c") implementation_attrs("") : (
// CHECK: tosa.custom operator_name("sink") domain_name("c") implementation_attrs("") : () -> ()
!image = tensor<2x2x1x1xf32>
func.func @spelling(%x: !image) {
  %0 = "tosa.const"() <{values = dense<"0x49922449922449922449922449"> : tensor<104xi1>}> : () -> tensor<104xi1>
  %1 = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.max_pool2d %x {kernel = array<i64: 2, 1>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, nan_mode = IGNORE, my.note} : (!image) -> tensor<2x1x1x1xf32>
  %3 = tosa.argmax %x {axis = 3 : i32} : (!image) -> tensor<2x2x1xi32>
  %4 = tosa.clamp %x {min_val = 0.0 : f32, max_val = 6.0 : f32} : (!image) -> !image
  %5 = tosa.transpose %x {perms = array<i32: 1, 0, 2, 3>} : (!image) -> !image
  %6 = tosa.cast %3 {input_unsigned = true} : (tensor<2x2x1xi32>) -> tensor<2x2x1xf32>
  %7 = tosa.cast %x : (!image) -> tensor<2x2x1x1xf16>
  %8 = tosa.custom %x {operator_name = "a(b", domain_name = "c", implementation_attrs = ""} : (!image) -> !image
  tosa.custom {operator_name = "sink", domain_name = "c", implementation_attrs = ""} : () -> ()
  return
}
