// A conversion that reads the upper bits of an emulated integer is caught.
// RUN: echo 'func.func @byte(%x: i8) -> f32 { %0 = arith.uitofp %x : i8 to f32  return %0 : f32 }' > %t.mlir
// RUN: tosa-opt equiv %t.mlir %s
// RUN: sed 's/ConvertUToF %masked/ConvertUToF %word/' %s > %t.unmasked.mlir
// RUN: not tosa-opt equiv %t.mlir %t.unmasked.mlir

func.func @byte(%x: i8) -> f32 {
  %word = builtin.unrealized_conversion_cast %x : i8 to i32
  %mask = spirv.Constant 255 : i32
  %masked = spirv.BitwiseAnd %word, %mask : i32
  %0 = spirv.ConvertUToF %masked : i32 to f32
  return %0 : f32
}
