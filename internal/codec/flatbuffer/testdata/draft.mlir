// The operators that came after flatc wrote 1.1.tosa.
func.func @main(%x: tensor<2x3xf32>) -> tensor<2xi32> {
  %argmin = tosa.argmin %x axis(1) nan_mode<IGNORE> : (tensor<2x3xf32>) -> tensor<2xi32>
  return %argmin : tensor<2xi32>
}
