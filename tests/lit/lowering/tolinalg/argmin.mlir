// RUN: tosa-opt run %s --input=3x3xf32=4,-1,-1,0,nan,-7,inf,inf,inf --input=4xi8=127,-128,0,-128 | FileCheck %s
// RUN: tosa-opt --tosa-lower --check-equivalence %s -o %t
// RUN: tosa-opt run %t --input=3x3xf32=4,-1,-1,0,nan,-7,inf,inf,inf --input=4xi8=127,-128,0,-128 | FileCheck %s

// The first least element wins. A NaN wins too, unless it is ignored.
// CHECK: dense<[1, 1, 0]>
// CHECK: dense<[1, 2, 0]>
// CHECK: dense<1>
func.func @main(%x: tensor<3x3xf32>, %n: tensor<4xi8>) -> (tensor<3xi32>, tensor<3xi32>, tensor<i32>) {
  %0 = tosa.argmin %x axis(1) : (tensor<3x3xf32>) -> tensor<3xi32>
  %1 = tosa.argmin %x axis(1) nan_mode<IGNORE> : (tensor<3x3xf32>) -> tensor<3xi32>
  %2 = tosa.argmin %n axis(0) : (tensor<4xi8>) -> tensor<i32>
  return %0, %1, %2 : tensor<3xi32>, tensor<3xi32>, tensor<i32>
}
