// RUN: tosa-opt --allow-unregistered-dialect --tosa-lower=keep-custom %s | FileCheck %s --implicit-check-not=tosa.
// RUN: not tosa-opt --allow-unregistered-dialect --tosa-lower %s 2>&1 | FileCheck %s --check-prefix=REFUSED

// CHECK-LABEL: dsp.kernel @vendor(%arg0: tensor<4xf32>) -> tensor<4xf32> {
// CHECK: %[[ABS:.*]] = linalg.generic {{.*}} ins(%arg0 :
// CHECK: %[[OUT:.*]] = dsp.offload on @core1 {
// CHECK: linalg.generic {{.*}} ins(%[[ABS]] :
// CHECK: math.exp
// CHECK: dsp.return %[[OUT]]
dsp.kernel @vendor(%x: tensor<4xf32>) -> tensor<4xf32> {
  %same = tosa.cast %x : (tensor<4xf32>) -> tensor<4xf32>
  %abs = tosa.abs %same : (tensor<4xf32>) -> tensor<4xf32>
  %out = dsp.offload on @core1 {
    %exp = tosa.exp %abs : (tensor<4xf32>) -> tensor<4xf32>
    dsp.yield %exp
  }
  dsp.return %out
}

// CHECK-LABEL: @custom
// CHECK: %[[BEFORE:.*]] = linalg.generic
// CHECK: %[[KEPT:.*]] = tosa.custom %[[BEFORE]] {{.*}} operator_name = "denoise"
// CHECK: linalg.generic {{.*}} ins(%[[KEPT]] :
// REFUSED: failed to legalize operation 'tosa.custom'
// REFUSED: --tosa-lower=keep-custom leaves it in place
func.func @custom(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.abs %x : (tensor<4xf32>) -> tensor<4xf32>
  %1 = tosa.custom %0 {operator_name = "denoise", domain_name = "dsp", implementation_attrs = ""} : (tensor<4xf32>) -> tensor<4xf32>
  %2 = tosa.exp %1 : (tensor<4xf32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}
