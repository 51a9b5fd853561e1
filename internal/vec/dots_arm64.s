//go:build !purego

#include "textflag.h"

// Instructions that Go's assembler lacks. Operands are the numbers of V registers.
#define SDOT(a, b, d)      WORD $(0x4e809400 | (b)<<16 | (a)<<5 | (d)) // d += each 4 bytes of a · those of b
#define SMULLLOW(a, b, d)  WORD $(0x0e20c000 | (b)<<16 | (a)<<5 | (d)) // d = a·b in 16 bits, for the low 8 bytes
#define SMULLHIGH(a, b, d) WORD $(0x4e20c000 | (b)<<16 | (a)<<5 | (d)) // the same, for the high 8
#define SADALP(a, d)       WORD $(0x4e606800 | (a)<<5 | (d))           // d += sums of 16-bit pairs, in 32 bits
#define LOAD(base, d)      WORD $(0x3ce66800 | (base)<<5 | (d))        // d = the 16 bytes at R(base) + R6

// LONG does the work of SDOT, but for the lanes that the products land in. Each is
// widened before it is added, since two products of -128 overflow 16 bits.
#define LONG(a, b, d) \
	SMULLLOW(a, b, 16);  \
	SMULLHIGH(a, b, 17); \
	SADALP(16, d);       \
	SADALP(17, d)

// DOTS takes four rows side by side, and prefetches the four after the next.
//
//	R0, R1   dst, and the rows left    R2, R3   the query, and its length
//	R4, R5   the rows, and 1 row       R6       the values done
//	R7 to R9   rows 1 to 3             R10      the address to prefetch
#define DOTS(multiply) \
	MOVD   dst+0(FP), R0;       \
	MOVD   count+8(FP), R1;     \
	MOVD   query+16(FP), R2;    \
	MOVD   n+24(FP), R3;        \
	MOVD   rows+32(FP), R4;     \
	MOVD   stride+40(FP), R5;   \
fourRows:                       \
	VMOVI  $0, V0.B16;          \
	VMOVI  $0, V1.B16;          \
	VMOVI  $0, V2.B16;          \
	VMOVI  $0, V3.B16;          \
	MOVD   ZR, R6;              \
	ADD    R5, R4, R7;          \
	ADD    R5, R7, R8;          \
	ADD    R5, R8, R9;          \
	ADD    R5<<3, R4, R10;      \
sixteenValues:                  \
	PRFM   (R10), PLDL1KEEP;    \
	LOAD(2, 8);                 \
	LOAD(4, 4);                 \
	LOAD(7, 5);                 \
	LOAD(8, 6);                 \
	LOAD(9, 7);                 \
	multiply(4, 8, 0);          \
	multiply(5, 8, 1);          \
	multiply(6, 8, 2);          \
	multiply(7, 8, 3);          \
	ADD    $64, R10;            \
	ADD    $16, R6;             \
	CMP    R3, R6;              \
	BLT    sixteenValues;       \
	VADDP  V1.S4, V0.S4, V0.S4; \
	VADDP  V3.S4, V2.S4, V2.S4; \
	VADDP  V2.S4, V0.S4, V0.S4; \
	VST1.P [V0.S4], 16(R0);     \
	ADD    R5, R9, R4;          \
	SUBS   $4, R1;              \
	BGT    fourRows

// func dotsNEON(dst *int32, count int, query *int8, n int, rows *int8, stride int)
TEXT ·dotsNEON(SB), NOSPLIT, $0-48
	DOTS(LONG)
	RET

// func dotsNEONDot(dst *int32, count int, query *int8, n int, rows *int8, stride int)
TEXT ·dotsNEONDot(SB), NOSPLIT, $0-48
	DOTS(SDOT)
	RET
