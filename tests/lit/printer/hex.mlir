// RUN: tosa-opt --mlir-print-elementsattrs-with-hex-if-larger=2 %s | FileCheck %s
// RUN: diff <(tosa-opt --mlir-print-elementsattrs-with-hex-if-larger=0 %s | tosa-opt) <(tosa-opt %s)
// RUN: echo "module attributes {my.a = dense<[$(seq -s, 101)]> : tensor<101xi8>} {}" | tosa-opt > %t
// RUN: grep 0x0102 %t && tosa-opt --mlir-print-elementsattrs-with-hex-if-larger=-1 %t | grep -F '100, 101]'

// CHECK: a = dense<[1, 2]> : tensor<2xi8>
// CHECK-SAME: b = dense<"0x0102FF"> : tensor<3xi8>
// CHECK-SAME: c = dense<7> : tensor<3xi8>
// CHECK-SAME: d = [dense<"0x05"> : tensor<3xi1>]
// CHECK-SAME{LITERAL}: e = sparse<[[0], [1], [3]], "0x010203"> : tensor<4xi8>
func.func private @f() attributes {
  a = dense<[1, 2]> : tensor<2xi8>, b = dense<[1, 2, -1]> : tensor<3xi8>, c = dense<7> : tensor<3xi8>,
  d = [dense<[true, false, true]> : tensor<3xi1>], e = sparse<[[0], [1], [3]], [1, 2, 3]> : tensor<4xi8>
}
