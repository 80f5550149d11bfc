// The loops of Epilogue, on one vector of columns in 32-bit lanes.
//
// BX is the epilogue, and CX the first column. SI points to the sums of a row, and R8 to its position.

#define BY_COLUMN(field) field(BX)(CX*4)

#define LOW_BOUND  V4
#define HIGH_BOUND V5
#define DOUBTS     V6

// TARGET points AX to the results of the row, which go over its sums if DI is nil.
#define TARGET(size) \
	MOVQ    (R8), AX           \
	LEAQ    (DI)(AX*size), AX  \
	TESTQ   DI, DI             \
	CMOVQEQ SI, AX

#define NEXT_ROW(loop) \
	ADDQ    $(2*VECTOR), SI                    \
	ADDQ    $8, R8                             \
	DECQ    DX                                 \
	JNZ     loop                               \
	VMOVUPS DOUBTS, BY_COLUMN(Epilogue_doubts) \
	VZEROUPPER                                 \
	RET

// func epilogue(e *Epilogue, column int, sums, out *byte, rows []int)
TEXT epilogue<>(SB), NOSPLIT, $0-56
	MOVQ         e+0(FP), BX
	MOVQ         column+8(FP), CX
	MOVQ         sums+16(FP), SI
	MOVQ         out+24(FP), DI
	MOVQ         rows_base+32(FP), R8
	MOVQ         rows_len+40(FP), DX
	VPBROADCASTD Epilogue_Low(BX), LOW_BOUND
	VPBROADCASTD Epilogue_High(BX), HIGH_BOUND
	VXORPS       DOUBTS, DOUBTS, DOUBTS
	CMPB         Epilogue_Integers(BX), $0
	JNE          integers
	VMOVUPS      BY_COLUMN(Epilogue_Bias), V7

floatRow:
	TARGET(4)
	VADDPS  (SI), V7, V0
	FLOATS(UNORDERED, V0, V0, V1)
	VORPS   V1, DOUBTS, DOUBTS
	VMAXPS  LOW_BOUND, V0, V0 // of two zeros, this gives the bound
	VMINPS  HIGH_BOUND, V0, V0
	VMOVUPS V0, (AX)
	NEXT_ROW(floatRow)

	// A product has 64 bits, so the even columns and the odd ones are multiplied apart.
integers:
	VMOVUPS      BY_COLUMN(Epilogue_left), V7
	VMOVUPS      BY_COLUMN(Epilogue_multiplier), V8
	VPSRLQ       $32, V8, V9
	VMOVUPS      BY_COLUMN(Epilogue_evenRounding), V10
	VMOVUPS      BY_COLUMN(Epilogue_oddRounding), V11
	VMOVUPS      BY_COLUMN(Epilogue_ifNegative), V12
	VPSRLQ       $32, V12, V13
	VPSLLQ       $32, V12, V12
	VPSRLQ       $32, V12, V12
	VMOVUPS      BY_COLUMN(Epilogue_right), V14
	VPBROADCASTD Epilogue_ZeroPoint(BX), V15

integerRow:
	TARGET(1)
	VMOVUPS (SI), V2
	VPSLLVD V7, V2, V0
	VPSRAVD V7, V0, V3
	VXORPS  V2, V3, V3
	VORPS   V3, DOUBTS, DOUBTS // the shift has lost bits
	VPSRLQ  $32, V0, V1
	VANDPS  V12, V0, V2
	VANDPS  V13, V1, V3
	VPSUBQ  V2, V10, V2
	VPSUBQ  V3, V11, V3
	VPMULDQ V8, V0, V0
	VPMULDQ V9, V1, V1
	VPADDQ  V2, V0, V0
	VPADDQ  V3, V1, V1
	VSHUFPS $0xDD, V1, V0, V0 // the upper halves
	VPSHUFD $0xD8, V0, V0     // in the order of the columns
	VPSRAVD V14, V0, V0
	VPADDD  V15, V0, V0
	VPMAXSD LOW_BOUND, V0, V0
	VPMINSD HIGH_BOUND, V0, V0
	STORE_BYTES((AX))
	NEXT_ROW(integerRow)
