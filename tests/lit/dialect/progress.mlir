// RUN: split-file %s %t
// RUN: tosa-opt --canonicalize='max-iterations=1 test-convergence' %t/settled.mlir
// RUN: not tosa-opt --canonicalize='max-iterations=1 test-convergence' %t/condition.mlir
// RUN: not tosa-opt --canonicalize='max-iterations=1 test-convergence' %t/pool.mlir
// RUN: tosa-opt --canonicalize=test-convergence %t/condition.mlir
// RUN: tosa-opt --canonicalize=test-convergence %t/pool.mlir

// A pattern must say truly whether it has changed something. One round converges only if none has.

//--- settled.mlir
func.func private @effect()

func.func @map(%i: index, %j: index) -> index {
  %0 = affine.apply affine_map<()[s0, s1] -> (s0 + s1 * 3)>()[%i, %j]
  return %0 : index
}

func.func @unrelated_branches(%a: i1, %b: i1) {
  scf.if %a {
    func.call @effect() : () -> ()
  }
  scf.if %b {
    func.call @effect() : () -> ()
  }
  return
}

//--- condition.mlir
func.func private @effect(i1)

func.func @condition_in_its_branch(%a: i1) {
  scf.if %a {
    func.call @effect(%a) : (i1) -> ()
  }
  return
}

//--- pool.mlir
func.func @pad_with_another_user(%x: tensor<1x4x4x1xi8>) -> (tensor<1x5x4x1xi8>, tensor<1x4x3x1xi8>) {
  %least = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %amounts = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %0 = tosa.pad %x, %amounts, %least : (tensor<1x4x4x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x5x4x1xi8>
  %1 = tosa.max_pool2d %0 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x5x4x1xi8>) -> tensor<1x4x3x1xi8>
  return %0, %1 : tensor<1x5x4x1xi8>, tensor<1x4x3x1xi8>
}
