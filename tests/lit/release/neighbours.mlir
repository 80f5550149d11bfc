// RUN: not tosa-opt --split-input-file --syntax=llvm19 %s 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REFUSED < %t

// CHECK: "quant.qcast"(%arg0) : (tensor<4xf32>) ->
// CHECK: tensor.pack %arg0 inner_dims_pos = [0] inner_tiles = [2]
func.func @spelled_otherwise(%x: tensor<4xf32>, %d: tensor<2x2xf32>) {
  %0 = quant.qcast %x : tensor<4xf32> to tensor<4x!quant.uniform<i8:f32, 0.5>>
  %1 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<4xf32> -> tensor<2x2xf32>
  return
}

// -----

// REFUSED: there were no scales for blocks
func.func private @blocks(tensor<2x!quant.uniform<i8:f32:{0:2}, {0.5}>>)

// -----

// REFUSED: 'linalg.elementwise' {{.*}}does not exist there
func.func @too_new(%x: tensor<4xf32>) {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return
}
