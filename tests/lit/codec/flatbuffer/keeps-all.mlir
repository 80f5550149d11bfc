// RUN: tosa-opt --emit-flatbuffer %s -o %t
// RUN: tosa-opt info %t | FileCheck %s --check-prefix=NAMES
// RUN: tosa-opt %t | FileCheck %s
// RUN: sed 's/-7, 7/-8, 7/' %s | not tosa-opt --emit-flatbuffer -o %t 2>&1 | FileCheck %s --check-prefix=INT4

// CHECK: tosa.variable @unused
tosa.variable @unused = dense<1> : tensor<2xi8>

// NAMES: argument 0 image:
// NAMES: result 0 first:
// NAMES: result 1 second:
// NAMES: result 2 copy:
func.func @main(%x: tensor<2xf32> {ml_program.identifier = "image"}) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
    attributes {tf.entry_function = {outputs = "first,second,copy"}} {
  %r = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32> loc("image")
  return %r, %r, %x : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

// CHECK: func.func @other()
// INT4: its constant holds -8
func.func @other() -> tensor<2xi4> {
  %c = "tosa.const"() <{values = dense<[-7, 7]> : tensor<2xi4>}> : () -> tensor<2xi4>
  return %c : tensor<2xi4>
}
