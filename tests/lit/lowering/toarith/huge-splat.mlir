// RUN: tosa-opt --tosa-to-arith=include-apply-rescale=true %s | FileCheck %s

// CHECK: arith.shrsi {{.*}} : tensor<1000000000000xi64>
!wide = tensor<1000000000000xi32>
func.func @huge_splat(%x: !wide) -> !wide {
  %shift = arith.constant dense<7> : tensor<1000000000000xi8>
  %0 = tosa.apply_scale %x, %x, %shift {rounding_mode = SINGLE_ROUND} : (!wide, !wide, tensor<1000000000000xi8>) -> !wide
  return %0 : !wide
}
