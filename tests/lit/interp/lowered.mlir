// RUN: tosa-opt check %s

func.func private @factorial(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  cf.br ^test(%n, %one : i64, i64)
^test(%i: i64, %product: i64):
  %done = arith.cmpi sle, %i, %one : i64
  cf.cond_br %done, ^end, ^next
^next:
  %p = arith.muli %product, %i : i64
  %j = arith.subi %i, %one : i64
  cf.br ^test(%j, %p : i64, i64)
^end:
  return %product : i64
}

func.func @calls_and_loops() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %empty = tensor.empty() : tensor<3xi64>
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %empty) -> tensor<3xi64> {
    %k = affine.apply affine_map<(d0) -> (d0 * 2 + 1)>(%i)
    %n = arith.index_cast %k : index to i64
    %f = func.call @factorial(%n) : (i64) -> i64
    %u = tensor.insert %f into %t[%i] : tensor<3xi64>
    scf.yield %u : tensor<3xi64>
  }
  check.expect_eq_const(%r, dense<[1, 6, 120]> : tensor<3xi64>) : tensor<3xi64>
  return
}

// The map is not linear and the body has a region, so this runs point by point.
func.func @any_map_and_any_body() {
  %x = util.unfoldable_constant dense<[10, 20]> : tensor<2xi32>
  %init = tensor.empty() : tensor<4xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 floordiv 2)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%x : tensor<2xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%in: i32, %out: i32):
    %i = linalg.index 0 : index
    %odd = arith.index_cast %i : index to i1
    %v = scf.if %odd -> i32 {
      %twice = arith.addi %in, %in : i32
      scf.yield %twice : i32
    } else {
      scf.yield %in : i32
    }
    linalg.yield %v : i32
  } -> tensor<4xi32>
  check.expect_eq_const(%r, dense<[10, 20, 20, 40]> : tensor<4xi32>) : tensor<4xi32>
  return
}

func.func @reduces_in_order() {
  %x = util.unfoldable_constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %init = arith.constant dense<0> : tensor<2xi32>
  %ten = arith.constant 10 : i32
  %r = linalg.reduce ins(%x : tensor<2x3xi32>) outs(%init : tensor<2xi32>) dimensions = [1] (%digit: i32, %number: i32) {
    %shifted = arith.muli %number, %ten : i32
    %sum = arith.addi %shifted, %digit : i32
    linalg.yield %sum : i32
  }
  check.expect_eq_const(%r, dense<[123, 456]> : tensor<2xi32>) : tensor<2xi32>
  return
}

func.func @slices_with_strides() {
  %x = util.unfoldable_constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %ends = tensor.extract_slice %x[1, 0] [1, 2] [1, 2] : tensor<2x3xi8> to tensor<2xi8>
  %r = tensor.insert_slice %ends into %x[0, 1] [2, 1] [1, 1] : tensor<2xi8> into tensor<2x3xi8>
  check.expect_eq_const(%r, dense<[[1, 4, 3], [4, 6, 6]]> : tensor<2x3xi8>) : tensor<2x3xi8>
  %padded = tensor.pad %ends low[2] high[1] {
  ^bb0(%i: index):
    %v = arith.index_cast %i : index to i8
    tensor.yield %v : i8
  } : tensor<2xi8> to tensor<5xi8>
  check.expect_eq_const(%padded, dense<[0, 1, 4, 6, 4]> : tensor<5xi8>) : tensor<5xi8>
  return
}

func.func @poison_that_is_not_selected() {
  %a = util.unfoldable_constant dense<[1, 1]> : vector<2xi8>
  %by = util.unfoldable_constant dense<[3, 9]> : vector<2xi8>
  %width = arith.constant dense<8> : vector<2xi8>
  %shifted = arith.shli %a, %by : vector<2xi8>
  %valid = arith.cmpi ult, %by, %width : vector<2xi8>
  %r = arith.select %valid, %shifted, %a : vector<2xi1>, vector<2xi8>
  check.expect_eq_const(%r, dense<[8, 1]> : vector<2xi8>) : vector<2xi8>
  %sum = vector.reduction <add>, %r : vector<2xi8> into i8
  %nine = arith.constant 9 : i8
  %rest = arith.subi %sum, %nine : i8
  check.expect_false(%rest) : i8
  return
}
