// RUN: tosa-opt --tosa-lower %s -o %t
// RUN: tosa-opt run %s --function=equal --input=2xf32=1 --input=2xf32=1
// RUN: tosa-opt run %t --function=equal --input=2xf32=1 --input=2xf32=1
// RUN: tosa-opt --canonicalize %s | not tosa-opt run --function=equal --input=2xf32=1 --input=1xf32=1 2>&1 | FileCheck %s
// RUN: not tosa-opt run %t --function=equal --input=2xf32=1 --input=1xf32=1 2>&1 | FileCheck %s --check-prefix=LOWERED
// RUN: tosa-opt run %s --function=broadcast --input=2xf32=1 --input=1xf32=1
// RUN: tosa-opt run %t --function=broadcast --input=1xf32=1 --input=2xf32=1
// RUN: not tosa-opt run %s --function=broadcast --input=2xf32=1 --input=3xf32=1
// RUN: not tosa-opt run %t --function=broadcast --input=2xf32=1 --input=3xf32=1 2>&1 | FileCheck %s --check-prefix=LOWERED

// CHECK: requires equal shapes, got [2] and [1]
// LOWERED: the shapes differ in size 0
func.func @equal(%a: tensor<?xf32>, %b: tensor<?xf32>) {
  %m = tosa.dim %a {axis = 0 : i32} : (tensor<?xf32>) -> !tosa.shape<1>
  %n = tosa.dim %b {axis = 0 : i32} : (tensor<?xf32>) -> !tosa.shape<1>
  tosa.assert_equal_shape %m, %n {allow_broadcast = false} : (!tosa.shape<1>, !tosa.shape<1>) -> ()
  return
}

func.func @broadcast(%a: tensor<?xf32>, %b: tensor<?xf32>) {
  %m = tosa.dim %a {axis = 0 : i32} : (tensor<?xf32>) -> !tosa.shape<1>
  %n = tosa.dim %b {axis = 0 : i32} : (tensor<?xf32>) -> !tosa.shape<1>
  tosa.assert_equal_shape %m, %n {allow_broadcast = true} : (!tosa.shape<1>, !tosa.shape<1>) -> ()
  return
}
