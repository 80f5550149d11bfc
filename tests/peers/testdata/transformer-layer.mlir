// RMS normalization, attention with two heads over four tokens, and a gated feed-forward block.
func.func @model(%tokens: tensor<1x4x8xf32>, %projection: tensor<1x8x24xf32>, %up: tensor<1x8x16xf32>, %down: tensor<1x16x8xf32>) -> tensor<4x8xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %epsilon = "tosa.const"() <{values = dense<1.0e-5> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %squares = tosa.mul %tokens, %tokens, %shift : (tensor<1x4x8xf32>, tensor<1x4x8xf32>, tensor<1xi8>) -> tensor<1x4x8xf32>
  %energy = tosa.reduce_sum %squares {axis = 2 : i32} : (tensor<1x4x8xf32>) -> tensor<1x4x1xf32>
  %positive = tosa.add %energy, %epsilon : (tensor<1x4x1xf32>, tensor<1x1x1xf32>) -> tensor<1x4x1xf32>
  %gain = tosa.rsqrt %positive : (tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
  %normal = tosa.mul %tokens, %gain, %shift : (tensor<1x4x8xf32>, tensor<1x4x1xf32>, tensor<1xi8>) -> tensor<1x4x8xf32>

  %projected = tosa.matmul %normal, %projection, %zero, %zero : (tensor<1x4x8xf32>, tensor<1x8x24xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x24xf32>
  %byHead = tosa.const_shape {values = dense<[4, 6, 4]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %split = tosa.reshape %projected, %byHead : (tensor<1x4x24xf32>, !tosa.shape<3>) -> tensor<4x6x4xf32>
  %heads = tosa.transpose %split {perms = array<i32: 1, 0, 2>} : (tensor<4x6x4xf32>) -> tensor<6x4x4xf32>
  %twoHeads = tosa.const_shape {values = dense<[2, 4, 4]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %first = tosa.const_shape {values = dense<[0, 0, 0]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %second = tosa.const_shape {values = dense<[2, 0, 0]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %third = tosa.const_shape {values = dense<[4, 0, 0]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %queries = tosa.slice %heads, %first, %twoHeads : (tensor<6x4x4xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x4x4xf32>
  %keys = tosa.slice %heads, %second, %twoHeads : (tensor<6x4x4xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x4x4xf32>
  %values = tosa.slice %heads, %third, %twoHeads : (tensor<6x4x4xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x4x4xf32>
  %columns = tosa.transpose %keys {perms = array<i32: 0, 2, 1>} : (tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  %scores = tosa.matmul %queries, %columns, %zero, %zero : (tensor<2x4x4xf32>, tensor<2x4x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x4x4xf32>
  %causal = "tosa.const"() <{values = dense<[[[true, false, false, false], [true, true, false, false], [true, true, true, false], [true, true, true, true]]]> : tensor<1x4x4xi1>}> : () -> tensor<1x4x4xi1>
  %never = "tosa.const"() <{values = dense<0xFF800000> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %masked = tosa.select %causal, %scores, %never : (tensor<1x4x4xi1>, tensor<2x4x4xf32>, tensor<1x1x1xf32>) -> tensor<2x4x4xf32>
  %peak = tosa.reduce_max %masked {axis = 2 : i32} : (tensor<2x4x4xf32>) -> tensor<2x4x1xf32>
  %centred = tosa.sub %masked, %peak : (tensor<2x4x4xf32>, tensor<2x4x1xf32>) -> tensor<2x4x4xf32>
  %weights = tosa.exp %centred : (tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  %total = tosa.reduce_sum %weights {axis = 2 : i32} : (tensor<2x4x4xf32>) -> tensor<2x4x1xf32>
  %share = tosa.reciprocal %total : (tensor<2x4x1xf32>) -> tensor<2x4x1xf32>
  %attention = tosa.mul %weights, %share, %shift : (tensor<2x4x4xf32>, tensor<2x4x1xf32>, tensor<1xi8>) -> tensor<2x4x4xf32>
  %attended = tosa.matmul %attention, %values, %zero, %zero : (tensor<2x4x4xf32>, tensor<2x4x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x4x4xf32>
  %byToken = tosa.transpose %attended {perms = array<i32: 1, 0, 2>} : (tensor<2x4x4xf32>) -> tensor<4x2x4xf32>
  %whole = tosa.const_shape {values = dense<[1, 4, 8]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %joined = tosa.reshape %byToken, %whole : (tensor<4x2x4xf32>, !tosa.shape<3>) -> tensor<1x4x8xf32>
  %residual = tosa.add %tokens, %joined : (tensor<1x4x8xf32>, tensor<1x4x8xf32>) -> tensor<1x4x8xf32>

  %wide = tosa.matmul %residual, %up, %zero, %zero : (tensor<1x4x8xf32>, tensor<1x8x16xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x16xf32>
  %gate = tosa.erf %wide : (tensor<1x4x16xf32>) -> tensor<1x4x16xf32>
  %gated = tosa.mul %wide, %gate, %shift : (tensor<1x4x16xf32>, tensor<1x4x16xf32>, tensor<1xi8>) -> tensor<1x4x16xf32>
  %narrow = tosa.matmul %gated, %down, %zero, %zero : (tensor<1x4x16xf32>, tensor<1x16x8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x8xf32>
  %sum = tosa.add %residual, %narrow : (tensor<1x4x8xf32>, tensor<1x4x8xf32>) -> tensor<1x4x8xf32>
  %matrix = tosa.const_shape {values = dense<[4, 8]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %result = tosa.reshape %sum, %matrix : (tensor<1x4x8xf32>, !tosa.shape<2>) -> tensor<4x8xf32>
  return %result : tensor<4x8xf32>
}
