// DEFINE: %{run} = tosa-opt run %s
// RUN: %{run} --function=load --input=3xi32=1,2,3 --input=index=2 | grep -x '3 : i32'
// RUN: not %{run} --function=load --input=3xi32=1,2,3 --input=index=3 2>&1 | grep "'memref.load' op .*index 3 is out of range"
// RUN: not %{run} --function=load --input=3xi32=1,2,3 --input=index=-1 2>&1 | grep "index -1 is out of range"
func.func @load(%b: memref<3xi32>, %i: index) -> i32 {
  %0 = memref.load %b[%i] : memref<3xi32>
  return %0 : i32
}

// RUN: %{run} --function=shifted --input=3xi32=1,2,3 --input=index=2 | grep -x '3 : i32'
// RUN: not %{run} --function=shifted --input=3xi32=1,2,3 --input=index=3 2>&1 | grep "'memref.load' op .*of memory that has 3"
func.func @shifted(%b: memref<3xi32>, %i: index) -> i32 {
  %one = memref.reinterpret_cast %b to offset: [%i], sizes: [], strides: [] : memref<3xi32> to memref<i32, strided<[], offset: ?>>
  %0 = memref.load %one[] : memref<i32, strided<[], offset: ?>>
  return %0 : i32
}

// RUN: %{run} --function=untrue_type --input=3xi32=1,2,3 --input=index=1 | grep -F 'dense<[2, 3]>'
// RUN: not %{run} --function=untrue_type --input=3xi32=1,2,3 --input=index=0 2>&1 | grep "'memref.cast' op .*offset 0 do not fit"
// RUN: not %{run} --function=untrue_type --input=3xi32=1,2,3 --input=index=2 2>&1 | grep "'memref.subview' op .*out of range"
func.func @untrue_type(%b: memref<3xi32>, %i: index) -> memref<2xi32, strided<[1], offset: 1>> {
  %0 = memref.subview %b[%i] [2] [1] : memref<3xi32> to memref<2xi32, strided<[1], offset: ?>>
  %1 = memref.cast %0 : memref<2xi32, strided<[1], offset: ?>> to memref<2xi32, strided<[1], offset: 1>>
  return %1 : memref<2xi32, strided<[1], offset: 1>>
}

// RUN: %{run} --function=freed --input=i1=0 --input=i1=0 | grep -x '1 : i32'
// RUN: not %{run} --function=freed --input=i1=1 --input=i1=0 2>&1 | grep "'memref.store' op .*has been freed"
// RUN: not %{run} --function=freed --input=i1=0 --input=i1=1 2>&1 | grep "'memref.load' op .*has been freed"
func.func @freed(%early: i1, %late: i1) -> i32 {
  %one = arith.constant 1 : i32
  %b = memref.alloc() : memref<i32>
  bufferization.dealloc (%b : memref<i32>) if (%early)
  memref.store %one, %b[] : memref<i32>
  bufferization.dealloc (%b : memref<i32>) if (%late)
  %0 = memref.load %b[] : memref<i32>
  return %0 : i32
}

// RUN: not %{run} --function=freed_twice 2>&1 | grep "'memref.dealloc' op .*has been freed before"
func.func @freed_twice() {
  %b = memref.alloc() : memref<i32>
  memref.dealloc %b : memref<i32>
  memref.dealloc %b : memref<i32>
  return
}

// RUN: not %{run} --function=stack 2>&1 | grep "ends the life of a buffer that is a result"
func.func @stack() -> memref<0xi32> {
  %b = memref.alloca() : memref<0xi32>
  return %b : memref<0xi32>
}

// Junk goes through arithmetic, memory and a copy, and is blamed on the load that first read it.
// RUN: %{run} --function=junk --input=index=2 | grep -F 'dense<2.0'
// RUN: not %{run} --function=junk --input=index=1 2>&1 | FileCheck %s --check-prefix=JUNK
// JUNK: error: 'affine.load' op is unpredictable: it reads an element that nothing has written
// JUNK: note: that reaches element [1] of a result
func.func @junk(%n: index) -> memref<2xf32> {
  %one = arith.constant 1.0 : f32
  %a = memref.alloc() : memref<2xf32>
  affine.for %i = 0 to %n {
    affine.store %one, %a[%i] : memref<2xf32>
  }
  affine.for %i = 0 to 2 {
    %x = affine.load %a[%i] : memref<2xf32>
    %y = arith.addf %x, %one : f32
    affine.store %y, %a[%i] : memref<2xf32>
  }
  %b = bufferization.clone %a : memref<2xf32> to memref<2xf32>
  return %b : memref<2xf32>
}

memref.global "private" constant @fixed : memref<i32> = dense<1>

// RUN: not %{run} --function=constant --input=i32=2 2>&1 | grep "it writes to a constant buffer"
func.func @constant(%x: i32) {
  %b = memref.get_global @fixed : memref<i32>
  memref.store %x, %b[] : memref<i32>
  return
}

// RUN: not %{run} --function=endless --input=i32=0 --max-steps=1000 2>&1 | grep "more than 1000 steps"
func.func @endless(%b: memref<i32>) {
  cf.br ^again
^again:
  cf.br ^again
}

// RUN: %{run} --function=large --input=index=100 --max-memory=1K
// RUN: not %{run} --function=large --input=index=1000 --max-memory=1K 2>&1 | grep "raise --max-memory"
func.func @large(%n: index) {
  affine.for %i = 0 to 8 {
    %b = memref.alloc(%n) : memref<?xi32>
    memref.dealloc %b : memref<?xi32>
  }
  return
}
