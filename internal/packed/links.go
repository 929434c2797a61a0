package packed

import (
	"math/bits"
	"slices"

	"github.com/whittle/whittle/csp"
)

// Filters for what masks state, but only weakly. A mask waits for one of its two variables to
// be decided, so a tight link gets arc consistency. And pairs cannot count: six variables that
// differ, but by less than six, must use the three middle values of nine, which no pair shows and
// which search or learning would take exponentially long to find. So a clique of links whose
// variables all differ gets one diagram, of the tuples that are free of conflicts.

const maxClique = 8

func (b *filterBuilder) addLinks() {
	n := len(b.fields)
	differing, covered, filtered := newBitRows(n, n), newBitRows(n, n), newBitRows(n, n)
	for _, l := range b.cover.Links {
		if b.differ(l.X, l.Y) {
			differing.set(l.X, l.Y)
			differing.set(l.Y, l.X)
		}
	}
	for _, l := range b.cover.Links {
		if !differing.has(l.X, l.Y) || covered.has(l.X, l.Y) {
			continue
		}
		clique := differing.cliqueOf(l.X, l.Y)
		covered.join(clique)
		if 2 < len(clique) && len(clique) <= maxClique && b.addClique(clique) {
			filtered.join(clique)
		}
	}
	for _, l := range b.cover.Links {
		if l.Tight && !filtered.has(l.X, l.Y) {
			filtered.set(l.X, l.Y)
			b.add([]int32{l.X, l.Y}, b.pairOf(l.X, l.Y))
		}
	}
}

// addClique reports false if the diagram would be too large.
func (b *filterBuilder) addClique(clique []int32) bool {
	scope := make([]csp.Var, len(clique))
	for i, x := range clique {
		scope[i] = b.Problem.Vars[x]
	}
	r := b.read(scope)
	d := b.refine(unrollWithin(b, maxCliqueSteps, anything, r), r, maxCliqueSteps)
	if d != nil {
		b.addDiagram(d, r)
	}
	return d != nil
}

// cliqueOf grows an edge of a symmetric matrix into a maximal clique.
func (m *bitRows) cliqueOf(x, y int32) []int32 {
	clique := []int32{x, y}
	for w := range m.width {
		for common := m.row(x)[w] & m.row(y)[w]; common != 0; common &= common - 1 {
			z := int32(w<<6 | bits.TrailingZeros64(common))
			if !slices.ContainsFunc(clique, func(member int32) bool { return !m.has(member, z) }) {
				clique = append(clique, z)
			}
		}
	}
	return clique
}

func (m *bitRows) join(clique []int32) {
	for _, x := range clique {
		for _, y := range clique {
			m.set(x, y)
		}
	}
}

// A pair keeps two variables arc consistent, where masks alone would wait for one to be decided.
// It holds, for each atom of the first, the atoms of the second that go with it.
type pair []uint64

func (b *filterBuilder) pairOf(x, y int32) pair {
	first := b.cover.First
	p := make(pair, first[x+1]-first[x])
	for i := range p {
		for j := range first[y+1] - first[y] {
			if !b.layout.conflict(first[x]+int32(i), first[y]+j) {
				p[i] |= 1 << j
			}
		}
	}
	return p
}

func (p pair) narrow(domains []uint64) (needed uint64, reads int) {
	var first, second uint64
	needed = ^uint64(0)
	for left := domains[0]; left != 0; left &= left - 1 {
		partners := p[bits.TrailingZeros64(left)] & domains[1]
		first |= left & -left & uint64(-int64(partners)>>63)
		second |= partners
		if partners&(partners-1) != 0 {
			needed &= left & -left
		} else if partners != 0 {
			needed &= left&-left | partners
		}
	}
	domains[0], domains[1] = first, second
	return needed, 1
}
