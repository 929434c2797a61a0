//go:build !purego

// The loops of kernels.go in AVX2, a block to a register. Operands read from left
// to right: VPSUBQ a, b, c sets c to b - a, and VPANDN a, b, c sets c to a &^ b.
// A pass goes from the last block down, so that what it meets last is first in the state.

#include "go_asm.h"
#include "textflag.h"

#define LAYOUT    R15
#define STATE     DI
#define FROM      SI
#define LOWS      R8
#define SENTINELS R9
#define MARKS     R10 // a sentinel for each lane that the latest pass found
#define AT        CX  // a block's offset in bytes
#define END       R11

#define W        Y0
#define LOW      Y1
#define SENTINEL Y2
#define ZERO     Y7

#define LOAD_LAYOUT \
	MOVQ  layout_Lows(LAYOUT), LOWS           \
	MOVQ  layout_Sentinels(LAYOUT), SENTINELS \
	MOVQ  layout_marks(LAYOUT), MARKS         \
	MOVQ  layout_Lows+8(LAYOUT), END          \
	SHLQ  $5, END                             \
	VPXOR ZERO, ZERO, ZERO

// HIT sets AX to a hit: AT, plus a bit for each word of y that is not zero. The zero flag says that none is.
#define HIT(y) \
	VPCMPEQQ  ZERO, y, y \
	VMOVMSKPD y, AX      \
	XORL      $15, AX    \
	LEAQ      (AX)(AT*1), AX

// FIRST_MARK turns the hit in r into the first bit that it marks, and leaves the offset of that bit's word in AX.
#define FIRST_MARK(r) \
	TZCNTQ r, AX            \
	ANDQ   $~31, r          \
	LEAQ   (r)(AX*8), AX    \
	TZCNTQ (MARKS)(AX*1), r \
	LEAQ   (r)(AX*8), r

// MASK_OF turns the hit in r into the mask of the one atom in the first lane that it marks.
#define MASK_OF(r) \
	FIRST_MARK(r)                    \
	MOVQ   layout_Spans(LAYOUT), CX  \
	MOVQ   (CX)(r*8), r              \
	ANDQ   (STATE)(AX*1), r          \
	TZCNTQ r, r                      \
	LEAQ   (r)(AX*8), r              \
	MOVQ   layout_maskAt(LAYOUT), CX \
	MOVL   (CX)(r*4), r              \
	SHLQ   $5, r                     \
	ADDQ   layout_masks(LAYOUT), r

#define MASK   R12
#define OTHER  R13
#define FIRST  BX  // the first hit, or 0
#define SECOND DX
#define FAILED R14 // the first block with an empty lane, or END

// func fixpointAVX2(l *layout, state, from, mask *block) (emptied int32)
TEXT ·fixpointAVX2(SB), NOSPLIT, $0-36
	MOVQ l+0(FP), LAYOUT
	MOVQ state+8(FP), STATE
	MOVQ from+16(FP), FROM
	MOVQ mask+24(FP), MASK
	LOAD_LAYOUT
	MOVQ MASK, OTHER
	MOVQ END, FAILED

sweep:
	LEAQ -32(END), AT
	XORL FIRST, FIRST
	XORL SECOND, SECOND

block:
	VMOVDQU (FROM)(AT*1), W
	VPAND   (MASK)(AT*1), W, W
	VPAND   (OTHER)(AT*1), W, W
	VMOVDQU W, (STATE)(AT*1)
	VMOVDQU (LOWS)(AT*1), LOW
	VMOVDQU (SENTINELS)(AT*1), SENTINEL

	// empty
	VPSUBQ  LOW, W, Y3
	VPXOR   W, Y3, Y4
	VPTEST  SENTINEL, Y4
	CMOVQNE AT, FAILED

	// single
	VPAND   W, Y3, Y3
	VPOR    SENTINEL, Y3, Y3
	VPSUBQ  LOW, Y3, Y3
	VPAND   W, SENTINEL, Y4
	VPANDN  Y4, Y3, Y3
	VMOVDQU Y3, (MARKS)(AT*1)
	HIT(Y3)
	CMOVQNE FIRST, SECOND
	CMOVQNE AX, FIRST

	SUBQ $32, AT
	JAE  block

	CMPQ  FAILED, END
	JB    failed
	TESTQ FIRST, FIRST
	JZ    settled

	TESTQ   SECOND, SECOND
	CMOVQEQ FIRST, SECOND
	MASK_OF(FIRST)
	MASK_OF(SECOND)
	MOVQ    FIRST, MASK
	MOVQ    SECOND, OTHER
	MOVQ    STATE, FROM
	JMP     sweep

settled:
	MOVL $const_noLane, emptied+32(FP)
	VZEROUPPER
	RET

failed:
	MOVQ    FAILED, AT
	VMOVDQU (STATE)(AT*1), W
	VPSUBQ  (LOWS)(AT*1), W, Y3
	VPXOR   W, Y3, Y3
	VPAND   (SENTINELS)(AT*1), Y3, Y3
	VMOVDQU Y3, (MARKS)(AT*1)
	HIT(Y3)
	MOVQ    AX, FIRST
	FIRST_MARK(FIRST)
	MOVL    FIRST, emptied+32(FP)
	VZEROUPPER
	RET

#define REST      R12
#define UNDECIDED Y5

// func narrowestAVX2(l *layout, state *block, suspects []suspect) (lane int32)
TEXT ·narrowestAVX2(SB), NOSPLIT, $0-44
	MOVQ  l+0(FP), LAYOUT
	MOVQ  state+8(FP), STATE
	LOAD_LAYOUT
	MOVQ  layout_rest(LAYOUT), REST
	VPXOR UNDECIDED, UNDECIDED, UNDECIDED
	LEAQ  -32(END), AT

dropFirst:
	VMOVDQU (STATE)(AT*1), W
	VPSUBQ  (LOWS)(AT*1), W, Y3
	VPAND   W, Y3, Y3
	VPOR    (SENTINELS)(AT*1), Y3, Y3
	VMOVDQU Y3, (REST)(AT*1)
	VPAND   (SENTINELS)(AT*1), W, W
	VPOR    W, UNDECIDED, UNDECIDED
	SUBQ    $32, AT
	JAE     dropFirst

	MOVQ   $const_noLane, FIRST
	VPTEST UNDECIDED, UNDECIDED
	JZ     chosen
	XORL   FIRST, FIRST

pass:
	LEAQ -32(END), AT

dropNext:
	VMOVDQU (REST)(AT*1), W
	VMOVDQU (LOWS)(AT*1), LOW
	VMOVDQU (SENTINELS)(AT*1), SENTINEL
	VPSUBQ  LOW, W, Y3
	VPAND   W, Y3, Y3
	VPOR    SENTINEL, Y3, Y3
	VMOVDQU Y3, (REST)(AT*1)
	VPSUBQ  LOW, Y3, Y3
	VPAND   (STATE)(AT*1), SENTINEL, Y4
	VPANDN  Y4, Y3, Y3
	VMOVDQU Y3, (MARKS)(AT*1)
	HIT(Y3)
	CMOVQNE AX, FIRST
	SUBQ    $32, AT
	JAE     dropNext

	TESTQ FIRST, FIRST
	JZ    pass
	FIRST_MARK(FIRST)

	MOVQ suspects_base+16(FP), SI
	MOVQ suspects_len+24(FP), CX

suspect:
	DECQ CX
	JS   chosen
	MOVL suspect_lane(SI), DX
	ADDQ $suspect__size, SI
	MOVL DX, AX
	SHRL $6, AX
	MOVQ (MARKS)(AX*8), AX
	BTQ  DX, AX
	JCC  suspect
	MOVL DX, FIRST

chosen:
	MOVL FIRST, lane+40(FP)
	VZEROUPPER
	RET

// func keepAnyAVX2(state []block, a, b, c, d *block)
TEXT ·keepAnyAVX2(SB), NOSPLIT, $0-56
	MOVQ state_base+0(FP), STATE
	MOVQ state_len+8(FP), END
	SHLQ $5, END
	MOVQ a+24(FP), AX
	MOVQ b+32(FP), BX
	MOVQ c+40(FP), DX
	MOVQ d+48(FP), SI
	XORL AT, AT

block:
	VMOVDQU (AX)(AT*1), W
	VPOR    (BX)(AT*1), W, W
	VPOR    (DX)(AT*1), W, W
	VPOR    (SI)(AT*1), W, W
	VPAND   (STATE)(AT*1), W, W
	VMOVDQU W, (STATE)(AT*1)
	ADDQ    $32, AT
	CMPQ    AT, END
	JB      block
	VZEROUPPER
	RET
