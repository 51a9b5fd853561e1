//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each function computes one tile of x·W + bias from bytes. The tile's sums stay in
// registers while the loop walks along x and down the panels, a group at a step.
//
//	SI, R10   rows 0 and 3 of x      R8        1 row of x, in bytes
//	BX        the panel              CX        the columns of x that are left
//	DI, R11   dst, and 1 row of it   R12, R13  the address to prefetch, and its step
//	AX        the rows' ranges       DX        the panel's columns

#define OPERANDS \
	MOVQ t_dst+0(FP), DI;         \
	MOVQ t_x+8(FP), SI;           \
	MOVQ t_panel+16(FP), BX;      \
	MOVQ t_dstStride+40(FP), R11; \
	MOVQ t_xStride+48(FP), R8;    \
	MOVQ t_depth+56(FP), CX;      \
	MOVQ t_ahead+64(FP), R12;     \
	MOVQ t_step+72(FP), R13;      \
	ADDQ BX, R12;                 \
	LEAQ (SI)(R8*2), R10;         \
	ADDQ R8, R10;                 \
	VZEROALL

#define ADVANCE \
	ADDQ $4, SI;   \
	ADDQ $4, R10;  \
	ADDQ $64, BX;  \
	ADDQ R13, R12; \
	SUBQ $4, CX

#define RESULTS \
	MOVQ t_ranges+24(FP), AX; \
	MOVQ t_columns+32(FP), DX

// FINISH turns one register of sums into values, and stores them at to. Their
// columns are described from at.
#define FINISH(sums, rowScale, rowZero, tmp, at, to) \
	VCVTDQ2PS   sums, sums;                               \
	VMULPS      rowScale, sums, sums;                     \
	VFMADD231PS (at+panelColumns_sum)(DX), rowZero, sums; \
	VMOVUPS     (at+panelColumns_bias)(DX), tmp;          \
	VFMADD231PS (at+panelColumns_scale)(DX), sums, tmp;   \
	VMOVUPS     tmp, to(DI)

#define NEXTROW \
	ADDQ $rowRange__size, AX; \
	ADDQ R11, DI

#define FINISH256(left, right) \
	VBROADCASTSS rowRange_scale(AX), Y12; \
	VBROADCASTSS rowRange_zero(AX), Y13;  \
	FINISH(left, Y12, Y13, Y14, 0, 0);    \
	FINISH(right, Y12, Y13, Y14, 32, 32); \
	NEXTROW

#define FINISH512(a, b, c, d) \
	VBROADCASTSS rowRange_scale(AX), Z24;                 \
	VBROADCASTSS rowRange_zero(AX), Z25;                  \
	FINISH(a, Z24, Z25, Z26, 0, 0);                       \
	FINISH(b, Z24, Z25, Z26, panelColumns__size, 64);     \
	FINISH(c, Z24, Z25, Z26, 2*panelColumns__size, 128);  \
	FINISH(d, Z24, Z25, Z26, 3*panelColumns__size, 192);  \
	NEXTROW

#define ROW512(x, a, b, c, d) \
	VPBROADCASTD x, Z28;      \
	VPDPBUSD     Z24, Z28, a; \
	VPDPBUSD     Z25, Z28, b; \
	VPDPBUSD     Z26, Z28, c; \
	VPDPBUSD     Z27, Z28, d

// func bytes6x64(t byteTile)
TEXT ·bytes6x64(SB), NOSPLIT, $0-80
	OPERANDS
	VMOVDQA32 Z0, Z16
	VMOVDQA32 Z0, Z17
	VMOVDQA32 Z0, Z18
	VMOVDQA32 Z0, Z19
	VMOVDQA32 Z0, Z20
	VMOVDQA32 Z0, Z21
	VMOVDQA32 Z0, Z22
	VMOVDQA32 Z0, Z23

	// This tile spans four panels, which lie AX bytes apart.
	MOVQ    CX, AX
	SHLQ    $4, AX
	LEAQ    (AX)(AX*2), DX
	PCALIGN $64

step:
	PREFETCHT1 (R12)
	PREFETCHT1 (R12)(AX*1)
	PREFETCHT1 (R12)(AX*2)
	PREFETCHT1 (R12)(DX*1)
	VMOVDQU32  (BX), Z24
	VMOVDQU32  (BX)(AX*1), Z25
	VMOVDQU32  (BX)(AX*2), Z26
	VMOVDQU32  (BX)(DX*1), Z27
	ROW512((SI), Z0, Z1, Z2, Z3)
	ROW512((SI)(R8*1), Z4, Z5, Z6, Z7)
	ROW512((SI)(R8*2), Z8, Z9, Z10, Z11)
	ROW512((R10), Z12, Z13, Z14, Z15)
	ROW512((R10)(R8*1), Z16, Z17, Z18, Z19)
	ROW512((R10)(R8*2), Z20, Z21, Z22, Z23)
	ADVANCE
	JNZ        step

	RESULTS
	FINISH512(Z0, Z1, Z2, Z3)
	FINISH512(Z4, Z5, Z6, Z7)
	FINISH512(Z8, Z9, Z10, Z11)
	FINISH512(Z12, Z13, Z14, Z15)
	FINISH512(Z16, Z17, Z18, Z19)
	FINISH512(Z20, Z21, Z22, Z23)
	VZEROUPPER
	RET

// DOT is VPDPBUSD Yw, Y14, Ysum in its VEX form, for w of 8 or more. The assembler
// knows only the form that needs AVX-512.
#define DOT(w, sum) \
	BYTE $0xc4; BYTE $(0xc2-(sum>>3)*0x80); BYTE $0x0d; BYTE $0x50; BYTE $(0xc0+(sum&7)*8+(w&7))

#define ROW256(x, left, right) \
	VPBROADCASTD x, Y14; \
	DOT(12, left);       \
	DOT(13, right)

// func bytes6x16(t byteTile)
TEXT ·bytes6x16(SB), NOSPLIT, $0-80
	OPERANDS
	PCALIGN $64

step:
	PREFETCHT1 (R12)
	VMOVDQU    (BX), Y12
	VMOVDQU    32(BX), Y13
	ROW256((SI), 0, 1)
	ROW256((SI)(R8*1), 2, 3)
	ROW256((SI)(R8*2), 4, 5)
	ROW256((R10), 6, 7)
	ROW256((R10)(R8*1), 8, 9)
	ROW256((R10)(R8*2), 10, 11)
	ADVANCE
	JNZ        step

	RESULTS
	FINISH256(Y0, Y1)
	FINISH256(Y2, Y3)
	FINISH256(Y4, Y5)
	FINISH256(Y6, Y7)
	FINISH256(Y8, Y9)
	FINISH256(Y10, Y11)
	VZEROUPPER
	RET

// Without VNNI, a product of unsigned and signed bytes can overflow its 16 bits. So
// the weight's sign moves to x, and neither factor is above 127.
#define SIGNED(weights, magnitudes, sum) \
	VPSIGNB    weights, Y12, Y13;    \
	VPMADDUBSW Y13, magnitudes, Y13; \
	VPMADDWD   Y14, Y13, Y13;        \
	VPADDD     Y13, sum, sum

#define ROWSIGNED(x, left, right) \
	VPBROADCASTD x, Y12;   \
	SIGNED(Y8, Y10, left); \
	SIGNED(Y9, Y11, right)

// func bytes4x16(t byteTile)
TEXT ·bytes4x16(SB), NOSPLIT, $0-80
	OPERANDS
	VPCMPEQW Y14, Y14, Y14
	VPSRLW   $15, Y14, Y14 // ones
	PCALIGN  $64

step:
	PREFETCHT1 (R12)
	VMOVDQU    (BX), Y8
	VMOVDQU    32(BX), Y9
	VPABSB     Y8, Y10
	VPABSB     Y9, Y11
	ROWSIGNED((SI), Y0, Y1)
	ROWSIGNED((SI)(R8*1), Y2, Y3)
	ROWSIGNED((SI)(R8*2), Y4, Y5)
	ROWSIGNED((R10), Y6, Y7)
	ADVANCE
	JNZ        step

	RESULTS
	FINISH256(Y0, Y1)
	FINISH256(Y2, Y3)
	FINISH256(Y4, Y5)
	FINISH256(Y6, Y7)
	VZEROUPPER
	RET
