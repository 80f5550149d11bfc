// RUN: split-file %s %t && cd %t

// Format, release, names, and the places of constants are no difference.
// RUN: tosa-opt --emit-bytecode a.mlir -o a.mlirbc && tosa-opt diff a.mlir a.mlirbc | count 0
// RUN: tosa-opt --syntax=llvm16 a.mlir | tosa-opt diff a.mlir - | count 0
// RUN: tosa-opt diff a.mlir respelled.mlir | count 0

// RUN: sed 's/^  %%flat = tosa.reshape %%sum/  %%more = tosa.floor %%sum : (!t) -> !t\n  %%flat = tosa.reshape %%more/' a.mlir > longer.mlir
// RUN: not tosa-opt diff a.mlir longer.mlir | grep '^[-+] ' | FileCheck %s --check-prefix=LONGER --implicit-check-not=tosa
// RUN: not tosa-opt diff longer.mlir a.mlir | grep '^[-+] ' | FileCheck %s --check-prefix=SHORTER --implicit-check-not=tosa
// LONGER: + %1 = tosa.floor %0
// SHORTER: - %1 = tosa.floor %0

// RUN: sed 's/sub %%x, %%w/sub %%w, %%x/' a.mlir | not tosa-opt diff a.mlir - | FileCheck %s --check-prefix=SWAPPED
// SWAPPED: - %0 = tosa.sub %arg0, dense<...>
// SWAPPED-NEXT: + %0 = tosa.sub dense<...>, %arg0

// RUN: sed 's/5.0\], .6.0/5.5], [4.0/' a.mlir | not tosa-opt diff a.mlir - | FileCheck %s --check-prefix=WEIGHT --implicit-check-not=@@
// WEIGHT: weight "bias", 'input2' of tosa.sub, at line 3 (tensor<3x3xf32>): 2 of 9 elements changed, by at most 2: 6 to 4 at [2, 0]
// RUN: sed 's/\[0.0/[-0.0/' a.mlir | not tosa-opt diff a.mlir - | FileCheck %s --check-prefix=SIGN
// SIGN: 1 of 9 elements changed, by at most 0: 0 to -0 at [0, 0]

// RUN: sed s/5807/5808/ unsigned.mlir > above.mlir
// RUN: not tosa-opt diff unsigned.mlir above.mlir | grep 'by at most 1:'
// RUN: not tosa-opt diff above.mlir unsigned.mlir | grep 'by at most 1:'

// The cases of a switch are no weight, however many they are.
// RUN: sed s/9:/10:/ switch.mlir | not tosa-opt diff switch.mlir - | grep '^+ *10: '

// An operand of an unknown operation counts, even where it looks like a result or an argument.
// RUN: sed 's/%%a/%%first/' unknown.mlir | tosa-opt diff unknown.mlir - | count 0
// RUN: sed 's/ins(%%a/ins(%%b/' unknown.mlir | not tosa-opt diff unknown.mlir - | grep '^+.*ins(%%arg1'
// RUN: sed 's/  %%a/  %%b/; s/tight %%a/tight %%b/; s/demo.end/demo.stop/' unknown.mlir > rewired.mlir
// RUN: not tosa-opt diff unknown.mlir rewired.mlir | grep '^+ ' | count 3

// Data that no line shows is compared too.
// RUN: sed 's/0x0100000007/0x0100000008/' blob.mlir | not tosa-opt diff blob.mlir - | FileCheck %s --check-prefix=BLOB
// BLOB: -resource b: sha256
// BLOB: +resource b: sha256

// Git stops unless the status is 0.
// RUN: tosa-opt diff m.mlir a.mlir 1111 100644 longer.mlir 2222 100644 | FileCheck %s --check-prefix=GIT
// GIT: --- a/m.mlir
// GIT: tosa.floor
// RUN: echo broken > broken.mlir && tosa-opt diff m.mlir /dev/null . . broken.mlir 2222 100644 | grep -x +broken
// RUN: not tosa-opt diff a.mlir broken.mlir 2>&1 | grep 'broken.mlir:1:.*error'
// RUN: not tosa-opt diff a.mlir 2>&1 | grep 'expected two files, got 1'

//--- a.mlir
!t = tensor<3x3xf32>
func.func @main(%x: !t) -> tensor<9xf32> {
  %w = "tosa.const"() <{values = dense<[[0.0, 1.0, 2.0], [3.0, 4.0, 5.0], [6.0, 7.0, 8.0]]> : !t}> : () -> !t loc("bias")
  %shape = tosa.const_shape {values = dense<9> : tensor<1xindex>} : () -> !tosa.shape<1>
  %sum = tosa.sub %x, %w : (!t, !t) -> !t
  %flat = tosa.reshape %sum, %shape : (!t, !tosa.shape<1>) -> tensor<9xf32>
  return %flat : tensor<9xf32>
}
//--- respelled.mlir
!t = tensor<3x3xf32>
func.func @main(%0: !t) -> tensor<9xf32> {
  %1 = "tosa.const"() {value = dense_resource<w> : !t} : () -> !t
  %2 = "tosa.sub"(%0, %1) : (!t, !t) -> !t
  %3 = "tosa.reshape"(%2) {new_shape = array<i64: 9>} : (!t) -> tensor<9xf32>
  return %3 : tensor<9xf32>
}
{-# dialect_resources: { builtin: { w: "0x04000000000000000000803F0000004000004040000080400000A0400000C0400000E04000000041" } } #-}
//--- blob.mlir
module attributes {demo.list = [dense_resource<b> : tensor<1xi8>]} {}
{-# dialect_resources: { builtin: { b: "0x0100000007" } } #-}
//--- switch.mlir
func.func @f(%a: i32) {
  cf.switch %a : i32, [default: ^a, 1: ^a, 2: ^a, 3: ^a, 4: ^a, 5: ^a, 6: ^a, 7: ^a, 8: ^a, 9: ^a]
^a:
  return
}
//--- unsigned.mlir
module attributes {demo.table = dense<[1, 2, 3, 4, 5, 6, 7, 8, 9223372036854775807]> : tensor<9xui64>} {}
//--- unknown.mlir
func.func @f(%a: f32, %b: f32) {
  %0 = demo.wrapped %b,
    %a : f32
  demo.tight %a: f32
  demo.region ins(%a: f32) {
    demo.end
  }
  return
}
