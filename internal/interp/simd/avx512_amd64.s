#include "go_asm.h"
#include "textflag.h"

#define VECTOR 64 // bytes

#define V0 Z0
#define V1 Z1
#define V2 Z2
#define V3 Z3
#define V4 Z4
#define V5 Z5
#define V6 Z6
#define V7 Z7
#define V8 Z8
#define V9 Z9
#define V10 Z10
#define V11 Z11
#define V12 Z12
#define V13 Z13
#define V14 Z14
#define V15 Z15

// Steps on 64-bit lanes, for rows_amd64.h. The result comes last.

#define GREATER(a, b, mask)            VPCMPGTQ b, a, K1; VPMOVM2Q K1, mask
#define EQUAL(a, b, mask)              VPCMPEQQ b, a, K1; VPMOVM2Q K1, mask
#define FLOATS(predicate, a, b, mask)  VCMPPS predicate, b, a, K1; VPMOVM2D K1, mask
#define PICK(ifSet, ifClear, mask)     VPTERNLOGQ $0xCA, ifClear, ifSet, mask
#define AT_LEAST(bound, x)             VPMAXSQ bound, x, x
#define AT_MOST(bound, x)              VPMINSQ bound, x, x
#define TEST(x)                        VPTESTMQ x, x, K1; KORTESTB K1, K1
#define TIMES(y, x)                    VPMULLQ y, x, x
#define SHIFT_SIGNED(by, x)            VPSRAVQ by, x, x

// These store the low bytes of each lane of V0.
#define STORE4(to)  VPMOVQD V0, Y0; VMOVDQU Y0, to
#define STORE2(to)  VPMOVQW V0, X0; VMOVDQU X0, to
#define STORE1(to)  VPMOVQB V0, X0; VMOVQ X0, to

// Steps on 32-bit lanes, for products_amd64.h. They may use AX and CX.

#define LEFT  K1
#define RIGHT K2

#define MASK_COLUMNS(count) \
	MOVQ     count, CX \
	MOVQ     $1, AX    \
	SHLQ     CX, AX    \
	DECQ     AX        \
	KMOVD    AX, LEFT  \
	KSHIFTRD $16, LEFT, RIGHT

#define LOAD_MASKED(from, mask, x)  VMOVUPS.Z from, mask, x
#define STORE_MASKED(x, mask, to)   VMOVUPS x, mask, to
#define ADD_PAIRS(a, b, sum)        VPDPWSSD a, b, sum

// This stores the signed bytes in the lanes of V0, for epilogue_amd64.h. It may use V1.
#define STORE_BYTES(to)  VPMOVDB V0, X0; VMOVDQU X0, to

TEXT ·rowAVX512(SB), NOSPLIT, $0-49
	JMP row<>(SB)

TEXT ·productsAVX512(SB), NOSPLIT, $0-8
	JMP products<>(SB)

TEXT ·epilogueAVX512(SB), NOSPLIT, $0-56
	JMP epilogue<>(SB)

#include "rows_amd64.h"
#include "products_amd64.h"
#include "epilogue_amd64.h"
