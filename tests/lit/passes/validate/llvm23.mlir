// RUN: tosa-opt --split-input-file --verify-diagnostics --input-syntax=llvm23 %s \
// RUN:   --tosa-attach-target='specification_version=1.1.draft profiles=pro_fp extensions=shape,mx_common,mx_fp4e2m1' \
// RUN:   --tosa-validate=strict-op-spec-alignment

func.func @enabled(%x: tensor<1x2x32xf32>, %n: tensor<1x2x3xi8>, %i: tensor<1x1xi32>) {
  %0 = tosa.cast %x : (tensor<1x2x32xf32>) -> tensor<1x2x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>>
  %1:2 = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf32>) -> (tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>)
  %2 = tosa.gather %n, %i : (tensor<1x2x3xi8>, tensor<1x1xi32>) -> tensor<1x1x3xi8>
  %3 = tosa.const_shape {values = dense<1> : tensor<16xindex>} : () -> !tosa.shape<16>
  tosa.assert_equal_shape %3, %3 {allow_broadcast = false} : (!tosa.shape<16>, !tosa.shape<16>) -> ()
  return
}

// -----

func.func @not_enabled(%x: tensor<32xf32>) {
  // expected-error@+1 {{requires all of [mx_common, mx_fp6e2m3]}}
  %0 = tosa.cast %x : (tensor<32xf32>) -> tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f6E2M3FN>>
  %1 = tosa.const_shape {values = dense<1> : tensor<17xindex>} : () -> !tosa.shape<17>
  // expected-error@+1 {{exceeds MAX_SHAPE_LEN}}
  %2 = tosa.add_shape %1, %1 : (!tosa.shape<17>, !tosa.shape<17>) -> !tosa.shape<17>
  return
}

// -----

!packed = tensor<32x64x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>>
func.func @blocks_stay_whole(%x: !packed) {
  // expected-error@+1 {{cannot move the last axis}}
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (!packed) -> tensor<64x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>>
  %start = tosa.const_shape {values = dense<[0, 16]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<32> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error@+1 {{must start at a block of 32 elements, got 16}}
  %1 = tosa.slice %x, %start, %size : (!packed, !tosa.shape<2>, !tosa.shape<2>) -> tensor<32x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>>
  // expected-error@+1 {{did not align with any profile or extension}}
  %2 = tosa.add %x, %x : (!packed, !packed) -> !packed
  return
}

// -----

func.func @half_a_block(%x: tensor<48xf32>) {
  // expected-error@+1 {{result #0 must be tosa-conformant tensor}}
  %0 = tosa.cast %x : (tensor<48xf32>) -> tensor<48x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>>
  return
}

// -----

func.func @too_few_scales() {
  // expected-error@+1 {{block scaled attribute type is not valid}}
  %0 = "tosa.const"() <{values = dense<tensor<64x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN, {1.0}>> : 0.5 : f4E2M1FN>}> : () -> tensor<64x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>>
  return
}

// -----

func.func @product(%a: tensor<1x2x3xf32>, %z: tensor<1xf32>) {
  // expected-error@+1 {{expected channels of b to match size 3, got 2}}
  %0 = tosa.matmul %a, %a, %z, %z : (tensor<1x2x3xf32>, tensor<1x2x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x3xf32>
  return
}
