// RUN: for n in 14 17 19 20 21 23; do tosa-opt --syntax=llvm$n %s > %t && tosa-opt --check-equivalence --syntax=llvm$n %s | diff %t - || exit 1; done
// RUN: not tosa-opt --check-equivalence --max-memory=1 --syntax=llvm19 %s 2>&1 | FileCheck %s --check-prefix=UNTESTED
// RUN: tosa-opt --check-equivalence --max-memory=1 --syntax=llvm22 %s
// A conversion is tested as a pass is, if it changes a function: here it moves the shape to its use.

// UNTESTED: check-equivalence.mlir:[[@LINE+1]]:1: error: {{.*}}after the conversion to LLVM 19
func.func @main(%x: tensor<2x3xi8>) -> tensor<3x2xi8> {
  %shape = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %in = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %out = "tosa.const"() <{values = dense<-7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.negate %x, %in, %out : (tensor<2x3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x3xi8>
  %1 = tosa.reshape %0, %shape : (tensor<2x3xi8>, !tosa.shape<2>) -> tensor<3x2xi8>
  return %1 : tensor<3x2xi8>
}
