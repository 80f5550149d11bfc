// The symbols that the layers use stay, and no others.
// RUN: tosa-opt extract --from=call --to=read %s | FileCheck %s --implicit-check-not=@
// CHECK: module attributes {tosa.target_env
// CHECK: tosa.variable @state
// CHECK: func.func private @inner
// CHECK: func.func private @outer
// CHECK:   call @inner
// CHECK: func.func @main(%arg0: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
// CHECK:   call @outer
// CHECK:   tosa.variable_read @state

// What a region takes from outside becomes an argument, whether the layers hold the region or stand in it.
// RUN: tosa-opt extract --from=branch --to=branch %s | FileCheck %s --check-prefix=BRANCH --implicit-check-not=@
// BRANCH: func.func @main(%arg0: tensor<i1>, %arg1: tensor<2xf32> loc("call"), %arg2: tensor<2xf32> loc("read")) -> tensor<2xf32>
// BRANCH-NEXT: tosa.cond_if %arg0
// RUN: tosa-opt extract --from=then --to=then %s | FileCheck %s --check-prefix=THEN --implicit-check-not=cond_if
// THEN: func.func @main(%arg0: tensor<2xf32> loc("call")) -> tensor<2xf32>
// THEN-NEXT: tosa.exp %arg0

// RUN: not tosa-opt extract --from=twice %s 2>&1 | FileCheck %s --check-prefix=TWO
// TWO: error: the layers are not all in one function
// RUN: tosa-opt extract --from=twice --function=inner %s | FileCheck %s --check-prefix=INNER --implicit-check-not=@
// INNER: func.func @inner(
// RUN: tosa-opt extract --from=twice --function=again %s | FileCheck %s --check-prefix=AGAIN
// AGAIN: func.func private @again(
// AGAIN: func.func @again_layers(
// AGAIN-NEXT: call @again(

// RUN: tosa-opt extract --allow-unregistered-dialect --from=typed --to=typed %S/Inputs/unknown.mlir | FileCheck %s --check-prefix=FOREIGN
// FOREIGN: func.func @entry(%arg0: tensor<2xf32>) -> tensor<2xf32>
// FOREIGN-NEXT: tosa.abs %arg0
// RUN: not tosa-opt extract --allow-unregistered-dialect --from=second %S/Inputs/unknown.mlir 2>&1 | FileCheck %s --check-prefix=UNTYPED
// UNTYPED: error: cannot cut the model here: {{.*}} its type is unknown
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = none, profiles = [pro_fp], extensions = []>} {
  tosa.variable @state = dense<1.0> : tensor<2xf32>
  tosa.variable @unused = dense<1.0> : tensor<2xf32>
  func.func private @inner(%x: tensor<2xf32>) -> tensor<2xf32> {
    %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32> loc("twice")
    return %0 : tensor<2xf32>
  }
  func.func @outer(%x: tensor<2xf32>) -> tensor<2xf32> {
    %0 = call @inner(%x) : (tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
  func.func @again(%x: tensor<2xf32>) -> tensor<2xf32> {
    %0 = call @again(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("twice")
    return %0 : tensor<2xf32>
  }
  func.func @main(%x: tensor<2xf32>, %c: tensor<i1>) -> tensor<2xf32> {
    %0 = call @outer(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("call")
    %1 = tosa.variable_read @state : tensor<2xf32> loc("read")
    %2 = tosa.cond_if %c : tensor<i1> -> tensor<2xf32> {
      %3 = tosa.exp %0 : (tensor<2xf32>) -> tensor<2xf32> loc("then")
      tosa.yield %3 : tensor<2xf32>
    } else {
      tosa.yield %1 : tensor<2xf32>
    } loc("branch")
    return %2 : tensor<2xf32>
  }
}
