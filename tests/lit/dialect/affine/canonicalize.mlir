// RUN: tosa-opt --canonicalize --mlir-print-local-scope %s | FileCheck %s

// CHECK-LABEL: @composed(
// CHECK: %[[R:.*]] = affine.apply affine_map<()[s0] -> (s0 * 6 + 4)>()[%arg0]
// CHECK-NEXT: return %[[R]], %c2
func.func @composed(%n: index) -> (index, index) {
  %c4 = arith.constant 4 : index
  %0 = affine.apply affine_map<(a) -> (a * 2)>(%n)
  %1 = affine.apply affine_map<(a, b) -> (a * 3 + b)>(%0, %c4)
  %2 = affine.min affine_map<(a) -> (a floordiv 2, 3)>(%c4)
  return %1, %2 : index, index
}

// CHECK-LABEL: @subscript(
// CHECK: affine.for %[[I:.*]] = 0 to 4
// CHECK-NEXT: affine.store %arg0, %arg1[%[[I]] + 1]
func.func @subscript(%x: f32, %buffer: memref<8xf32>) {
  affine.for %i = 0 to 4 {
    %next = affine.apply affine_map<(a) -> (a + 1)>(%i)
    affine.store %x, %buffer[%next] : memref<8xf32>
  }
  return
}
