// RUN: split-file %s %t
// RUN: tosa-opt '--tosa-input-shape=args=tokens:2x1x2 override' %t/dense.mlir | tosa-opt run --input=2x1x2xf32=1,2,3,4 --expected-output=2x2x1xf32=7,21,7,43
// RUN: not tosa-opt --tosa-input-shape=args=words:1x1x2 %t/dense.mlir 2>&1 | FileCheck %s --check-prefix=NAME
// RUN: tosa-opt '--tosa-input-shape=args=x:2x2 override' %t/mean.mlir | tosa-opt run --input=2x2xf32=1,3,5,9 --expected-output=2x1xf32=2,7
// RUN: sed 's/<4.0>/<3.0>/' %t/mean.mlir | not tosa-opt '--tosa-input-shape=args=x:1x2 override' 2>&1 | FileCheck %s --check-prefix=FACTOR
// RUN: tosa-opt '--tosa-input-shape=args=x:1x1x4x1 override' %t/pool.mlir | tosa-opt run --input=1x1x4x1xf32=1,2,3,6 --expected-output=1x1x1x1xf32=3
// RUN: tosa-opt '--tosa-input-shape=args=x:2x2x1 override' %t/loop.mlir | tosa-opt run --input=2x2x1xf32=1,2,30,40 --expected-output=2x1xf32=13,80
// RUN: tosa-opt '--tosa-input-shape=args=x:3x4x2 override' %t/flatten.mlir | FileCheck %s --check-prefix=FLAT
// RUN: not tosa-opt '--tosa-input-shape=args=x:2x4 override' %t/mixing.mlir 2>&1 | FileCheck %s --check-prefix=MIXING
// RUN: not tosa-opt '--tosa-input-shape=args=x:1x8 override' %t/split.mlir 2>&1 | FileCheck %s --check-prefix=SPLIT

// NAME: error: no argument is named 'words': write tokens, or a number
// FLAT: -> tensor<3x8xf32>
// FACTOR: error: 'tosa.mul' op may be part of a mean of 4 elements, which have become 2
// MIXING: error: 'tosa.reduce_max' op would mix the samples of the new batch
// SPLIT: error: 'tosa.reshape' op gives 'tensor<1x8xf32>' the shape [1, 2, 2], which was meant for 'tensor<1x4xf32>'

//--- dense.mlir
func.func @main(%tokens: tensor<1x1x2xf32>) -> tensor<1x2x1xf32> {
  %w = "tosa.const"() <{values = dense<[[[1.0], [10.0]]]> : tensor<1x2x1xf32>}> : () -> tensor<1x2x1xf32>
  %first = "tosa.const"() <{values = dense<7.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.matmul %tokens, %w, %z, %z : (tensor<1x1x2xf32>, tensor<1x2x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>
  %1 = tosa.concat %first, %0 {axis = 1 : i32} : (tensor<1x1x1xf32>, tensor<1x1x1xf32>) -> tensor<1x2x1xf32>
  return %1 : tensor<1x2x1xf32>
}

//--- mean.mlir
func.func @main(%x: tensor<1x4xf32>) -> tensor<1x1xf32> {
  %n = "tosa.const"() <{values = dense<4.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %no = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<1x4xf32>) -> tensor<1x1xf32>
  %1 = tosa.reciprocal %n : (tensor<1x1xf32>) -> tensor<1x1xf32>
  %2 = tosa.mul %1, %0, %no : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<1x1xf32>
  return %2 : tensor<1x1xf32>
}

//--- pool.mlir
func.func @main(%x: tensor<1x1x2x1xf32>) -> tensor<1x1x1x1xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.avg_pool2d %x, %z, %z {acc_type = f32, kernel = array<i64: 1, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x2x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}

//--- mixing.mlir
func.func @main(%x: tensor<1x4xf32>) -> tensor<1xf32> {
  %s = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.reshape %x, %s : (tensor<1x4xf32>, !tosa.shape<1>) -> tensor<4xf32>
  %1 = tosa.reduce_max %0 {axis = 0 : i32} : (tensor<4xf32>) -> tensor<1xf32>
  return %1 : tensor<1xf32>
}

//--- split.mlir
func.func @main(%x: tensor<1x4xf32>) -> tensor<1x2x2xf32> {
  %s = tosa.const_shape {values = dense<[1, 2, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %0 = tosa.reshape %x, %s : (tensor<1x4xf32>, !tosa.shape<3>) -> tensor<1x2x2xf32>
  return %0 : tensor<1x2x2xf32>
}

//--- loop.mlir
func.func @main(%x: tensor<1x2x1xf32>) -> tensor<1x1xf32> {
  %start = "tosa.const"() <{values = dense<0> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %one = "tosa.const"() <{values = dense<1> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %state = "tosa.const"() <{values = dense<10.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %0:2 = tosa.while_loop (%i = %start, %h = %state) : (tensor<1x1xi32>, tensor<1x1xf32>) -> (tensor<1x1xi32>, tensor<1x1xf32>) {
    %more = tosa.greater_equal %one, %i : (tensor<1x1xi32>, tensor<1x1xi32>) -> tensor<1x1xi1>
    tosa.yield %more : tensor<1x1xi1>
  } do {
  ^bb0(%i: tensor<1x1xi32>, %h: tensor<1x1xf32>):
    %shape = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
    %row = tosa.gather %x, %i : (tensor<1x2x1xf32>, tensor<1x1xi32>) -> tensor<1x1x1xf32>
    %term = tosa.reshape %row, %shape : (tensor<1x1x1xf32>, !tosa.shape<2>) -> tensor<1x1xf32>
    %sum = tosa.add %h, %term : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>
    %next = tosa.add %i, %one : (tensor<1x1xi32>, tensor<1x1xi32>) -> tensor<1x1xi32>
    tosa.yield %next, %sum : tensor<1x1xi32>, tensor<1x1xf32>
  }
  return %0#1 : tensor<1x1xf32>
}

//--- flatten.mlir
func.func @main(%x: tensor<?x2x2xf32>) -> tensor<?x4xf32> {
  %s = tosa.const_shape {values = dense<[-1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %s : (tensor<?x2x2xf32>, !tosa.shape<2>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}
