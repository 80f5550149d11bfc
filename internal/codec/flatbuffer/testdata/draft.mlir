// The operators that came after flatc wrote 1.1.tosa.
func.func @main(%x: tensor<2x3xf32>) -> tensor<2xi32> {
  %argmin = tosa.argmin %x axis(1) nan_mode<IGNORE> : (tensor<2x3xf32>) -> tensor<2xi32>
  return %argmin : tensor<2xi32>
}

func.func @blocks(%x: tensor<1x1x1x32xf4E2M1FN>, %s: tensor<1x1x1x1xf8E8M0FNU>, %bias: tensor<1xf32>, %rows: tensor<1x2xi32>, %count: tensor<1xi32>) -> tensor<1xf32> {
  %pad = tosa.const_shape {values = dense<0> : tensor<4xindex>} : () -> !tosa.shape<4>
  %ones = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %row = tosa.const_shape {values = dense<[1, 1, 32]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %one = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  tosa.assert_equal_shape %ones, %ones {allow_broadcast = true} : (!tosa.shape<2>, !tosa.shape<2>) -> ()
  %0 = tosa.conv2d_block_scaled %x, %s, %x, %s, %bias, %pad, %ones, %ones {block_size = BLOCK_SIZE_32} : (tensor<1x1x1x32xf4E2M1FN>, tensor<1x1x1x1xf8E8M0FNU>, tensor<1x1x1x32xf4E2M1FN>, tensor<1x1x1x1xf8E8M0FNU>, tensor<1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x1xf32>
  %1:2 = tosa.reshape_block_scaled %x, %s, %row {block_size = #tosa.block_size<BLOCK_SIZE_32>} : (tensor<1x1x1x32xf4E2M1FN>, tensor<1x1x1x1xf8E8M0FNU>, !tosa.shape<3>) -> (tensor<1x1x32xf4E2M1FN>, tensor<1x1x1xf8E8M0FNU>)
  %2:2 = tosa.row_gather_block_scaled %1#0, %1#1, %rows, %count {block_size = #tosa.block_size<BLOCK_SIZE_32>} : (tensor<1x1x32xf4E2M1FN>, tensor<1x1x1xf8E8M0FNU>, tensor<1x2xi32>, tensor<1xi32>) -> (tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>)
  %3 = tosa.reshape_block_scaled %0, %one {block_size = #tosa.block_size<BLOCK_SIZE_1>} : (tensor<1x1x1x1xf32>, !tosa.shape<1>) -> tensor<1xf32>
  return %3 : tensor<1xf32>
}
