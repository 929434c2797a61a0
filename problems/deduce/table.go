package deduce

// A proof applies a rule thousands of times. So a rule with few enough combinations lists them
// once, as a player does, and keeps for each candidate the set of those that use it (Compact-Table,
// by Demeulenaere and others). Any other rule narrows itself, or asks its engine and remembers the answers.

import (
	"context"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// maxTried bounds the ways to fill a rule's cells that are tested for its table.
const maxTried = 60_000

type table struct {
	candidates []int    // those that were left when it was made
	uses       []uint64 // for each of them, as many words as all has
	all, left  []uint64
	tried      int
}

// tabulate makes the rule's table for a board, if it can and that helps, and reports whether the
// rule is quick to apply. The table serves until a candidate comes back.
func (r *ruleEngine) tabulate(board []status) bool {
	fewWays := 6000 / len(r.Cites)                  // a table of so few repays its making, sooner if the rule is often in use
	choices, ways := make([][]int, len(r.Cells)), 1 // by cell: positions in candidates
	for i, c := range r.candidates {
		if board[c] != removed {
			choices[r.cellOf[i]] = append(choices[r.cellOf[i]], i)
		}
	}
	for _, positions := range choices {
		ways = min(ways*len(positions), maxTried+1)
	}
	if ways > maxTried || r.table != nil && ways*2 > r.table.tried || ways > fewWays && r.narrower != nil && r.narrower.IsThorough() {
		return r.table != nil || r.narrower != nil
	}
	uses, all := make([]bitset.BitSet, len(r.candidates)), new(bitset.BitSet)
	chosen, holds := make([]int, len(choices)), r.test()
	var extend func(cell int)
	extend = func(cell int) {
		if cell < len(choices) {
			for _, chosen[cell] = range choices[cell] {
				extend(cell + 1)
			}
		} else if holds(chosen) {
			for _, i := range chosen {
				uses[i].Set(all.Len())
			}
			all.Set(all.Len())
		}
	}
	extend(0)
	positions, words := slices.Concat(choices...), len(all.Words())
	r.table = &table{uses: make([]uint64, len(positions)*words), all: all.Words(), left: make([]uint64, words), tried: ways}
	for k, i := range positions {
		r.table.candidates = append(r.table.candidates, r.candidates[i])
		copy(r.table.uses[k*words:], uses[i].Words())
	}
	return true
}

// test returns the rule as a test of one position in candidates for each cell.
func (r *ruleEngine) test() func(chosen []int) bool {
	scope := r.constraint.Scope()
	values, cells := make([]int, len(scope)), map[int]int{}
	for cell, x := range r.digits {
		cells[x.Index()] = cell
	}
	cellOf := make([]int, len(scope))
	for i, x := range scope {
		cellOf[i] = cells[x.Index()]
	}
	return func(chosen []int) bool {
		for i, x := range scope {
			negated, offset := x.View()
			values[i] = r.values[chosen[cellOf[i]]]
			if negated {
				values[i] = -values[i]
			}
			values[i] += offset
		}
		return r.constraint.Holds(values)
	}
}

// filter appends the open candidates that the rule removes, or reports that it cannot hold.
func (r *ruleEngine) filter(ctx context.Context, board []status, lost []int, work *int) (_ []int, holds bool) {
	t := r.table
	if t == nil {
		lost, holds, _ = r.narrow(ctx, board, lost, work) // an error removes nothing, and the tutor heeds ctx
		return lost, holds
	}
	*work += 1 + len(t.candidates)*(6+len(t.all))/48
	copy(t.left, t.all)
	for k, c := range t.candidates {
		if board[c] == removed {
			t.strike(k)
		}
	}
	if !intersects(t.left, t.all) {
		return lost, false
	}
	for k, c := range t.candidates {
		if board[c] == open && !intersects(t.left, t.usesOf(k)) {
			lost = append(lost, c)
		}
	}
	return lost, true
}

func (t *table) usesOf(k int) []uint64 { return t.uses[k*len(t.all):][:len(t.all)] }

// strike takes the combinations that use a candidate from those left.
func (t *table) strike(k int) {
	for w, word := range t.usesOf(k) {
		t.left[w] &^= word
	}
}

// intersects stops at the first common member, which package bitset cannot.
func intersects(a, b []uint64) bool {
	for i, word := range a {
		if word&b[i] != 0 {
			return true
		}
	}
	return false
}
