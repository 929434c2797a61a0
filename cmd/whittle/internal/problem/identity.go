package problem

import (
	"encoding/binary"
	"slices"

	"github.com/whittle/whittle/problems/nqueens"
	"github.com/whittle/whittle/problems/queens"
)

// A Revised puzzle is one whose file an earlier release may have taken to mean something else.
type Revised interface {
	// AppendFormerIdentity appends what [Puzzle.AppendIdentity] did in that release.
	AppendFormerIdentity(dst []byte) []byte
}

// appendList appends a length and then the numbers, so that lists cannot run together.
func appendList[N ~int | ~uint8](dst []byte, numbers ...N) []byte {
	dst = binary.AppendUvarint(dst, uint64(len(numbers)))
	for _, n := range numbers {
		dst = binary.AppendVarint(dst, int64(n))
	}
	return dst
}

func appendTag(dst []byte, kind string, distinct bool) []byte {
	dst = append(dst, kind...)
	if distinct {
		dst = append(dst, " distinct"...)
	}
	return append(dst, 0)
}

func (p nqueensPuzzle) AppendIdentity(dst []byte) []byte {
	b := p.board
	dst = appendList(appendTag(dst, "nqueens", p.distinct), b.Size, len(b.Placed), len(b.Blocked))
	for _, squares := range [][]nqueens.Square{b.Placed, b.Blocked} {
		for _, s := range squares {
			dst = appendList(dst, s.Row, s.Col)
		}
	}
	return appendRules(dst, []string{nqueens.AntiKnight, nqueens.Torus}, b.Has)
}

func (p queensPuzzle) AppendIdentity(dst []byte) []byte {
	b := p.board
	dst = appendList(appendTag(dst, "queens", false), b.Size, b.PerUnit())
	return appendRules(appendList(appendList(dst, b.Regions...), b.Marks...), queens.RuleNames(), b.Has)
}

func appendRules(dst []byte, rules []string, has func(string) bool) []byte {
	for _, rule := range rules {
		if has(rule) {
			dst = appendTag(dst, rule, false)
		}
	}
	return dst
}

func (p sudokuPuzzle) AppendIdentity(dst []byte) []byte {
	g := p.grid
	boxRows, _ := g.Box()
	named, cages, others := StoredClues(g.Clues)
	bits := 0
	for _, name := range named {
		bits |= 1 << slices.Index(namedRules, name)
	}
	dst = appendList(appendTag(dst, "sudoku", false), g.Size, boxRows, bits, len(cages))
	dst = appendList(appendList(dst, g.Givens...), g.Regions...)
	for _, cage := range cages {
		dst = appendList(appendList(dst, cage.Values...), cage.Cells...)
	}
	for _, c := range others {
		dst = appendList(appendList(appendTag(dst, c.Rule, false), c.Cells...), c.Values...)
	}
	return dst
}

func (p coloringPuzzle) AppendIdentity(dst []byte) []byte {
	dst = appendList(appendTag(dst, "coloring", p.distinct), p.graph.Vertices, p.colors, len(p.graph.Edges))
	for _, e := range p.graph.Edges {
		dst = appendList(dst, e.U, e.V)
	}
	return dst
}
