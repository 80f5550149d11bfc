// RUN: tosa-opt --allow-unregistered-dialect --tosa-convert-integer-type-to-signless --tosa-infer-shapes=convert-function-boundaries %s | FileCheck %s
// RUN: not tosa-opt --allow-unregistered-dialect --tosa-input-shape='args=arg0:4 func=named' %s 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: tosa-opt --allow-unregistered-dialect --strip-debuginfo %s | FileCheck %s --check-prefix=STRIPPED --implicit-check-not=secret

// CHECK: @named(%arg0: tensor<?xui8>) -> tensor<*xui8>
// REFUSED: error: cannot change the type of @named, since an unknown operation uses it
func.func @named(%x: tensor<?xui8>) -> tensor<*xui8> {
  %r = tosa.identity %x : (tensor<?xui8>) -> tensor<*xui8>
  return %r : tensor<*xui8>
}

// CHECK: @called_inside(tensor<4xui8>)
func.func private @called_inside(tensor<4xui8>)

// CHECK: @free(%arg0: tensor<4xi8>)
func.func @free(%x: tensor<4xui8>) {
  acme.call @named()
  acme.region {
    func.call @called_inside(%x) : (tensor<4xui8>) -> ()
  }
  return
}

// STRIPPED: llvm.func @located(%arg0: i32 loc(unknown), %arg1: i32 loc(unknown))
#place = loc("secret.py":1:1)
llvm.func @located(%a: i32 loc(#place), %b: i32 loc(fused["secret.py":2:2, #place])) {
  llvm.return
}
