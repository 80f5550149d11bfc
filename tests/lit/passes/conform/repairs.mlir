// RUN: tosa-opt --tosa-conform --check-equivalence %s -o %t && FileCheck %s < %t
// RUN: tosa-opt '--tosa-attach-target=profiles=pro_int,pro_fp extensions=int16,controlflow' --tosa-validate=strict-op-spec-alignment %t
// RUN: not tosa-opt '--tosa-attach-target=profiles=pro_int,pro_fp extensions=int16,controlflow' --tosa-validate=strict-op-spec-alignment %s 2>&1 | FileCheck %s --check-prefix=ADVICE
// RUN: tosa-opt --tosa-lower --check-equivalence %t | FileCheck %s --check-prefix=LOWERED

// ADVICE: note: --tosa-conform isolates
// ADVICE: note: --tosa-conform turns unsigned
// LOWERED: scf.while
// LOWERED-COUNT-4: linalg.copy

// CHECK-LABEL: @loop(
// CHECK-COUNT-1: tosa.while_loop ({{.*}}, %{{.*}}, %{{.*}}, %{{.*}} = %arg1)
func.func @loop(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %n = "tosa.const"() <{values = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %0:3 = tosa.while_loop (%i = %n, %a = %x, %b = %y) : (tensor<i32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>, tensor<2xf32>) {
    %zero = "tosa.const"() <{values = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %more = tosa.greater %i, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%i: tensor<i32>, %a: tensor<2xf32>, %b: tensor<2xf32>):
    %one = "tosa.const"() <{values = dense<1> : tensor<i32>}> : () -> tensor<i32>
    %next = tosa.sub %i, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %sum = tosa.add %a, %y : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %next, %sum, %a : tensor<i32>, tensor<2xf32>, tensor<2xf32>
  }
  return %0#2 : tensor<2xf32>
}

// CHECK-LABEL: @unsigned_order(
// CHECK-SAME: tensor<1x2x2x1xi8>) -> tensor<1x1x1x1xi8>
func.func @unsigned_order(%x: tensor<1x2x2x1xui8>) -> tensor<1x1x1x1xui8> {
  %0 = tosa.clamp %x {min_val = 100 : ui8, max_val = 200 : ui8} : (tensor<1x2x2x1xui8>) -> tensor<1x2x2x1xui8>
  %1 = tosa.max_pool2d %0 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xui8>) -> tensor<1x1x1x1xui8>
  return %1 : tensor<1x1x1x1xui8>
}

// CHECK-LABEL: @unsigned_casts(
func.func @unsigned_casts(%x: tensor<8xf32>, %y: tensor<8xui16>) -> (tensor<8xui8>, tensor<8xf32>, tensor<8xi1>) {
  %0 = tosa.cast %x : (tensor<8xf32>) -> tensor<8xui8>
  %1 = tosa.cast %y : (tensor<8xui16>) -> tensor<8xf32>
  %2 = tosa.greater %0, %0 : (tensor<8xui8>, tensor<8xui8>) -> tensor<8xi1>
  return %0, %1, %2 : tensor<8xui8>, tensor<8xf32>, tensor<8xi1>
}

// CHECK-LABEL: @short_integers(
func.func @short_integers(%x: tensor<8xi8>, %y: tensor<8xi8>, %z: tensor<8xi32>) -> (tensor<8xi8>, tensor<8xi32>) {
  %0 = tosa.maximum %x, %y : (tensor<8xi8>, tensor<8xi8>) -> tensor<8xi8>
  %1 = tosa.clamp %z {min_val = -3 : i32, max_val = 9 : i32} : (tensor<8xi32>) -> tensor<8xi32>
  return %0, %1 : tensor<8xi8>, tensor<8xi32>
}

// CHECK-LABEL: @indices(
// CHECK-SAME: -> tensor<2xi32>
func.func @indices(%x: tensor<2x5xf32>) -> tensor<2xi64> {
  %k = "tosa.const"() <{values = dense<2147483643> : tensor<1xi64>}> : () -> tensor<1xi64>
  %0 = tosa.argmax %x {axis = 1 : i32} : (tensor<2x5xf32>) -> tensor<2xi64>
  %1 = tosa.add %0, %k : (tensor<2xi64>, tensor<1xi64>) -> tensor<2xi64>
  return %1 : tensor<2xi64>
}

// CHECK-LABEL: @int16(
// CHECK: tosa.conv2d {{.*}} tensor<1xi48>, {{.*}} -> tensor<1x1x2x1xi48>
// CHECK: tosa.rescale
// CHECK-NOT: tosa.rescale
func.func @int16(%x: tensor<1x1x2x1xi16>) -> tensor<1x1x2x1xi16> {
  %w = "tosa.const"() <{values = dense<-77> : tensor<1x1x1x1xi8>}> : () -> tensor<1x1x1x1xi8>
  %b = "tosa.const"() <{values = dense<100000> : tensor<1xi32>}> : () -> tensor<1xi32>
  %z8 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %z16 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %z32 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %m = "tosa.const"() <{values = dense<20000> : tensor<1xi16>}> : () -> tensor<1xi16>
  %s = "tosa.const"() <{values = dense<22> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %x, %w, %b, %z16, %z8 {acc_type = i48, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x2x1xi16>, tensor<1x1x1x1xi8>, tensor<1xi32>, tensor<1xi16>, tensor<1xi8>) -> tensor<1x1x2x1xi32>
  %1 = tosa.rescale %0, %m, %s, %z32, %z16 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = false} : (tensor<1x1x2x1xi32>, tensor<1xi16>, tensor<1xi8>, tensor<1xi32>, tensor<1xi16>) -> tensor<1x1x2x1xi16>
  return %1 : tensor<1x1x2x1xi16>
}

// CHECK-LABEL: @inferred(
// CHECK-SAME: -> tensor<4xf32>
func.func @inferred(%x: tensor<4xf32>) -> tensor<?xf32> {
  %0 = tosa.abs %x : (tensor<4xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
