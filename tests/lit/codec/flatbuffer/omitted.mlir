// RUN: split-file %s %t
// RUN: tosa-opt --emit-flatbuffer %t/marked.mlir -o %t/out.tosa 2>&1 | FileCheck %s
// RUN: tosa-opt --emit-flatbuffer %t/plain.mlir -o %t/out.tosa 2>&1 | count 0

// CHECK: tosa-opt: the flatbuffer leaves out attributes that it has no place for:
// CHECK-SAME: "a.function", "a.module", "a.operation", "a.result", "ml_program.identifier"{{$}}

//--- marked.mlir
module attributes {a.module} {
  func.func @main(%x: tensor<2xf32> {ml_program.identifier = "image"}) -> (tensor<2xf32> {a.result}) attributes {a.function} {
    %0 = tosa.abs %x {a.operation} : (tensor<2xf32>) -> tensor<2xf32>
    %1 = tosa.exp %0 {a.operation} : (tensor<2xf32>) -> tensor<2xf32>
    return %1 : tensor<2xf32>
  }
}

//--- plain.mlir
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.maximum %x, %x {nan_mode = IGNORE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
