// RUN: tosa-opt --canonicalize %s | diff %S/patterns.expected -
// Each fold and pattern, beside the nearest case that it must leave alone.

func.func @casts(%t: tensor<3x4xf32>, %d: tensor<?x?xf32>, %any: tensor<*xf32>, %bits: tensor<2xi32>) -> (tensor<3x?xf32>, tensor<5x?xf32>, tensor<3x4xf32>, tensor<?x4xf32>, tensor<3x?xf32>, tensor<?x4xf32>, tensor<2xui32>) {
  %loose = tensor.cast %t : tensor<3x4xf32> to tensor<?x?xf32>
  %rows = tensor.cast %d : tensor<?x?xf32> to tensor<3x?xf32>
  %ranked = tensor.cast %any : tensor<*xf32> to tensor<?x?xf32>
  %unranked = tensor.cast %t : tensor<3x4xf32> to tensor<*xf32>
  %floats = tensor.bitcast %bits : tensor<2xi32> to tensor<2xf32>
  %0 = tensor.cast %loose : tensor<?x?xf32> to tensor<3x?xf32>
  %1 = tensor.cast %loose : tensor<?x?xf32> to tensor<5x?xf32>
  %2 = tensor.cast %rows : tensor<3x?xf32> to tensor<3x4xf32>
  %3 = tensor.cast %rows : tensor<3x?xf32> to tensor<?x4xf32>
  %4 = tensor.cast %ranked : tensor<?x?xf32> to tensor<3x?xf32>
  %5 = tensor.cast %unranked : tensor<*xf32> to tensor<?x4xf32>
  %6 = tensor.bitcast %floats : tensor<2xf32> to tensor<2xui32>
  return %0, %1, %2, %3, %4, %5, %6 : tensor<3x?xf32>, tensor<5x?xf32>, tensor<3x4xf32>, tensor<?x4xf32>, tensor<3x?xf32>, tensor<?x4xf32>, tensor<2xui32>
}

func.func @dims(%t: tensor<?x?xf32>, %any: tensor<*xf32>, %shape: tensor<2xindex>, %narrow: tensor<2xi32>, %m: index, %n: index, %x: f32) -> (index, index, index, index, index, index, index, index, index, index, index, index) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %slice = tensor.extract_slice %t[0, 0] [%m, %n] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %made = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<2x?xf32>
  %empty = tensor.empty(%m, %n) : tensor<?x3x?xf32>
  %inserted = tensor.insert %x into %t[%m, %n] : tensor<?x?xf32>
  %patched = tensor.insert_slice %slice into %t[1, 1] [%m, %n] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
  %reshaped = tensor.reshape %t(%shape) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %by_i32 = tensor.reshape %t(%narrow) : (tensor<?x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %ranked = tensor.cast %any : tensor<*xf32> to tensor<?xf32>
  %0 = tensor.dim %slice, %c1 : tensor<?x?xf32>
  %1 = tensor.dim %made, %c0 : tensor<2x?xf32>
  %2 = tensor.dim %made, %c1 : tensor<2x?xf32>
  %3 = tensor.dim %empty, %c2 : tensor<?x3x?xf32>
  %4 = tensor.dim %empty, %m : tensor<?x3x?xf32>
  %5 = tensor.dim %inserted, %c0 : tensor<?x?xf32>
  %6 = tensor.dim %patched, %c1 : tensor<?x?xf32>
  %7 = tensor.dim %reshaped, %c1 : tensor<?x?xf32>
  %8 = tensor.dim %by_i32, %c0 : tensor<?x?xf32>
  %9 = tensor.dim %t, %c2 : tensor<?x?xf32>
  %10 = tensor.dim %ranked, %c0 : tensor<?xf32>
  %11 = tensor.rank %any : tensor<*xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11 : index, index, index, index, index, index, index, index, index, index, index, index
}

func.func @elements(%t: tensor<2x3xi8>, %indices: tensor<2xi32>, %a: i8, %b: i8, %m: index, %n: index) -> (i8, i8, i8, i8, i8, i8, i8, i8, index, index, tensor<2x3xi8>, tensor<2x3xi8>, tensor<?x?xi8>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c9_i8 = arith.constant 9 : i8
  %table = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %nines = arith.constant dense<9> : tensor<2x3xi8>
  %list = tensor.from_elements %a, %b, %b, %a : tensor<2x2xi8>
  %inserted = tensor.insert %a into %t[%m, %n] : tensor<2x3xi8>
  %loose = tensor.cast %t : tensor<2x3xi8> to tensor<?x?xi8>
  %wide = arith.index_cast %indices : tensor<2xi32> to tensor<2xindex>
  %gaps = tensor.generate {
  ^bb0(%i: index, %j: index):
    %gap = arith.subi %i, %j : index
    tensor.yield %gap : index
  } : tensor<4x4xindex>
  %0 = tensor.extract %table[%c1, %c2] : tensor<2x3xi8>
  %1 = tensor.extract %table[%c0, %c0] : tensor<2x3xi8>
  %2 = tensor.extract %table[%c0, %m] : tensor<2x3xi8>
  %3 = tensor.extract %nines[%m, %n] : tensor<2x3xi8>
  %4 = tensor.extract %list[%c1, %c0] : tensor<2x2xi8>
  %5 = tensor.extract %list[%m, %c0] : tensor<2x2xi8>
  %7 = tensor.extract %inserted[%n, %m] : tensor<2x3xi8>
  %8 = tensor.extract %loose[%m, %n] : tensor<?x?xi8>
  %9 = tensor.extract %wide[%m] : tensor<2xindex>
  %10 = tensor.extract %gaps[%m, %n] : tensor<4x4xindex>
  %11 = tensor.insert %c9_i8 into %nines[%m, %n] : tensor<2x3xi8>
  %12 = tensor.insert %a into %nines[%m, %n] : tensor<2x3xi8>
  %13 = tensor.insert %a into %loose[%m, %n] : tensor<?x?xi8>
  return %0, %1, %2, %3, %4, %5, %7, %8, %9, %10, %11, %12, %13 : i8, i8, i8, i8, i8, i8, i8, i8, index, index, tensor<2x3xi8>, tensor<2x3xi8>, tensor<?x?xi8>
}

func.func @makers(%a: i8, %n: index) -> (tensor<2xi8>, tensor<3xi8>, tensor<?xi8>, tensor<?x4xi8>, tensor<?x?xi8>, tensor<?xi8>, tensor<?x?xi8>, tensor<6xi8>, tensor<1x2xi8>) {
  %c1_i8 = arith.constant 1 : i8
  %c2_i8 = arith.constant 2 : i8
  %c0 = arith.constant 0 : index
  %cm1 = arith.constant -1 : index
  %c3 = arith.constant 3 : index
  %empty = tensor.empty(%n, %n) : tensor<?x?xi8>
  %splat = tensor.splat %a : tensor<2x3xi8>
  %list = tensor.from_elements %a, %c1_i8 : tensor<2xi8>
  %0 = tensor.from_elements %c1_i8, %c2_i8 : tensor<2xi8>
  %1 = tensor.splat %c2_i8 : tensor<3xi8>
  %2 = tensor.splat %c2_i8[%n] : tensor<?xi8>
  %3 = tensor.cast %empty : tensor<?x?xi8> to tensor<?x4xi8>
  %4 = tensor.empty(%c0, %n) : tensor<?x?xi8>
  %5 = tensor.empty(%cm1) : tensor<?xi8>
  %6 = tensor.generate %c3, %n {
  ^bb0(%i: index, %j: index):
    tensor.yield %a : i8
  } : tensor<?x?xi8>
  %7 = tensor.collapse_shape %splat [[0, 1]] : tensor<2x3xi8> into tensor<6xi8>
  %8 = tensor.expand_shape %list [[0, 1]] output_shape [1, 2] : tensor<2xi8> into tensor<1x2xi8>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : tensor<2xi8>, tensor<3xi8>, tensor<?xi8>, tensor<?x4xi8>, tensor<?x?xi8>, tensor<?xi8>, tensor<?x?xi8>, tensor<6xi8>, tensor<1x2xi8>
}

func.func @concats(%a: tensor<2x?xf32>, %b: tensor<3x4xf32>, %c: tensor<?x4xf32>) -> (tensor<3x4xf32>, tensor<?x?xf32>, tensor<?x4xf32>) {
  %0 = tensor.concat dim(0) %b : (tensor<3x4xf32>) -> tensor<3x4xf32>
  %1 = tensor.concat dim(0) %a, %b : (tensor<2x?xf32>, tensor<3x4xf32>) -> tensor<?x?xf32>
  %2 = tensor.concat dim(0) %b, %c : (tensor<3x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  return %0, %1, %2 : tensor<3x4xf32>, tensor<?x?xf32>, tensor<?x4xf32>
}

func.func @reshapes(%t: tensor<2x3xf32>, %line: tensor<?xf32>, %d: tensor<?x?xf32>, %two: tensor<2xindex>, %one: tensor<1xindex>) -> (tensor<3x2xf32>, tensor<?xf32>, tensor<?x?xf32>, tensor<4x1xi8>) {
  %table = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
  %flat = tensor.reshape %t(%one) : (tensor<2x3xf32>, tensor<1xindex>) -> tensor<6xf32>
  %1 = tensor.reshape %flat(%two) : (tensor<6xf32>, tensor<2xindex>) -> tensor<3x2xf32>
  %2 = tensor.reshape %line(%one) : (tensor<?xf32>, tensor<1xindex>) -> tensor<?xf32>
  %3 = tensor.reshape %d(%two) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %4 = tensor.expand_shape %table [[0, 1]] output_shape [4, 1] : tensor<4xi8> into tensor<4x1xi8>
  return %1, %2, %3, %4 : tensor<3x2xf32>, tensor<?xf32>, tensor<?x?xf32>, tensor<4x1xi8>
}

func.func @regrouped_twice(%t: tensor<2x3x4x5xf32>, %flat: tensor<120xf32>) -> (tensor<2x60xf32>, tensor<2x3x20xf32>, tensor<2x3x4x5xf32>, tensor<2x4x3x5xf32>, tensor<120xf32>) {
  %three = tensor.collapse_shape %t [[0], [1, 2], [3]] : tensor<2x3x4x5xf32> into tensor<2x12x5xf32>
  %two = tensor.expand_shape %flat [[0, 1]] output_shape [6, 20] : tensor<120xf32> into tensor<6x20xf32>
  %0 = tensor.collapse_shape %three [[0], [1, 2]] : tensor<2x12x5xf32> into tensor<2x60xf32>
  %1 = tensor.expand_shape %two [[0, 1], [2]] output_shape [2, 3, 20] : tensor<6x20xf32> into tensor<2x3x20xf32>
  %2 = tensor.expand_shape %three [[0], [1, 2], [3]] output_shape [2, 3, 4, 5] : tensor<2x12x5xf32> into tensor<2x3x4x5xf32>
  %3 = tensor.expand_shape %three [[0], [1, 2], [3]] output_shape [2, 4, 3, 5] : tensor<2x12x5xf32> into tensor<2x4x3x5xf32>
  %4 = tensor.collapse_shape %two [[0, 1]] : tensor<6x20xf32> into tensor<120xf32>
  return %0, %1, %2, %3, %4 : tensor<2x60xf32>, tensor<2x3x20xf32>, tensor<2x3x4x5xf32>, tensor<2x4x3x5xf32>, tensor<120xf32>
}

func.func @collapse_of_expand(%t: tensor<6x4x5xf32>, %d: tensor<?x20xf32>, %m: index, %n: index) -> (tensor<6x20xf32>, tensor<2x60xf32>, tensor<?x4x5xf32>, tensor<?x3x20xf32>) {
  %four = tensor.expand_shape %t [[0, 1], [2], [3]] output_shape [2, 3, 4, 5] : tensor<6x4x5xf32> into tensor<2x3x4x5xf32>
  %five = tensor.expand_shape %d [[0, 1, 2], [3, 4]] output_shape [%m, %n, 3, 4, 5] : tensor<?x20xf32> into tensor<?x?x3x4x5xf32>
  %0 = tensor.collapse_shape %four [[0, 1], [2, 3]] : tensor<2x3x4x5xf32> into tensor<6x20xf32>
  %1 = tensor.collapse_shape %four [[0], [1, 2, 3]] : tensor<2x3x4x5xf32> into tensor<2x60xf32>
  %2 = tensor.collapse_shape %five [[0, 1, 2], [3], [4]] : tensor<?x?x3x4x5xf32> into tensor<?x4x5xf32>
  %3 = tensor.collapse_shape %five [[0, 1], [2], [3, 4]] : tensor<?x?x3x4x5xf32> into tensor<?x3x20xf32>
  return %0, %1, %2, %3 : tensor<6x20xf32>, tensor<2x60xf32>, tensor<?x4x5xf32>, tensor<?x3x20xf32>
}

func.func @expand_of_collapse(%t: tensor<2x3x4xf32>, %d: tensor<?x4x?xf32>, %m: index, %n: index) -> (tensor<6x4xf32>, tensor<4x6xf32>, tensor<2x3x2x2xf32>, tensor<3x2x2x2xf32>, tensor<?x4x?xf32>, tensor<?x4x?xf32>) {
  %flat = tensor.collapse_shape %t [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
  %rows = tensor.collapse_shape %d [[0, 1], [2]] : tensor<?x4x?xf32> into tensor<?x?xf32>
  %0 = tensor.expand_shape %flat [[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
  %1 = tensor.expand_shape %flat [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %2 = tensor.expand_shape %flat [[0, 1, 2, 3]] output_shape [2, 3, 2, 2] : tensor<24xf32> into tensor<2x3x2x2xf32>
  %3 = tensor.expand_shape %flat [[0, 1, 2, 3]] output_shape [3, 2, 2, 2] : tensor<24xf32> into tensor<3x2x2x2xf32>
  %4 = tensor.expand_shape %rows [[0, 1], [2]] output_shape [%m, 4, %n] : tensor<?x?xf32> into tensor<?x4x?xf32>
  %5 = tensor.expand_shape %rows [[0], [1, 2]] output_shape [%m, 4, %n] : tensor<?x?xf32> into tensor<?x4x?xf32>
  return %0, %1, %2, %3, %4, %5 : tensor<6x4xf32>, tensor<4x6xf32>, tensor<2x3x2x2xf32>, tensor<3x2x2x2xf32>, tensor<?x4x?xf32>, tensor<?x4x?xf32>
}

func.func @regrouped_casts(%t: tensor<6x4xf32>, %rows: tensor<6x?xf32>, %n: index) -> (tensor<?xf32>, tensor<?xf32>, tensor<?x?x?xf32>, tensor<?x3x?xf32>) {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %loose = tensor.cast %t : tensor<6x4xf32> to tensor<?x?xf32>
  %loose_rows = tensor.cast %rows : tensor<6x?xf32> to tensor<?x?xf32>
  %0 = tensor.collapse_shape %loose [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %1 = tensor.collapse_shape %loose_rows [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %2 = tensor.expand_shape %loose [[0, 1], [2]] output_shape [%c2, %c3, %c4] : tensor<?x?xf32> into tensor<?x?x?xf32>
  %3 = tensor.expand_shape %loose_rows [[0, 1], [2]] output_shape [%c2, 3, %n] : tensor<?x?xf32> into tensor<?x3x?xf32>
  return %0, %1, %2, %3 : tensor<?xf32>, tensor<?xf32>, tensor<?x?x?xf32>, tensor<?x3x?xf32>
}

func.func @extractions(%t: tensor<4x6xf32>, %d: tensor<?x?xf32>, %part: tensor<2x2xf32>, %n: index) -> (tensor<2x2xf32>, tensor<2x?xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<?x?xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<5xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %ones = arith.constant dense<1.0> : tensor<4x6xf32>
  %loose = tensor.cast %t : tensor<4x6xf32> to tensor<?x?xf32>
  %patched = tensor.insert_slice %part into %t[%n, 1] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<4x6xf32>
  %row = tensor.extract_slice %d[1, 0] [1, %n] [1, 1] : tensor<?x?xf32> to tensor<?xf32>
  %0 = tensor.extract_slice %ones[1, 1] [2, 2] [1, 1] : tensor<4x6xf32> to tensor<2x2xf32>
  %1 = tensor.extract_slice %ones[1, 1] [2, %n] [1, 1] : tensor<4x6xf32> to tensor<2x?xf32>
  %2 = tensor.extract_slice %t[0, 0] [4, 6] [1, 1] : tensor<4x6xf32> to tensor<4x6xf32>
  %3 = tensor.extract_slice %t[%n, 0] [4, 6] [1, 1] : tensor<4x6xf32> to tensor<4x6xf32>
  %4 = tensor.extract_slice %t[0, 0] [4, 6] [1, %n] : tensor<4x6xf32> to tensor<4x6xf32>
  %5 = tensor.extract_slice %patched[%n, 1] [2, 2] [1, 1] : tensor<4x6xf32> to tensor<2x2xf32>
  %6 = tensor.extract_slice %patched[%n, 2] [2, 2] [1, 1] : tensor<4x6xf32> to tensor<2x2xf32>
  %7 = tensor.extract_slice %d[%c0, %n] [%c0, %c2] [%c1, %c2] : tensor<?x?xf32> to tensor<?x?xf32>
  %8 = tensor.extract_slice %t[%c3, 0] [2, 2] [1, 1] : tensor<4x6xf32> to tensor<2x2xf32>
  %9 = tensor.extract_slice %loose[2, %n] [2, 2] [1, 1] : tensor<?x?xf32> to tensor<2x2xf32>
  %10 = tensor.extract_slice %loose[3, %n] [2, 2] [1, 1] : tensor<?x?xf32> to tensor<2x2xf32>
  %11 = tensor.cast %row : tensor<?xf32> to tensor<5xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11 : tensor<2x2xf32>, tensor<2x?xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<?x?xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<5xf32>
}

func.func @insertions(%t: tensor<4x6xf32>, %u: tensor<4x6xf32>, %d: tensor<?x?xf32>, %part: tensor<2x2xf32>, %other: tensor<2x2xf32>, %none: tensor<0x2xf32>, %n: index) -> (tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %loose = tensor.cast %t : tensor<4x6xf32> to tensor<?x?xf32>
  %loose_part = tensor.cast %part : tensor<2x2xf32> to tensor<?x?xf32>
  %patched = tensor.insert_slice %part into %t[%n, 1] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<4x6xf32>
  %taken = tensor.extract_slice %t[1, 1] [2, 2] [1, 1] : tensor<4x6xf32> to tensor<2x2xf32>
  %0 = tensor.insert_slice %u into %t[0, 0] [4, 6] [1, 1] : tensor<4x6xf32> into tensor<4x6xf32>
  %1 = tensor.insert_slice %other into %patched[%n, 1] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<4x6xf32>
  %2 = tensor.insert_slice %other into %patched[%n, 1] [2, 2] [1, 2] : tensor<2x2xf32> into tensor<4x6xf32>
  %3 = tensor.insert_slice %taken into %t[1, 1] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<4x6xf32>
  %4 = tensor.insert_slice %taken into %u[1, 1] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<4x6xf32>
  %5 = tensor.insert_slice %none into %u[1, 1] [0, 2] [1, 1] : tensor<0x2xf32> into tensor<4x6xf32>
  %6 = tensor.insert_slice %d into %u[%c1, %n] [%c2, %n] [1, 1] : tensor<?x?xf32> into tensor<4x6xf32>
  %7 = tensor.insert_slice %loose_part into %d[1, 1] [%n, %n] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
  %8 = tensor.insert_slice %part into %loose[2, 1] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<?x?xf32>
  %9 = tensor.insert_slice %part into %loose[3, 1] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<?x?xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>
}

func.func @needless_pads(%t: tensor<4xf32>, %d: tensor<?xf32>, %n: index, %x: f32) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %0 = tensor.pad %t low[%n] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  %1 = tensor.pad %t nofold low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  %2 = tensor.pad %d low[0] high[%c0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<4xf32>
  %3 = tensor.pad %d low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %4 = tensor.pad %d low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %0, %1, %2, %3, %4 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<?xf32>, tensor<?xf32>
}

func.func @sharpened_pads(%t: tensor<4xf32>, %d: tensor<?xf32>, %n: index, %x: f32) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<9xf32>, tensor<9xf32>) {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %loose = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %once = tensor.pad %d low[%n] high[3] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %kept = tensor.pad %d low[%n] high[4] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %0 = tensor.pad %loose low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.pad %loose low[%n] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %2 = tensor.pad %t low[%c2] high[%c3] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  %3 = tensor.cast %once : tensor<?xf32> to tensor<9xf32>
  %4 = tensor.cast %kept : tensor<?xf32> to tensor<9xf32>
  return %kept, %0, %1, %2, %3, %4 : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<9xf32>, tensor<9xf32>
}

func.func @pads_of_pads(%d: tensor<?xf32>, %n: index, %x: f32, %y: f32) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %inner = tensor.pad %d low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %0 = tensor.pad %inner low[0] high[3] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.pad %inner low[2] high[3] {
  ^bb0(%i: index):
    tensor.yield %y : f32
  } : tensor<?xf32> to tensor<?xf32>
  %2 = tensor.pad %inner nofold low[2] high[3] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %0, %1, %2 : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}

func.func @orthogonal_pads(%t: tensor<32x32xf32>, %rows: index, %columns: index, %below: index, %right: index) -> (tensor<8x4xf32>, tensor<8x4xf32>, tensor<9x4xf32>, tensor<8x4xf32>, tensor<7x4xf32>, tensor<7x4xf32>) {
  %c0_f32 = arith.constant 0.0 : f32
  %c1_f32 = arith.constant 1.0 : f32
  %band = tensor.extract_slice %t[8, 0] [%rows, 32] [1, 1] : tensor<32x32xf32> to tensor<?x32xf32>
  %high = tensor.pad %band low[0, 0] high[%below, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %c0_f32 : f32
  } : tensor<?x32xf32> to tensor<8x32xf32>
  %tile = tensor.extract_slice %high[0, 4] [8, %columns] [1, 1] : tensor<8x32xf32> to tensor<8x?xf32>
  %shifted = tensor.extract_slice %high[1, 4] [7, %columns] [1, 1] : tensor<8x32xf32> to tensor<7x?xf32>
  %short = tensor.extract_slice %high[0, 4] [7, %columns] [1, 1] : tensor<8x32xf32> to tensor<7x?xf32>
  %0 = tensor.pad %tile low[0, 0] high[0, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %c0_f32 : f32
  } : tensor<8x?xf32> to tensor<8x4xf32>
  %1 = tensor.pad %tile low[0, 0] high[0, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %c1_f32 : f32
  } : tensor<8x?xf32> to tensor<8x4xf32>
  %2 = tensor.pad %tile low[0, 0] high[1, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %c0_f32 : f32
  } : tensor<8x?xf32> to tensor<9x4xf32>
  %3 = tensor.pad %tile low[0, 1] high[0, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %c0_f32 : f32
  } : tensor<8x?xf32> to tensor<8x4xf32>
  %4 = tensor.pad %shifted low[0, 0] high[0, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %c0_f32 : f32
  } : tensor<7x?xf32> to tensor<7x4xf32>
  %5 = tensor.pad %short low[0, 0] high[0, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %c0_f32 : f32
  } : tensor<7x?xf32> to tensor<7x4xf32>
  return %0, %1, %2, %3, %4, %5 : tensor<8x4xf32>, tensor<8x4xf32>, tensor<9x4xf32>, tensor<8x4xf32>, tensor<7x4xf32>, tensor<7x4xf32>
}
