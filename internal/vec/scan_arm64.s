//go:build !purego

#include "textflag.h"

// Instructions that Go's assembler lacks. Operands are the numbers of V registers.
#define SMULLLOW(a, b, d)  WORD $(0x0e20c000 | (b)<<16 | (a)<<5 | (d)) // d = a·b in 16 bits, for the low 8 bytes
#define SMULLHIGH(a, b, d) WORD $(0x4e20c000 | (b)<<16 | (a)<<5 | (d)) // the same, for the high 8
#define SADALP(a, d)       WORD $(0x4e606800 | (a)<<5 | (d))           // d += sums of 16-bit pairs, in 32 bits

// func dotNEON(a, b *int8, n int) int32
TEXT ·dotNEON(SB), NOSPLIT, $0-28
	MOVD  a+0(FP), R0
	MOVD  b+8(FP), R1
	MOVD  n+16(FP), R2
	VMOVI $0, V0.B16
	VMOVI $0, V1.B16

values:
	VLD1.P 16(R0), [V2.B16]
	VLD1.P 16(R1), [V3.B16]
	SMULLLOW(2, 3, 4)
	SMULLHIGH(2, 3, 5)
	SADALP(4, 0)
	SADALP(5, 1)
	SUBS   $16, R2
	BGT    values

	VADD  V1.S4, V0.S4, V0.S4
	VADDV V0.S4, V0
	VMOV  V0.S[0], R0
	MOVW  R0, ret+24(FP)
	RET

// SIXTEEN looks up each half of 16 rows' bytes of signs in its table, and adds the scores.
#define SIXTEEN(signs, first, second) \
	VUSHR   $4, signs, V16.B16;          \
	VAND    V31.B16, signs, signs;       \
	VTBL    signs, [V6.B16], signs;      \
	VTBL    V16.B16, [V7.B16], V16.B16;  \
	VADD    signs, V16.B16, V16.B16;     \
	VUADDW  V16.B8, first, first;        \
	VUADDW2 V16.B16, second, second

// func addScoresNEON(sums *[32]uint16, signs, tables *byte, n int)
TEXT ·addScoresNEON(SB), NOSPLIT, $0-32
	MOVD  sums+0(FP), R0
	MOVD  signs+8(FP), R1
	MOVD  tables+16(FP), R2
	MOVD  n+24(FP), R3
	VLD1  (R0), [V0.H8, V1.H8, V2.H8, V3.H8]
	VMOVI $15, V31.B16

eightValues:
	VLD1.P 32(R1), [V4.B16, V5.B16]
	VLD1.P 32(R2), [V6.B16, V7.B16]
	SIXTEEN(V4.B16, V0.H8, V1.H8)
	SIXTEEN(V5.B16, V2.H8, V3.H8)
	SUBS   $32, R3
	BGT    eightValues

	VST1 [V0.H8, V1.H8, V2.H8, V3.H8], (R0)
	RET

// func prefetch(at *int8, n int)
TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVD at+0(FP), R0
	MOVD n+8(FP), R1

line:
	PRFM (R0), PLDL1KEEP
	ADD  $64, R0
	SUBS $64, R1
	BGT  line
	RET
