// RUN: tosa-opt --input-syntax=llvm17 --tosa-make-broadcastable --syntax=llvm22 --check-equivalence %s | FileCheck %s

// CHECK-LABEL: @binary(
// CHECK-NEXT: %0 = tosa.const_shape {values = dense<[1, -1, 1]>
// CHECK-NEXT: %1 = tosa.reshape %arg1, %0
// CHECK-NEXT: tosa.sub %1, %arg0 : (tensor<1x?x1xf32>, tensor<5x3x4xf32>)
func.func @binary(%x: tensor<5x3x4xf32>, %y: tensor<?x1xf32>) -> tensor<5x3x4xf32> {
  %a = tosa.sub %y, %x : (tensor<?x1xf32>, tensor<5x3x4xf32>) -> tensor<5x3x4xf32>
  return %a : tensor<5x3x4xf32>
}

// CHECK-LABEL: @choice(
// CHECK: tosa.select {{.*}} (tensor<1x1xi1>, tensor<2x4xi32>, tensor<1x4xi32>)
func.func @choice(%c: tensor<i1>, %x: tensor<2x4xi32>, %y: tensor<4xi32>) -> tensor<2x4xi32> {
  %a = tosa.select %c, %x, %y : (tensor<i1>, tensor<2x4xi32>, tensor<4xi32>) -> tensor<2x4xi32>
  return %a : tensor<2x4xi32>
}
