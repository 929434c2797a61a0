package deduce

// Contradiction: suppose a candidate, play the singles that follow, and reach a
// unit that cannot be filled. Players call this a forcing chain or Nishio. The
// singles are played breadth first and only those that the failure rests on are
// told, so the story is short. A pass costs one copy of the board and at most
// maxChain singles for each open candidate.

import (
	"context"
	"slices"
)

// maxChain is the most singles played after a supposition.
const maxChain = 20

// contradiction finds the false candidate that fails after the fewest singles.
func (t *Tutor) contradiction(ctx context.Context) (move, bool) {
	var best move
	limit := maxChain
	for c, st := range t.board.status {
		if st != open || t.solution[c] {
			continue
		}
		if limit < 0 || ctx.Err() != nil {
			break
		}
		t.scratch.copyFrom(t.board)
		t.scratch.place(c, none)
		filled := t.scratch.fillSingles(limit)
		if u := t.failure(); u != none {
			best = move{technique: Contradiction, remove: []int{c}, base: []int32{u}, chain: t.chainTo(u, c)}
			for _, forced := range best.chain {
				best.forcing = append(best.forcing, t.scratch.cause[forced])
			}
			limit = filled - 1
		}
	}
	return best, best.base != nil
}

// failure returns a unit of the scratch board that cannot be filled, or none.
func (t *Tutor) failure() int32 {
	s := t.scratch
	if s.broken != none {
		return s.broken
	}
	for _, u := range s.plural {
		if s.tallies[u].left > 1 && s.tallies[u] != t.board.tallies[u] && !t.scratchPacker.hasRoom(u) {
			return u
		}
	}
	return none
}

// chainTo returns the marks of the scratch board, other than the supposed one,
// that the failure of a unit rests on. Each comes after those that force it.
func (t *Tutor) chainTo(failed int32, supposed int) []int {
	s := t.scratch
	var chain []int
	seen := map[int32]bool{}
	var explain func(u int32)
	explainMarks := func(u int32) {
		for _, c := range s.units[u].Members {
			if s.status[c] == placed && t.board.status[c] == open && c != supposed {
				explain(s.cause[c])
			}
		}
	}
	// explain tells why unit u lost its candidates, then the marks it forced.
	explain = func(u int32) {
		if seen[u] {
			return
		}
		seen[u] = true
		members := t.board.appendOpen(nil, u)
		for _, c := range members {
			if s.status[c] == removed {
				explainMarks(s.cause[c])
			}
		}
		for _, c := range members {
			if s.status[c] == placed && s.cause[c] == u {
				chain = append(chain, c)
			}
		}
	}
	if s.broken == none {
		// The unit is too cramped, which any mark nearby may have a part in.
		for _, c := range s.appendOpen(nil, failed) {
			for _, u := range s.unitsOf[c] {
				explainMarks(u)
			}
		}
	}
	explain(failed)
	slices.SortFunc(chain, func(a, b int) int { return int(s.when[b] - s.when[a]) })
	return chain
}

// trial picks the false candidate whose removal lets the most singles follow,
// from the units with the fewest places to spare. Search has already shown
// that it leads to no solution, when it proved the solution to be the only one.
func (t *Tutor) trial() move {
	b := t.board
	best, bestSpare, bestGain := none, int32(len(b.status)), -1
	for u, tally := range b.tallies {
		spare := tally.open - tally.left
		if spare > bestSpare {
			continue
		}
		for _, c := range b.units[u].Members {
			if !b.wants(int32(u)) || b.status[c] != open || t.solution[c] {
				continue
			}
			t.scratch.copyFrom(b)
			t.scratch.remove(c, none)
			if gain := t.scratch.fillSingles(maxChain); spare < bestSpare || gain > bestGain {
				best, bestSpare, bestGain = c, spare, gain
			}
		}
	}
	return move{technique: Trial, remove: []int{best}}
}
