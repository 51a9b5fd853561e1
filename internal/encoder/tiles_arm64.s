//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// Each function computes a tile of 4 rows and 16 columns. In bytes and in floats
// alike, a step multiplies 4 bytes of each row of x with 64 bytes of weights, so all
// share one loop.
//
//	R0, R1    dst, and 1 row of it    R2 to R5   the rows of x
//	R6, R7    weights, and 1 step     R8         the steps left
//	R9, R10   the address to prefetch, and its step
//
//	V0 to V15    the sums, four registers to a row
//	V16 to V19   the rows of x, a step in each lane
//	V20 to V23   the weights of one step

// START takes row 0 of x in R2, and the bytes in 1 row in R11.
#define START \
	ADD  R11, R2, R3;        \
	ADD  R11, R3, R4;        \
	ADD  R11, R4, R5;        \
	CLEAR(V0, V1, V2, V3);   \
	CLEAR(V4, V5, V6, V7);   \
	CLEAR(V8, V9, V10, V11); \
	CLEAR(V12, V13, V14, V15)

#define CLEAR(a, b, c, d) \
	VMOVI $0, a.B16; \
	VMOVI $0, b.B16; \
	VMOVI $0, c.B16; \
	VMOVI $0, d.B16

#define STEP(weights, row, lane) \
	weights;          \
	row(16, lane, 0); \
	row(17, lane, 4); \
	row(18, lane, 8); \
	row(19, lane, 12)

// WALK takes four steps to each load of x, and then any that are left one by one.
#define WALK(weights, row) \
	CMP     $4, R8;        \
	BLT     rest;          \
four:                      \
	FMOVQ.P 16(R2), F16;   \
	FMOVQ.P 16(R3), F17;   \
	FMOVQ.P 16(R4), F18;   \
	FMOVQ.P 16(R5), F19;   \
	STEP(weights, row, 0); \
	STEP(weights, row, 1); \
	STEP(weights, row, 2); \
	STEP(weights, row, 3); \
	SUB     $4, R8;        \
	CMP     $4, R8;        \
	BGE     four;          \
rest:                      \
	CBZ     R8, done;      \
	FMOVS.P 4(R2), F16;    \
	FMOVS.P 4(R3), F17;    \
	FMOVS.P 4(R4), F18;    \
	FMOVS.P 4(R5), F19;    \
	STEP(weights, row, 0); \
	SUB     $1, R8;        \
	B       rest;          \
done:

#define WEIGHTS \
	VLD1 (R6), [V20.B16, V21.B16, V22.B16, V23.B16]; \
	ADD  R7, R6

#define STORE \
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], (R0)(R1);   \
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], (R0)(R1);   \
	VST1.P [V8.S4, V9.S4, V10.S4, V11.S4], (R0)(R1); \
	VST1   [V12.S4, V13.S4, V14.S4, V15.S4], (R0)

#define OPERANDS \
	MOVD t_dst+0(FP), R0;                    \
	MOVD t_x+8(FP), R2;                      \
	MOVD t_panel+16(FP), R6;                 \
	MOVD t_dstStride+40(FP), R1;             \
	MOVD t_xStride+48(FP), R11;              \
	MOVD t_depth+56(FP), R8;                 \
	MOVD t_ahead+64(FP), R9;                 \
	MOVD t_step+72(FP), R10;                 \
	MOVD $(const_group*const_panelCols), R7; \
	LSR  $2, R8;                             \
	ADD  R6, R9

#define PANEL \
	PRFM (R9), PLDL2KEEP; \
	ADD  R10, R9;         \
	WEIGHTS

// FINISH turns one register of sums into values. V28 and V29 are the row's scale and
// zero, and the columns' sums, scales and biases start at V16, V20 and V24.
#define FINISH(sums, i) \
	SCVTF4(sums+i, 30);  \
	FMUL4(30, 28, 30);   \
	FMLA4(16+i, 29, 30); \
	COPY(24+i, sums+i);  \
	FMLA4(20+i, 30, sums+i)

#define FINISHROW(sums) \
	VLD2R.P 8(R2), [V28.S4, V29.S4]; \
	FINISH(sums, 0);                 \
	FINISH(sums, 1);                 \
	FINISH(sums, 2);                 \
	FINISH(sums, 3)

#define RESULTS \
	MOVD t_ranges+24(FP), R2;                    \
	MOVD t_columns+32(FP), R3;                   \
	ADD  $panelColumns_sum, R3, R4;              \
	VLD1 (R4), [V16.S4, V17.S4, V18.S4, V19.S4]; \
	ADD  $panelColumns_scale, R3, R4;            \
	VLD1 (R4), [V20.S4, V21.S4, V22.S4, V23.S4]; \
	ADD  $panelColumns_bias, R3, R4;             \
	VLD1 (R4), [V24.S4, V25.S4, V26.S4, V27.S4]; \
	FINISHROW(0);                                \
	FINISHROW(4);                                \
	FINISHROW(8);                                \
	FINISHROW(12);                               \
	STORE

#define DOTROW(x, lane, sums) \
	SDOTLANE(20, x, lane, sums);   \
	SDOTLANE(21, x, lane, sums+1); \
	SDOTLANE(22, x, lane, sums+2); \
	SDOTLANE(23, x, lane, sums+3)

// func bytesNEONDot(t byteTile)
TEXT ·bytesNEONDot(SB), NOSPLIT, $0-80
	OPERANDS
	START
	WALK(PANEL, DOTROW)
	RESULTS
	RET

// Without SDOT, products are added in pairs and the pairs added again. No weight is
// beyond ±127, so a pair fits in 16 bits. Two registers of weights go side by side,
// since most processors that run this code keep to the order of instructions.
#define LONG(weights, sums) \
	SMULLLOW(weights, 24, 25);    \
	SMULLHIGH(weights, 24, 26);   \
	SMULLLOW(weights+1, 24, 27);  \
	SMULLHIGH(weights+1, 24, 28); \
	ADDP8(25, 26, 25);            \
	ADDP8(27, 28, 27);            \
	SADALP4(25, sums);            \
	SADALP4(27, sums+1)

#define LONGROW(x, lane, sums) \
	DUP4(x, lane, 24); \
	LONG(20, sums);    \
	LONG(22, sums+2)

// func bytesNEON(t byteTile)
TEXT ·bytesNEON(SB), NOSPLIT, $0-80
	OPERANDS
	START
	WALK(PANEL, LONGROW)
	RESULTS
	RET

#define FLOATROW(x, lane, sums) \
	FMLALANE(20, x, lane, sums);   \
	FMLALANE(21, x, lane, sums+1); \
	FMLALANE(22, x, lane, sums+2); \
	FMLALANE(23, x, lane, sums+3)

// func floatsNEON(t floatTile)
TEXT ·floatsNEON(SB), NOSPLIT, $0-56
	MOVD t_dst+0(FP), R0
	MOVD t_x+8(FP), R2
	MOVD t_w+16(FP), R6
	MOVD t_dstStride+24(FP), R1
	MOVD t_xStride+32(FP), R11
	MOVD t_wStride+40(FP), R7
	MOVD t_depth+48(FP), R8
	START
	WALK(WEIGHTS, FLOATROW)
	STORE
	RET
