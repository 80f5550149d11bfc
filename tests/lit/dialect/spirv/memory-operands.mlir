// RUN: tosa-opt --mlir-print-op-generic %s | tosa-opt | FileCheck %s
// RUN: tosa-opt --syntax=llvm15 --mlir-print-op-generic %s -o %t
// RUN: FileCheck %s --check-prefix=OLD < %t
// RUN: tosa-opt --syntax=llvm22 %t | FileCheck %s

func.func @copy(%p: !spirv.ptr<f32, Function>) {
  // CHECK: spirv.Load "Function" %arg0 ["Volatile|Aligned", 16] {tag} : f32
  // OLD: {alignment = 16 : i32, memory_access = 3 : i32, tag}
  %0 = spirv.Load "Function" %p ["Aligned | Volatile", 16] {tag} : f32
  // CHECK: spirv.Store "Function" %arg0, %0 ["None"] : f32
  "spirv.Store"(%p, %0) <{memory_access = #spirv.memory_access<None>}> : (!spirv.ptr<f32, Function>, f32) -> ()
  return
}
