// RUN: tosa-opt --tosa-to-spirv %s | FileCheck %s --implicit-check-not=spirv.Shift

// An index fills its word, so loading it takes no shift. A driver may give anything for a shift by 32 or more.
// CHECK: scf.if
func.func @main(%c: i1, %x: i32) -> i32 {
  %i = arith.index_cast %x : i32 to index
  %j = scf.if %c -> index {
    scf.yield %i : index
  } else {
    %twice = arith.addi %i, %i : index
    scf.yield %twice : index
  }
  %0 = arith.index_cast %j : index to i32
  return %0 : i32
}
