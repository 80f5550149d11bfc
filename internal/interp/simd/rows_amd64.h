// The loops of Kernel, on elements in 64-bit lanes. An f32 lies in the lower half of its lane,
// and the zeros in the upper half stay zeros. The bitwise instructions are those for floats,
// whose names are the same in both instruction sets.
//
// BX is the kernel, AX the number of the element, and DX the count.

#define LANES (VECTOR/8)

#define OUT (DI)(AX*8)
#define A   (SI)(AX*8)
#define B   (R8)(AX*8)
#define C   (R9)(AX*8)

#define DOUBT V8 // any bit set declines the row
#define MASK  V9
#define SIGN  V10
#define BIAS  V11
#define ZERO  V12
#define ONE   V13

DATA  one<>(SB)/8, $1
GLOBL one<>(SB), RODATA|NOPTR, $8

DATA  thirtyOne<>(SB)/8, $31
GLOBL thirtyOne<>(SB), RODATA|NOPTR, $8

// func row(k *Kernel, out, a, b, c unsafe.Pointer, count int) (sure bool)
TEXT row<>(SB), NOSPLIT, $0-49
	MOVQ         k+0(FP), BX
	MOVQ         out+8(FP), DI
	MOVQ         a+16(FP), SI
	MOVQ         b+24(FP), R8
	MOVQ         c+32(FP), R9
	MOVQ         count+40(FP), DX
	VPBROADCASTQ Kernel_mask(BX), MASK
	VPBROADCASTQ Kernel_sign(BX), SIGN
	VPBROADCASTQ Kernel_bias(BX), BIAS
	VPBROADCASTQ one<>(SB), ONE
	VXORPD       ZERO, ZERO, ZERO
	VXORPD       DOUBT, DOUBT, DOUBT
	XORL         AX, AX
	MOVBLZX      Kernel_code(BX), CX
	LEAQ         loops<>(SB), R10
	MOVQ         (R10)(CX*8), R10
	JMP          R10

// KERNEL enters a function in the table of loops, and starts it.
#define KERNEL(code, name) \
	DATA loops<>+(8*code)(SB)/8, $name<>(SB) \
	TEXT name<>(SB), NOSPLIT, $0-49

// EACH starts a loop that takes some elements at a time, and NEXT ends it and the function.
#define EACH(step) \
	LEAQ    -step(DX), CX \
	PCALIGN $32           \
loop:

#define NEXT(step) \
	ADDQ  $step, AX   \
	CMPQ  AX, CX      \
	JLE   loop        \
	CMPQ  AX, DX      \
	MOVQ  CX, AX      \
	JLT   loop        \
	TEST(DOUBT)       \
	SETEQ sure+48(FP) \
	VZEROUPPER        \
	RET

// Most loops find A in V0, and leave the result there.
#define BEGIN  EACH(LANES); VMOVUPD A, V0
#define END    VMOVUPD V0, OUT; NEXT(LANES)

#define DOUBTFUL(x)  VORPD x, DOUBT, DOUBT
#define SIGNED(x)    VXORPD SIGN, x, x; VPSUBQ SIGN, x, x
#define WRAP         VANDPD MASK, V0, V0

// Between packed elements and rows.

KERNEL(const_widen1, widen1);   EACH(LANES); VPMOVZXBQ (SI)(AX*1), V0; END
KERNEL(const_widen2, widen2);   EACH(LANES); VPMOVZXWQ (SI)(AX*2), V0; END
KERNEL(const_widen4, widen4);   EACH(LANES); VPMOVZXDQ (SI)(AX*4), V0; END
KERNEL(const_narrow1, narrow1); BEGIN; STORE1((DI)(AX*1)); NEXT(LANES)
KERNEL(const_narrow2, narrow2); BEGIN; STORE2((DI)(AX*2)); NEXT(LANES)
KERNEL(const_narrow4, narrow4); BEGIN; STORE4((DI)(AX*4)); NEXT(LANES)

KERNEL(const_center, center)
	VPBROADCASTW Kernel_sign(BX), Y1
	VPBROADCASTW Kernel_inputZero(BX), Y2
	VPADDW       Y1, Y2, Y2
	EACH(const_shortestRow)
	VPMOVZXBW    (SI)(AX*1), Y0
	VPXOR        Y1, Y0, Y0
	VPSUBW       Y2, Y0, Y0
	VMOVDQU      Y0, (DI)(AX*2)
	NEXT(const_shortestRow)

// Integers.

KERNEL(const_and, and);           BEGIN; VANDPD B, V0, V0; END
KERNEL(const_or, or);             BEGIN; VORPD B, V0, V0; END
KERNEL(const_xor, xor);           BEGIN; VXORPD B, V0, V0; END
KERNEL(const_choose, choose);     BEGIN; EQUAL(V0, ZERO, V0); VMOVUPD B, V1; VMOVUPD C, V2; PICK(V2, V1, V0); END
KERNEL(const_extend, extend);     BEGIN; SIGNED(V0); WRAP; END
KERNEL(const_add, add);           BEGIN; VPADDQ B, V0, V0; WRAP; END
KERNEL(const_subtract, subtract); BEGIN; VPSUBQ B, V0, V0; WRAP; END
KERNEL(const_multiply, multiply); BEGIN; VMOVUPD B, V1; TIMES(V1, V0); WRAP; END

// A sum has overflowed if its sign is that of neither term.
#define CHECK_SUM(x, y, sum) \
	VXORPD sum, x, V3   \
	VXORPD sum, y, V4   \
	VANDPD V3, V4, V4   \
	VANDPD SIGN, V4, V4 \
	DOUBTFUL(V4)

#define OPERANDS  EACH(LANES); VMOVUPD A, V1; VMOVUPD B, V2

KERNEL(const_addExactly, addExactly);           OPERANDS; VPADDQ V2, V1, V0; CHECK_SUM(V1, V2, V0); WRAP; END
KERNEL(const_subtractExactly, subtractExactly); OPERANDS; VPSUBQ V2, V1, V0; CHECK_SUM(V0, V2, V1); WRAP; END

KERNEL(const_multiplyUnshifted, multiplyUnshifted)
	BEGIN
	VMOVUPD B, V1
	SIGNED(V0)
	SIGNED(V1)
	TIMES(V1, V0)
	DOUBTFUL(C)
	WRAP
	END

// SHIFT finds the amount in V1. That is too long if it has the top bit, or its distance from the longest has.
#define SHIFT \
	VPBROADCASTQ Kernel_longestShift(BX), V7 \
	BEGIN                                    \
	VMOVUPD      B, V1                       \
	VPSUBQ       V1, V7, V2                  \
	VORPD        V1, V2, V2                  \
	VPSRLQ       $63, V2, V2                 \
	DOUBTFUL(V2)

KERNEL(const_shiftLeft, shiftLeft);               SHIFT; VPSLLVQ V1, V0, V0; WRAP; END
KERNEL(const_shiftRight, shiftRight);             SHIFT; VPSRLVQ V1, V0, V0; END
KERNEL(const_shiftRightSigned, shiftRightSigned); SHIFT; SIGNED(V0); SHIFT_SIGNED(V1, V0); WRAP; END

#define BIASED    EACH(LANES); VXORPD A, BIAS, V0; VXORPD B, BIAS, V1
#define UNBIASED  VXORPD BIAS, V0, V0; END

KERNEL(const_maximum, maximum); BIASED; AT_LEAST(V1, V0); UNBIASED
KERNEL(const_minimum, minimum); BIASED; AT_MOST(V1, V0); UNBIASED
KERNEL(const_clamp, clamp);     BIASED; AT_LEAST(V1, V0); VXORPD C, BIAS, V1; AT_MOST(V1, V0); UNBIASED

#define PREDICATE \
	VPBROADCASTQ Kernel_ifEqual(BX), V5 \
	VPBROADCASTQ Kernel_ifLess(BX), V6  \
	VPBROADCASTQ Kernel_ifGreater(BX), V7

#define ANSWER(less, greater) \
	VANDPD V6, less, less       \
	VANDPD V7, greater, greater \
	VXORPD less, V5, V0         \
	VXORPD greater, V0, V0

KERNEL(const_compare, compare); PREDICATE; BIASED; GREATER(V1, V0, V2); GREATER(V0, V1, V3); ANSWER(V2, V3); END

#define SATURATE \
	VPBROADCASTQ Kernel_low(BX), V2  \
	AT_LEAST(V2, V0)                 \
	VPBROADCASTQ Kernel_high(BX), V2 \
	AT_MOST(V2, V0)                  \
	WRAP

KERNEL(const_rescale, rescale)
	VPBROADCASTQ Kernel_inputZero(BX), V4
	VPBROADCASTQ Kernel_outputZero(BX), V5
	VPBROADCASTQ Kernel_secondRounding(BX), V6
	VPBROADCASTQ thirtyOne<>(SB), V7
	BEGIN
	SIGNED(V0)
	VPSUBQ       V4, V0, V0
	VMOVUPD      C, V1

	// V2 is half of what the shift divides by. The value must be at least minus that, and below it.
	VPSLLVQ V1, ONE, V2
	VPSRLQ  $1, V2, V2
	VPADDQ  V0, V2, V3
	VPSRLVQ V1, V3, V3
	DOUBTFUL(V3)

	// Above a shift of 31, the second rounding joins it, with the sign of the value.
	GREATER(V1, V7, V3)
	VANDPD V6, V3, V3
	GREATER(ZERO, V0, V14)
	VXORPD V14, V3, V3
	VPSUBQ V14, V3, V3
	VPADDQ V3, V2, V2

	VPMULDQ B, V0, V0
	VPADDQ  V2, V0, V0
	SHIFT_SIGNED(V1, V0)
	VPADDQ  V5, V0, V0
	SATURATE
	END

// Floats.

KERNEL(const_toFloat, toFloat); BEGIN; SIGNED(V0); WRAP; VCVTDQ2PS V0, V0; END

// The conversion gives the sign bit alone for what it cannot convert.
KERNEL(const_toInteger, toInteger); BEGIN; VCVTPS2DQ V0, V0; EQUAL(V0, SIGN, V1); DOUBTFUL(V1); SIGNED(V0); SATURATE; END

#define BELOW     $1
#define UNORDERED $3

#define NO_NAN(x, y)  FLOATS(UNORDERED, x, y, V3); DOUBTFUL(V3)
#define NUMBER        NO_NAN(V0, V0); END

KERNEL(const_negateFloat, negateFloat);       BEGIN; VXORPD SIGN, V0, V0; END
KERNEL(const_absFloat, absFloat);             BEGIN; VANDNPD V0, SIGN, V0; END
KERNEL(const_addFloats, addFloats);           BEGIN; VADDPS B, V0, V0; NUMBER
KERNEL(const_subtractFloats, subtractFloats); BEGIN; VSUBPS B, V0, V0; NUMBER
KERNEL(const_multiplyFloats, multiplyFloats); BEGIN; VMULPS B, V0, V0; NUMBER
KERNEL(const_divideFloats, divideFloats);     BEGIN; VDIVPS B, V0, V0; WRAP; NUMBER
KERNEL(const_fuseFloats, fuseFloats);         BEGIN; VMOVUPD B, V1; VFMADD213PS C, V1, V0; NUMBER

// Of two zeros these instructions give the second, so both orders are combined: -0 is below +0.
#define EXTREME(CHOOSE, COMBINE, other) \
	VMOVUPD other, V1  \
	NO_NAN(V0, V1)     \
	CHOOSE  V0, V1, V2 \
	CHOOSE  V1, V0, V0 \
	COMBINE V2, V0, V0

KERNEL(const_maximumFloat, maximumFloat); BEGIN; EXTREME(VMAXPS, VANDPS, B); END
KERNEL(const_minimumFloat, minimumFloat); BEGIN; EXTREME(VMINPS, VORPS, B); END
KERNEL(const_clampFloat, clampFloat);     BEGIN; EXTREME(VMAXPS, VANDPS, B); EXTREME(VMINPS, VORPS, C); END

KERNEL(const_compareFloats, compareFloats)
	PREDICATE
	OPERANDS
	NO_NAN(V1, V2)
	FLOATS(BELOW, V1, V2, V3)
	FLOATS(BELOW, V2, V1, V4)
	ANSWER(V3, V4)
	END

GLOBL loops<>(SB), RODATA|NOPTR, $(8*const_numCodes)
