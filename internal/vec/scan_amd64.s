//go:build !purego

#include "textflag.h"

// Values are widened to 16 bits first. The shorter route through VPMADDUBSW
// gives wrong answers for -128.
#define SIXTEEN(at, sum) \
	VPMOVSXBW at(SI)(AX*1), Y2; \
	VPMOVSXBW at(DI)(AX*1), Y3; \
	VPMADDWD  Y2, Y3, Y3;       \
	VPADDD    Y3, sum, sum

// func dotAVX2(a, b *int8, n int) int32
TEXT ·dotAVX2(SB), NOSPLIT, $0-28
	MOVQ  a+0(FP), SI
	MOVQ  b+8(FP), DI
	MOVQ  n+16(FP), CX
	XORQ  AX, AX
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1

values:
	SIXTEEN(0, Y0)
	SIXTEEN(16, Y1)
	ADDQ $32, AX
	CMPQ AX, CX
	JLT  values

	VPADDD       Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPHADDD      X0, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+24(FP)
	VZEROUPPER
	RET

// Each half of a byte of signs looks its score up in a table. The scores of two rows
// share 16 bits: Y0 adds up both as one number, and Y1 the odd row's alone.
//
// func addScoresAVX2(sums *[32]uint16, signs, tables, ahead *byte, n int, least uint32) uint32
TEXT ·addScoresAVX2(SB), NOSPLIT, $0-52
	MOVQ     sums+0(FP), DI
	MOVQ     signs+8(FP), SI
	MOVQ     tables+16(FP), BX
	MOVQ     ahead+24(FP), DX
	MOVQ     n+32(FP), CX
	XORQ     AX, AX
	VPXOR    Y0, Y0, Y0
	VPXOR    Y1, Y1, Y1
	VPCMPEQW Y7, Y7, Y7
	VPSRLW   $12, Y7, Y7
	VPACKUSWB Y7, Y7, Y7 // 15 in each byte
	PCALIGN  $32

eightValues:
	PREFETCHT0     (DX)(AX*1)
	VMOVDQU        (SI)(AX*1), Y2
	VBROADCASTI128 (BX)(AX*1), Y4
	VBROADCASTI128 16(BX)(AX*1), Y5
	VPSRLW         $4, Y2, Y3
	VPAND          Y7, Y2, Y2
	VPAND          Y7, Y3, Y3
	VPSHUFB        Y2, Y4, Y2
	VPSHUFB        Y3, Y5, Y3
	VPADDB         Y3, Y2, Y2
	VPADDW         Y2, Y0, Y0
	VPSRLW         $8, Y2, Y2
	VPADDW         Y2, Y1, Y1
	ADDQ           $32, AX
	CMPQ           AX, CX
	JLT            eightValues

	VPSLLW     $8, Y1, Y2
	VPSUBW     Y2, Y0, Y0          // the even rows
	VPUNPCKLWD Y1, Y0, Y2          // rows 0 to 7, and 16 to 23
	VPUNPCKHWD Y1, Y0, Y3          // rows 8 to 15, and 24 to 31
	VPERM2I128 $0x20, Y3, Y2, Y0
	VPERM2I128 $0x31, Y3, Y2, Y1
	VPADDW     (DI), Y0, Y0
	VPADDW     32(DI), Y1, Y1
	VMOVDQU    Y0, (DI)
	VMOVDQU    Y1, 32(DI)

	MOVL         least+40(FP), AX
	VMOVD        AX, X6
	VPBROADCASTW X6, Y6
	VPMAXUW      Y6, Y0, Y2
	VPMAXUW      Y6, Y1, Y3
	VPCMPEQW     Y2, Y0, Y0
	VPCMPEQW     Y3, Y1, Y1
	VPACKSSWB    Y1, Y0, Y0
	VPERMQ       $0xd8, Y0, Y0
	VPMOVMSKB    Y0, AX
	MOVL         AX, ret+48(FP)
	VZEROUPPER
	RET

// func prefetch(at *int8, n int)
TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVQ at+0(FP), SI
	MOVQ n+8(FP), CX

line:
	PREFETCHT0 (SI)
	ADDQ       $64, SI
	SUBQ       $64, CX
	JGT        line
	RET
