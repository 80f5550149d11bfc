// RUN: not tosa-opt --split-input-file --tosa-lower %s 2>&1 | FileCheck %s

func.func @custom(%x: tensor<2xf32>) -> tensor<2xf32> {
  // CHECK: :[[@LINE+2]]:8: error: failed to legalize operation 'tosa.custom'
  // CHECK: note: only its own back end knows what it computes
  %0 = tosa.custom %x {domain_name = "vendor", implementation_attrs = "", operator_name = "blur"} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @shape_escapes(%x: tensor<?xf32>) -> !tosa.shape<1> {
  // CHECK: :[[@LINE+2]]:8: error: 'tosa.dim' op is left after lowering
  // CHECK: note: a shape has no counterpart outside TOSA
  %0 = tosa.dim %x {axis = 0 : i32} : (tensor<?xf32>) -> !tosa.shape<1>
  return %0 : !tosa.shape<1>
}

// -----

// CHECK: :[[@LINE+2]]:6: error: 'tosa.const' op is left after lowering
// CHECK: note: only operations inside a func.func are lowered
%0 = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<2xi8>
