func @flatten(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %0 = "tosa.reshape"(%x) {new_shape = [3, 2]} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = "tosa.reshape"(%0) {new_shape = [6]} : (tensor<3x2xf32>) -> tensor<6xf32>
  %2 = "tosa.cast"(%1) : (tensor<6xf32>) -> tensor<6xf32>
  return %2 : tensor<6xf32>
}
