// RUN: tosa-opt --tosa-infer-shapes %s | FileCheck %s

// A known operation takes the new type. In an unknown form the old one is part of its text, so a cast keeps it true.
// CHECK:      %[[LOG:.*]] = tosa.log {{.*}} -> tensor<4xf32>
// CHECK-NEXT: %[[OLD:.*]] = tensor.cast %[[LOG]]
// CHECK-NEXT: shape.shape_of %[[LOG]] : tensor<4xf32>
// CHECK-NEXT: shape.shape_of %[[OLD]] later : tensor<*xf32>
func.func @forms(%a: tensor<4xf32>) {
  %0 = tosa.log %a : (tensor<4xf32>) -> tensor<*xf32>
  %1 = shape.shape_of %0 : tensor<*xf32> -> !shape.shape
  %2 = shape.shape_of %0 later : tensor<*xf32> -> !shape.shape
  return
}
