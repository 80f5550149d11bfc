// The size 37 is the byte 0x95 in bytecode, and 38 is 0x99.
// RUN: tosa-opt --emit-bytecode %s | env LC_ALL=C tr '\225' '\231' | not tosa-opt 2>&1 | FileCheck %s
// CHECK: 37 bytes are not the elements of 'tensor<38xi8>', in layer "head/bias"

module {
  %0 = "tosa.const"() <{values = dense<"0x01020304050607080910111213141516171819202122232425262728293031323334353637"> : tensor<37xi8>}> : () -> tensor<37xi8> loc("head/bias")
} loc(unknown)
