#include "go_asm.h"
#include "textflag.h"

// The loops of Pack. AVX2 serves both levels, since they wait for memory.

// FLOATS and INTEGERS put four words of one column in the lower half of y, and four of another in its upper half.
#define FLOATS(lower, upper, x, y) \
	VMOVUPS     (lower)(AX*4), x \
	VINSERTF128 $1, (upper)(AX*4), y, y

#define INTEGERS(lower, upper, x, y) \
	VMOVQ     (lower)(AX*2), x    \
	VMOVHPS   (upper)(AX*2), x, x \
	VPMOVZXBW x, y                \
	VPXOR     Y8, y, y            \
	VPSUBW    Y9, y, y

// TRANSPOSE takes four words at a time, from number AX. Its last turn may overlap the one before.
#define TRANSPOSE(LOAD, loop) \
loop:                         \
	LOAD(R8, R12, X0, Y0)     \
	LOAD(R9, R13, X1, Y1)     \
	LOAD(R10, R14, X2, Y2)    \
	LOAD(R11, SI, X3, Y3)     \
	VUNPCKLPS Y1, Y0, Y4      \
	VUNPCKHPS Y1, Y0, Y5      \
	VUNPCKLPS Y3, Y2, Y6      \
	VUNPCKHPS Y3, Y2, Y7      \
	VUNPCKLPD Y6, Y4, Y0      \
	VUNPCKHPD Y6, Y4, Y1      \
	VUNPCKLPD Y7, Y5, Y2      \
	VUNPCKHPD Y7, Y5, Y3      \
	MOVQ      AX, DI          \
	IMULQ     DX, DI          \
	ADDQ      strip_panel(BX), DI \
	VMOVUPS   Y0, (DI)        \
	VMOVUPS   Y1, (DI)(DX*1)  \
	LEAQ      (DI)(DX*2), DI  \
	VMOVUPS   Y2, (DI)        \
	VMOVUPS   Y3, (DI)(DX*1)  \
	ADDQ      $const_shortestStrip, AX \
	CMPQ      AX, CX          \
	JLE       loop            \
	CMPQ      AX, strip_words(BX) \
	MOVQ      CX, AX          \
	JLT       loop            \
	VZEROUPPER                \
	RET

#define COLUMN(i, register)  MOVQ (strip_columns+8*i)(BX), register

TEXT ·packStrip(SB), NOSPLIT, $0-8
	MOVQ s+0(FP), BX
	COLUMN(0, R8); COLUMN(1, R9); COLUMN(2, R10); COLUMN(3, R11)
	COLUMN(4, R12); COLUMN(5, R13); COLUMN(6, R14); COLUMN(7, SI)
	MOVQ strip_rowBytes(BX), DX
	MOVQ strip_words(BX), CX
	SUBQ $const_shortestStrip, CX
	XORL AX, AX
	CMPB strip_integers(BX), $0
	JNE  integers
	TRANSPOSE(FLOATS, floatWords)

integers:
	VPBROADCASTW strip_flip(BX), Y8
	VPBROADCASTW strip_zero(BX), Y9
	TRANSPOSE(INTEGERS, integerWords)
