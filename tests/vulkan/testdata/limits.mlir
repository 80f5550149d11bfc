// Sums that are too long for one dispatch, and one on each side of that limit.
func.func @main(%x: tensor<2x300001xi8>, %a: tensor<32767xi8>, %b: tensor<32768xi8>) -> (tensor<2x1xi32>, tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) {
  %wide = tosa.cast %x : (tensor<2x300001xi8>) -> tensor<2x300001xi32>
  %0 = tosa.reduce_sum %wide {axis = 1 : i32} : (tensor<2x300001xi32>) -> tensor<2x1xi32>
  %1 = tosa.argmax %x {axis = 1 : i32} : (tensor<2x300001xi8>) -> tensor<2xi32>
  %c = tosa.cast %a : (tensor<32767xi8>) -> tensor<32767xi32>
  %2 = tosa.reduce_sum %c {axis = 0 : i32} : (tensor<32767xi32>) -> tensor<1xi32>
  %d = tosa.cast %b : (tensor<32768xi8>) -> tensor<32768xi32>
  %3 = tosa.reduce_sum %d {axis = 0 : i32} : (tensor<32768xi32>) -> tensor<1xi32>
  return %0, %1, %2, %3 : tensor<2x1xi32>, tensor<2xi32>, tensor<1xi32>, tensor<1xi32>
}
// -----
// A product that is large enough for a tile of registers, with padding.
func.func @main(%x: tensor<1x28x28x32xi8>, %w: tensor<40x3x3x32xi8>, %bias: tensor<40xi32>) -> tensor<1x28x28x40xi32> {
  %xz = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %wz = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %x, %w, %bias, %xz, %wz {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x28x28x32xi8>, tensor<40x3x3x32xi8>, tensor<40xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x28x28x40xi32>
  return %0 : tensor<1x28x28x40xi32>
}
// -----
// More groups than one axis of a dispatch may have.
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<max_compute_workgroup_invocations = 2>>} {
  func.func @main(%x: tensor<131075xi32>) -> tensor<131075xi32> {
    %0 = tosa.bitwise_not %x : (tensor<131075xi32>) -> tensor<131075xi32>
    return %0 : tensor<131075xi32>
  }
}
