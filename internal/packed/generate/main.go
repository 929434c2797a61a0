// Generate writes the loops of ../kernels.go in AVX2, a block to a register:
//
//	go run . > ../kernels_amd64.s
//
// It is a module of its own, so that Whittle does not depend on avo. Operands read from left to
// right: VPSUBQ(a, b, c) sets c to b - a, and VPANDN(a, b, c) sets c to a &^ b.
package main

import (
	"fmt"
	"os"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

const (
	blockBytes   = 32
	stretchBytes = 16 * blockBytes // as many words as a register has bits
	noLane       = -1
)

var asm = build.NewContext()

func main() {
	asm.ConstraintExpr("!purego")
	fixpoint(2)
	fixpoint(4)
	narrowest()
	keep()

	withOffsets := pass.Func(func(f *ir.File) error {
		f.Includes = append(f.Includes, "go_asm.h")
		return nil
	})
	write := &pass.Output{Writer: os.Stdout, Printer: printer.NewGoAsm(printer.Config{Name: "./generate"})}
	os.Exit(build.Main(&build.Config{ErrOut: os.Stderr, Passes: []pass.Interface{withOffsets, pass.Compile, write}}, asm))
}

// fixpoint is fixpointPlain for a layout whose sweeps apply so many choices.
func fixpoint(choices int) {
	begin(fmt.Sprintf("fixpoint%dAVX2", choices), "func(l, state, from, mask *byte) (emptied int32)")
	k := newKernel()
	failed := asm.GP64() // the first block with an empty lane
	asm.MOVQ(operand.I32(noLane), failed)
	sweep := func(name string, sources ...reg.Register) {
		k.pass(name, func() reg.Register {
			w := vector(k.in(sources[0]))
			for _, mask := range sources[1:] {
				asm.VPAND(k.in(mask), w, w)
			}
			asm.VMOVDQU(w, k.in(k.state))
			lows, sentinels := vector(k.in(k.lows)), vector(k.in(k.sentinels))
			rest, borrowed := dropLowest(or(w, sentinels), lows)
			asm.VPTEST(sentinels, borrowed)
			asm.CMOVQCC(k.at, failed)
			return andNot(and(w, sentinels), minus(rest, lows))
		})
		asm.TESTQ(failed, failed)
		asm.JNS(operand.LabelRef("failed"))
		asm.TESTQ(k.hits, k.hits)
	}

	sweep("first", param("from"), param("mask"))
	asm.JZ(operand.LabelRef("settled"))
	asm.Label("choose")
	sweep("later", append([]reg.Register{k.state}, k.masksOfHits(choices)...)...)
	asm.JNZ(operand.LabelRef("choose"))
	asm.Label("settled")
	end(failed, "emptied")

	asm.Label("failed")
	asm.MOVQ(failed, k.at)
	sentinels := vector(k.in(k.sentinels))
	k.mark(andNot(sentinels, minus(or(vector(k.in(k.state)), sentinels), vector(k.in(k.lows)))), k.hits)
	asm.NOTQ(k.hits)
	asm.MOVQ(failed, k.stretch)
	end(k.firstMark(), "emptied")
}

// narrowest is narrowestPlain.
func narrowest() {
	begin("narrowestAVX2", "func(l, state *byte, suspects []byte) (lane int32)")
	k := newKernel()
	rests, undecided, lane := field("rest"), asm.YMM(), asm.GP64()
	asm.VPXOR(undecided, undecided, undecided)
	drop := func(name string, rest func(lows, sentinels reg.Register) reg.Register) {
		k.pass(name, func() reg.Register {
			lows, sentinels := vector(k.in(k.lows)), vector(k.in(k.sentinels))
			left, _ := dropLowest(rest(lows, sentinels), lows)
			left = or(left, sentinels)
			asm.VMOVDQU(left, k.in(rests))
			open := and(k.in(k.state), sentinels)
			asm.VPOR(open, undecided, undecided)
			return andNot(open, minus(left, lows))
		})
	}

	drop("first", func(lows, sentinels reg.Register) reg.Register {
		rest, _ := dropLowest(vector(k.in(k.state)), lows)
		return or(rest, sentinels)
	})
	asm.MOVQ(operand.I32(noLane), lane)
	asm.VPTEST(undecided, undecided)
	asm.JZ(operand.LabelRef("chosen"))
	asm.Label("look")
	asm.TESTQ(k.hits, k.hits)
	asm.JNZ(operand.LabelRef("found"))
	drop("later", func(_, _ reg.Register) reg.Register { return vector(k.in(rests)) })
	asm.JMP(operand.LabelRef("look"))

	asm.Label("found")
	asm.MOVQ(k.firstMark(), lane)
	next, left := asm.Load(asm.Param("suspects").Base(), asm.GP64()), asm.Load(asm.Param("suspects").Len(), asm.GP64())
	suspect, marks := asm.GP64(), asm.GP64()
	asm.Label("suspect")
	asm.DECQ(left)
	asm.JS(operand.LabelRef("chosen"))
	asm.MOVL(symbol("suspect_lane", next), suspect.As32())
	asm.LEAQ(symbol("suspect__size", next), next)
	asm.MOVQ(suspect, marks)
	asm.SHRQ(operand.U8(6), marks)
	asm.MOVQ(operand.Mem{Base: k.marks, Index: marks, Scale: 8}, marks)
	asm.BTQ(suspect, marks)
	asm.JCC(operand.LabelRef("suspect"))
	asm.MOVQ(suspect, lane)
	asm.Label("chosen")
	end(lane, "lane")
}

// keep is keepPlain.
func keep() {
	begin("keepAVX2", "func(state []byte, mask *byte)")
	k := kernel{state: asm.Load(asm.Param("state").Base(), asm.GP64()), at: asm.Load(asm.Param("state").Len(), asm.GP64())}
	mask := param("mask")
	asm.SHLQ(operand.U8(5), k.at)
	asm.Label("block")
	asm.SUBQ(operand.U8(blockBytes), k.at)
	asm.VMOVDQU(and(k.in(k.state), vector(k.in(mask))), k.in(k.state))
	asm.JNZ(operand.LabelRef("block"))
	asm.VZEROUPPER()
	asm.RET()
}
