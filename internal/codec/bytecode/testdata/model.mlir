// What every release from LLVM 16 on can say, once it is written for that release.
func.func @main(%image: tensor<1x4x4x2xi8> {ml_program.identifier = "image"} loc("input")) -> tensor<2x2xi8> {
  %weights = "tosa.const"() <{values = dense_resource<weights> : tensor<2x1x1x2xi8>}> : () -> tensor<2x1x1x2xi8> loc("weights")
  %bias = "tosa.const"() <{values = dense<[7, -7]> : tensor<2xi32>}> : () -> tensor<2xi32> loc("bias")
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8> loc("zero")
  %sums = tosa.conv2d %image, %weights, %bias, %zero, %zero
    {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 2, 2>}
    : (tensor<1x4x4x2xi8>, tensor<2x1x1x2xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x3x2xi32> loc("layer/conv")
  %narrow = tosa.cast %sums : (tensor<1x3x3x2xi32>) -> tensor<1x3x3x2xi8> loc("layer/cast")
  %clamped = tosa.clamp %narrow {min_val = -100 : i8, max_val = 90 : i8} : (tensor<1x3x3x2xi8>) -> tensor<1x3x3x2xi8> loc("layer/clamp")
  %corner = tensor.extract_slice %clamped[0, 0, 1, 0] [1, 1, 2, 2] [1, 1, 1, 1] : tensor<1x3x3x2xi8> to tensor<2x2xi8> loc("corner")
  return %corner : tensor<2x2xi8> loc("output")
} loc("main")

// A value is used in a block that comes before the one that defines it.
func.func private @branches(%flag: i1, %x: f32, %n: index) -> f32 {
  cf.br ^second
^first:
  %twice = arith.addf %late, %late fastmath<nnan> : f32
  cf.cond_br %flag, ^done(%twice : f32), ^done(%late : f32)
^second:
  %late = scf.for %i = %n to %n step %n iter_args(%sum = %x) -> f32 {
    %next = arith.mulf %sum, %x : f32
    scf.yield %next : f32
  }
  cf.br ^first
^done(%result: f32):
  return %result : f32
}

func.func private @quantized(tensor<?x!quant.uniform<u8:f32, 0.25:128>>, tensor<2x!quant.uniform<i8<-127:127>:f32:0, {0.5, 0.125:-3}>>,
  !quant.any<i4>, !quant.any<i8<-8:7>:f16>, vector<2x[4]xf32>)

{-# dialect_resources: { builtin: { weights: "0x1000000001FE03FC" } } #-}
