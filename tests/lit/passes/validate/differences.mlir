// RUN: tosa-opt --tosa-attach-target="specification_version=1.1.draft profiles=pro_fp extensions=shape,bf16,variable" \
// RUN:   --tosa-validate=strict-op-spec-alignment %s | FileCheck %s

// The specification allows all of these, although mlir-opt refuses them.

// CHECK-LABEL: @pad_of_rank_4
func.func @pad_of_rank_4(%a: tensor<1x2x2x1xf32>) {
  %padding = tosa.const_shape {values = dense<1> : tensor<8xindex>} : () -> !tosa.shape<8>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pad %a, %padding, %zero : (tensor<1x2x2x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<3x4x4x3xf32>
  return
}

// CHECK-LABEL: @dim_with_two_extensions
func.func @dim_with_two_extensions(%a: tensor<3xbf16>) {
  %0 = tosa.dim %a {axis = 0 : i32} : (tensor<3xbf16>) -> !tosa.shape<1>
  return
}

tosa.variable @history : tensor<?xf32>

// CHECK-LABEL: @dynamic_variable
func.func @dynamic_variable() {
  %0 = tosa.variable_read @history : tensor<?xf32>
  return
}
