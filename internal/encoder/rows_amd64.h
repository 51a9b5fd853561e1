// The routines for one row, in registers of either width. The file that includes this
// defines V0 to V9, WIDTH in values, ROUND, HALVES, PACK and the functions' names.

// CONSTANT defines a register's worth of one float32.
#define FOUR(name, at, value) \
	DATA name+(at+0)(SB)/4, value; \
	DATA name+(at+4)(SB)/4, value; \
	DATA name+(at+8)(SB)/4, value; \
	DATA name+(at+12)(SB)/4, value

#define CONSTANT(name, value) \
	FOUR(name, 0, value); \
	FOUR(name, 16, value); \
	FOUR(name, 32, value); \
	FOUR(name, 48, value); \
	GLOBL name(SB), RODATA|NOPTR, $64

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

// EXP replaces V0, which is at most 0, with its exponential, and uses V1 and V2.
// It splits x into n·ln 2 + r, sums the Taylor series of r, and adds n to the
// exponent bits.
#define EXP \
	VMAXPS       floor<>(SB), V0, V0; \
	VMULPS       log2e<>(SB), V0, V1; \
	ROUND        $0, V1, V1;          \
	VFNMADD231PS ln2<>(SB), V1, V0;   \
	VMOVUPS      exp6<>(SB), V2;      \
	VFMADD213PS  exp5<>(SB), V0, V2;  \
	VFMADD213PS  exp4<>(SB), V0, V2;  \
	VFMADD213PS  exp3<>(SB), V0, V2;  \
	VFMADD213PS  exp2<>(SB), V0, V2;  \
	VFMADD213PS  one<>(SB), V0, V2;   \
	VFMADD213PS  one<>(SB), V0, V2;   \
	VCVTPS2DQ    V1, V1;              \
	VPSLLD       $23, V1, V1;         \
	VPADDD       V1, V2, V0

// REDUCE folds the lanes of y with op, leaves the result in each, and uses V1.
#define REDUCE(op, y) \
	HALVES(op, y);           \
	VPERMILPS  $0x4e, y, V1; \
	op         V1, y, y;     \
	VPERMILPS  $0xb1, y, V1; \
	op         V1, y, y

// NEXT moves AX to the next values and repeats a loop. When all CX are done,
// it rewinds AX for the loop that follows.
#define NEXT(loop) \
	ADDQ $WIDTH, AX; \
	CMPQ AX, CX; \
	JLT  loop;   \
	XORQ AX, AX

// GELU is max(x, 0) - |x|·Q(|x|). The normal tail Q(a) is approximated, to within
// 1e-7, by exp(-a²/2) times a polynomial in t = 1/(1 + p·a).
//
// func GELU(x *float32, n int)
TEXT GELU(SB), NOSPLIT, $0-16
	MOVQ    x+0(FP), DI
	MOVQ    n+8(FP), CX
	XORQ    AX, AX
	VXORPS  V8, V8, V8
	VMOVUPS one<>(SB), V9

gelu:
	VMOVUPS (DI)(AX*4), V3
	VSUBPS  V3, V8, V4
	VMAXPS  V3, V4, V4     // a = |x|
	VMULPS  V3, V3, V0
	VMULPS  minusHalf<>(SB), V0, V0
	EXP

	VMOVAPS     V9, V5
	VFMADD231PS tailP<>(SB), V4, V5
	VDIVPS      V5, V9, V5          // t
	VMOVUPS     tail5<>(SB), V6
	VFMADD213PS tail4<>(SB), V5, V6
	VFMADD213PS tail3<>(SB), V5, V6
	VFMADD213PS tail2<>(SB), V5, V6
	VFMADD213PS tail1<>(SB), V5, V6
	VMULPS      V5, V6, V6
	VMULPS      V0, V6, V6          // Q(a)

	VMAXPS       V3, V8, V3
	VFNMADD231PS V4, V6, V3
	VMOVUPS      V3, (DI)(AX*4)
	NEXT(gelu)
	VZEROUPPER
	RET

// func SOFTMAX(x *float32, n int, scale float32)
TEXT SOFTMAX(SB), NOSPLIT, $0-20
	MOVQ    x+0(FP), DI
	MOVQ    n+8(FP), CX
	MOVSS   scale+16(FP), X5
	XORQ    AX, AX
	VMOVUPS (DI), V3

peak:
	VMAXPS (DI)(AX*4), V3, V3
	NEXT(peak)
	REDUCE(VMAXPS, V3)
	VBROADCASTSS X5, V5
	VXORPS       V4, V4, V4

exponentials:
	VMOVUPS (DI)(AX*4), V0
	VSUBPS  V3, V0, V0
	VMULPS  V5, V0, V0
	EXP
	VMOVUPS V0, (DI)(AX*4)
	VADDPS  V0, V4, V4
	NEXT(exponentials)
	REDUCE(VADDPS, V4)
	VMOVUPS one<>(SB), V0
	VDIVPS  V4, V0, V4

divide:
	VMULPS  (DI)(AX*4), V4, V0
	VMOVUPS V0, (DI)(AX*4)
	NEXT(divide)
	VZEROUPPER
	RET

// func ADDNORM(x, y, gain, bias *float32, n int, epsilon float32)
TEXT ADDNORM(SB), NOSPLIT, $0-44
	MOVQ         x+0(FP), DI
	MOVQ         y+8(FP), SI
	MOVQ         gain+16(FP), R8
	MOVQ         bias+24(FP), R9
	MOVQ         n+32(FP), CX
	MOVSS        epsilon+40(FP), X6
	XORQ         AX, AX
	VBROADCASTSS X6, V6
	VXORPS       V3, V3, V3
	VXORPS       V4, V4, V4
	VCVTSI2SSQ   CX, X3, X5
	VBROADCASTSS X5, V5

add:
	VMOVUPS (DI)(AX*4), V0
	VADDPS  (SI)(AX*4), V0, V0
	VMOVUPS V0, (DI)(AX*4)
	VADDPS  V0, V3, V3
	NEXT(add)
	REDUCE(VADDPS, V3)
	VDIVPS  V5, V3, V3 // the mean

centre:
	VMOVUPS     (DI)(AX*4), V0
	VSUBPS      V3, V0, V0
	VMOVUPS     V0, (DI)(AX*4)
	VFMADD231PS V0, V0, V4
	NEXT(centre)
	REDUCE(VADDPS, V4)
	VDIVPS      V5, V4, V4
	VADDPS      V6, V4, V4
	VSQRTPS     V4, V4
	VMOVUPS     one<>(SB), V0
	VDIVPS      V4, V0, V4 // 1 over the standard deviation

rescale:
	VMULPS      (DI)(AX*4), V4, V0
	VMOVUPS     (R8)(AX*4), V1
	VFMADD213PS (R9)(AX*4), V1, V0
	VMOVUPS     V0, (DI)(AX*4)
	NEXT(rescale)
	VZEROUPPER
	RET

// func SPAN(x *float32, n int) (low, high float32)
TEXT SPAN(SB), NOSPLIT, $0-24
	MOVQ    x+0(FP), DI
	MOVQ    n+8(FP), CX
	XORQ    AX, AX
	VMOVUPS (DI), V3
	VMOVUPS (DI), V4

span:
	VMOVUPS (DI)(AX*4), V0
	VMINPS  V0, V3, V3
	VMAXPS  V0, V4, V4
	NEXT(span)
	REDUCE(VMINPS, V3)
	REDUCE(VMAXPS, V4)
	VMOVSS  X3, low+16(FP)
	VMOVSS  X4, high+20(FP)
	VZEROUPPER
	RET

// func CODE(dst *int8, x *float32, n int, centre, factor float32, flip uint32)
TEXT CODE(SB), NOSPLIT, $0-36
	MOVQ         dst+0(FP), DI
	MOVQ         x+8(FP), SI
	MOVQ         n+16(FP), CX
	VBROADCASTSS centre+24(FP), V3
	VBROADCASTSS factor+28(FP), V4
	VBROADCASTSS flip+32(FP), X5
	XORQ         AX, AX

code:
	VMOVUPS   (SI)(AX*4), V0
	VSUBPS    V3, V0, V0
	VMULPS    V4, V0, V0
	VCVTPS2DQ V0, V0
	PACK((DI)(AX*1))
	NEXT(code)
	VZEROUPPER
	RET
