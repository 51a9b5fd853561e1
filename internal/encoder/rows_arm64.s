//go:build !purego

#include "textflag.h"
#include "neon_arm64.h"

// The routines for one row. Each loop reads x at R2 and counts R3 down, while R0 and
// R1 keep the row's address and length.

#define REWIND \
	MOVD R0, R2; \
	MOVD R1, R3

#define NEXT(values, loop) \
	SUBS $values, R3; \
	BGT  loop

// SIXTEEN loads the next values of x into V0 to V3.
#define SIXTEEN VLD1.P 64(R2), [V0.S4, V1.S4, V2.S4, V3.S4]

// FOLD folds V0 to V3 into the register into, with op, and uses V4 and V5.
#define FOLD(op, into) \
	op(0, 1, 4); \
	op(2, 3, 5); \
	op(4, 5, 4); \
	op(4, into, into)

// TOTAL leaves the sum of a register's lanes in each of them.
#define TOTAL(v) \
	FADDP4(v, v, v); \
	FADDP4(v, v, v)

// The constants, each named for the register that holds it.
#define FLOOR 16
#define LOG2E 17
#define LN2   18
#define ONE   19
#define EXP2  20
#define EXP3  21
#define EXP4  22
#define EXP5  23
#define EXP6  24
#define MINUSHALF 25
#define TAILP 26
#define TAIL1 27
#define TAIL2 28
#define TAIL3 29
#define TAIL4 30
#define TAIL5 31

DATA  constants<>+0(SB)/4, $-60.0         // minExponent
DATA  constants<>+4(SB)/4, $1.44269504
DATA  constants<>+8(SB)/4, $0.693147181
DATA  constants<>+12(SB)/4, $1.0
DATA  constants<>+16(SB)/4, $0.5           // 1/2!
DATA  constants<>+20(SB)/4, $0.166666667   // 1/3!
DATA  constants<>+24(SB)/4, $0.0416666667  // 1/4!
DATA  constants<>+28(SB)/4, $0.00833333333 // 1/5!
DATA  constants<>+32(SB)/4, $0.00138888889 // 1/6!
DATA  constants<>+36(SB)/4, $-0.5
DATA  constants<>+40(SB)/4, $0.2316419
DATA  constants<>+44(SB)/4, $0.127414796   // b1/√(2π)
DATA  constants<>+48(SB)/4, $-0.142248368  // b2/√(2π)
DATA  constants<>+52(SB)/4, $0.710706871   // b3/√(2π)
DATA  constants<>+56(SB)/4, $-0.726576013  // b4/√(2π)
DATA  constants<>+60(SB)/4, $0.530702714   // b5/√(2π)
GLOBL constants<>(SB), RODATA|NOPTR, $64

#define CONSTANTS \
	MOVD    $constants<>(SB), R4;                     \
	VLD4R.P 16(R4), [V16.S4, V17.S4, V18.S4, V19.S4]; \
	VLD4R.P 16(R4), [V20.S4, V21.S4, V22.S4, V23.S4]; \
	VLD4R.P 16(R4), [V24.S4, V25.S4, V26.S4, V27.S4]; \
	VLD4R   (R4), [V28.S4, V29.S4, V30.S4, V31.S4]

// HORNER sets d to p·x + c, where d is neither p nor x.
#define HORNER(p, x, c, d) \
	COPY(c, d); \
	FMLA4(p, x, d)

// EXP replaces V0, which is at most 0, with its exponential, and uses V1 to V3.
// It splits x into n·ln 2 + r, sums the Taylor series of r, and adds n to the
// exponent bits.
#define EXP \
	FMAX4(0, FLOOR, 0);       \
	FMUL4(0, LOG2E, 1);       \
	FRINTN4(1, 1);            \
	FMLS4(1, LN2, 0);         \
	HORNER(EXP6, 0, EXP5, 2); \
	HORNER(2, 0, EXP4, 3);    \
	HORNER(3, 0, EXP3, 2);    \
	HORNER(2, 0, EXP2, 3);    \
	HORNER(3, 0, ONE, 2);     \
	HORNER(2, 0, ONE, 3);     \
	FCVTNS4(1, 1);            \
	VSHL $23, V1.S4, V1.S4;   \
	VADD V1.S4, V3.S4, V0.S4

// GELU is max(x, 0) - |x|·Q(|x|). The normal tail Q(a) is approximated, to within
// 1e-7, by exp(-a²/2) times a polynomial in t = 1/(1 + p·a).
//
// func geluNEON(x *float32, n int)
TEXT ·geluNEON(SB), NOSPLIT, $0-16
	MOVD  x+0(FP), R2
	MOVD  n+8(FP), R3
	VMOVI $0, V9.B16
	CONSTANTS

gelu:
	FMOVQ (R2), F4
	FABS4(4, 5)              // a
	HORNER(5, TAILP, ONE, 6)
	FDIV4(ONE, 6, 6)         // t
	FMUL4(4, 4, 0)
	FMUL4(0, MINUSHALF, 0)
	EXP

	HORNER(TAIL5, 6, TAIL4, 7)
	HORNER(7, 6, TAIL3, 8)
	HORNER(8, 6, TAIL2, 7)
	HORNER(7, 6, TAIL1, 8)
	FMUL4(8, 6, 8)
	FMUL4(8, 0, 8) // Q(a)

	FMAX4(4, 9, 4)
	FMLS4(5, 8, 4)
	FMOVQ.P F4, 16(R2)
	NEXT(4, gelu)
	RET

// func softmaxNEON(x *float32, n int, scale float32)
TEXT ·softmaxNEON(SB), NOSPLIT, $0-20
	MOVD  x+0(FP), R0
	MOVD  n+8(FP), R1
	FMOVS scale+16(FP), F7
	DUP4(7, 0, 7)
	CONSTANTS
	FMOVQ (R0), F6
	REWIND

peak:
	SIXTEEN
	FOLD(FMAX4, 6)
	NEXT(16, peak)
	FMAXV4(6, 6)
	DUP4(6, 0, 6)
	VMOVI $0, V8.B16
	REWIND

exponentials:
	FMOVQ   (R2), F0
	FSUB4(0, 6, 0)
	FMUL4(0, 7, 0)
	EXP
	FMOVQ.P F0, 16(R2)
	FADD4(0, 8, 8)
	NEXT(4, exponentials)
	TOTAL(8)
	FDIV4(ONE, 8, 8)
	REWIND

divide:
	FMOVQ   (R2), F0
	FMUL4(0, 8, 0)
	FMOVQ.P F0, 16(R2)
	NEXT(4, divide)
	RET

// EACH applies op to V0 to V3 in place. Its other operand starts at the register b,
// and moves on by step.
#define EACH(op, b, step) \
	op(0, b, 0);        \
	op(1, b+step, 1);   \
	op(2, b+2*step, 2); \
	op(3, b+3*step, 3)

// func addNormNEON(x, y, gain, bias *float32, n int, epsilon float32)
TEXT ·addNormNEON(SB), NOSPLIT, $0-44
	MOVD   x+0(FP), R0
	MOVD   y+8(FP), R4
	MOVD   gain+16(FP), R5
	MOVD   bias+24(FP), R6
	MOVD   n+32(FP), R1
	FMOVS  epsilon+40(FP), F9
	SCVTFS R1, F8
	VMOVI  $0, V6.B16
	VMOVI  $0, V7.B16
	REWIND

add:
	VLD1   (R2), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1.P 64(R4), [V16.S4, V17.S4, V18.S4, V19.S4]
	EACH(FADD4, 16, 1)
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R2)
	FOLD(FADD4, 6)
	NEXT(16, add)
	TOTAL(6)
	FDIVS  F8, F6
	DUP4(6, 0, 6) // the mean
	REWIND

squares:
	SIXTEEN
	EACH(FSUB4, 6, 0)
	EACH(FMUL4, 0, 1)
	FOLD(FADD4, 7)
	NEXT(16, squares)
	TOTAL(7)
	FDIVS  F8, F7
	FADDS  F9, F7
	FSQRTS F7, F7
	FMOVS  $1.0, F0
	FDIVS  F7, F0, F7
	DUP4(7, 0, 7) // 1 over the standard deviation
	REWIND

rescale:
	SIXTEEN
	VLD1.P 64(R5), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD1.P 64(R6), [V20.S4, V21.S4, V22.S4, V23.S4]
	EACH(FSUB4, 6, 0)
	EACH(FMUL4, 7, 0)
	FMLA4(0, 16, 20)
	FMLA4(1, 17, 21)
	FMLA4(2, 18, 22)
	FMLA4(3, 19, 23)
	VST1.P [V20.S4, V21.S4, V22.S4, V23.S4], 64(R0)
	NEXT(16, rescale)
	RET

// func spanNEON(x *float32, n int) (low, high float32)
TEXT ·spanNEON(SB), NOSPLIT, $0-24
	MOVD  x+0(FP), R2
	MOVD  n+8(FP), R3
	FMOVQ (R2), F6
	COPY(6, 7)

span:
	SIXTEEN
	FOLD(FMIN4, 6)
	FOLD(FMAX4, 7)
	NEXT(16, span)
	FMINV4(6, 6)
	FMAXV4(7, 7)
	FMOVS F6, low+16(FP)
	FMOVS F7, high+20(FP)
	RET

// func codeNEON(dst *int8, x *float32, n int, centre, factor float32, flip uint32)
TEXT ·codeNEON(SB), NOSPLIT, $0-36
	MOVD  dst+0(FP), R0
	MOVD  x+8(FP), R2
	MOVD  n+16(FP), R3
	FMOVS centre+24(FP), F4
	FMOVS factor+28(FP), F5
	MOVWU flip+32(FP), R4
	DUP4(4, 0, 4)
	DUP4(5, 0, 5)
	VDUP  R4, V6.S4

code:
	SIXTEEN
	EACH(FSUB4, 4, 0)
	EACH(FMUL4, 5, 0)
	FCVTNS4(0, 0)
	FCVTNS4(1, 1)
	FCVTNS4(2, 2)
	FCVTNS4(3, 3)
	NARROW16(0, 1, 0)
	NARROW16(2, 3, 2)
	NARROW8(0, 2, 0)
	VEOR    V6.B16, V0.B16, V0.B16
	FMOVQ.P F0, 16(R0)
	NEXT(16, code)
	RET
