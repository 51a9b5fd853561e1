//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each function computes one tile of x·W + bias. The tile's sums stay in
// registers, two to a row, while the loop walks along x and down the panel.
//
//	SI, R10   rows 0 and 4 of x      R8, R9    1 and 3 rows of x, in bytes
//	BX        the panel              CX        the steps left
//	DI        dst                    R11       1 row of dst, in bytes
//	R12, R13  the address to prefetch, and its step
//	DX        the bias

#define OPERANDS \
	MOVQ tile_dst(AX), DI;        \
	MOVQ tile_x(AX), SI;          \
	MOVQ tile_panel(AX), BX;      \
	MOVQ tile_bias(AX), DX;       \
	MOVQ tile_depth(AX), CX;      \
	MOVQ tile_xStride(AX), R8;    \
	MOVQ tile_dstStride(AX), R11; \
	MOVQ tile_ahead(AX), R12;     \
	MOVQ tile_step(AX), R13;      \
	SHLQ $2, R8;                  \
	SHLQ $2, R11;                 \
	ADDQ BX, R12;                 \
	LEAQ (R8)(R8*2), R9;          \
	LEAQ (SI)(R8*4), R10

#define START(half, left, right) \
	VMOVUPS (DX), left; \
	VMOVUPS half(DX), right

#define STORE(half, left, right) \
	VMOVUPS left, (DI);      \
	VMOVUPS right, half(DI); \
	ADDQ    R11, DI

#define ADVANCE \
	ADDQ $4, SI;   \
	ADDQ $4, R10;  \
	ADDQ $64, BX;  \
	ADDQ R13, R12; \
	DECQ CX

#define ROW256(x, left, right) \
	VBROADCASTSS x, Y14;         \
	VFMADD231PS  Y12, Y14, left; \
	VFMADD231PS  Y13, Y14, right

#define ROW512(x, left, right) \
	VBROADCASTSS x, Z18;         \
	VFMADD231PS  Z16, Z18, left; \
	VFMADD231PS  Z17, Z18, right

// func tile4x16(t *tile)
TEXT ·tile4x16(SB), NOSPLIT, $0-8
	MOVQ t+0(FP), AX
	OPERANDS
	START(32, Y0, Y1)
	START(32, Y2, Y3)
	START(32, Y4, Y5)
	START(32, Y6, Y7)
	PCALIGN $64

step:
	PREFETCHT1 (R12)
	VMOVUPS    (BX), Y12
	VMOVUPS    32(BX), Y13
	ROW256((SI), Y0, Y1)
	ROW256((SI)(R8*1), Y2, Y3)
	ROW256((SI)(R8*2), Y4, Y5)
	ROW256((SI)(R9*1), Y6, Y7)
	ADVANCE
	JNZ        step

	STORE(32, Y0, Y1)
	STORE(32, Y2, Y3)
	STORE(32, Y4, Y5)
	STORE(32, Y6, Y7)
	VZEROUPPER
	RET

// func tile6x16(t *tile)
TEXT ·tile6x16(SB), NOSPLIT, $0-8
	MOVQ t+0(FP), AX
	OPERANDS
	START(32, Y0, Y1)
	START(32, Y2, Y3)
	START(32, Y4, Y5)
	START(32, Y6, Y7)
	START(32, Y8, Y9)
	START(32, Y10, Y11)
	PCALIGN $64

step:
	PREFETCHT1 (R12)
	VMOVUPS    (BX), Y12
	VMOVUPS    32(BX), Y13
	ROW256((SI), Y0, Y1)
	ROW256((SI)(R8*1), Y2, Y3)
	ROW256((SI)(R8*2), Y4, Y5)
	ROW256((SI)(R9*1), Y6, Y7)
	ROW256((R10), Y8, Y9)
	ROW256((R10)(R8*1), Y10, Y11)
	ADVANCE
	JNZ        step

	STORE(32, Y0, Y1)
	STORE(32, Y2, Y3)
	STORE(32, Y4, Y5)
	STORE(32, Y6, Y7)
	STORE(32, Y8, Y9)
	STORE(32, Y10, Y11)
	VZEROUPPER
	RET

// func tile8x32(t *tile)
TEXT ·tile8x32(SB), NOSPLIT, $0-8
	MOVQ t+0(FP), AX
	OPERANDS
	START(64, Z0, Z1)
	START(64, Z2, Z3)
	START(64, Z4, Z5)
	START(64, Z6, Z7)
	START(64, Z8, Z9)
	START(64, Z10, Z11)
	START(64, Z12, Z13)
	START(64, Z14, Z15)

	// This tile spans two panels, which lie AX bytes apart.
	MOVQ    CX, AX
	SHLQ    $6, AX
	PCALIGN $64

step:
	PREFETCHT1 (R12)
	PREFETCHT1 (R12)(AX*1)
	VMOVUPS    (BX), Z16
	VMOVUPS    (BX)(AX*1), Z17
	ROW512((SI), Z0, Z1)
	ROW512((SI)(R8*1), Z2, Z3)
	ROW512((SI)(R8*2), Z4, Z5)
	ROW512((SI)(R9*1), Z6, Z7)
	ROW512((R10), Z8, Z9)
	ROW512((R10)(R8*1), Z10, Z11)
	ROW512((R10)(R8*2), Z12, Z13)
	ROW512((R10)(R9*1), Z14, Z15)
	ADVANCE
	JNZ        step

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
