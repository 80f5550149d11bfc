// RUN: tosa-opt check %s
// RUN: tosa-opt --convert-math-to-spirv --convert-arith-to-spirv %s -o %t
// RUN: tosa-opt check %t
// RUN: FileCheck %s < %t

// CHECK-LABEL: @remainder_of_the_least_integer
// CHECK: spirv.SGreaterThanEqual
func.func @remainder_of_the_least_integer() {
  %x = util.unfoldable_constant dense<[-2147483648, -2147483648, 7]> : vector<3xi32>
  %y = util.unfoldable_constant dense<[3, -5, -4]> : vector<3xi32>
  %0 = arith.remsi %x, %y : vector<3xi32>
  check.expect_eq_const(%0, dense<[-2, -3, 3]> : vector<3xi32>) : vector<3xi32>
  return
}

// CHECK-LABEL: @powers_at_the_edges
// CHECK: spirv.GL.Pow
func.func @powers_at_the_edges() {
  %x = util.unfoldable_constant dense<[-0.0, 0xFF800000, -1.0, 0.0]> : vector<4xf32>
  %y = util.unfoldable_constant dense<[-3.0, 0.5, 4.0e9, 0.0]> : vector<4xf32>
  %0 = math.powf %x, %y : vector<4xf32>
  check.expect_eq_const(%0, dense<[0xFF800000, 0x7F800000, 1.0, 1.0]> : vector<4xf32>) : vector<4xf32>
  return
}

// CHECK-LABEL: @signs_of_zeros
// CHECK: spirv.GL.FMax
func.func @signs_of_zeros() {
  %x = util.unfoldable_constant dense<[-0.0, 0.0]> : vector<2xf32>
  %y = util.unfoldable_constant dense<[0.0, -0.0]> : vector<2xf32>
  %one = arith.constant dense<1.0> : vector<2xf32>
  %greatest = arith.maximumf %x, %y : vector<2xf32>
  %plus = math.copysign %one, %greatest : vector<2xf32>
  check.expect_eq_const(%plus, dense<1.0> : vector<2xf32>) : vector<2xf32>
  %least = arith.minimumf %x, %y : vector<2xf32>
  %minus = math.copysign %one, %least : vector<2xf32>
  check.expect_eq_const(%minus, dense<-1.0> : vector<2xf32>) : vector<2xf32>
  return
}
