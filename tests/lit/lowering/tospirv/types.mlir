// RUN: tosa-opt --split-input-file --convert-func-to-spirv %s | FileCheck %s
// RUN: tosa-opt --split-input-file --convert-func-to-spirv="emulate-lt-32-bit-scalar-types=false emulate-unsupported-float-types=false" %s \
// RUN:   | FileCheck %s --check-prefix=EXACT

// CHECK: spirv.func @narrow(i32, ui32, f32, vector<3xf32>) "None"
// EXACT: func.func private @narrow(
func.func private @narrow(i8, ui16, bf16, vector<3xf16>)
// CHECK: spirv.func @byte_float(i8)
// EXACT: func.func private @byte_float(
func.func private @byte_float(f8E4M3FN)
// CHECK: spirv.func @always(i32, i32, f32, vector<2xf32>) -> !spirv.array<6 x i32>
// EXACT: spirv.func @always(
func.func private @always(index, i4, vector<1xf32>, complex<f32>) -> tensor<2x3xindex>

// CHECK-COUNT-5: func.func private @none
func.func private @none1(i64)
func.func private @none2(vector<5xf32>)
func.func private @none3(tensor<?xf32>)
func.func private @none4(memref<4xf32>)
func.func private @none5() -> (f32, f32)

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [StorageBuffer16BitAccess], []>, #spirv.resource_limits<>>} {
// CHECK: @stored(!spirv.ptr<!spirv.struct<(!spirv.array<5 x f16, stride=2> [0])>, StorageBuffer>)
func.func private @stored(memref<5xf16, #spirv.storage_class<StorageBuffer>>)
// CHECK: @packed(!spirv.ptr<!spirv.struct<(!spirv.array<3 x f32>)>, Workgroup>)
func.func private @packed(memref<5xf16, #spirv.storage_class<Workgroup>>)
// CHECK: @dynamic(!spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0])>, Uniform>)
func.func private @dynamic(memref<?xi1, #spirv.storage_class<Uniform>>)
// CHECK: @strided({{.*}}array<35 x f32{{.*}}array<32 x f32{{.*}}array<8 x i32
func.func private @strided(memref<4x2xf32, strided<[8, 1], offset: 3>, #spirv.storage_class<Uniform>>,
                           memref<4x2xf32, affine_map<(i, j) -> (i * 8 + j)>, #spirv.storage_class<Uniform>>,
                           memref<16xi1, strided<[2]>, #spirv.storage_class<Uniform>>)
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel], []>, #spirv.resource_limits<>>} {
// CHECK: @kernel(!spirv.ptr<!spirv.array<4 x f32>, CrossWorkgroup>, !spirv.ptr<f32, CrossWorkgroup>)
func.func private @kernel(memref<4xf32, #spirv.storage_class<CrossWorkgroup>>, memref<?xf32, #spirv.storage_class<CrossWorkgroup>>)
}
