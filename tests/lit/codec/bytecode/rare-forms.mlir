// RUN: tosa-opt --allow-unregistered-dialect --emit-bytecode %s | tosa-opt --allow-unregistered-dialect | FileCheck %s
// RUN: sed 's/0x04000000/0x03000000/' %s | not tosa-opt --allow-unregistered-dialect 2>&1 | FileCheck %s --check-prefix=ALIGNMENT

// CHECK: "marker"() {blob = dense_resource<b> : tensor<1xi8>, wide = array<i128: 18446744073709551616, -1>}
"marker"() {blob = dense_resource<b> : tensor<1xi8>, wide = array<i128: 18446744073709551616, -1>} : () -> ()

// ALIGNMENT: non-power-of-2 value: 3
{-# dialect_resources: { builtin: { b: "0x0400000001" } } #-}
