// RUN: tosa-opt --tosa-to-linalg %s | FileCheck %s
// RUN: tosa-opt --tosa-to-linalg --check-equivalence %s

// CHECK-LABEL: @short
// CHECK-NOT: index.remu
func.func @short(%x: tensor<1x8x8xf32>) -> tensor<1x8x5xf32> {
  %re, %im = tosa.rfft2d %x : (tensor<1x8x8xf32>) -> (tensor<1x8x5xf32>, tensor<1x8x5xf32>)
  return %im : tensor<1x8x5xf32>
}

// CHECK-LABEL: @long
// CHECK: index.remu
func.func @long(%x: tensor<1x1x16xf32>) -> tensor<1x1x9xf32> {
  %re, %im = tosa.rfft2d %x : (tensor<1x1x16xf32>) -> (tensor<1x1x9xf32>, tensor<1x1x9xf32>)
  return %im : tensor<1x1x9xf32>
}

// CHECK-LABEL: @half
// CHECK: math.cos %{{.*}} : f32
func.func @half(%x: tensor<1x1x4xf16>) -> tensor<1x1x3xf16> {
  %re, %im = tosa.rfft2d %x : (tensor<1x1x4xf16>) -> (tensor<1x1x3xf16>, tensor<1x1x3xf16>)
  return %im : tensor<1x1x3xf16>
}

// CHECK-LABEL: @either
// CHECK: scf.if
// CHECK: } else {
// CHECK: index.remu
func.func @either(%x: tensor<1x2x?xf32>) -> tensor<1x2x?xf32> {
  %re, %im = tosa.rfft2d %x : (tensor<1x2x?xf32>) -> (tensor<1x2x?xf32>, tensor<1x2x?xf32>)
  return %im : tensor<1x2x?xf32>
}
