func.func @main(%x: tensor<1x3x3x2xi16>, %w: tensor<3x2x2x2xi8>) -> tensor<1x2x2x3xi48> {
  %bias = "tosa.const"() <{values = dense<[-100000000000, 5, 100000000000]> : tensor<3xi48>}> : () -> tensor<3xi48>
  %xz = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %wz = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %x, %w, %bias, %xz, %wz {acc_type = i48, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x2xi16>, tensor<3x2x2x2xi8>, tensor<3xi48>, tensor<1xi16>, tensor<1xi8>) -> tensor<1x2x2x3xi48>
  return %0 : tensor<1x2x2x3xi48>
}
// -----
func.func @main(%x: tensor<3x5xi64>, %y: tensor<1x5xi64>) -> (tensor<3x5xi64>, tensor<3xi64>, tensor<3x5xi1>) {
  %0 = tosa.sub %x, %y : (tensor<3x5xi64>, tensor<1x5xi64>) -> tensor<3x5xi64>
  %1 = tosa.argmax %0 {axis = 1 : i32} : (tensor<3x5xi64>) -> tensor<3xi64>
  %2 = tosa.greater %x, %y : (tensor<3x5xi64>, tensor<1x5xi64>) -> tensor<3x5xi1>
  return %0, %1, %2 : tensor<3x5xi64>, tensor<3xi64>, tensor<3x5xi1>
}
