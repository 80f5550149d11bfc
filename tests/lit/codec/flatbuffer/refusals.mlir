// RUN: split-file %s %t
// RUN: tosa-opt %t/operations.mlir --emit-flatbuffer --verify-diagnostics
// RUN: tosa-opt %t/two.mlir --emit-flatbuffer --verify-diagnostics
// RUN: sed s/second/main/ %t/two.mlir | tosa-opt --emit-flatbuffer | tosa-opt | FileCheck %s --check-prefix=MAIN
// RUN: not tosa-opt %t/two.mlir --emit-flatbuffer --syntax=llvm19 2>&1 | FileCheck %s --check-prefix=SYNTAX
// RUN: printf '\034\0\0\0TFL3' | not tosa-opt 2>&1 | FileCheck %s --check-prefix=TFLITE

// MAIN: @main(%{{.*}}: tensor<i8>)
// SYNTAX: cannot be given with --syntax=llvm19
// TFLITE: <stdin>: error: this is a TFLite flatbuffer: export it to TOSA first
// TFLITE-NEXT: tosa-converter-for-tflite

//--- two.mlir
func.func @first() { return }
// expected-error@below {{a flatbuffer holds one function, and the module has 2 that are public}}
func.func @second(%x: tensor<i8>) { return }

//--- operations.mlir
func.func private @callee()
// expected-error@below {{the format has no elements of type 'f64'}}
func.func @main(%wide: tensor<f64>, %u: tensor<2xui8>, %f: tensor<?xf32>, %flag: tensor<i1>) {
  // expected-error@below {{'func.call' op cannot be written to a flatbuffer: the format has no such operator}}
  call @callee() : () -> ()
  // expected-error@below {{'tosa.maximum' op cannot be written to a flatbuffer: the format has no unsigned types}}
  %0 = tosa.maximum %u, %u : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
  %1 = tosa.reverse %u {axis = 0 : i32} : (tensor<2xui8>) -> tensor<2xui8>
  // expected-error@below {{2147483648 does not fit in the 32 bits}}
  %2 = tosa.identity %f : (tensor<?xf32>) -> tensor<2147483648xf32>
  %3 = tosa.identity %f : (tensor<?xf32>) -> tensor<2147483647xf32>
  // expected-error@below {{the input does not hold the values of its constant}}
  %4 = "tosa.const"() <{values = dense_resource<__elided__> : tensor<2xf32>}> : () -> tensor<2xf32>
  // expected-error@below {{larger than the 2 GiB that a flatbuffer can hold}}
  %5 = "tosa.const"() <{values = dense<1.0> : tensor<1000000x1000000xf32>}> : () -> tensor<1000000x1000000xf32>
  // expected-error@below {{how the elements of a 6-bit constant are packed}}
  %6 = "tosa.const"() <{values = dense<1.0> : tensor<4xf6E2M3FN>}> : () -> tensor<4xf6E2M3FN>
  %size = tosa.dim %f {axis = 0 : i32} : (tensor<?xf32>) -> !tosa.shape<1>
  // expected-error@below {{a body uses a shape that is computed outside it}}
  %7 = tosa.cond_if %flag : tensor<i1> -> tensor<?xf32> {
    %same = tosa.reshape %f, %size : (tensor<?xf32>, !tosa.shape<1>) -> tensor<?xf32>
    tosa.yield %same : tensor<?xf32>
  } else {
    tosa.yield %f : tensor<?xf32>
  }
  return
}
