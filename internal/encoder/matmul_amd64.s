//go:build !purego

#include "textflag.h"

// Each function computes one tile of x·w. The tile's sums stay in registers, two
// to a row, while the loop walks along x and down w.
//
//	SI, R10   rows 0 and 4 of x      R8, R9    1 and 3 rows of x, in bytes
//	BX, R12   w, and 1 row of it     CX        the steps left
//	DI, R11   dst, and 1 row of it

#define OPERANDS \
	MOVQ t_dst+0(FP), DI;        \
	MOVQ t_x+8(FP), SI;          \
	MOVQ t_w+16(FP), BX;         \
	MOVQ t_dstStride+24(FP), R11; \
	MOVQ t_xStride+32(FP), R8;   \
	MOVQ t_wStride+40(FP), R12;  \
	MOVQ t_depth+48(FP), CX;     \
	LEAQ (R8)(R8*2), R9;         \
	LEAQ (SI)(R8*4), R10;        \
	VZEROALL

#define STORE(half, left, right) \
	VMOVUPS left, (DI);      \
	VMOVUPS right, half(DI); \
	ADDQ    R11, DI

#define ADVANCE \
	ADDQ $4, SI;  \
	ADDQ $4, R10; \
	ADDQ R12, BX; \
	DECQ CX

#define ROW256(x, left, right) \
	VBROADCASTSS x, Y14;         \
	VFMADD231PS  Y12, Y14, left; \
	VFMADD231PS  Y13, Y14, right

#define ROW512(x, left, right) \
	VBROADCASTSS x, Z18;         \
	VFMADD231PS  Z16, Z18, left; \
	VFMADD231PS  Z17, Z18, right

// func floats6x16(t floatTile)
TEXT ·floats6x16(SB), NOSPLIT, $0-56
	OPERANDS
	PCALIGN $64

step:
	VMOVUPS (BX), Y12
	VMOVUPS 32(BX), Y13
	ROW256((SI), Y0, Y1)
	ROW256((SI)(R8*1), Y2, Y3)
	ROW256((SI)(R8*2), Y4, Y5)
	ROW256((SI)(R9*1), Y6, Y7)
	ROW256((R10), Y8, Y9)
	ROW256((R10)(R8*1), Y10, Y11)
	ADVANCE
	JNZ     step

	STORE(32, Y0, Y1)
	STORE(32, Y2, Y3)
	STORE(32, Y4, Y5)
	STORE(32, Y6, Y7)
	STORE(32, Y8, Y9)
	STORE(32, Y10, Y11)
	VZEROUPPER
	RET

// func floats8x32(t floatTile)
TEXT ·floats8x32(SB), NOSPLIT, $0-56
	OPERANDS
	PCALIGN $64

step:
	VMOVUPS (BX), Z16
	VMOVUPS 64(BX), Z17
	ROW512((SI), Z0, Z1)
	ROW512((SI)(R8*1), Z2, Z3)
	ROW512((SI)(R8*2), Z4, Z5)
	ROW512((SI)(R9*1), Z6, Z7)
	ROW512((R10), Z8, Z9)
	ROW512((R10)(R8*1), Z10, Z11)
	ROW512((R10)(R8*2), Z12, Z13)
	ROW512((R10)(R9*1), Z14, Z15)
	ADVANCE
	JNZ     step

	STORE(64, Z0, Z1)
	STORE(64, Z2, Z3)
	STORE(64, Z4, Z5)
	STORE(64, Z6, Z7)
	STORE(64, Z8, Z9)
	STORE(64, Z10, Z11)
	STORE(64, Z12, Z13)
	STORE(64, Z14, Z15)
	VZEROUPPER
	RET
