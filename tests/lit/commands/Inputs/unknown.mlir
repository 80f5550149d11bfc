util.func public @entry(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32> loc("typed")
  %1 = acme.pack %0 tightly
  %2 = acme.unpack %1 gently loc("second")
  %3 = tosa.exp %2 : (tensor<2xf32>) -> tensor<2xf32>
  %4 = tosa.log %3 : (tensor<2xf32>) -> tensor<2xf32>
  util.return %4 : tensor<2xf32>
}
