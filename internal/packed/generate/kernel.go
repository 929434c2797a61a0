package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A kernel is the registers of a function that passes over a state and marks lanes.
type kernel struct {
	state, lows, sentinels, marks reg.Register // arrays of blocks
	at                            reg.Register // the offset of the block in hand
	zero                          reg.Register

	// After a pass, the offset of the first stretch that has a mark, and a bit for each of its words that does.
	stretch, hits reg.Register
}

func newKernel() kernel {
	k := kernel{
		state: param("state"), lows: field("Lows"), sentinels: field("Sentinels"), marks: field("marks"),
		at: asm.GP64(), zero: asm.YMM(), stretch: asm.GP64(), hits: asm.GP64(),
	}
	asm.VPXOR(k.zero, k.zero, k.zero)
	return k
}

// in is the block in hand of an array.
func (k kernel) in(array reg.Register) operand.Mem {
	return operand.Mem{Base: array, Index: k.at, Scale: 1}
}

// pass stores the marks that a body makes of each block. It goes from the last block down, so that what
// it meets last is first in the state, and has no branch that depends on the state.
func (k kernel) pass(name string, body func() (marks reg.Register)) {
	misses, inBlock := asm.GP64(), asm.GP64()
	asm.MOVQ(symbol("layout_Lows", param("l")).Offset(8), k.at)
	asm.SHLQ(operand.U8(5), k.at)
	asm.XORQ(k.hits, k.hits)
	asm.XORQ(k.stretch, k.stretch)
	asm.Label(name + "Stretch")
	asm.MOVQ(operand.I32(-1), misses)
	asm.Label(name + "Block")
	asm.SUBQ(operand.U8(blockBytes), k.at)
	k.mark(body(), inBlock)
	asm.SHLQ(operand.U8(4), misses)
	asm.ORQ(inBlock, misses)
	asm.TESTQ(operand.U32(stretchBytes-1), k.at)
	asm.JNZ(operand.LabelRef(name + "Block"))
	asm.XORQ(operand.I8(-1), misses)
	asm.CMOVQNE(misses, k.hits)
	asm.CMOVQNE(k.at, k.stretch)
	asm.TESTQ(k.at, k.at)
	asm.JNZ(operand.LabelRef(name + "Stretch"))
}

// mark stores a block's marks, and sets a bit of misses for each of its words that has none.
func (k kernel) mark(marks, misses reg.Register) {
	asm.VMOVDQU(marks, k.in(k.marks))
	asm.VPCMPEQQ(k.zero, marks, marks)
	asm.VMOVMSKPD(marks, misses.(reg.GPVirtual).As32())
}

// hit returns, for the lowest of some hits, the offset of its word and the bit there of its first mark.
func (k kernel) hit(hits reg.Register) (offset, bit reg.Register) {
	offset, bit = asm.GP64(), asm.GP64()
	asm.TZCNTQ(hits, offset)
	asm.LEAQ(operand.Mem{Base: k.stretch, Index: offset, Scale: 8}, offset)
	asm.TZCNTQ(operand.Mem{Base: k.marks, Index: offset, Scale: 1}, bit)
	return offset, bit
}

// firstMark returns the bit in the state of the first mark.
func (k kernel) firstMark() reg.Register {
	offset, bit := k.hit(k.hits)
	asm.LEAQ(operand.Mem{Base: bit, Index: offset, Scale: 8}, bit)
	return bit
}

// masksOfHits returns the masks of the atoms in the first marked lane of so many words. If there are
// fewer, it repeats the last.
func (k kernel) masksOfHits(count int) (masks []reg.Register) {
	for i := range count {
		if i > 0 {
			rest := asm.GP64()
			asm.BLSRQ(k.hits, rest)
			asm.CMOVQNE(rest, k.hits)
		}
		offset, mask := k.hit(k.hits)
		asm.BZHIQ(mask, operand.Mem{Base: k.state, Index: offset, Scale: 1}, mask) // the atom is now the highest bit
		asm.LZCNTQ(mask, mask)
		asm.XORQ(operand.U8(63), mask)
		asm.LEAQ(operand.Mem{Base: mask, Index: offset, Scale: 8}, mask)
		layout := param("l")
		asm.MOVQ(symbol("layout_maskAt", layout), offset)
		asm.MOVL(operand.Mem{Base: offset, Index: mask, Scale: 4}, mask.(reg.GPVirtual).As32())
		asm.SHLQ(operand.U8(5), mask)
		asm.ADDQ(symbol("layout_masks", layout), mask)
		masks = append(masks, mask)
	}
	return masks
}

func begin(name, signature string) {
	asm.Function(name)
	asm.Attributes(attr.NOSPLIT)
	asm.SignatureExpr(signature)
}

func end(result reg.Register, name string) {
	asm.Store(result.(reg.GPVirtual).As32(), asm.Return(name))
	asm.VZEROUPPER()
	asm.RET()
}

func param(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }

// symbol adds to a pointer an offset that the compiler has named in go_asm.h.
func symbol(name string, pointer reg.Register) operand.Mem {
	return operand.Mem{Symbol: operand.Symbol{Name: name}, Base: pointer}
}

// field returns the start of one of the layout's slices.
func field(name string) reg.Register {
	r := param("l")
	asm.MOVQ(symbol("layout_"+name, r), r)
	return r
}

// Expressions on blocks. Each result has a register of its own.

func apply(instruction func(...operand.Op), operands ...operand.Op) reg.Register {
	result := asm.YMM()
	instruction(append(operands, result)...)
	return result
}

func binary(instruction func(a, b, result operand.Op), a, b operand.Op) reg.Register {
	result := asm.YMM()
	instruction(a, b, result)
	return result
}

func vector(m operand.Mem) reg.Register {
	result := asm.YMM()
	asm.VMOVDQU(m, result)
	return result
}

func and(a, b operand.Op) reg.Register    { return binary(asm.VPAND, a, b) }
func or(a, b operand.Op) reg.Register     { return binary(asm.VPOR, a, b) }
func andNot(a, b operand.Op) reg.Register { return binary(asm.VPANDN, a, b) }
func minus(a, b operand.Op) reg.Register  { return apply(asm.VPSUBQ, b, a) }

// dropLowest removes the lowest atom of each lane. A lane with no atom loses its sentinel, in both results.
func dropLowest(w, lows reg.Register) (rest, borrowed reg.Register) {
	borrowed = minus(w, lows)
	return and(w, borrowed), borrowed
}
