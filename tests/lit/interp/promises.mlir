// Each flag holds up to its boundary, and gives poison beyond it.
// RUN: tosa-opt run %s --function=nsw --input=i8=126 | FileCheck %s -DOUT="127 : i8"
// RUN: not tosa-opt run %s --function=nsw --input=i8=127 2>&1 | FileCheck %s -DOUT="'arith.addi' op is unpredictable: integer overflow"
// RUN: tosa-opt run %s --function=nuw --input=i8=127 | FileCheck %s -DOUT="-2 : i8"
// RUN: not tosa-opt run %s --function=nuw --input=i8=128 2>&1 | FileCheck %s -DOUT="'arith.shli' op is unpredictable: integer overflow"
// RUN: tosa-opt run %s --function=narrow --input=i16=-128 | FileCheck %s -DOUT="-128 : i8"
// RUN: not tosa-opt run %s --function=narrow --input=i16=-129 2>&1 | FileCheck %s -DOUT="'arith.trunci' op is unpredictable"
// RUN: tosa-opt run %s --function=exact --input=i8=-6 | FileCheck %s -DOUT="-2 : i8"
// RUN: not tosa-opt run %s --function=exact --input=i8=-7 2>&1 | FileCheck %s -DOUT="it is marked exact, and leaves a remainder"

// The zero point of a rescale is added in 32 bits.
// RUN: tosa-opt run %s --function=rescale --input=1xi32=2147483646 | FileCheck %s -DOUT="dense<127>"
// RUN: not tosa-opt run %s --function=rescale --input=1xi32=2147483647 2>&1 | FileCheck %s -DOUT="'tosa.rescale' op is unpredictable: integer overflow"

// RUN: not tosa-opt run %s --function=caller 2>&1 | FileCheck %s -DOUT="the function @declared has no body"
// CHECK: [[OUT]]

func.func @nsw(%a: i8) -> i8 {
  %one = arith.constant 1 : i8
  %r = arith.addi %a, %one overflow<nsw> : i8
  return %r : i8
}

func.func @nuw(%a: i8) -> i8 {
  %one = arith.constant 1 : i8
  %r = arith.shli %a, %one overflow<nuw> : i8
  return %r : i8
}

func.func @narrow(%a: i16) -> i8 {
  %r = arith.trunci %a overflow<nsw> : i16 to i8
  return %r : i8
}

func.func @exact(%a: i8) -> i8 {
  %three = arith.constant 3 : i8
  %r = arith.divsi %a, %three exact : i8
  return %r : i8
}

func.func @rescale(%x: tensor<1xi32>) -> tensor<1xi8> {
  %multiplier = "tosa.const"() <{values = dense<16> : tensor<1xi16>}> : () -> tensor<1xi16>
  %shift = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %one = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.rescale %x, %multiplier, %shift, %zero, %one {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<1xi32>, tensor<1xi16>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

func.func private @declared()

func.func @caller() {
  call @declared() : () -> ()
  return
}
