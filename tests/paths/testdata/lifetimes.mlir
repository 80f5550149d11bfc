// In each of these, memory outlives the value that it was made for.

!t = tensor<2048xi32>
func.func @reshaped(%x: !t) -> (tensor<2x1024xi32>, !t) {
  %0 = arith.addi %x, %x : !t
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [2, 1024] : !t into tensor<2x1024xi32>
  %2 = arith.muli %x, %x : !t
  return %1, %2 : tensor<2x1024xi32>, !t
}

// -----

!t = tensor<2048xi32>
#each = affine_map<(i) -> (i)>
func.func @inits(%x: !t) -> (!t, !t, !t, !t, !t) {
  %c0 = arith.constant 0 : index
  %seven = arith.constant 7 : i32
  %usedLater = arith.addi %x, %x : !t
  %0 = linalg.fill ins(%seven : i32) outs(%usedLater : !t) -> !t
  %aliased = arith.muli %x, %x : !t
  %alias = tensor.bitcast %aliased : !t to tensor<2048xui32>
  %back = tensor.bitcast %alias : tensor<2048xui32> to !t
  %1 = tensor.insert %seven into %back[%c0] : !t
  %readInside = arith.xori %x, %aliased : !t
  %2 = linalg.generic {indexing_maps = [#each], iterator_types = ["parallel"]} outs(%readInside : !t) {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    %last = arith.constant 2047 : index
    %mirrored = arith.subi %last, %i : index
    %e = tensor.extract %readInside[%mirrored] : !t
    linalg.yield %e : i32
  } -> !t
  return %usedLater, %0, %aliased, %1, %2 : !t, !t, !t, !t, !t
}

// -----

!t = tensor<2048xi32>
func.func @loop(%x: !t) -> (!t, !t) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %outside = arith.muli %x, %x : !t
  %first = arith.addi %x, %x : !t
  %0:2 = scf.for %i = %c0 to %c5 step %c1 iter_args(%a = %first, %b = %x) -> (!t, !t) {
    %e = tensor.extract %a[%i] : !t
    %marked = tensor.insert %e into %outside[%i] : !t
    %sum = arith.addi %marked, %b : !t
    %next = func.call @changed(%sum, %e) : (!t, i32) -> !t
    %mixed = arith.subi %next, %sum : !t
    %new = arith.addi %mixed, %marked : !t
    scf.yield %new, %a : !t, !t
  }
  %1 = arith.xori %x, %0#0 : !t
  return %1, %0#1 : !t, !t
}
func.func private @changed(%t: !t, %e: i32) -> !t {
  %c9 = arith.constant 9 : index
  %0 = tensor.insert %e into %t[%c9] : !t
  return %0 : !t
}

// -----

!t = tensor<2048xi32>
ml_program.global private mutable @written(dense<1> : !t) : !t
ml_program.global private mutable @initial(dense<2> : !t) : !t
func.func @variables(%x: !t) -> (!t, !t, !t) {
  %0 = arith.addi %x, %x : !t
  ml_program.global_store @written = %0 : !t
  %1 = ml_program.global_load @initial : !t
  %2 = arith.muli %x, %1 : !t
  %3 = arith.muli %2, %2 : !t
  %4 = ml_program.global_load @written : !t
  %5 = ml_program.global_load @initial : !t
  return %3, %4, %5 : !t, !t, !t
}
