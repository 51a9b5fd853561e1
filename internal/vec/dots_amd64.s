//go:build !purego

#include "textflag.h"

// Values are widened to 16 bits first. The shorter route through VPMADDUBSW
// gives wrong answers for -128.
#define ROW(addr, tmp, sum) \
	VPMOVSXBW addr, tmp;    \
	VPMADDWD  Y4, tmp, tmp; \
	VPADDD    tmp, sum, sum

// func dotsAVX2(dst *int32, count int, query *int8, n int, rows *int8, stride int)
TEXT ·dotsAVX2(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ count+8(FP), CX
	MOVQ query+16(FP), SI
	MOVQ n+24(FP), R8
	MOVQ rows+32(FP), DX
	MOVQ stride+40(FP), R9
	LEAQ (R9)(R9*2), R10

fourRows:
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3
	XORQ  AX, AX
	MOVQ  DX, BX
	LEAQ  (DX)(R9*8), R11

sixteenValues:
	// Reading four rows side by side defeats the processor's own prefetching.
	PREFETCHT0 (R11)(AX*4)
	VPMOVSXBW  (SI)(AX*1), Y4
	ROW((BX), Y5, Y0)
	ROW((BX)(R9*1), Y6, Y1)
	ROW((BX)(R9*2), Y7, Y2)
	ROW((BX)(R10*1), Y8, Y3)
	ADDQ       $16, BX
	ADDQ       $16, AX
	CMPQ       AX, R8
	JLT        sixteenValues

	VPHADDD      Y1, Y0, Y0
	VPHADDD      Y3, Y2, Y2
	VPHADDD      Y2, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VMOVDQU      X0, (DI)

	ADDQ $16, DI
	LEAQ (DX)(R9*4), DX
	SUBQ $4, CX
	JGT  fourRows
	VZEROUPPER
	RET
