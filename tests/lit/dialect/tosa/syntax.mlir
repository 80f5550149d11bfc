// RUN: tosa-opt %s | FileCheck --strict-whitespace %s
// RUN: tosa-opt --mlir-print-op-generic %s | tosa-opt | FileCheck --strict-whitespace %s

// CHECK: tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = none, profiles = [pro_fp], extensions = []>
module attributes {tosa.target_env = #tosa.target_env<specification_version="1.1.draft", level="none", profiles=[pro_fp], extensions=[]>} {

// CHECK: tosa.variable @total = dense<1.500000e+00> : tensor<3xf32>
tosa.variable @total = dense<1.5> : tensor<3xf32>
// CHECK: tosa.variable @"the rest" : tensor<?x2xi8>
tosa.variable @"the rest" : tensor<?x2xi8>
// CHECK: tosa.variable @sparse : tensor<2xi8> = dense<1> : tensor<2xi8, "encoded">
tosa.variable @sparse = dense<1> : tensor<2xi8, "encoded">

// CHECK-LABEL: @variables
func.func @variables() {
  // CHECK: %0 = tosa.variable_read @total {tag} : tensor<3xf32>
  %old = tosa.variable_read @total {tag} : tensor<3xf32>
  // CHECK: tosa.variable_write @total, %0 : tensor<3xf32>
  tosa.variable_write @total, %old : tensor<3xf32>
  return
}

// CHECK-LABEL: @attributes
func.func @attributes(%a: tensor<1x4x4xf32>, %q: tensor<2x!quant.any<i8<-7:7>:f32>>) {
  // CHECK: tosa.const_shape  {values = dense<[8, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %shape = tosa.const_shape {values = dense<[8, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // CHECK: tosa.minimum %arg0, %arg0 {nan_mode = IGNORE} :
  %0 = tosa.minimum %a, %a {nan_mode = #tosa.nan_mode<IGNORE>} : (tensor<1x4x4xf32>, tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
  // CHECK: tosa.maximum %arg0, %arg0 :
  %1 = tosa.maximum %a, %a {nan_mode = PROPAGATE} : (tensor<1x4x4xf32>, tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
  // CHECK: %output_real, %output_imag = tosa.rfft2d %arg0 :
  %2:2 = tosa.rfft2d %a {local_bound = false} : (tensor<1x4x4xf32>) -> (tensor<1x4x3xf32>, tensor<1x4x3xf32>)
  // CHECK: {old = #tosa.conv_quant<input_zp = -3, weight_zp = 2>} : (tensor<2x!quant.any<i8<-7:7>:f32>>) -> tensor<2x!tosa.mxint8>
  %3 = tosa.cast %q {old = #tosa.conv_quant<weight_zp = 2, input_zp = -3>} : (tensor<2x!quant.any<i8<-7:7>:f32>>) -> tensor<2x!tosa.mxint8>
  return
}

// CHECK-LABEL: @regions
func.func @regions(%c: tensor<i1>) {
  // CHECK:      tosa.cond_if %arg0 (%arg1 = %arg0) : tensor<i1> (tensor<i1>) -> () {
  // CHECK-NEXT: ^bb0(%arg1: tensor<i1>):
  // CHECK-NEXT:   tosa.yield  :
  // CHECK-NEXT: } else {
  // CHECK:      } {tag}
  tosa.cond_if %c (%x = %c) : tensor<i1> (tensor<i1>) -> () {
  ^bb0(%x: tensor<i1>):
    "tosa.yield"() : () -> ()
  } else {
  ^bb0(%x: tensor<i1>):
    "tosa.yield"() : () -> ()
  } {tag}
  // CHECK:      %0 = tosa.while_loop (%arg1 = %arg0) : (tensor<i1>) -> tensor<i1> {
  // CHECK-NEXT:   tosa.yield %arg1 : tensor<i1>
  // CHECK-NEXT: } do {
  // CHECK-NEXT: ^bb0(%arg1: tensor<i1>):
  // CHECK:      } attributes {tag}
  %0 = tosa.while_loop (%x = %c) : (tensor<i1>) -> tensor<i1> {
    tosa.yield %x : tensor<i1>
  } do {
  ^bb0(%x: tensor<i1>):
    tosa.yield %x : tensor<i1>
  } attributes {tag}
  return
}

}
