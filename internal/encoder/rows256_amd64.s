//go:build !purego

#include "textflag.h"

#define WIDTH 8
#define ROUND VROUNDPS

#define V0 Y0
#define V1 Y1
#define V2 Y2
#define V3 Y3
#define V4 Y4
#define V5 Y5
#define V6 Y6
#define V7 Y7
#define V8 Y8
#define V9 Y9

#define SPAN ·span256
#define CODE ·code256
#define GELU ·gelu256
#define SOFTMAX ·softmax256
#define ADDNORM ·addNorm256

// HALVES folds y with op, until each 128 bits of it are the same.
#define HALVES(op, y) \
	VPERM2F128 $1, y, y, Y1; \
	op         Y1, y, y

// PACK stores the whole numbers of V0 as bytes, with the bits of X5 flipped.
#define PACK(to) \
	VEXTRACTI128 $1, Y0, X1; \
	VPACKSSDW    X1, X0, X0; \
	VPACKSSWB    X0, X0, X0; \
	VPXOR        X5, X0, X0; \
	VMOVQ        X0, to

#include "rows_amd64.h"
