// mlir-runner calls a function without arguments, and prints the number that it returns.
func.func @main() -> f32 {
  %x = "tosa.const"() <{values = dense<[1.5, -2.0, 4.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %0 = tosa.abs %x : (tensor<3xf32>) -> tensor<3xf32>
  %1 = tosa.reduce_sum %0 {axis = 0 : i32} : (tensor<3xf32>) -> tensor<1xf32>
  %first = arith.constant 0 : index
  %score = tensor.extract %1[%first] : tensor<1xf32>
  return %score : f32
}
