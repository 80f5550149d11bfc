#include "textflag.h"

// BROADCAST fills a vector register with copies of a byte.
#define BROADCAST(byte, vector) \
	MOVQ       $(byte*0x0101010101010101), AX \
	MOVQ       AX, vector                     \
	PUNPCKLQDQ vector, vector

// REJECT adds to X0 the bytes at an offset that are neither digits nor letters. A saturating
// subtraction leaves zero in a byte that lies within its range.
#define REJECT(offset) \
	MOVOU   offset(SI)(BX*1), X1 \
	MOVO    X1, X2               \
	PSUBB   X4, X1               \
	PSUBB   X6, X2               \
	PSUBUSB X5, X1               \
	PSUBUSB X7, X2               \
	PMINUB  X2, X1               \
	POR     X1, X0

// func upperHexBlocks(text string) int
TEXT ·upperHexBlocks(SB), NOSPLIT, $0-24
	MOVQ text_base+0(FP), SI
	MOVQ text_len+8(FP), CX
	ANDQ $-64, CX
	XORQ BX, BX
	PXOR X0, X0
	PXOR X3, X3
	BROADCAST(0x30, X4) // '0'
	BROADCAST(9, X5)
	BROADCAST(0x41, X6) // 'A'
	BROADCAST(5, X7)

block:
	CMPQ BX, CX
	JEQ  done
	REJECT(0)
	REJECT(16)
	REJECT(32)
	REJECT(48)
	MOVO     X0, X1
	PCMPEQB  X3, X1
	PMOVMSKB X1, AX
	CMPL     AX, $0xFFFF
	JNE      done
	ADDQ     $64, BX
	JMP      block

done:
	MOVQ BX, ret+16(FP)
	RET
