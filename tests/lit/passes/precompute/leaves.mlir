// RUN: tosa-opt --tosa-fold-constants=max-growth=8 %s | FileCheck %s --check-prefixes=CHECK,FITS
// RUN: tosa-opt --tosa-fold-constants=max-growth=7 %s | FileCheck %s --check-prefixes=CHECK,OVER
// RUN: not tosa-opt --tosa-fold-constants=max-growth=-1 %s 2>&1 | FileCheck %s --check-prefix=NEGATIVE
// NEGATIVE: max-growth must not be negative

// The operands hold 2 and 8 bytes, and the result 18.
// CHECK-LABEL: @growth
// FITS-NOT: tosa.tile
// OVER: tosa.tile
func.func @growth() -> tensor<18xi8> {
  %0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %1 = tosa.const_shape {values = dense<9> : tensor<1xindex>} : () -> !tosa.shape<1>
  %2 = tosa.tile %0, %1 : (tensor<2xi8>, !tosa.shape<1>) -> tensor<18xi8>
  return %2 : tensor<18xi8>
}

// CHECK-LABEL: @huge_splat
// CHECK-NEXT: dense<2.000000e+00> : tensor<100000x100000xf32>
// CHECK: tosa.pad
func.func @huge_splat() -> tensor<100001x100000xf32> {
  %0 = "tosa.const"() <{values = dense<-2.0> : tensor<100000x100000xf32>}> : () -> tensor<100000x100000xf32>
  %1 = tosa.abs %0 : (tensor<100000x100000xf32>) -> tensor<100000x100000xf32>
  %padding = tosa.const_shape {values = dense<[1, 0, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.pad %1, %padding, %zero : (tensor<100000x100000xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<100001x100000xf32>
  return %2 : tensor<100001x100000xf32>
}

// CHECK-LABEL: @unpredictable
// CHECK: tosa.add
func.func @unpredictable() -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<[1, 2147483647]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = tosa.add %0, %0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK-LABEL: @wrong_type
// CHECK: tosa.identity
func.func @wrong_type() -> tensor<3xi32> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = tosa.identity %0 : (tensor<2xi32>) -> tensor<3xi32>
  return %1 : tensor<3xi32>
}

// CHECK-LABEL: @left_out
// CHECK: tosa.exp
func.func @left_out() -> tensor<2xf32> {
  %0 = "tosa.const"() <{values = dense_resource<__elided__> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.exp %0 : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @endless
// CHECK: tosa.while_loop
func.func @endless() -> tensor<i1> {
  %true = "tosa.const"() <{values = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %0 = tosa.while_loop (%go = %true) : (tensor<i1>) -> tensor<i1> {
    tosa.yield %go : tensor<i1>
  } do {
  ^bb0(%go: tensor<i1>):
    tosa.yield %go : tensor<i1>
  }
  return %0 : tensor<i1>
}
