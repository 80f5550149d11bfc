// RUN: tosa-opt --syntax=llvm21 %s | FileCheck %s --check-prefix=V21
// RUN: tosa-opt --syntax=llvm20 %s | FileCheck %s --check-prefix=V20
// RUN: tosa-opt --syntax=llvm18 %s | FileCheck %s --check-prefix=V18
// RUN: tosa-opt --syntax=llvm17 %s | FileCheck %s --check-prefix=V17
// RUN: tosa-opt --syntax=llvm13 %s | FileCheck %s --check-prefix=V13
// RUN: tosa-opt --syntax=llvm13 --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// V21: tosa.mul %{{.*}}, %{{.*}}, %{{.*}} : (tensor<1x2x2x1xi32>
// V21: tosa.intdiv
// V21: tosa.resize %{{.*}}, %{{.*}}, %{{.*}}, %{{.*}} {mode = "NEAREST_NEIGHBOR"}

// V20: "tosa.const"() <{value = dense<2> : tensor<1xi8>}>
// V20: tosa.int_div
// V20: tosa.resize %{{.*}} {border = array<i64: 1, 1>, mode = "NEAREST_NEIGHBOR", offset = array<i64: 0, 0>, scale = array<i64: 2, 1, 2, 1>}
// V20: tosa.reduce_max %{{.*}} {axis = 1 : i32, nan_mode = "IGNORE"}

// V18-NOT: tosa.const
// V18: tosa.mul %arg0, %arg0 {shift = 2 : i8}
// V18: tosa.div
// V18: tosa.reduce_max %{{.*}} {axis = 1 : i32} :

// V17: "tosa.mul"(%arg0, %arg0) <{shift = 2 : i32}>
// V17: <{axis = 1 : i64}>

// V13: {{^}}  func @graph
// V13: "tosa.mul"(%arg0, %arg0) {shift = 2 : i32}
// V13: offset = [0, 0], {{.*}} output_size = [4, 4], shift = 1 : i32, stride = [1, 1]

// GENERIC: "module"() ({
// GENERIC: "func"() ({
// GENERIC: "std.return"
// GENERIC: {sym_name = "graph", type = (
func.func @graph(%x: tensor<1x2x2x1xi32>) -> tensor<1x1x4x1xi32> {
  %shift = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %x, %x, %shift : (tensor<1x2x2x1xi32>, tensor<1x2x2x1xi32>, tensor<1xi8>) -> tensor<1x2x2x1xi32>
  %1 = tosa.intdiv %0, %x : (tensor<1x2x2x1xi32>, tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xi32>
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.resize %1, %scale, %offset, %border {mode = NEAREST_NEIGHBOR} : (tensor<1x2x2x1xi32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x4x1xi32>
  %3 = tosa.reduce_max %2 {axis = 1 : i32, nan_mode = IGNORE} : (tensor<1x4x4x1xi32>) -> tensor<1x1x4x1xi32>
  return %3 : tensor<1x1x4x1xi32>
}
