// RUN: tosa-opt '--tosa-to-arith=include-apply-rescale use-32-bit' %s | diff %S/as-mlir-opt.expected -
// Users' tests match these expansions, down to the order of the constants.

func.func @in_halves(%x: i32, %m: i32, %n: i8) -> i32 {
  %0 = tosa.apply_scale %x, %m, %n {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
  return %0 : i32
}

func.func @in_one_word(%x: i48, %m: i32, %n: i8) -> i32 {
  %0 = tosa.apply_scale %x, %m, %n {rounding_mode = DOUBLE_ROUND} : (i48, i32, i8) -> i32
  return %0 : i32
}
