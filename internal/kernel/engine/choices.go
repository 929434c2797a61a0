package engine

import (
	"iter"
	"slices"

	"github.com/whittle/whittle/internal/kernel/store"
)

// Choices yields the at-most-one groups that are also clauses, so that exactly one
// literal of each holds, with the positions of their constraints. It tells them by
// a checksum, which is good enough for guiding a search but not for proving anything.
func (e *Engine) Choices() iter.Seq2[int32, []store.Lit] {
	return func(yield func(int32, []store.Lit) bool) {
		if len(e.groups) == 0 {
			return
		}
		clauses := map[uint64]bool{}
		for lits := range e.Clauses.Given {
			clauses[checksum(lits)] = true
		}
		for _, g := range e.groups {
			isClause := clauses[checksum(g.lits)] || len(g.lits) == 2 && e.hasClause(g.lits[0], g.lits[1])
			if isClause && !yield(g.owner, g.lits) {
				return
			}
		}
	}
}

func (e *Engine) hasClause(a, b store.Lit) bool {
	return slices.ContainsFunc(e.reactionsTo(a.Not().Side), func(r reaction) bool {
		return (r.kind == implies || r.kind == climbs) && r.at == a.Not().Min && r.lit == b
	})
}

// checksum does not depend on the order.
func checksum(lits []store.Lit) (sum uint64) {
	for _, l := range lits {
		h := (uint64(l.Side)<<32 | uint64(uint32(l.Min))) * 0x9e3779b97f4a7c15
		sum += h * (h>>32 | 1)
	}
	return sum
}

// Excludes reports whether l is in an at-most-one group.
func (e *Engine) Excludes(l store.Lit) bool {
	return slices.ContainsFunc(e.reactionsTo(l.Side), func(r reaction) bool { return r.kind == excludes && r.at == l.Min })
}

// reactionsTo returns those that compiling gave a side.
func (e *Engine) reactionsTo(side store.Side) []reaction {
	if int(side)+1 >= len(e.firstOfSide) {
		return nil
	}
	return e.reactions[e.firstOfSide[side]:e.firstOfSide[side+1]]
}
