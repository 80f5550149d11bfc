// RUN: tosa-opt %s --emit-flatbuffer | tosa-opt --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s
// RUN: tosa-opt %s --emit-flatbuffer | not tosa-opt --syntax=llvm16 2>&1 | FileCheck %s --check-prefix=PLACE

// Names of tensors and locations stand for each other. The input is LLVM 19's, and signs and scales have no place in the format.

// CHECK: func.func @main(%[[X:.*]]: tensor<2xf32> loc("image"), %{{.*}}: tensor<2xi8> loc("input"))
// CHECK-NEXT: tosa.erf {{.*}} loc("layer"("model.py"))
// CHECK-NEXT: tosa.const_shape
// CHECK-NEXT: tosa.reshape {{.*}} loc("layer_2")
// CHECK-NEXT: tosa.identity %[[X]]
// CHECK-NOT: @helper
// PLACE: <stdin>: offset {{[0-9]+}}, operator for "layer" in "main": error: 'tosa.erf' op cannot be written for LLVM 16
func.func @model(%x: tensor<2xf32> loc("image"), %q: tensor<2x!quant.uniform<u8:f32, 0.5>>) -> (tensor<1x2xf32>, tensor<2xf32>) {
  %0 = tosa.erf %x : (tensor<2xf32>) -> tensor<2xf32> loc("layer"("model.py"))
  %1 = tosa.reshape %0 {new_shape = array<i64: 1, 2>} : (tensor<2xf32>) -> tensor<1x2xf32> loc("layer")
  return %1, %x : tensor<1x2xf32>, tensor<2xf32>
}

func.func private @helper() { return }
