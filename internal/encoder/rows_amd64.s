//go:build !purego

#include "textflag.h"

// Each function takes a row whose length is a positive multiple of 8.

// CONSTANT defines a register's worth of one float32.
#define CONSTANT(name, value) \
	DATA  name+0(SB)/4, value; \
	DATA  name+4(SB)/4, value; \
	DATA  name+8(SB)/4, value; \
	DATA  name+12(SB)/4, value; \
	DATA  name+16(SB)/4, value; \
	DATA  name+20(SB)/4, value; \
	DATA  name+24(SB)/4, value; \
	DATA  name+28(SB)/4, value; \
	GLOBL name(SB), RODATA|NOPTR, $32

CONSTANT(floor<>, $-60.0) // minExponent
CONSTANT(log2e<>, $1.44269504)
CONSTANT(ln2<>, $0.693147181)
CONSTANT(exp6<>, $0.00138888889) // 1/6!
CONSTANT(exp5<>, $0.00833333333) // 1/5!
CONSTANT(exp4<>, $0.0416666667) // 1/4!
CONSTANT(exp3<>, $0.166666667) // 1/3!
CONSTANT(exp2<>, $0.5) // 1/2!
CONSTANT(one<>, $1.0)
CONSTANT(minusHalf<>, $-0.5)
CONSTANT(tailP<>, $0.2316419)
CONSTANT(tail5<>, $0.530702714) // b5/√(2π)
CONSTANT(tail4<>, $-0.726576013) // b4/√(2π)
CONSTANT(tail3<>, $0.710706871) // b3/√(2π)
CONSTANT(tail2<>, $-0.142248368) // b2/√(2π)
CONSTANT(tail1<>, $0.127414796) // b1/√(2π)

// EXP replaces Y0, which is at most 0, with its exponential, and uses Y1 and Y2.
// It splits x into n·ln 2 + r, sums the Taylor series of r, and adds n to the
// exponent bits.
#define EXP \
	VMAXPS       floor<>(SB), Y0, Y0; \
	VMULPS       log2e<>(SB), Y0, Y1; \
	VROUNDPS     $0, Y1, Y1;          \
	VFNMADD231PS ln2<>(SB), Y1, Y0;   \
	VMOVUPS      exp6<>(SB), Y2;      \
	VFMADD213PS  exp5<>(SB), Y0, Y2;  \
	VFMADD213PS  exp4<>(SB), Y0, Y2;  \
	VFMADD213PS  exp3<>(SB), Y0, Y2;  \
	VFMADD213PS  exp2<>(SB), Y0, Y2;  \
	VFMADD213PS  one<>(SB), Y0, Y2;   \
	VFMADD213PS  one<>(SB), Y0, Y2;   \
	VCVTPS2DQ    Y1, Y1;              \
	VPSLLD       $23, Y1, Y1;         \
	VPADDD       Y1, Y2, Y0

// REDUCE folds the lanes of y with op, leaves the result in each, and uses Y1.
#define REDUCE(op, y) \
	VPERM2F128 $1, y, y, Y1; \
	op         Y1, y, y;     \
	VPERMILPS  $0x4e, y, Y1; \
	op         Y1, y, y;     \
	VPERMILPS  $0xb1, y, Y1; \
	op         Y1, y, y

// NEXT moves AX to the next 8 values and repeats a loop. When all CX are done,
// it rewinds AX for the loop that follows.
#define NEXT(loop) \
	ADDQ $8, AX; \
	CMPQ AX, CX; \
	JLT  loop;   \
	XORQ AX, AX

// GELU is max(x, 0) - |x|·Q(|x|). The normal tail Q(a) is approximated, to within
// 1e-7, by exp(-a²/2) times a polynomial in t = 1/(1 + p·a).
//
// func geluRow(x *float32, n int)
TEXT ·geluRow(SB), NOSPLIT, $0-16
	MOVQ    x+0(FP), DI
	MOVQ    n+8(FP), CX
	XORQ    AX, AX
	VXORPS  Y8, Y8, Y8
	VMOVUPS one<>(SB), Y9

gelu:
	VMOVUPS (DI)(AX*4), Y3
	VSUBPS  Y3, Y8, Y4
	VMAXPS  Y3, Y4, Y4     // a = |x|
	VMULPS  Y3, Y3, Y0
	VMULPS  minusHalf<>(SB), Y0, Y0
	EXP

	VMOVAPS     Y9, Y5
	VFMADD231PS tailP<>(SB), Y4, Y5
	VDIVPS      Y5, Y9, Y5          // t
	VMOVUPS     tail5<>(SB), Y6
	VFMADD213PS tail4<>(SB), Y5, Y6
	VFMADD213PS tail3<>(SB), Y5, Y6
	VFMADD213PS tail2<>(SB), Y5, Y6
	VFMADD213PS tail1<>(SB), Y5, Y6
	VMULPS      Y5, Y6, Y6
	VMULPS      Y0, Y6, Y6          // Q(a)

	VMAXPS       Y3, Y8, Y3
	VFNMADD231PS Y4, Y6, Y3
	VMOVUPS      Y3, (DI)(AX*4)
	NEXT(gelu)
	VZEROUPPER
	RET

// func softmaxRow(x *float32, n int, scale float32)
TEXT ·softmaxRow(SB), NOSPLIT, $0-20
	MOVQ    x+0(FP), DI
	MOVQ    n+8(FP), CX
	MOVSS   scale+16(FP), X5
	XORQ    AX, AX
	VMOVUPS (DI), Y3

peak:
	VMAXPS (DI)(AX*4), Y3, Y3
	NEXT(peak)
	REDUCE(VMAXPS, Y3)
	VBROADCASTSS X5, Y5
	VXORPS       Y4, Y4, Y4

exponentials:
	VMOVUPS (DI)(AX*4), Y0
	VSUBPS  Y3, Y0, Y0
	VMULPS  Y5, Y0, Y0
	EXP
	VMOVUPS Y0, (DI)(AX*4)
	VADDPS  Y0, Y4, Y4
	NEXT(exponentials)
	REDUCE(VADDPS, Y4)
	VMOVUPS one<>(SB), Y0
	VDIVPS  Y4, Y0, Y4

divide:
	VMULPS  (DI)(AX*4), Y4, Y0
	VMOVUPS Y0, (DI)(AX*4)
	NEXT(divide)
	VZEROUPPER
	RET

// func addNormRow(x, y, gain, bias *float32, n int, epsilon float32)
TEXT ·addNormRow(SB), NOSPLIT, $0-44
	MOVQ         x+0(FP), DI
	MOVQ         y+8(FP), SI
	MOVQ         gain+16(FP), R8
	MOVQ         bias+24(FP), R9
	MOVQ         n+32(FP), CX
	MOVSS        epsilon+40(FP), X6
	XORQ         AX, AX
	VBROADCASTSS X6, Y6
	VXORPS       Y3, Y3, Y3
	VXORPS       Y4, Y4, Y4
	VCVTSI2SSQ   CX, X3, X5
	VBROADCASTSS X5, Y5

add:
	VMOVUPS (DI)(AX*4), Y0
	VADDPS  (SI)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	VADDPS  Y0, Y3, Y3
	NEXT(add)
	REDUCE(VADDPS, Y3)
	VDIVPS  Y5, Y3, Y3 // the mean

centre:
	VMOVUPS     (DI)(AX*4), Y0
	VSUBPS      Y3, Y0, Y0
	VMOVUPS     Y0, (DI)(AX*4)
	VFMADD231PS Y0, Y0, Y4
	NEXT(centre)
	REDUCE(VADDPS, Y4)
	VDIVPS      Y5, Y4, Y4
	VADDPS      Y6, Y4, Y4
	VSQRTPS     Y4, Y4
	VMOVUPS     one<>(SB), Y0
	VDIVPS      Y4, Y0, Y4 // 1 over the standard deviation

rescale:
	VMULPS      (DI)(AX*4), Y4, Y0
	VMOVUPS     (R8)(AX*4), Y1
	VFMADD213PS (R9)(AX*4), Y1, Y0
	VMOVUPS     Y0, (DI)(AX*4)
	NEXT(rescale)
	VZEROUPPER
	RET
