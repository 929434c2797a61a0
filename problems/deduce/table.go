package deduce

// A proof applies a rule thousands of times. So a rule with few enough combinations lists them
// once, as a player does, and keeps for each candidate the set of those that use it (Compact-Table,
// by Demeulenaere and others). Any other rule asks its engine, and remembers the answers.

import (
	"context"

	"github.com/bits-and-blooms/bitset"
)

// maxTried bounds the ways to fill a rule's cells that are tested for its table.
const maxTried = 60_000

type table struct {
	uses      []bitset.BitSet // by position in the rule's candidates
	all, left bitset.BitSet
}

// tabulate makes the rule's table for a board, if it can, and reports whether it has one.
// The table serves until a candidate comes back.
func (r *ruleEngine) tabulate(board []status) bool {
	choices, ways := make([][]int, len(r.Cells)), 1 // by cell: positions in candidates
	for i, c := range r.candidates {
		if board[c] != removed {
			choices[r.cellOf[i]] = append(choices[r.cellOf[i]], i)
		}
	}
	for _, positions := range choices {
		ways = min(ways*len(positions), maxTried+1)
	}
	if ways > maxTried || r.table != nil && ways*4 > r.tried {
		return r.table != nil
	}
	t := &table{uses: make([]bitset.BitSet, len(r.candidates))}
	chosen, rows := make([]int, len(choices)), uint(0)
	holds := r.test()
	var extend func(cell int)
	extend = func(cell int) {
		if cell < len(choices) {
			for _, chosen[cell] = range choices[cell] {
				extend(cell + 1)
			}
		} else if holds(chosen) {
			for _, i := range chosen {
				t.uses[i].Set(rows)
			}
			t.all.Set(rows)
			rows++
		}
	}
	extend(0)
	r.table, r.tried = t, ways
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
			values[i] = r.gone[chosen[cellOf[i]]].Value()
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
	const engineWork = 60 // for each candidate
	t := r.table
	if t == nil {
		*work += len(r.candidates) / 4
		known, ok := r.assume(board)
		if !ok {
			*work += engineWork * len(r.candidates)
			_, known, _ = r.narrow(ctx) // an error removes nothing, and the tutor heeds ctx
		}
		return append(lost, known.lost...), !known.fails
	}
	*work += len(r.candidates) * (16 + len(t.all.Words())) / 64
	t.all.CopyFull(&t.left)
	for i, c := range r.candidates {
		if board[c] == removed && t.uses[i].Len() > 0 {
			t.left.InPlaceDifference(&t.uses[i])
		}
	}
	if t.left.None() {
		return lost, false
	}
	for i, c := range r.candidates {
		if board[c] == open && !intersects(&t.left, &t.uses[i]) {
			lost = append(lost, c)
		}
	}
	return lost, true
}

// intersects stops at the first common member, which package bitset cannot. b is no longer than a.
func intersects(a, b *bitset.BitSet) bool {
	words := a.Words()
	for i, word := range b.Words() {
		if word&words[i] != 0 {
			return true
		}
	}
	return false
}
