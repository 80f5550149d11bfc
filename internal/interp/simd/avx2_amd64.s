#include "go_asm.h"
#include "textflag.h"

#define VECTOR 32 // bytes

#define V0 Y0
#define V1 Y1
#define V2 Y2
#define V3 Y3
#define V4 Y4
#define V5 Y5
#define V6 Y6
#define V7 Y7
#define V8 Y8
#define V9 Y9
#define V10 Y10
#define V11 Y11
#define V12 Y12
#define V13 Y13
#define V14 Y14
#define V15 Y15

// Steps on 64-bit lanes, for rows_amd64.h. The result comes last. They may use V14 and V15.

#define GREATER(a, b, mask)            VPCMPGTQ b, a, mask
#define EQUAL(a, b, mask)              VPCMPEQQ b, a, mask
#define FLOATS(predicate, a, b, mask)  VCMPPS predicate, b, a, mask
#define PICK(ifSet, ifClear, mask)     VBLENDVPD mask, ifSet, ifClear, mask
#define AT_LEAST(bound, x)             GREATER(bound, x, V15); VBLENDVPD V15, bound, x, x
#define AT_MOST(bound, x)              GREATER(x, bound, V15); VBLENDVPD V15, bound, x, x
#define TEST(x)                        VPTEST x, x

#define TIMES(y, x) \
	VPSRLQ   $32, x, V14   \
	VPSRLQ   $32, y, V15   \
	VPMULUDQ y, V14, V14   \
	VPMULUDQ x, V15, V15   \
	VPADDQ   V14, V15, V15 \
	VPSLLQ   $32, V15, V15 \
	VPMULUDQ y, x, x       \
	VPADDQ   V15, x, x

// A negative number is flipped before the shift and after it, which brings in ones.
#define SHIFT_SIGNED(by, x) \
	GREATER(ZERO, x, V15) \
	VPXOR   V15, x, x     \
	VPSRLVQ by, x, x      \
	VPXOR   V15, x, x

// These store the low bytes of each lane of V0, whose other bytes are zero.
#define LOW_HALVES   VEXTRACTI128 $1, Y0, X15; VSHUFPS $0x88, X15, X0, X0
#define STORE4(to)   LOW_HALVES; VMOVDQU X0, to
#define STORE2(to)   LOW_HALVES; VPACKUSDW X0, X0, X0; VMOVQ X0, to
#define STORE1(to)   LOW_HALVES; VPACKUSDW X0, X0, X0; VPACKUSWB X0, X0, X0; VMOVD X0, to

// Steps on 32-bit lanes, for products_amd64.h. They may use V13, and the masks are V14 and V15.

DATA laneNumbers<>+0(SB)/8, $0x0706050403020100
DATA laneNumbers<>+8(SB)/8, $0x0f0e0d0c0b0a0908
GLOBL laneNumbers<>(SB), RODATA|NOPTR, $16

#define LEFT  V14
#define RIGHT V15

#define MASK_COLUMNS(count) \
	VPBROADCASTD count, V13                \
	VPMOVZXBD    laneNumbers<>+0(SB), LEFT  \
	VPMOVZXBD    laneNumbers<>+8(SB), RIGHT \
	VPCMPGTD     LEFT, V13, LEFT           \
	VPCMPGTD     RIGHT, V13, RIGHT

#define LOAD_MASKED(from, mask, x)  VMASKMOVPS from, mask, x
#define STORE_MASKED(x, mask, to)   VMASKMOVPS x, mask, to
#define ADD_PAIRS(a, b, sum)        VPMADDWD a, b, V13; VPADDD V13, sum, sum

// This stores the signed bytes in the lanes of V0, for epilogue_amd64.h. It may use V1.
#define STORE_BYTES(to)  VEXTRACTI128 $1, Y0, X1; VPACKSSDW X1, X0, X0; VPACKSSWB X0, X0, X0; VMOVQ X0, to

TEXT ·rowAVX2(SB), NOSPLIT, $0-49
	JMP row<>(SB)

TEXT ·productsAVX2(SB), NOSPLIT, $0-8
	JMP products<>(SB)

TEXT ·epilogueAVX2(SB), NOSPLIT, $0-56
	JMP epilogue<>(SB)

#include "rows_amd64.h"
#include "products_amd64.h"
#include "epilogue_amd64.h"
