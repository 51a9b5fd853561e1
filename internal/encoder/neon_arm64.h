// The NEON instructions that Go's assembler lacks, or has only for named registers.
// Operands are the numbers of V registers, and the destination d comes last.

#define UNARY(opcode, a, d)           WORD $((opcode) | (a)<<5 | (d))
#define BINARY(opcode, a, b, d)       UNARY((opcode) | (b)<<16, a, d)
#define BYLANE(opcode, a, b, lane, d) BINARY((opcode) | ((lane)&1)<<21 | ((lane)>>1)<<11, a, b, d)

// On four values of 32 bits, whatever they hold.
#define COPY(a, d)       BINARY(0x4ea01c00, a, a, d)          // d = a
#define DUP4(a, lane, d) UNARY(0x4e040400 | (lane)<<19, a, d) // d = a[lane]

// On four floats.
#define FADD4(a, b, d)          BINARY(0x4e20d400, a, b, d)       // d = a + b
#define FSUB4(a, b, d)          BINARY(0x4ea0d400, a, b, d)       // d = a - b
#define FMUL4(a, b, d)          BINARY(0x6e20dc00, a, b, d)       // d = a·b
#define FDIV4(a, b, d)          BINARY(0x6e20fc00, a, b, d)       // d = a/b
#define FMAX4(a, b, d)          BINARY(0x4e20f400, a, b, d)       // d = max(a, b)
#define FMIN4(a, b, d)          BINARY(0x4ea0f400, a, b, d)       // d = min(a, b)
#define FMLA4(a, b, d)          BINARY(0x4e20cc00, a, b, d)       // d += a·b
#define FMLS4(a, b, d)          BINARY(0x4ea0cc00, a, b, d)       // d -= a·b
#define FMLALANE(a, b, lane, d) BYLANE(0x4f801000, a, b, lane, d) // d += a·b[lane]
#define FADDP4(a, b, d)         BINARY(0x6e20d400, a, b, d)       // d = sums of pairs, of a then b
#define FMAXV4(a, d)            UNARY(0x6e30f800, a, d)           // d[0] = the greatest of a
#define FMINV4(a, d)            UNARY(0x6eb0f800, a, d)           // d[0] = the least of a
#define FABS4(a, d)             UNARY(0x4ea0f800, a, d)           // d = |a|
#define FRINTN4(a, d)           UNARY(0x4e218800, a, d)           // d = a, rounded half to even
#define FCVTNS4(a, d)           UNARY(0x4e21a800, a, d)           // the same, as integers
#define SCVTF4(a, d)            UNARY(0x4e21d800, a, d)           // d = the integers a, as floats

// On signed integers.
#define SDOTLANE(a, b, lane, d) BYLANE(0x4f80e000, a, b, lane, d) // d += each 4 bytes of a · those of b[lane]
#define SMULLLOW(a, b, d)       BINARY(0x0e20c000, a, b, d)       // d = a·b in 16 bits, for the low 8 bytes
#define SMULLHIGH(a, b, d)      BINARY(0x4e20c000, a, b, d)       // the same, for the high 8
#define ADDP8(a, b, d)          BINARY(0x4e60bc00, a, b, d)       // d = sums of 16-bit pairs, of a then b
#define SADALP4(a, d)           UNARY(0x4e606800, a, d)           // d += sums of 16-bit pairs, in 32 bits

// These set d to the values of a then b, saturated to 16 or 8 bits. d is not b.
#define NARROW16(a, b, d) UNARY(0x0e614800, a, d); UNARY(0x4e614800, b, d) // SQXTN, SQXTN2
#define NARROW8(a, b, d)  UNARY(0x0e214800, a, d); UNARY(0x4e214800, b, d)
