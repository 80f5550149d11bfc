// Causal attention over three tokens, with the names that an exporter gives its layers.
!rows = tensor<1x3x2xf32>
!square = tensor<1x3x3xf32>
!column = tensor<1x3x1xf32>
func.func @main(%query: !rows, %key: !rows, %value: !rows) -> !rows {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %on = "tosa.const"() <{values = dense<true> : tensor<1x1x1xi1>}> : () -> tensor<1x1x1xi1>
  %later = "tosa.const"() <{values = dense<[[[0.0, -9.0, -9.0], [0.0, 0.0, -9.0], [0.0, 0.0, 0.0]]]> : !square}> : () -> !square
  %0 = tosa.transpose %key {perms = array<i32: 0, 2, 1>} : (!rows) -> tensor<1x2x3xf32> loc("scores/transpose")
  %1 = tosa.matmul %query, %0, %zero, %zero : (!rows, tensor<1x2x3xf32>, tensor<1xf32>, tensor<1xf32>) -> !square loc("scores/matmul")
  %2 = tosa.cast %on : (tensor<1x1x1xi1>) -> tensor<1x1x1xf32> loc("mask/cast")
  %3 = tosa.mul %later, %2, %shift : (!square, tensor<1x1x1xf32>, tensor<1xi8>) -> !square loc("mask/mul")
  %4 = tosa.add %1, %3 : (!square, !square) -> !square loc("mask/add")
  %5 = tosa.reduce_max %4 {axis = 2 : i32} : (!square) -> !column loc("softmax/max")
  %6 = tosa.sub %4, %5 : (!square, !column) -> !square loc("softmax/sub")
  %7 = tosa.exp %6 : (!square) -> !square loc("softmax/exp")
  %8 = tosa.reduce_sum %7 {axis = 2 : i32} : (!square) -> !column loc("softmax/sum")
  %9 = tosa.reciprocal %8 : (!column) -> !column loc("softmax/reciprocal")
  %10 = tosa.mul %7, %9, %shift : (!square, !column, tensor<1xi8>) -> !square loc("softmax/mul")
  %11 = tosa.matmul %10, %value, %zero, %zero : (!square, !rows, tensor<1xf32>, tensor<1xf32>) -> !rows loc("output")
  return %11 : !rows
}
