// RUN: tosa-opt --convert-arith-to-spirv %s | FileCheck %s
// RUN: tosa-opt --convert-vector-to-spirv %s | FileCheck %s --check-prefix=SPLAT

// CHECK-LABEL: @each_fits
// CHECK: spirv.Constant dense<[0, 1, 2147483647]> : vector<3xi32>
func.func @each_fits() -> vector<3xindex> {
  %0 = arith.constant dense<[0, 1, 2147483647]> : vector<3xindex>
  return %0 : vector<3xindex>
}

// The function keeps its types, so casts stand on both sides.
// SPLAT-LABEL: @splat
// SPLAT-NEXT: %[[X:.*]] = builtin.unrealized_conversion_cast %arg0 : index to i32
// SPLAT-NEXT: %[[ALL:.*]] = spirv.CompositeConstruct %[[X]], %[[X]]
// SPLAT-NEXT: builtin.unrealized_conversion_cast %[[ALL]] : vector<2xi32> to vector<2xindex>
func.func @splat(%x: index) -> vector<2xindex> {
  %0 = vector.broadcast %x : index to vector<2xindex>
  return %0 : vector<2xindex>
}

// The casts of earlier passes are not folded.
// SPLAT-LABEL: @casts
// SPLAT-COUNT-2: builtin.unrealized_conversion_cast
// SPLAT-NEXT: return %1
func.func @casts(%x: index) -> index {
  %0 = builtin.unrealized_conversion_cast %x : index to i32
  %1 = builtin.unrealized_conversion_cast %0 : i32 to index
  return %1 : index
}
