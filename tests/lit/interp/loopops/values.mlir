// RUN: tosa-opt check %s | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic %s | tosa-opt check | FileCheck %s
// RUN: tosa-opt --verify-roundtrip %s -o /dev/null
// CHECK: 7 passed, 0 failed

memref.global "private" constant @counting : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>
memref.global "private" @total : memref<i32> = uninitialized

func.func @views() {
  %all = memref.get_global @counting : memref<3x4xi32>
  %column = memref.subview %all[0, 1] [2, 1] [2, 1] : memref<3x4xi32> to memref<2xi32, strided<[8], offset: 1>>
  %0 = bufferization.to_tensor %column : memref<2xi32, strided<[8], offset: 1>> to tensor<2xi32>
  check.expect_eq_const(%0, dense<[1, 9]> : tensor<2xi32>) : tensor<2xi32>
  %flat = memref.collapse_shape %all [[0, 1]] : memref<3x4xi32> into memref<12xi32>
  %pairs = memref.expand_shape %flat [[0, 1]] output_shape [6, 2] : memref<12xi32> into memref<6x2xi32>
  %turned = memref.transpose %pairs (i, j) -> (j, i) : memref<6x2xi32> to memref<2x6xi32, strided<[1, 2]>>
  %1 = bufferization.to_tensor %turned : memref<2x6xi32, strided<[1, 2]>> to tensor<2x6xi32>
  check.expect_eq_const(%1, dense<[[0, 2, 4, 6, 8, 10], [1, 3, 5, 7, 9, 11]]> : tensor<2x6xi32>) : tensor<2x6xi32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %column : memref<2xi32, strided<[8], offset: 1>> -> memref<i32>, index, index, index
  %back = memref.reinterpret_cast %base to offset: [%stride], sizes: [%size], strides: [-3] : memref<i32> to memref<?xi32, strided<[-3], offset: ?>>
  %2 = bufferization.to_tensor %back : memref<?xi32, strided<[-3], offset: ?>> to tensor<?xi32>
  %3 = tensor.cast %2 : tensor<?xi32> to tensor<2xi32>
  check.expect_eq_const(%3, dense<[8, 5]> : tensor<2xi32>) : tensor<2xi32>
  return
}

func.func @bytes() {
  %c1 = index.constant 1
  %n = arith.constant 258 : i16
  %pool = memref.alloca() : memref<3xi8>
  %wide = memref.view %pool[%c1][] : memref<3xi8> to memref<i16>
  memref.store %n, %wide[] : memref<i16>
  %tail = memref.subview %pool[1] [2] [1] : memref<3xi8> to memref<2xi8, strided<[1], offset: 1>>
  %0 = bufferization.to_tensor %tail : memref<2xi8, strided<[1], offset: 1>> to tensor<2xi8>
  check.expect_eq_const(%0, dense<[2, 1]> : tensor<2xi8>) : tensor<2xi8>
  return
}

// The input and the output overlap, so each turn sees what the one before has written.
func.func @linalg_in_place() {
  %start = arith.constant dense<[1, 10, 100]> : tensor<3xi32>
  %b = bufferization.to_buffer %start : tensor<3xi32> to memref<3xi32>
  %head = memref.subview %b[0] [2] [1] : memref<3xi32> to memref<2xi32, strided<[1]>>
  %tail = memref.subview %b[1] [2] [1] : memref<3xi32> to memref<2xi32, strided<[1], offset: 1>>
  linalg.add ins(%head, %tail : memref<2xi32, strided<[1]>>, memref<2xi32, strided<[1], offset: 1>>) outs(%tail : memref<2xi32, strided<[1], offset: 1>>)
  %0 = bufferization.to_tensor %b : memref<3xi32> to tensor<3xi32>
  check.expect_eq_const(%0, dense<[1, 11, 111]> : tensor<3xi32>) : tensor<3xi32>
  return
}

func.func @affine() {
  %zero = arith.constant 0 : i32
  %all = memref.get_global @counting : memref<3x4xi32>
  %sum, %most = affine.parallel (%i, %j) = (0, max(0, 1)) to (3, min(4, 9)) step (1, 2) reduce ("addi", "maxs") -> (i32, i32) {
    %x = affine.if affine_set<(d0) : (d0 - 1 >= 0)>(%i) -> i32 {
      %element = affine.load %all[%i, %j] : memref<3x4xi32>
      affine.yield %element : i32
    } else {
      affine.yield %zero : i32
    }
    affine.yield %x, %x : i32, i32
  }
  %last = affine.for %k = 0 to 7 step 3 iter_args(%ignored = %zero) -> i32 {
    %row, %column = affine.delinearize_index %k into (3, 4) : index, index
    %swapped = affine.linearize_index [%column, %row] by (4, 3) : index
    %n = index.casts %swapped : index to i32
    affine.yield %n : i32
  }
  %0 = tensor.from_elements %sum, %most, %last : tensor<3xi32>
  check.expect_eq_const(%0, dense<[32, 11, 7]> : tensor<3xi32>) : tensor<3xi32>
  return
}

func.func @parallel() {
  %c1 = index.constant 1
  %c5 = index.constant 5
  %product = scf.parallel (%i) = (%c1) to (%c5) step (%c1) init (%c5) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %p = index.mul %a, %b
      scf.reduce.return %p : index
    }
  }
  %start = arith.constant dense<0> : tensor<4xindex>
  %0 = scf.forall (%i) = (1) to (4) step (2) shared_outs(%out = %start) -> tensor<4xindex> {
    %n = index.add %product, %i
    %piece = tensor.from_elements %n : tensor<1xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %piece into %out[%i] [1] [1] : tensor<1xindex> into tensor<4xindex>
    }
  }
  check.expect_eq_const(%0, dense<[0, 121, 0, 123]> : tensor<4xindex>) : tensor<4xindex>
  check.expect_eq_const(%start, dense<0> : tensor<4xindex>) : tensor<4xindex>
  return
}

// The two values swap places on each edge.
func.func @branches() {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c20 = arith.constant 20 : i32
  %total = memref.get_global @total : memref<i32>
  cf.br ^turn(%c0, %c1 : i32, i32)
^turn(%a: i32, %b: i32):
  %next = arith.addi %a, %b overflow<nsw> : i32
  memref.store %a, %total[] : memref<i32>
  %goes_on = arith.cmpi slt, %a, %c20 : i32
  cf.cond_br %goes_on, ^turn(%b, %next : i32, i32), ^end
^end:
  %0 = bufferization.to_tensor %total : memref<i32> to tensor<i32>
  check.expect_eq_const(%0, dense<21> : tensor<i32>) : tensor<i32>
  return
}

// A buffer that is retained through a view stays, and junk that is passed over is harmless.
func.func @ownership() {
  %true = index.bool.constant true
  %c0 = index.constant 0
  %seven = arith.constant 7 : i32
  %b = memref.alloc() : memref<2xi32>
  %view = memref.cast %b : memref<2xi32> to memref<?xi32>
  %owned = bufferization.dealloc (%b : memref<2xi32>) if (%true) retain (%view : memref<?xi32>)
  %junk = memref.load %view[%c0] : memref<?xi32>
  %chosen = arith.select %owned, %seven, %junk : i32
  memref.store %chosen, %b[%c0] : memref<2xi32>
  %short = memref.realloc %b : memref<2xi32> to memref<1xi32>
  %0 = bufferization.to_tensor %short : memref<1xi32> to tensor<1xi32>
  check.expect_eq_const(%0, dense<7> : tensor<1xi32>) : tensor<1xi32>
  return
}
