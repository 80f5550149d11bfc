// RUN: tosa-opt --tosa-to-arith='include-apply-rescale use-32-bit' %s | FileCheck %s
// A scaling in 32 bits tests its shift for 0, unless the range of the shift leaves that out.

// CHECK-LABEL: @any_sum
// CHECK: arith.cmpi eq
func.func @any_sum(%x: i32, %n: i8) -> i32 {
  %shift = arith.addi %n, %n : i8
  %0 = tosa.apply_scale %x, %x, %shift {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  return %0 : i32
}

// CHECK-LABEL: @count_plus_one
// CHECK-NOT: arith.cmpi eq
func.func @count_plus_one(%x: i32, %n: i8) -> i32 {
  %c = arith.constant 1 : i8
  %count = math.ctlz %n : i8
  %shift = arith.addi %count, %c : i8
  %0 = tosa.apply_scale %x, %x, %shift {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  return %0 : i32
}

// CHECK-LABEL: @count_minus_one
// CHECK: arith.cmpi eq
func.func @count_minus_one(%x: i32, %n: i8) -> i32 {
  %c = arith.constant -1 : i8
  %count = math.ctlz %n : i8
  %shift = arith.addi %count, %c : i8
  %0 = tosa.apply_scale %x, %x, %shift {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  return %0 : i32
}

// CHECK-LABEL: @from_nine
// CHECK-NOT: arith.cmpi eq
func.func @from_nine(%x: i32, %n: i8) -> i32 {
  %c = arith.constant 9 : i8
  %count = math.ctlz %n : i8
  %shift = arith.subi %c, %count : i8
  %0 = tosa.apply_scale %x, %x, %shift {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  return %0 : i32
}

// CHECK-LABEL: @from_eight
// CHECK: arith.cmpi eq
func.func @from_eight(%x: i32, %n: i8) -> i32 {
  %c = arith.constant 8 : i8
  %count = math.ctlz %n : i8
  %shift = arith.subi %c, %count : i8
  %0 = tosa.apply_scale %x, %x, %shift {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  return %0 : i32
}

// CHECK-LABEL: @short_of_wrapping
// CHECK-NOT: arith.cmpi eq
func.func @short_of_wrapping(%x: i32, %n: i8) -> i32 {
  %c = arith.constant 119 : i8
  %count = math.ctlz %n : i8
  %shift = arith.addi %count, %c : i8
  %0 = tosa.apply_scale %x, %x, %shift {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  return %0 : i32
}

// CHECK-LABEL: @wrapping
// CHECK: arith.cmpi eq
func.func @wrapping(%x: i32, %n: i8) -> i32 {
  %c = arith.constant 120 : i8
  %count = math.ctlz %n : i8
  %shift = arith.addi %count, %c : i8
  %0 = tosa.apply_scale %x, %x, %shift {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  return %0 : i32
}
