// RUN: split-file %s %t && cd %t && mkdir -p suite/.hidden && cp old.txt suite/a.mlir && cp old.txt suite/.hidden/b.mlir
// RUN: cp old.txt suite/notes.txt && cp mixed.txt suite/mixed.mlir
// RUN: ln suite/a.mlir suite/linked.mlir && echo 'what an archiver leaves' > suite/._a.mlir

// A patch changes nothing, and gives what the edit gives.
// RUN: tosa-opt edit --diff --syntax=llvm22 suite/a.mlir 2>&1 > a.patch | FileCheck %s --check-prefix=SHOWN
// RUN: cmp suite/a.mlir old.txt && cmp a.patch patch.txt
// SHOWN: 1 file to change, 0 unchanged, 0 failed

// One file fails and stays as it was. A file that is named twice, or has two names, is edited once.
// RUN: not tosa-opt edit --syntax=llvm22 suite suite/a.mlir 2>&1 | FileCheck %s --check-prefix=FOLDER
// RUN: cmp suite/a.mlir new.txt && cmp suite/mixed.mlir mixed.txt
// RUN: cmp suite/.hidden/b.mlir old.txt && cmp suite/notes.txt old.txt
// FOLDER: mixed.mlir:7:10: error: use of undeclared SSA value name
// FOLDER: 1 file changed, 0 unchanged, 1 failed{{$}}

// RUN: not tosa-opt edit --partial --syntax=llvm22 suite 2>&1 | FileCheck %s --check-prefix=PARTIAL
// RUN: grep -q const_shape suite/mixed.mlir && grep -q nowhere suite/mixed.mlir
// PARTIAL: 1 file changed, 1 unchanged, 0 failed; 1 part failed

// A byte-order mark and the line ends stay.
// RUN: for f in old new; do { printf '\xEF\xBB\xBF'; sed 's/$/\r/' $f.txt; } > $f.dos; done
// RUN: tosa-opt edit --syntax=llvm22 old.dos && cmp old.dos new.dos
// RUN: for f in old new; do { printf '\xFF\xFE'; iconv -f UTF-8 -t UTF-16LE $f.txt; } > $f.wide; done
// RUN: tosa-opt edit --syntax=llvm22 old.wide && cmp old.wide new.wide
// RUN: { printf '\xFF\xFE'; { cat old.txt; printf //; } | iconv -t UTF-16LE; printf '\x00\xD8'; } > torn.wide
// RUN: cp torn.wide before && not tosa-opt edit --syntax=llvm22 torn.wide 2>&1 | grep 'not valid UTF-16' && cmp torn.wide before
// RUN: tosa-opt edit --syntax=llvm22 - < old.txt | cmp - new.txt

// RUN: tosa-opt --emit-bytecode old.txt -o old.mlirbc && mkdir empty
// RUN: not tosa-opt edit old.mlirbc missing.mlir empty 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: no .mlir file in empty
// REFUSED: old.mlirbc is not text
// REFUSED: missing.mlir
// REFUSED: 3 failed

//--- old.txt
func.func @f(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %y = tosa.reshape %x {new_shape = array<i64: 6>} : (tensor<2x3xf32>) -> tensor<6xf32> // café
  return %y : tensor<6xf32>
}
//--- new.txt
func.func @f(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %shape = tosa.const_shape {values = dense<6> : tensor<1xindex>} : () -> !tosa.shape<1>
  %y = tosa.reshape %x, %shape : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<6xf32> // café
  return %y : tensor<6xf32>
}
//--- patch.txt
--- a/suite/a.mlir
+++ b/suite/a.mlir
@@ -1,4 +1,5 @@
 func.func @f(%x: tensor<2x3xf32>) -> tensor<6xf32> {
-  %y = tosa.reshape %x {new_shape = array<i64: 6>} : (tensor<2x3xf32>) -> tensor<6xf32> // café
+  %shape = tosa.const_shape {values = dense<6> : tensor<1xindex>} : () -> !tosa.shape<1>
+  %y = tosa.reshape %x, %shape : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<6xf32> // café
   return %y : tensor<6xf32>
 }
//--- mixed.txt
func.func @f(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %y = tosa.reshape %x {new_shape = array<i64: 6>} : (tensor<2x3xf32>) -> tensor<6xf32>
  return %y : tensor<6xf32>
}
// -----
func.func @g() -> i32 {
  return %nowhere : i32
}
