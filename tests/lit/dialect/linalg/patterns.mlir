// RUN: tosa-opt --canonicalize %s | diff %S/patterns.expected -
// Each fold and pattern, beside the nearest case that it must leave alone.

func.func @transposes(%t: tensor<2x3x4xf32>, %a: tensor<3x4x2xf32>, %b: tensor<3x2x4xf32>, %same: tensor<2x3x4xf32>) -> (tensor<3x2x4xf32>, tensor<2x3x4xf32>) {
  %first = linalg.transpose ins(%t : tensor<2x3x4xf32>) outs(%a : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %0 = linalg.transpose ins(%first : tensor<3x4x2xf32>) outs(%b : tensor<3x2x4xf32>) permutation = [0, 2, 1]
  %1 = linalg.transpose ins(%t : tensor<2x3x4xf32>) outs(%same : tensor<2x3x4xf32>) permutation = [0, 1, 2]
  return %0, %1 : tensor<3x2x4xf32>, tensor<2x3x4xf32>
}

func.func @identities(%t: tensor<2x2xf32>, %u: tensor<2x2xf32>, %out: tensor<2x2xf32>, %x: f32) -> (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%t, %u : tensor<2x2xf32>, tensor<2x2xf32>) outs(%out : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    linalg.yield %b : f32
  } -> tensor<2x2xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%t : tensor<2x2xf32>) outs(%out : tensor<2x2xf32>) {
  ^bb0(%a: f32, %old: f32):
    linalg.yield %a : f32
  } -> tensor<2x2xf32>
  %2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%t : tensor<2x2xf32>) outs(%out : tensor<2x2xf32>) {
  ^bb0(%a: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<2x2xf32>
  %3 = linalg.copy ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  %4 = linalg.copy ins(%t : tensor<2x2xf32>) outs(%u : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0, %1, %2, %3, %4 : tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>
}

func.func @counters(%out: tensor<1x2xindex>) -> tensor<1x2xindex> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%out : tensor<1x2xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %gap = arith.subi %i, %j : index
    linalg.yield %gap : index
  } -> tensor<1x2xindex>
  return %0 : tensor<1x2xindex>
}

func.func @sizes(%a: tensor<2x?xf32>, %b: tensor<3x?xf32>, %c: tensor<?x?xf32>, %known: tensor<2x5xf32>, %d: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x7xf32>, index) {
  %c1 = arith.constant 1 : index
  %loose = tensor.cast %known : tensor<2x5xf32> to tensor<?x?xf32>
  %product = linalg.matmul ins(%c, %d : tensor<?x?xf32>, tensor<?x?xf32>) outs(%d : tensor<?x?xf32>) -> tensor<?x?xf32>
  %sum = linalg.add ins(%c, %c : tensor<?x?xf32>, tensor<?x?xf32>) outs(%d : tensor<?x?xf32>) -> tensor<?x?xf32>
  %0 = linalg.matmul ins(%a, %b : tensor<2x?xf32>, tensor<3x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = linalg.matmul ins(%loose, %c : tensor<?x?xf32>, tensor<?x?xf32>) outs(%d : tensor<?x?xf32>) -> tensor<?x?xf32>
  %2 = tensor.cast %product : tensor<?x?xf32> to tensor<?x7xf32>
  %3 = tensor.dim %sum, %c1 : tensor<?x?xf32>
  return %0, %1, %2, %3 : tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x7xf32>, index
}

func.func @fills(%t: tensor<2x3xf32>, %u: tensor<2x3xf32>, %turned: tensor<3x2xf32>, %x: f32, %y: f32, %n: index) -> (f32, tensor<6xf32>, tensor<3x2xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<3x?xf32>, tensor<3x4xf32>) {
  %fill = linalg.fill ins(%x : f32) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %alike = linalg.fill ins(%x : f32) outs(%u : tensor<2x3xf32>) -> tensor<2x3xf32>
  %unlike = linalg.fill ins(%y : f32) outs(%u : tensor<2x3xf32>) -> tensor<2x3xf32>
  %0 = tensor.extract %fill[%n, %n] : tensor<2x3xf32>
  %1 = tensor.collapse_shape %fill [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %2 = linalg.transpose ins(%fill : tensor<2x3xf32>) outs(%turned : tensor<3x2xf32>) permutation = [1, 0]
  %3 = linalg.copy ins(%fill : tensor<2x3xf32>) outs(%u : tensor<2x3xf32>) -> tensor<2x3xf32>
  %4 = linalg.copy ins(%u : tensor<2x3xf32>) outs(%fill : tensor<2x3xf32>) -> tensor<2x3xf32>
  %5 = tensor.concat dim(0) %fill, %alike : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
  %6 = tensor.concat dim(0) %fill, %unlike : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
  %7 = tensor.pad %fill low[1, 0] high[0, %n] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<2x3xf32> to tensor<3x?xf32>
  %8 = tensor.pad %fill low[1, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %y : f32
  } : tensor<2x3xf32> to tensor<3x4xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : f32, tensor<6xf32>, tensor<3x2xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<3x?xf32>, tensor<3x4xf32>
}

func.func @pads_into_fills(%t: tensor<16xf32>, %part: tensor<2xf32>, %x: f32, %y: f32) -> (tensor<16xf32>, tensor<16xf32>, tensor<16xf32>, tensor<16xf32>, tensor<16xf32>, tensor<16xf32>) {
  %fill = linalg.fill ins(%x : f32) outs(%t : tensor<16xf32>) -> tensor<16xf32>
  %padded = tensor.pad %part low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<3xf32>
  %unlike = tensor.pad %part low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %y : f32
  } : tensor<2xf32> to tensor<3xf32>
  %patched = tensor.insert_slice %part into %fill[6] [2] [1] : tensor<2xf32> into tensor<16xf32>
  %0 = tensor.insert_slice %padded into %fill[4] [3] [1] : tensor<3xf32> into tensor<16xf32>
  %1 = tensor.insert_slice %unlike into %fill[4] [3] [1] : tensor<3xf32> into tensor<16xf32>
  %2 = tensor.insert_slice %padded into %patched[3] [3] [1] : tensor<3xf32> into tensor<16xf32>
  %3 = tensor.insert_slice %padded into %patched[4] [3] [1] : tensor<3xf32> into tensor<16xf32>
  %4 = tensor.insert_slice %padded into %patched[7] [3] [1] : tensor<3xf32> into tensor<16xf32>
  %5 = tensor.insert_slice %padded into %patched[8] [3] [1] : tensor<3xf32> into tensor<16xf32>
  return %0, %1, %2, %3, %4, %5 : tensor<16xf32>, tensor<16xf32>, tensor<16xf32>, tensor<16xf32>, tensor<16xf32>, tensor<16xf32>
}

func.func @affine_maps(%m: index, %n: index) -> (index, index, index, index, index, index, index) {
  %cm7 = arith.constant -7 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %c3 = arith.constant 3 : index
  %twice = affine.apply affine_map<(d) -> (d * 2)>(%m)
  %0 = affine.apply affine_map<(d)[s] -> (s)>(%m)[%n]
  %1 = affine.apply affine_map<(d, e) -> (e)>(%m, %n)
  %2 = affine.apply affine_map<(d)[s] -> (d floordiv s)>(%cm7)[%c2]
  %3 = affine.min affine_map<(d)[s] -> (d, s, 5)>(%c7)[%c3]
  %4 = affine.max affine_map<(d)[s] -> (d, s, 5)>(%c3)[%c7]
  %5 = affine.apply affine_map<(d)[s] -> (d + s)>(%twice)[%c3]
  %6 = affine.apply affine_map<(d)[s] -> (s * 3)>(%m)[%n]
  return %0, %1, %2, %3, %4, %5, %6 : index, index, index, index, index, index, index
}

func.func @buffers(%t: tensor<?xf32>, %buffer: memref<2x?xf32>, %n: index, %x: f32) -> (tensor<?xf32>, index, index, index, f32, index, memref<2x?xf32>) {
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %unread = memref.alloc(%n, %n) : memref<?x3x?xf32>
  %copy = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %back = bufferization.to_tensor %copy : memref<?xf32> to tensor<?xf32>
  %view = bufferization.to_tensor %buffer : memref<2x?xf32> to tensor<2x?xf32>
  memref.store %x, %unread[%n, %n, %n] : memref<?x3x?xf32>
  %0 = memref.dim %unread, %c2 : memref<?x3x?xf32>
  %1 = memref.dim %buffer, %c0 : memref<2x?xf32>
  %2 = memref.dim %copy, %c0 : memref<?xf32>
  %3 = memref.load %copy[%n] : memref<?xf32>
  %4 = tensor.dim %view, %c1 : tensor<2x?xf32>
  %5 = bufferization.to_buffer %view : tensor<2x?xf32> to memref<2x?xf32>
  memref.dealloc %unread : memref<?x3x?xf32>
  return %back, %0, %1, %2, %3, %4, %5 : tensor<?xf32>, index, index, index, f32, index, memref<2x?xf32>
}
