// RUN: tosa-opt --split-input-file --verify-diagnostics --tosa-lower %s | FileCheck %s --implicit-check-not='= tosa.'

// A stored byte of mxint8 is a count of 64ths, so no operand may pass for a plain integer.

func.func @first_operand(%x: tensor<2x!tosa.mxint8>, %table: tensor<256xi8>) -> tensor<2xi8> {
  // expected-error @+1 {{'tosa.table' op is not defined on '!tosa.mxint8'}}
  %0 = tosa.table %x, %table : (tensor<2x!tosa.mxint8>, tensor<256xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// -----

func.func @middle_operand(%x: tensor<2xi8>, %y: tensor<2x!tosa.mxint8>, %shift: tensor<1xi8>) -> tensor<2xi32> {
  // expected-error @+1 {{'tosa.mul' op is not defined on '!tosa.mxint8'}}
  %0 = tosa.mul %x, %y, %shift : (tensor<2xi8>, tensor<2x!tosa.mxint8>, tensor<1xi8>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

func.func @last_operand(%if: tensor<2xi1>, %x: tensor<2xi8>, %y: tensor<2x!tosa.mxint8>) -> tensor<2xi8> {
  // expected-error @+1 {{'tosa.select' op is not defined on '!tosa.mxint8'}}
  %0 = tosa.select %if, %x, %y : (tensor<2xi1>, tensor<2xi8>, tensor<2x!tosa.mxint8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// -----

func.func @moved_to_another_type(%x: tensor<2x!tosa.mxint8>) -> tensor<2xf32> {
  // expected-error @+1 {{'tosa.reverse' op only moves elements, and cannot turn '!tosa.mxint8' into 'f32'}}
  %0 = tosa.reverse %x {axis = 0 : i32} : (tensor<2x!tosa.mxint8>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @joined_with_another_type(%x: tensor<2x!tosa.mxint8>, %y: tensor<2xi8>) -> tensor<4x!tosa.mxint8> {
  // expected-error @+1 {{'tosa.concat' op only moves elements, and cannot turn 'i8' into '!tosa.mxint8'}}
  %0 = tosa.concat %x, %y {axis = 0 : i32} : (tensor<2x!tosa.mxint8>, tensor<2xi8>) -> tensor<4x!tosa.mxint8>
  return %0 : tensor<4x!tosa.mxint8>
}

// -----

func.func @scattered_into_another_type(%x: tensor<1x2x1xi8>, %at: tensor<1x1xi32>, %y: tensor<1x1x1x!tosa.mxint8>) -> tensor<1x2x1xi8> {
  // expected-error @+1 {{'tosa.scatter' op only moves elements, and cannot turn '!tosa.mxint8' into 'i8'}}
  %0 = tosa.scatter %x, %at, %y : (tensor<1x2x1xi8>, tensor<1x1xi32>, tensor<1x1x1x!tosa.mxint8>) -> tensor<1x2x1xi8>
  return %0 : tensor<1x2x1xi8>
}

// -----

!rows = tensor<1x2x1x!tosa.mxint8>

// CHECK-LABEL: @moved
func.func @moved(%x: !rows, %at: tensor<1x2xi32>) -> tensor<1x4x1x!tosa.mxint8> {
  %0 = tosa.gather %x, %at : (!rows, tensor<1x2xi32>) -> !rows
  %1 = tosa.scatter %x, %at, %0 : (!rows, tensor<1x2xi32>, !rows) -> !rows
  %2 = tosa.concat %0, %1 {axis = 1 : i32} : (!rows, !rows) -> tensor<1x4x1x!tosa.mxint8>
  return %2 : tensor<1x4x1x!tosa.mxint8>
}
