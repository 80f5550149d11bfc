// RUN: tosa-opt --mlir-print-local-scope %s | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic %s | tosa-opt --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @making(
func.func @making(%n: index, %x: f32) {
  // CHECK: tensor.empty(%{{.*}}) {note} : tensor<4x?xf32>
  %0 = tensor.empty(%n) {note} : tensor<4x?xf32>
  // CHECK: tensor.splat %{{.*}}[%{{.*}}] : tensor<?xf32>
  %1 = tensor.splat %x[%n] : tensor<?xf32>
  // CHECK: tensor.from_elements %{{.*}}, %{{.*}} : tensor<1x2xf32>
  %2 = tensor.from_elements %x, %x : tensor<1x2xf32>
  // CHECK: tensor.generate %{{.*}} {
  %3 = tensor.generate %n {
  ^bb0(%i: index):
    // CHECK: tensor.yield %{{.*}} : f32
    tensor.yield %x : f32
  // CHECK: } : tensor<?xf32>
  } : tensor<?xf32>
  return
}

// CHECK-LABEL: @elements(
func.func @elements(%t: tensor<4x?xf32>, %i: index, %x: f32) {
  // CHECK: tensor.dim {note} %{{.*}}, %{{.*}} : tensor<4x?xf32>
  %0 = tensor.dim {note} %t, %i : tensor<4x?xf32>
  // CHECK: tensor.rank %{{.*}} : tensor<4x?xf32>
  %1 = tensor.rank %t : tensor<4x?xf32>
  // CHECK: tensor.extract %{{.*}}[%{{.*}}, %{{.*}}] : tensor<4x?xf32>
  %2 = tensor.extract %t[%i, %i] : tensor<4x?xf32>
  // CHECK: tensor.insert %{{.*}} into %{{.*}}[%{{.*}}, %{{.*}}] : tensor<4x?xf32>
  %3 = tensor.insert %x into %t[%i, %i] : tensor<4x?xf32>
  // CHECK: tensor.bitcast %{{.*}} : tensor<4x?xf32> to tensor<4x?xui32>
  %4 = tensor.bitcast %t : tensor<4x?xf32> to tensor<4x?xui32>
  return
}

// CHECK-LABEL: @shapes(
func.func @shapes(%t: tensor<4x?xf32>, %n: index, %shape: tensor<3xi32>) {
  // CHECK: tensor.cast %{{.*}} : tensor<4x?xf32> to tensor<*xf32>
  %0 = tensor.cast %t : tensor<4x?xf32> to tensor<*xf32>
  // CHECK: tensor.reshape %{{.*}}(%{{.*}}) : (tensor<4x?xf32>, tensor<3xi32>) -> tensor<?x?x2xf32>
  %1 = tensor.reshape %t(%shape) : (tensor<4x?xf32>, tensor<3xi32>) -> tensor<?x?x2xf32>
  // CHECK: tensor.collapse_shape %{{.*}} {{\[}}[0, 1]] : tensor<4x?xf32> into tensor<?xf32>
  %2 = tensor.collapse_shape %t [[0, 1]] : tensor<4x?xf32> into tensor<?xf32>
  // CHECK: tensor.expand_shape %{{.*}} {{\[}}[0, 1]] output_shape [%{{.*}}, 2] : tensor<?xf32> into tensor<?x2xf32>
  %3 = tensor.expand_shape %2 [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>
  return
}

// CHECK-LABEL: @boxes(
func.func @boxes(%t: tensor<4x?xf32>, %n: index, %x: f32) {
  // CHECK: tensor.extract_slice %{{.*}}[3, %{{.*}}] [1, %{{.*}}] [1, 2] : tensor<4x?xf32> to tensor<?xf32>
  %0 = tensor.extract_slice %t[3, %n] [1, %n] [1, 2] : tensor<4x?xf32> to tensor<?xf32>
  // CHECK: tensor.insert_slice %{{.*}} into %{{.*}}[0, 0] [1, %{{.*}}] [1, %{{.*}}] : tensor<?xf32> into tensor<4x?xf32>
  %1 = tensor.insert_slice %0 into %t[0, 0] [1, %n] [1, %n] : tensor<?xf32> into tensor<4x?xf32>
  // CHECK: tensor.concat dim(0) %{{.*}}, %{{.*}} : (tensor<4x?xf32>, tensor<4x?xf32>) -> tensor<8x?xf32>
  %2 = tensor.concat dim(0) %t, %t : (tensor<4x?xf32>, tensor<4x?xf32>) -> tensor<8x?xf32>
  // CHECK: tensor.pad %{{.*}} nofold low[0, %{{.*}}] high[1, 1] {
  %3 = tensor.pad %t nofold low[0, %n] high[1, 1] {
  ^bb0(%i: index, %j: index):
    // CHECK: tensor.yield %{{.*}} : f32
    tensor.yield %x : f32
  // CHECK: } : tensor<4x?xf32> to tensor<5x?xf32>
  } : tensor<4x?xf32> to tensor<5x?xf32>
  return
}
