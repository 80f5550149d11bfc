// The loops of Products. BX is the block, and R14 the first row of the tile.

// EACH_ROW does a step for each row of a tile, given its number, the register that points to its A, and its sums.
#define EACH_ROW(STEP) \
	STEP(0, R8, V0, V1)  \
	STEP(1, R9, V2, V3)  \
	STEP(2, R10, V4, V5) \
	STEP(3, R11, V6, V7) \
	STEP(4, R12, V8, V9) \
	STEP(5, R13, V10, V11)

// ROWS points DI to an operand, and SI to the positions of the tile's rows in it.
#define ROWS(operand, rows, size) \
	MOVQ operand(BX), DI               \
	MOVQ (rows+Rows_offset)(BX), SI    \
	LEAQ (DI)(SI*size), DI             \
	MOVQ (rows+Rows_positions)(BX), SI \
	LEAQ (SI)(R14*8), SI

#define SUMS  MASK_COLUMNS(Products_Columns(BX)); ROWS(Products_Sum, Products_SumRows, 4)

#define START_SUMS(i, a, left, right)  VMOVUPS (AX), left; VMOVUPS VECTOR(AX), right

#define LOAD_SUMS(i, a, left, right) \
	MOVQ (8*i)(SI), AX                  \
	LOAD_MASKED((DI)(AX*4), LEFT, left) \
	LOAD_MASKED(VECTOR(DI)(AX*4), RIGHT, right)

#define STORE_SUMS(i, a, left, right) \
	MOVQ (8*i)(SI), AX                   \
	STORE_MASKED(left, LEFT, (DI)(AX*4)) \
	STORE_MASKED(right, RIGHT, VECTOR(DI)(AX*4))

// On some processors, a masked store is many times slower.
#define STORE_WHOLE(i, a, left, right) \
	MOVQ    (8*i)(SI), AX    \
	VMOVUPS left, (DI)(AX*4) \
	VMOVUPS right, VECTOR(DI)(AX*4)

#define FIND_FLOATS(i, a, left, right)    MOVQ (8*i)(SI), a; LEAQ (DI)(a*4), a
#define FIND_INTEGERS(i, a, left, right)  MOVQ (8*i)(SI), a; LEAQ (DI)(a*2), a

// One term, for one row. AX is the term's position in A, and DI points to its words in the panel.

#define ADD_PRODUCT(a, b, sum)  VMULPS a, b, V13; VADDPS V13, sum, sum

#define SHARED_FLOAT(i, a, left, right) \
	VBROADCASTSS (a)(AX*4), V12 \
	ADD_PRODUCT(V14, V12, left) \
	ADD_PRODUCT(V15, V12, right)

#define SHARED_INTEGERS(i, a, left, right) \
	VPBROADCASTD (a)(AX*2), V12 \
	ADD_PAIRS(V14, V12, left)   \
	ADD_PAIRS(V15, V12, right)

#define LANEWISE_FLOATS(i, a, left, right) \
	LOAD_MASKED((a)(AX*4), LEFT, V12)        \
	ADD_PRODUCT((DI), V12, left)             \
	LOAD_MASKED(VECTOR(a)(AX*4), RIGHT, V12) \
	ADD_PRODUCT(VECTOR(DI), V12, right)

#define LANEWISE_INTEGERS(i, a, left, right) \
	VPMOVZXWD (a)(AX*2), V12           \
	ADD_PAIRS((DI), V12, left)         \
	VPMOVZXWD (VECTOR/2)(a)(AX*2), V12 \
	ADD_PAIRS(VECTOR(DI), V12, right)

#define PANEL_IN_REGISTERS  VMOVUPS (DI), V14; VMOVUPS VECTOR(DI), V15
#define PANEL_IN_MEMORY     NOP // the masks may need those registers

#define PRODUCTS(name, size, FIND, PANEL, TERM) \
TEXT name<>(SB), NOSPLIT, $0-8                \
	XORL    R14, R14                          \
tile:                                         \
	SUMS                                      \
	MOVQ    Products_Start(BX), AX            \
	TESTQ   AX, AX                            \
	JZ      resume                            \
	EACH_ROW(START_SUMS)                      \
	JMP     find                              \
resume:                                       \
	EACH_ROW(LOAD_SUMS)                       \
find:                                         \
	ROWS(Products_A, Products_ARows, size)    \
	EACH_ROW(FIND)                            \
	MOVQ    Products_Panel(BX), DI            \
	MOVQ    Products_Terms(BX), SI            \
	MOVQ    Products_Terms+8(BX), DX          \
	PCALIGN $32                               \
term:                                         \
	MOVQ    (SI), AX                          \
	PANEL                                     \
	EACH_ROW(TERM)                            \
	ADDQ    $8, SI                            \
	ADDQ    $(2*VECTOR), DI                   \
	DECQ    DX                                \
	JNZ     term                              \
	SUMS                                      \
	CMPQ    Products_Columns(BX), $(VECTOR/2) \
	JLT     partial                           \
	EACH_ROW(STORE_WHOLE)                     \
	JMP     stored                            \
partial:                                      \
	EACH_ROW(STORE_SUMS)                      \
stored:                                       \
	ADDQ    $const_TileRows, R14              \
	CMPQ    R14, Products_SumRows+8(BX)       \
	JLT     tile                              \
	VZEROUPPER                                \
	RET

PRODUCTS(sharedFloats, 4, FIND_FLOATS, PANEL_IN_REGISTERS, SHARED_FLOAT)
PRODUCTS(sharedIntegers, 2, FIND_INTEGERS, PANEL_IN_REGISTERS, SHARED_INTEGERS)
PRODUCTS(lanewiseFloats, 4, FIND_FLOATS, PANEL_IN_MEMORY, LANEWISE_FLOATS)
PRODUCTS(lanewiseIntegers, 2, FIND_INTEGERS, PANEL_IN_MEMORY, LANEWISE_INTEGERS)

// func products(p *Products)
TEXT products<>(SB), NOSPLIT, $0-8
	MOVQ p+0(FP), BX
	CMPB Products_Integers(BX), $0
	JNE  integers
	CMPB Products_Lanewise(BX), $0
	JNE  2(PC)
	JMP  sharedFloats<>(SB)
	JMP  lanewiseFloats<>(SB)

integers:
	CMPB Products_Lanewise(BX), $0
	JNE  2(PC)
	JMP  sharedIntegers<>(SB)
	JMP  lanewiseIntegers<>(SB)
