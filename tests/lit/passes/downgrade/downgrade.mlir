// RUN: tosa-opt --tosa-downgrade-1-1-to-1-0 --check-equivalence %s | FileCheck %s
// RUN: tosa-opt --tosa-downgrade-1-1-to-1-0 %s | tosa-opt --tosa-attach-target=profiles=pro_int,pro_fp --tosa-validate=strict-op-spec-alignment
// RUN: not tosa-opt --tosa-attach-target=profiles=pro_int,pro_fp --tosa-validate=strict-op-spec-alignment %s
// RUN: tosa-opt --tosa-downgrade-1-1-to-1-0 %s | tosa-opt run --function=mask --input=5xf32=0.25,0,-0.0,-300,nan --expected-output=5xf32=1,0,0,1,1

// CHECK-LABEL: @mask
// CHECK: tosa.equal
// CHECK: tosa.logical_not
// CHECK: tosa.cast {{.*}} -> tensor<5xi8>
func.func @mask(%x: tensor<5xf32>) -> tensor<5xf32> {
  %0 = tosa.cast %x : (tensor<5xf32>) -> tensor<5xi1>
  %1 = tosa.cast %0 : (tensor<5xi1>) -> tensor<5xf32>
  return %1 : tensor<5xf32>
}

// CHECK-LABEL: @booleans_by_index
// CHECK: tosa.gather {{.*}} -> tensor<1x2x3xi8>
// CHECK: tosa.scatter {{.*}} -> tensor<1x4x3xi8>
func.func @booleans_by_index(%a: tensor<1x4x3xi1>, %b: tensor<1x4x3xi1>) -> tensor<1x4x3xi1> {
  %rows = "tosa.const"() <{values = dense<[[3, 1]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %0 = tosa.gather %a, %rows : (tensor<1x4x3xi1>, tensor<1x2xi32>) -> tensor<1x2x3xi1>
  %1 = tosa.scatter %b, %rows, %0 : (tensor<1x4x3xi1>, tensor<1x2xi32>, tensor<1x2x3xi1>) -> tensor<1x4x3xi1>
  return %1 : tensor<1x4x3xi1>
}

// CHECK-LABEL: @shared_matrix
// CHECK: tosa.transpose
// CHECK: tosa.tile {{.*}} -> tensor<2x5x4xi8>
// CHECK: tosa.matmul %
func.func @shared_matrix(%a: tensor<2x3x5xi8>, %b: tensor<1x4x5xi8>) -> tensor<2x3x4xi32> {
  %zp = "tosa.const"() <{values = dense<7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.matmul_t %a, %b, %zp, %zp : (tensor<2x3x5xi8>, tensor<1x4x5xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x3x4xi32>
  return %0 : tensor<2x3x4xi32>
}
