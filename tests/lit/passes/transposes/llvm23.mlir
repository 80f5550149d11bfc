// RUN: tosa-opt --tosa-reduce-transposes --check-equivalence --input-syntax=llvm23 %s | FileCheck %s --implicit-check-not=tosa.transpose
// RUN: tosa-opt --tosa-reduce-transposes %s | FileCheck %s --check-prefix=OLD

// CHECK: tosa.reshape %arg1, {{.*}} -> tensor<3x1xf32>
// OLD-COUNT-2: tosa.transpose
func.func @bias_with_unit_axes(%x: tensor<3x2xf32>, %bias: tensor<3x1x1xf32>) -> tensor<3x2xf32> {
  %shape = tosa.const_shape {values = dense<[1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %row = tosa.reshape %bias, %shape : (tensor<3x1x1xf32>, !tosa.shape<2>) -> tensor<1x3xf32>
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<3x2xf32>) -> tensor<2x3xf32>
  %1 = tosa.sub %0, %row : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %2 = tosa.transpose %1 {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}
