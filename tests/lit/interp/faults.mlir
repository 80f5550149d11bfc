// RUN: not tosa-opt check --split-input-file --max-steps=20000 --max-memory=1M %s 2>&1 | FileCheck %s

func.func @division() {
  %a = util.unfoldable_constant dense<[7, 0]> : tensor<2xi32>
  // CHECK: faults.mlir:[[@LINE+1]]:8: error: 'tosa.intdiv' op is unpredictable: division by zero, for 0, 0
  %r = tosa.intdiv %a, %a : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}

// CHECK: 'tosa.add' op is unpredictable: integer overflow, for 2147483647, 2147483647
func.func @overflow() {
  %a = util.unfoldable_constant dense<2147483647> : tensor<i32>
  %r = tosa.add %a, %a : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return
}

// CHECK: 'tosa.gather' op is unpredictable: index 2 is out of range for size 2
func.func @index() {
  %a = util.unfoldable_constant dense<1.0> : tensor<1x2x1xf32>
  %i = util.unfoldable_constant dense<2> : tensor<1x1xi32>
  %r = tosa.gather %a, %i : (tensor<1x2x1xf32>, tensor<1x1xi32>) -> tensor<1x1x1xf32>
  return
}

// CHECK: 'tosa.scatter' op is unpredictable: index 1 is written twice
func.func @repeated_index() {
  %a = util.unfoldable_constant dense<1.0> : tensor<1x2x1xf32>
  %i = util.unfoldable_constant dense<1> : tensor<1x2xi32>
  %r = tosa.scatter %a, %i, %a : (tensor<1x2x1xf32>, tensor<1x2xi32>, tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  return
}

// CHECK: 'tosa.add' op is unpredictable: shape [2] does not broadcast to [3]
func.func @sizes() {
  %a = util.unfoldable_constant dense<1.0> : tensor<3xf32> -> tensor<?xf32>
  %b = util.unfoldable_constant dense<1.0> : tensor<2xf32> -> tensor<?xf32>
  %r = tosa.add %a, %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return
}

// CHECK: 'tosa.max_pool2d' op is unpredictable: the stride does not divide the size of the input
func.func @inexact_stride() {
  %a = util.unfoldable_constant dense<1> : tensor<1x3x1x1xi8> -> tensor<1x?x1x1xi8>
  %r = tosa.max_pool2d %a {kernel = array<i64: 2, 1>, stride = array<i64: 2, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x?x1x1xi8>) -> tensor<1x?x1x1xi8>
  return
}

// CHECK: 'arith.fptosi' op is unpredictable: the float is out of the integer's range
func.func @poison_that_is_used() {
  %a = util.unfoldable_constant 300.0 : f32
  %i = arith.fptosi %a : f32 to i8
  %j = arith.addi %i, %i : i8
  check.expect_true(%j) : i8
  return
}

// CHECK: 'tosa.exp' op cannot be run: TOSA does not define it from 'i32' to 'i32'
func.func @outside_its_types() {
  %a = util.unfoldable_constant dense<1> : tensor<i32>
  %r = tosa.exp %a : (tensor<i32>) -> tensor<i32>
  return
}

// CHECK: 'tosa.custom' op cannot be run: the interpreter has no definition for it
func.func @custom() {
  %r = tosa.custom {operator_name = "x", domain_name = "y", implementation_attrs = ""} : () -> tensor<f32>
  return
}

// CHECK: 'tosa.const' op cannot be run: the file does not hold the values of the constant
func.func @elided() {
  %r = "tosa.const"() <{values = dense_resource<__elided__> : tensor<4xf32>}> : () -> tensor<4xf32>
  return
}

// -----

// CHECK: 'tosa.const' op was stopped: the run needs 4000000000000 bytes of memory, and may use 1048576
// CHECK: note: if the machine has that much, raise --max-memory
func.func @huge() {
  %r = "tosa.const"() <{values = dense<1.0> : tensor<1000000x1000000xf32>}> : () -> tensor<1000000x1000000xf32>
  return
}

// Five tensors of 400 kB would not fit at once.
// CHECK: RAN: @frees_dead_tensors
func.func @frees_dead_tensors() {
  %0 = util.unfoldable_constant dense<1.0> : tensor<100000xf32>
  %1 = tosa.abs %0 : (tensor<100000xf32>) -> tensor<100000xf32>
  %2 = tosa.abs %1 : (tensor<100000xf32>) -> tensor<100000xf32>
  %3 = tosa.abs %2 : (tensor<100000xf32>) -> tensor<100000xf32>
  %4 = tosa.abs %3 : (tensor<100000xf32>) -> tensor<100000xf32>
  return
}

// CHECK: op was stopped: the run takes more than 20000 steps
func.func @endless() {
  %a = util.unfoldable_constant dense<true> : tensor<i1>
  %r = tosa.while_loop (%x = %a) : (tensor<i1>) -> tensor<i1> {
    tosa.yield %x : tensor<i1>
  } do {
  ^bb0(%x: tensor<i1>):
    tosa.yield %x : tensor<i1>
  }
  return
}

// CHECK: 'func.call' op was stopped: calls are nested too deeply
func.func @recursive() {
  call @recursive() : () -> ()
  return
}
// CHECK: 0 passed, 13 failed
