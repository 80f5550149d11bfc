// RUN: split-file %s %t
// RUN: tosa-opt info %t/layers.mlir | FileCheck %s --check-prefixes=CHECK,TEXT -DRELEASE=22
// RUN: tosa-opt --syntax=llvm16 %t/layers.mlir | tosa-opt info | FileCheck %s --check-prefixes=CHECK,TEXT -DRELEASE='16 to 19'
// RUN: tosa-opt --emit-bytecode --syntax=llvm19 %t/layers.mlir | tosa-opt info | FileCheck %s --check-prefixes=CHECK,BYTECODE -DRELEASE=19
// RUN: tosa-opt --emit-flatbuffer %t/layers.mlir | tosa-opt info | FileCheck %s --check-prefixes=CHECK,FLAT -DRELEASE=22
// TEXT:       format: MLIR text
// BYTECODE:   format: MLIR bytecode, version 6, written by "MLIR19.0.0 (tosa-opt)"
// FLAT:       format: TOSA flatbuffer, version 1.0.0
// CHECK-NEXT: release: LLVM [[RELEASE]]{{$}}
// The weights are 4×3×3×2, 3×3×4×2 and 5×2×2×8, and the biases 4, 8 and 5.
// CHECK-NEXT: parameters: 321 in 1284 bytes (1.3 KiB)
// Each weight counts for 6×6 outputs, 4×4 outputs and 4×4 inputs: 2592 + 1152 + 2560.
// CHECK-NEXT: multiply-adds: 6304 (6.3 thousand){{$}}
// CHECK-NEXT: profile: pro_fp (TOSA 1.0, level 8k){{$}}
// CHECK:      function @main
// CHECK-NEXT:   argument 0 image: tensor<1x8x8x2xf32>
// CHECK-NEXT:   result 0 mask: tensor<1x5x5x5xf32>
// CHECK:        tosa.conv2d 1
// CHECK-NEXT:   tosa.depthwise_conv2d 1
// CHECK-NEXT:   tosa.transpose_conv2d 1
// CHECK-NOT:  passed through

// RUN: tosa-opt --tosa-lower %t/product.mlir | tosa-opt info | FileCheck %s --check-prefix=LOWERED
// LOWERED: multiply-adds: 240{{$}}
// LOWERED-NEXT: profile: none

// RUN: tosa-opt info --json %t/mixed.mlir | tr -d ' \n' | FileCheck %s --check-prefix=JSON
// JSON: {"format":"text","release":22,"oldest_release":22,"functions":[{"name":"product","public":false,
// JSON-SAME: "multiply_adds":24},{"name":"main","public":true,
// JSON-SAME: "arguments":[{"name":"a\n\"b","type":"tensor<?x2x3xi16>"},{"name":"right","type":"tensor<?x3x4xi16>"}],
// JSON-SAME: "results":[{"name":"last","type":"tensor<?x2x4xi48>"}],"multiply_adds":48}],
// JSON-SAME: "operations":{"acme.tune":1,"func.call":2,"tosa.const":3,"tosa.custom":1,"tosa.matmul":1},
// JSON-SAME: "parameters":8,"parameter_bytes":12,"elided_parameters":5,"multiply_adds":48,"multiply_adds_exact":false,
// JSON-SAME: "profiles":["pro_int"],"extensions":["int16","int4"],"unsupported_operations":0},
// JSON-SAME: "passed_through":{"acme.tune":1,"tosa.custom":1}}
// RUN: tosa-opt info %t/mixed.mlir | FileCheck %s --check-prefix=MIXED
// MIXED: parameters: 8 in 12 bytes; the file leaves out 5
// MIXED: multiply-adds: 48, if each unknown size is 1
// MIXED: argument 0 "a\n\"b": tensor<?x2x3xi16>
// MIXED: only passed through: 2

// RUN: tosa-opt info %S/Inputs/unknown.mlir | FileCheck %s --check-prefix=FOREIGN
// FOREIGN: function @entry{{$}}
// FOREIGN-NEXT: argument 0 x: tensor<2xf32>
// FOREIGN: only passed through: 4

// RUN: echo 'tosa.nonsense' | not tosa-opt info 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: <stdin>:1:1: error:

//--- layers.mlir
func.func @main(%image: tensor<1x8x8x2xf32> {ml_program.identifier = "image"} loc("image")) -> (tensor<1x5x5x5xf32> {ml_program.identifier = "mask"}) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %w0 = "tosa.const"() <{values = dense<1.0> : tensor<4x3x3x2xf32>}> : () -> tensor<4x3x3x2xf32>
  %b0 = "tosa.const"() <{values = dense<1.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %w1 = "tosa.const"() <{values = dense<1.0> : tensor<3x3x4x2xf32>}> : () -> tensor<3x3x4x2xf32>
  %b1 = "tosa.const"() <{values = dense<1.0> : tensor<8xf32>}> : () -> tensor<8xf32>
  %w2 = "tosa.const"() <{values = dense<1.0> : tensor<5x2x2x8xf32>}> : () -> tensor<5x2x2x8xf32>
  %b2 = "tosa.const"() <{values = dense<1.0> : tensor<5xf32>}> : () -> tensor<5xf32>
  %0 = tosa.conv2d %image, %w0, %b0, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8x8x2xf32>, tensor<4x3x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x6x6x4xf32>
  %1 = tosa.depthwise_conv2d %0, %w1, %b1, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x6x6x4xf32>, tensor<3x3x4x2xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x8xf32>
  %2 = tosa.transpose_conv2d %1, %w2, %b2, %zero, %zero {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x8xf32>, tensor<5x2x2x8xf32>, tensor<5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x5x5x5xf32> loc("mask")
  return %2 : tensor<1x5x5x5xf32>
}

//--- product.mlir
func.func @main(%a: tensor<2x4x5xf32>, %b: tensor<2x5x6xf32>) -> tensor<2x4x6xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.matmul %a, %b, %zero, %zero : (tensor<2x4x5xf32>, tensor<2x5x6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x4x6xf32>
  return %0 : tensor<2x4x6xf32>
}

//--- mixed.mlir
func.func private @product(%a: tensor<?x2x3xi16>, %b: tensor<?x3x4xi16>) -> tensor<?x2x4xi48> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.matmul %a, %b, %zero, %zero : (tensor<?x2x3xi16>, tensor<?x3x4xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<?x2x4xi48>
  return %0 : tensor<?x2x4xi48>
}
func.func @main(%a: tensor<?x2x3xi16> {iree.identifier = "a\0A\22b"}, %right: tensor<?x3x4xi16>) -> tensor<?x2x4xi48> {
  %nibbles = "tosa.const"() <{values = dense<[1, 2, 3]> : tensor<3xi4>}> : () -> tensor<3xi4>
  %elided = "tosa.const"() <{values = dense_resource<__elided__> : tensor<5xi16>}> : () -> tensor<5xi16>
  "acme.tune"(%nibbles) : (tensor<3xi4>) -> ()
  %0 = tosa.custom %elided {domain_name = "acme", implementation_attrs = "", operator_name = "blur"} : (tensor<5xi16>) -> tensor<5xi16>
  %1 = call @product(%a, %right) : (tensor<?x2x3xi16>, tensor<?x3x4xi16>) -> tensor<?x2x4xi48>
  %2 = call @product(%a, %right) : (tensor<?x2x3xi16>, tensor<?x3x4xi16>) -> tensor<?x2x4xi48> loc("last")
  return %2 : tensor<?x2x4xi48>
}
