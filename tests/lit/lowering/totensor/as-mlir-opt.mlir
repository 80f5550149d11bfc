// RUN: tosa-opt --tosa-to-tensor %s | diff %S/as-mlir-opt.expected -
// Users' tests match these expansions, down to the order of the constants.

func.func @reshapes(%x: tensor<2x1x6xi8>, %d: tensor<?x4xi8>, %one: tensor<?xi8>) -> (tensor<2x2x3x1xi8>, tensor<?x3xi8>, tensor<2x?x2xi8>, tensor<2x6xi8>) {
  %s_2_2_3_1 = tosa.const_shape {values = dense<[2, 2, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s_m1_3 = tosa.const_shape {values = dense<[-1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s_2_m1_2 = tosa.const_shape {values = dense<[2, -1, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %s_2_6 = tosa.const_shape {values = dense<[2, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %s_2_2_3_1 : (tensor<2x1x6xi8>, !tosa.shape<4>) -> tensor<2x2x3x1xi8>
  %1 = tosa.reshape %x, %s_m1_3 : (tensor<2x1x6xi8>, !tosa.shape<2>) -> tensor<?x3xi8>
  %2 = tosa.reshape %d, %s_2_m1_2 : (tensor<?x4xi8>, !tosa.shape<3>) -> tensor<2x?x2xi8>
  %3 = tosa.reshape %d, %s_2_6 : (tensor<?x4xi8>, !tosa.shape<2>) -> tensor<2x6xi8>
  return %0, %1, %2, %3 : tensor<2x2x3x1xi8>, tensor<?x3xi8>, tensor<2x?x2xi8>, tensor<2x6xi8>
}

func.func @slice(%d: tensor<?x4xi8>) -> tensor<?x2xi8> {
  %s_2_1 = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s_m1_2 = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.slice %d, %s_2_1, %s_m1_2 : (tensor<?x4xi8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x2xi8>
  return %0 : tensor<?x2xi8>
}

func.func @pad(%d: tensor<?x4xi8>, %n: tensor<1xi8>) -> tensor<?x11xi8> {
  %s_1_2_3_4 = tosa.const_shape {values = dense<[1, 2, 3, 4]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %0 = tosa.pad %d, %s_1_2_3_4, %n : (tensor<?x4xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<?x11xi8>
  return %0 : tensor<?x11xi8>
}

func.func @concat(%d: tensor<?x4xi8>, %x: tensor<2x4xi8>) -> tensor<?x4xi8> {
  %0 = tosa.concat %x, %d, %x {axis = 0 : i32} : (tensor<2x4xi8>, tensor<?x4xi8>, tensor<2x4xi8>) -> tensor<?x4xi8>
  return %0 : tensor<?x4xi8>
}
