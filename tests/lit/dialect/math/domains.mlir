// RUN: tosa-opt --canonicalize %s | FileCheck %s

// A logarithm is folded from the start of its domain on.
// CHECK-LABEL: @log1p
// CHECK-DAG: %[[INSIDE:.*]] = arith.constant -0.693147182 : f32
// CHECK-DAG: %[[EDGE:.*]] = arith.constant 0xFF800000 : f32
// CHECK: %[[OUTSIDE:.*]] = math.log1p
// CHECK-NEXT: return %[[INSIDE]], %[[EDGE]], %[[OUTSIDE]]
func.func @log1p() -> (f32, f32, f32) {
  %inside = arith.constant -0.5 : f32
  %edge = arith.constant -1.0 : f32
  %outside = arith.constant -1.0000001 : f32
  %0 = math.log1p %inside : f32
  %1 = math.log1p %edge : f32
  %2 = math.log1p %outside : f32
  return %0, %1, %2 : f32, f32, f32
}
