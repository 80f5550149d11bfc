// A dense layer with a ReLU, for any batch size, as an exporter writes it.
func.func @main(%x: tensor<?x3xf32>) -> tensor<?x2xf32> {
  %weights = "tosa.const"() <{values = dense<[[[1.0, -1.0], [0.5, 2.0], [0.0, 1.0]]]> : tensor<1x3x2xf32>}> : () -> tensor<1x3x2xf32>
  %bias = "tosa.const"() <{values = dense<[[0.25, -3.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %as_matrix = tosa.const_shape {values = dense<[1, -1, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %as_rows = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %as_matrix : (tensor<?x3xf32>, !tosa.shape<3>) -> tensor<1x?x3xf32>
  %1 = tosa.matmul %0, %weights, %zero, %zero : (tensor<1x?x3xf32>, tensor<1x3x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x2xf32>
  %2 = tosa.cast %1 : (tensor<1x?x2xf32>) -> tensor<1x?x2xf32>
  %3 = tosa.reshape %2, %as_rows : (tensor<1x?x2xf32>, !tosa.shape<2>) -> tensor<?x2xf32>
  %4 = tosa.add %3, %bias : (tensor<?x2xf32>, tensor<1x2xf32>) -> tensor<?x2xf32>
  %5 = tosa.clamp %4 {min_val = 0.0 : f32, max_val = 100.0 : f32} : (tensor<?x2xf32>) -> tensor<?x2xf32>
  %6 = tosa.clamp %5 {min_val = -6.0 : f32, max_val = 6.0 : f32} : (tensor<?x2xf32>) -> tensor<?x2xf32>
  return %6 : tensor<?x2xf32>
}
