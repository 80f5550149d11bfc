// RUN: tosa-opt --convert-func-to-spirv %s | FileCheck %s

#buffer = #spirv.storage_class<StorageBuffer>

// CHECK: spirv.func @vectors(!spirv.ptr<!spirv.struct<(!spirv.array<3 x vector<4xf32>, stride=16> [0])>, StorageBuffer>)
func.func private @vectors(memref<3xvector<4xf32>, #buffer>)
// CHECK: func.func private @vectors_of_indices
func.func private @vectors_of_indices(memref<3xvector<4xindex>, #buffer>)

// Only a map that strides describe has a known extent.
// CHECK: spirv.func @strided(!spirv.ptr<!spirv.struct<(!spirv.array<16 x f32, stride=4> [0])>, StorageBuffer>)
func.func private @strided(memref<2x3xf32, affine_map<(i, j) -> (i * 8 + j)>, #buffer>)
// CHECK: func.func private @transposed
func.func private @transposed(memref<2x3xf32, affine_map<(i, j) -> (j, i)>, #buffer>)
// CHECK: func.func private @symbolic
func.func private @symbolic(memref<2x3xf32, affine_map<(i, j)[s] -> (i * 8 + j + s)>, #buffer>)
