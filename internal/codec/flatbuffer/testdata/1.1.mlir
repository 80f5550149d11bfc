// The operators and types that TOSA 1.1 added.
func.func @main(
    %image: tensor<1x8x6x2xf32>, %batch: tensor<1x4x4xf32>, %places: tensor<1x2xi32>, %bytes: tensor<2x3xi8>,
    %rows: tensor<1x2x32xf32>, %e2m3: tensor<2xf6E2M3FN>, %e3m2: tensor<2xf6E3M2FN>, %mx: tensor<2x!tosa.mxint8>) -> tensor<2x3xi32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %one = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %pair = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %stride = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %pad = tosa.const_shape {values = dense<[1, 0, 0, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %longs = "tosa.const"() <{values = dense<[-1, 2, 9223372036854775807]> : tensor<3xi64>}> : () -> tensor<3xi64>
  %e2m1 = "tosa.const"() <{values = dense<[1.0, -2.0, 0.5]> : tensor<3xf4E2M1FN>}> : () -> tensor<3xf4E2M1FN>
  %powers = "tosa.const"() <{values = dense<[1.0, 2.0, 0.5]> : tensor<3xf8E8M0FNU>}> : () -> tensor<3xf8E8M0FNU>
  %blocks:2 = tosa.cast_to_block_scaled %rows {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf32>) -> (tensor<1x2x32xf8E5M2>, tensor<1x2x1xf8E8M0FNU>)
  %cast_from_block_scaled = tosa.cast_from_block_scaled %blocks#0, %blocks#1 {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf8E5M2>, tensor<1x2x1xf8E8M0FNU>) -> tensor<1x2x32xf32>
  %matmul_t_block_scaled = tosa.matmul_t_block_scaled %blocks#0, %blocks#1, %blocks#0, %blocks#1 {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf8E5M2>, tensor<1x2x1xf8E8M0FNU>, tensor<1x2x32xf8E5M2>, tensor<1x2x1xf8E8M0FNU>) -> tensor<1x2x2xf32>
  %dim = tosa.dim %image {axis = 2 : i32} : (tensor<1x8x6x2xf32>) -> !tosa.shape<1>
  %concat_shape = tosa.concat_shape %dim, %pair : (!tosa.shape<1>, !tosa.shape<2>) -> !tosa.shape<3>
  %slice_shape = tosa.slice_shape %pair, %one, %one : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  %add_shape = tosa.add_shape %pair, %stride : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %sub_shape = tosa.sub_shape %pair, %stride : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %mul_shape = tosa.mul_shape %pair, %stride : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %max_shape = tosa.max_shape %pair, %stride : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %min_shape = tosa.min_shape %pair, %stride : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %mod_shape = tosa.mod_shape %pair, %stride : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %div_ceil_shape = tosa.div_ceil_shape %pair, %stride : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %div_floor_shape = tosa.div_floor_shape %pair, %stride : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %exp2_shape = tosa.exp2_shape %pair : (!tosa.shape<2>) -> !tosa.shape<2>
  %log2_ceil_shape = tosa.log2_ceil_shape %pair : (!tosa.shape<2>) -> !tosa.shape<2>
  %log2_floor_shape = tosa.log2_floor_shape %pair : (!tosa.shape<2>) -> !tosa.shape<2>
  %max_pool2d_adaptive = tosa.max_pool2d_adaptive %image, %pair, %stride, %pad {nan_mode = IGNORE} : (tensor<1x8x6x2xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x4x6x2xf32>
  %avg_pool2d_adaptive = tosa.avg_pool2d_adaptive %image, %zero, %zero, %pair, %stride, %pad {acc_type = f32} : (tensor<1x8x6x2xf32>, tensor<1xf32>, tensor<1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x4x6x2xf32>
  %row_gather = tosa.row_gather %batch, %places, %one : (tensor<1x4x4xf32>, tensor<1x2xi32>, tensor<1xi32>) -> tensor<1x2x4xf32>
  %matmul_t = tosa.matmul_t %batch, %batch, %zero, %zero : (tensor<1x4x4xf32>, tensor<1x4x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4xf32>
  %cast = tosa.cast %bytes {input_unsigned = true} : (tensor<2x3xi8>) -> tensor<2x3xi32>
  return %cast : tensor<2x3xi32>
}
