// RUN: tosa-opt run %s | FileCheck %s --match-full-lines

// CHECK: ( 1.5, -0, 1e+10 )
// CHECK-NEXT: -3
// CHECK-NEXT: done
func.func @main() {
  %v = arith.constant dense<[1.5, -0.0, 1.0e10]> : vector<3xf32>
  %n = arith.constant -3 : i8
  vector.print %v : vector<3xf32>
  vector.print %n : i8
  vector.print str "done\n"
  return
}
