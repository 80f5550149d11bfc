// RUN: tosa-opt --tosa-input-shape="func=model args=arg0:8x4 override" --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: @model(%arg0: tensor<8x4xf32>) -> (tensor<8x4xf32>, tensor<32xf32>, tensor<1x4xf32>)
func.func @model(%x: tensor<1x4xf32>) -> (tensor<1x4xf32>, tensor<4xf32>, tensor<1x4xf32>) {
  %bias = "tosa.const"() <{values = dense<1.0> : tensor<1x4xf32>}> : () -> tensor<1x4xf32>
  %flat = tosa.const_shape {values = dense<-1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.add %x, %bias : (tensor<1x4xf32>, tensor<1x4xf32>) -> tensor<1x4xf32>
  %1 = tosa.reshape %0, %flat : (tensor<1x4xf32>, !tosa.shape<1>) -> tensor<4xf32>
  %2 = tosa.reduce_sum %0 {axis = 0 : i32} : (tensor<1x4xf32>) -> tensor<1x4xf32>
  return %0, %1, %2 : tensor<1x4xf32>, tensor<4xf32>, tensor<1x4xf32>
}

// -----

// CHECK-LABEL: @model(%arg0: tensor<8x4xf32>) -> tensor<4x8xf32>
func.func @model(%x: tensor<1x4xf32>) -> tensor<4x1xf32> {
  %batch = tosa.dim %x {axis = 0 : i32} : (tensor<1x4xf32>) -> !tosa.shape<1>
  %four = tosa.const_shape {values = dense<4> : tensor<1xindex>} : () -> !tosa.shape<1>
  %shape = tosa.concat_shape %four, %batch : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %0 = tosa.reshape %x, %shape : (tensor<1x4xf32>, !tosa.shape<2>) -> tensor<4x1xf32>
  return %0 : tensor<4x1xf32>
}

// -----

// CHECK-LABEL: @model(%arg0: tensor<8x4xf32>, %arg1: tensor<i1>) -> tensor<8x4xf32>
func.func @model(%x: tensor<1x4xf32>, %c: tensor<i1>) -> tensor<1x4xf32> {
  %0 = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<1x4xf32>) -> tensor<1x4xf32> {
  ^bb0(%a: tensor<1x4xf32>):
    %1 = tosa.abs %a : (tensor<1x4xf32>) -> tensor<1x4xf32>
    tosa.yield %1 : tensor<1x4xf32>
  } else {
  ^bb0(%a: tensor<1x4xf32>):
    tosa.yield %a : tensor<1x4xf32>
  }
  %2:2 = tosa.while_loop (%a = %0, %go = %c) : (tensor<1x4xf32>, tensor<i1>) -> (tensor<1x4xf32>, tensor<i1>) {
    tosa.yield %go : tensor<i1>
  } do {
  ^bb0(%a: tensor<1x4xf32>, %go: tensor<i1>):
    %3 = tosa.exp %a : (tensor<1x4xf32>) -> tensor<1x4xf32>
    %4 = tosa.logical_not %go : (tensor<i1>) -> tensor<i1>
    tosa.yield %3, %4 : tensor<1x4xf32>, tensor<i1>
  }
  return %2#0 : tensor<1x4xf32>
}

// -----

// A cast forgets the old size too.
// CHECK-LABEL: @model(%arg0: tensor<8x4xf32>) -> tensor<8x4xf32>
func.func @model(%x: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %0 = tensor.cast %x : tensor<1x4xf32> to tensor<?x?xf32>
  %1 = tosa.abs %0 : (tensor<?x?xf32>) -> tensor<?x4xf32>
  %2 = tensor.cast %1 : tensor<?x4xf32> to tensor<1x4xf32>
  return %2 : tensor<1x4xf32>
}

// -----

// CHECK-LABEL: @model(%arg0: tensor<8x4xf32>) -> tensor<8x2x2xf32>
func.func @model(%x: tensor<1x4xf32>) -> tensor<1x2x2xf32> {
  %shape = tosa.const_shape {values = dense<[1, 2, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %0 = tosa.reshape %x, %shape : (tensor<1x4xf32>, !tosa.shape<3>) -> tensor<1x2x2xf32>
  return %0 : tensor<1x2x2xf32>
}

// -----

// The elements would fit, but as one row of 32.
// CHECK-LABEL: @model(%arg0: tensor<8x4xf32>) -> tensor<8x4xf32>
func.func @model(%x: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %shape = tosa.const_shape {values = dense<[1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %shape : (tensor<1x4xf32>, !tosa.shape<2>) -> tensor<1x4xf32>
  return %0 : tensor<1x4xf32>
}

// -----

// CHECK-LABEL: @model(%arg0: tensor<8x4xf32>) -> tensor<1x8x4xf32>
func.func @model(%x: tensor<1x4xf32>) -> tensor<1x1x4xf32> {
  %shape = tosa.const_shape {values = dense<[1, -1, 4]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %0 = tosa.reshape %x, %shape : (tensor<1x4xf32>, !tosa.shape<3>) -> tensor<?x?x?xf32>
  %1 = tosa.abs %0 : (tensor<?x?x?xf32>) -> tensor<1x1x4xf32>
  return %1 : tensor<1x1x4xf32>
}

// -----

// CHECK-LABEL: @model(%arg0: tensor<8x4xf32>) -> tensor<8x2xf32>
func.func @model(%x: tensor<1x4xf32>) -> tensor<1x2xf32> {
  %start = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.slice %x, %start, %size : (tensor<1x4xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

// -----

func.func @model(%x: tensor<2x4xf32>, %y: tensor<2x4xf32>) -> tensor<2x4xf32> {
  // expected-error @+1 {{'tosa.sub' op shape [2, 4] does not broadcast to [8, 4]}}
  %0 = tosa.sub %x, %y : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// -----

func.func @model(%x: tensor<1x4xf32>) -> tensor<1x4xf32> {
  // expected-error @+1 {{'math.absf' op needs 'tensor<1x4xf32>', which has become 'tensor<8x4xf32>'}}
  %0 = math.absf %x : tensor<1x4xf32>
  return %0 : tensor<1x4xf32>
}

// -----

func.func @model(%x: tensor<1x4xf32>) -> tensor<1x4xf32> {
  return %x : tensor<1x4xf32>
}
func.func @caller(%x: tensor<1x4xf32>) -> tensor<1x4xf32> {
  // expected-error @+1 {{'func.call' op passes or expects 'tensor<1x4xf32>', where @model now has 'tensor<8x4xf32>'}}
  %0 = call @model(%x) : (tensor<1x4xf32>) -> tensor<1x4xf32>
  return %0 : tensor<1x4xf32>
}
