// RUN: tosa-opt --tosa-input-shape="func=model args=arg0:2x8,arg1:3" --split-input-file --verify-diagnostics %s | FileCheck %s
// RUN: not tosa-opt --tosa-input-shape=args=0:2x8 %s 2>&1 | FileCheck %s --check-prefix=MALFORMED
// RUN: not tosa-opt --tosa-input-shape=args=arg0:2x0 %s 2>&1 | FileCheck %s --check-prefix=ZERO
// RUN: not tosa-opt --tosa-experimental-input-shape=args=arg1:2,arg1:2 %s 2>&1 | FileCheck %s --check-prefix=TWICE

// MALFORMED: expected an argument and its shape, such as arg0:2x16, but got '0:2x8'
// ZERO: each size must be a positive number, but 'arg0:2x0' has '0'
// TWICE: arg1 is given a shape twice

// CHECK: @model(%arg0: tensor<2x8xf32>, %arg1: tensor<3xi8>) -> (tensor<?x8xf32>, tensor<3xi8>)
// CHECK-NEXT: %[[OLD:.*]] = tensor.cast %arg0 : tensor<2x8xf32> to tensor<?x8xf32>
// CHECK-NEXT: tosa.exp %arg0 : (tensor<2x8xf32>) -> tensor<?x8xf32>
// CHECK-NEXT: arith.addf %0, %[[OLD]]
func.func @model(%a: tensor<?x8xf32>, %b: tensor<*xi8>) -> (tensor<?x8xf32>, tensor<*xi8>) {
  %0 = tosa.exp %a : (tensor<?x8xf32>) -> tensor<?x8xf32>
  %1 = arith.addf %0, %a : tensor<?x8xf32>
  return %1, %b : tensor<?x8xf32>, tensor<*xi8>
}

// CHECK: @caller(%arg0: tensor<?x8xf32>, %arg1: tensor<*xi8>) -> tensor<*xi8>
// CHECK-NEXT: tensor.cast %arg0 : tensor<?x8xf32> to tensor<2x8xf32>
// CHECK-NEXT: tensor.cast %arg1 : tensor<*xi8> to tensor<3xi8>
// CHECK-NEXT: call @model
// CHECK-NEXT: tensor.cast %0#1 : tensor<3xi8> to tensor<*xi8>
func.func @caller(%a: tensor<?x8xf32>, %b: tensor<*xi8>) -> tensor<*xi8> {
  %0:2 = call @model(%a, %b) : (tensor<?x8xf32>, tensor<*xi8>) -> (tensor<?x8xf32>, tensor<*xi8>)
  return %0#1 : tensor<*xi8>
}

// -----

// CHECK: private @model(tensor<2x8xf32>, tensor<3xi8>) -> tensor<?xi8>
func.func private @model(tensor<?x?xf32>, tensor<?xi8>) -> tensor<?xi8>

// -----

// With two returns, the results keep their types.
// CHECK: @model({{.*}}) -> tensor<?xi8>
// CHECK-NEXT: tensor.cast %arg1 : tensor<3xi8> to tensor<?xi8>
func.func @model(%a: tensor<2x8xf32>, %b: tensor<?xi8>, %other: tensor<?xi8>, %c: i1) -> tensor<?xi8> {
  cf.cond_br %c, ^left, ^right
^left:
  return %b : tensor<?xi8>
^right:
  return %other : tensor<?xi8>
}

// -----

// expected-error@+1 {{provided arg index 1 is larger than number of inputs 1}}
func.func private @model(tensor<?x8xf32>)

// -----

// expected-error@+1 {{expected tensor type, got f32}}
func.func private @model(f32, f32)

// -----

// expected-error@+1 {{arg0 has incompatible shape with requested input shape (2, 8), got 'tensor<?xf32>'}}
func.func private @model(tensor<?xf32>, tensor<?xi8>)

// -----

func.func private @model(tensor<?x8xf32>, tensor<?xi8>)
func.func @value() {
  // expected-error@+1 {{cannot change the type of @model, since it is used as a value here}}
  %f = func.constant @model : (tensor<?x8xf32>, tensor<?xi8>) -> ()
  return
}

// -----

// expected-error@+1 {{there is no function @model}}
module {
  func.func private @modle(tensor<?x8xf32>, tensor<?xi8>)
}
