// RUN: tosa-opt --syntax=llvm23 --mlir-print-elementsattrs-with-hex-if-larger=2 %s | FileCheck %s --check-prefix=HEX
// RUN: tosa-opt --syntax=llvm23 --mlir-print-elementsattrs-with-hex-if-larger=3 %s | FileCheck %s --check-prefix=SHORT
// RUN: tosa-opt --syntax=llvm23 --mlir-print-elementsattrs-with-hex-if-larger=-1 %s | FileCheck %s --check-prefix=LIST
// RUN: tosa-opt --syntax=llvm23 --mlir-elide-elementsattrs-if-larger=3 %s | FileCheck %s --check-prefix=ELIDED

// After LLVM 22 the hex of booleans has a byte for each, wherever they stand and whatever the flags for printing say.

// HEX: a = [dense<"0x010001"> : tensor<3xi1>], b = dense<"0x01000001{{([0-9]{200})}}"> : tensor<104xi1>
// HEX-SAME: c = sparse<{{.*}}, [true, false, true]> : tensor<3xi1>, d = dense<true> : tensor<3xi1>
// SHORT: a = [dense<[true, false, true]> : tensor<3xi1>], b = dense<"0x01000001
// LIST: b = dense<[true, false, false, true,
// ELIDED: b = dense_resource<__elided__> : tensor<104xi1>
func.func private @booleans() attributes {
  a = [dense<[true, false, true]> : tensor<3xi1>],
  b = dense<"0x49922449922449922449922449"> : tensor<104xi1>,
  c = sparse<[[0], [1], [2]], [true, false, true]> : tensor<3xi1>,
  d = dense<true> : tensor<3xi1>
}
