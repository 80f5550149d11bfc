// RUN: for steps in 20 200 2000 20000; do \
// RUN:   diff <(tosa-opt run %s --input=random --max-steps=$steps 2>&1) \
// RUN:        <(GODEBUG=cpu.avx2=off,cpu.avx512f=off,cpu.fma=off tosa-opt run %s --input=random --max-steps=$steps 2>&1) || exit 1; \
// RUN: done
// RUN: not tosa-opt run %s --input=random --max-steps=20
// RUN: tosa-opt run %s --input=random --max-steps=20000
func.func @main(%x: tensor<1x256x256xf32>) -> tensor<1x256x1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %e = tosa.exp %x : (tensor<1x256x256xf32>) -> tensor<1x256x256xf32>
  %p = tosa.matmul %x, %e, %zero, %zero : (tensor<1x256x256xf32>, tensor<1x256x256xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x256x256xf32>
  %m = tosa.maximum %p, %x : (tensor<1x256x256xf32>, tensor<1x256x256xf32>) -> tensor<1x256x256xf32>
  %r = tosa.reduce_sum %m {axis = 2 : i32} : (tensor<1x256x256xf32>) -> tensor<1x256x1xf32>
  return %r : tensor<1x256x1xf32>
}
