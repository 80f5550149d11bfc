// RUN: tosa-opt %s --reconcile-unrealized-casts | FileCheck %s

// CHECK-LABEL: @round_trip
// CHECK-NEXT: return %arg0, %arg1
func.func @round_trip(%a: i8, %b: f32) -> (i8, f32) {
  %0 = builtin.unrealized_conversion_cast %a, %b : i8, f32 to i64
  %1 = builtin.unrealized_conversion_cast %0 : i64 to f64
  %2:2 = builtin.unrealized_conversion_cast %1 : f64 to i8, f32
  return %2#0, %2#1 : i8, f32
}

// CHECK-LABEL: @one_way
// CHECK-NEXT: %0 = builtin.unrealized_conversion_cast %arg0 : i8 to i32
// CHECK-NEXT: return %0
func.func @one_way(%a: i8) -> i32 {
  %0 = builtin.unrealized_conversion_cast %a : i8 to i32
  %unused = builtin.unrealized_conversion_cast %0 : i32 to i16
  return %0 : i32
}
