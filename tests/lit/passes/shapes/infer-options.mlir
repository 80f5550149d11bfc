// RUN: tosa-opt --tosa-infer-shapes="convert-function-boundaries fold-shape-expressions" %s | FileCheck %s
// RUN: tosa-opt --tosa-infer-shapes %s | FileCheck %s --check-prefix=PLAIN

// CHECK-LABEL: @flatten(%arg0: tensor<6x5xf32>) -> tensor<15x2xf32>
// CHECK-NEXT: %[[SHAPE:.*]] = tosa.const_shape {values = dense<[15, 2]>
// CHECK-NEXT: %[[FLAT:.*]] = tosa.reshape %arg0, %[[SHAPE]]
// CHECK-NEXT: return %[[FLAT]]
// PLAIN: @flatten(%arg0: tensor<6x5xf32>) -> tensor<?x?xf32>
// PLAIN: tosa.mul_shape
func.func @flatten(%a: tensor<6x5xf32>) -> tensor<?x?xf32> {
  %two = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %rows = tosa.dim %a {axis = 0 : i32} : (tensor<6x5xf32>) -> !tosa.shape<1>
  %columns = tosa.dim %a {axis = 1 : i32} : (tensor<6x5xf32>) -> !tosa.shape<1>
  %all = tosa.mul_shape %rows, %columns : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %half = tosa.div_floor_shape %all, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %shape = tosa.concat_shape %half, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %0 = tosa.reshape %a, %shape : (tensor<6x5xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: @caller
// CHECK-NEXT: call @flatten(%arg0) : (tensor<6x5xf32>) -> tensor<15x2xf32>
// CHECK-NEXT: tensor.cast {{.*}} to tensor<?x?xf32>
func.func @caller(%a: tensor<6x5xf32>) -> tensor<?x?xf32> {
  %0 = call @flatten(%a) : (tensor<6x5xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: @undefined
// CHECK: tosa.mod_shape
func.func @undefined(%a: tensor<6xf32>) -> tensor<?xf32> {
  %zero = tosa.const_shape {values = dense<0> : tensor<1xindex>} : () -> !tosa.shape<1>
  %shape = tosa.mod_shape %zero, %zero : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %0 = tosa.reshape %a, %shape : (tensor<6xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// The size is 2 only in the first iteration.
// CHECK-LABEL: @size_that_changes
// CHECK: tosa.dim {{.*}} (tensor<?xf32>)
func.func @size_that_changes(%c: tensor<i1>, %a: tensor<2xf32>) {
  %0 = tosa.while_loop (%x = %a) : (tensor<2xf32>) -> tensor<?xf32> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%x: tensor<?xf32>):
    %size = tosa.dim %x {axis = 0 : i32} : (tensor<?xf32>) -> !tosa.shape<1>
    %1 = tosa.tile %x, %size : (tensor<?xf32>, !tosa.shape<1>) -> tensor<?xf32>
    tosa.yield %1 : tensor<?xf32>
  }
  return
}
