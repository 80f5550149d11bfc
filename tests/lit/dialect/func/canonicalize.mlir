// RUN: tosa-opt --canonicalize %s | FileCheck %s

func.func private @callee(i32) -> i32

// CHECK-LABEL: @known_callee
// CHECK-NEXT: = call @callee(%arg0)
func.func @known_callee(%x: i32) -> i32 {
  %f = func.constant @callee : (i32) -> i32
  %0 = func.call_indirect %f(%x) : (i32) -> i32
  return %0 : i32
}

// CHECK-LABEL: @unknown_callee
// CHECK-NEXT: = call_indirect %arg0(%arg1)
func.func @unknown_callee(%f: (i32) -> i32, %x: i32) -> i32 {
  %0 = func.call_indirect %f(%x) : (i32) -> i32
  return %0 : i32
}
