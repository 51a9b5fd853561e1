//go:build !purego

#include "textflag.h"

#define WIDTH 16
#define ROUND VRNDSCALEPS

#define V0 Z0
#define V1 Z1
#define V2 Z2
#define V3 Z3
#define V4 Z4
#define V5 Z5
#define V6 Z6
#define V7 Z7
#define V8 Z8
#define V9 Z9

#define SPAN ·span512
#define CODE ·code512
#define GELU ·gelu512
#define SOFTMAX ·softmax512
#define ADDNORM ·addNorm512

// HALVES folds y with op, until each 128 bits of it are the same.
#define HALVES(op, y) \
	VSHUFF32X4 $0x4e, y, y, Z1; \
	op         Z1, y, y;        \
	VSHUFF32X4 $0xb1, y, y, Z1; \
	op         Z1, y, y

// PACK stores the whole numbers of V0 as bytes, with the bits of X5 flipped.
#define PACK(to) \
	VPMOVSDB Z0, X0;     \
	VPXOR    X5, X0, X0; \
	VMOVDQU  X0, to

#include "rows_amd64.h"
