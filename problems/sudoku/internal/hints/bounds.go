package hints

// Sums of clues and houses, added and subtracted, give a sum whose cells can only just make its
// total: three little killers leave box 1 at most 21. Its slack is how far the total lies above the
// least that the pencil marks allow, where digits in a unit differ. A beam search adds one clue or
// house at a time, and keeps the sums with the least slack, until one removes a digit.

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/argument"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

const (
	beamWidth  = 64
	maxWeighed = 10_000_000 // cells, in one search: a large grid's ends early
)

// An addend is the sum of a clue or a house, or its negation.
type addend struct {
	name           string
	cells, weights []int
	total          int
	sign           int
	isHouse        bool
	slack          int
}

// A balance is the sum of some addends.
type balance struct {
	addends []*addend
	weights []int // by cell
	total   int
	slack   int
}

type balancer struct {
	*peers
	addends []*addend
	sets    []uint64 // by cell

	// What measure found:
	cited []string
	apart []int // by cell: its unit, or a number of its own
	gains []int // by unit
}

func newBalancer(p *rules.Puzzle, clues []*rules.StatedClue, sees *peers) *balancer {
	n := p.Size
	b := &balancer{peers: sees, sets: make([]uint64, n*n), apart: make([]int, n*n), gains: make([]int, len(sees.cells))}
	add := func(name string, pt rules.Part, isHouse bool) {
		cells, weights := terms(pt)
		for _, sign := range []int{1, -1} {
			b.addends = append(b.addends, &addend{name: name, cells: cells, weights: weights, total: pt.Total, sign: sign, isHouse: isHouse})
		}
	}
	for _, s := range clues {
		for _, pt := range s.Parts {
			if pt.Weights != nil {
				add(s.Label, pt, false)
			}
		}
	}
	for _, house := range p.Houses(clues) {
		add(house.Name, rules.Part{Cells: house.Cells, Weights: slices.Repeat([]int{1}, n), Total: n * (n + 1) / 2}, true)
	}
	return b
}

// find returns a sum that removes one of the candidates left.
func (b *balancer) find(left []deduce.Candidate) (deduce.Rule, bool) {
	clear(b.sets)
	for _, c := range left {
		b.sets[c.Cell] |= 1 << c.Value
	}
	beam := []*balance{{weights: make([]int, len(b.sets))}}
	seen := map[string]bool{}
	next, weighed := &balance{}, 0
	for range argument.MaxCited {
		var wider []*balance
		for _, old := range beam {
			weighed += len(b.addends) * len(b.sets)
			if weighed > maxWeighed {
				return deduce.Rule{}, false
			}
			for _, a := range b.addends {
				if !b.extend(next, old, a) {
					continue
				}
				key := next.key()
				if seen[key] {
					continue
				}
				seen[key] = true
				if rule, ok := b.apply(next); ok {
					return rule, true
				}
				wider, next = append(wider, next), &balance{}
			}
		}
		slices.SortStableFunc(wider, func(a, b *balance) int { return a.slack - b.slack })
		beam = wider[:min(len(wider), beamWidth)]
	}
	return deduce.Rule{}, false
}

func (s *balance) key() string {
	key := make([]byte, len(s.weights))
	for cell, weight := range s.weights {
		key[cell] = byte(weight)
	}
	return string(key)
}

// extend makes next the sum of old and a, and reports whether that has less slack than the two apart.
func (b *balancer) extend(next, old *balance, a *addend) bool {
	isFirst := len(old.addends) == 0
	if isFirst && a.isHouse || slices.Contains(old.addends, a) || a.isHouse && !b.cancels(old, a) {
		return false
	}
	next.addends, next.weights = append(append(next.addends[:0], old.addends...), a), append(next.weights[:0], old.weights...)
	next.total = old.total + a.sign*a.total
	for i, cell := range a.cells {
		next.weights[cell] += a.sign * a.weights[i]
	}
	if !b.measure(next) {
		return false
	}
	if isFirst {
		a.slack = next.slack
	}
	return isFirst || next.slack < old.slack+a.slack
}

// cancels reports whether a house would take more than one open cell out of a sum.
func (b *balancer) cancels(old *balance, house *addend) bool {
	count := 0
	for _, cell := range house.cells {
		if old.weights[cell]*house.sign < 0 && b.isOpen(cell) {
			count++
		}
	}
	return count > 1
}

func (b *balancer) isOpen(cell int) bool { return b.sets[cell]&(b.sets[cell]-1) != 0 }

// favoured returns a cell's digits, and mirrors them if its weight is negative: the lowest bit adds least.
func (b *balancer) favoured(cell, weight int) uint64 {
	if weight < 0 {
		return bits.Reverse64(b.sets[cell])
	}
	return b.sets[cell]
}

// measure finds a sum's slack, with the units that lessen it most. It reports false if no open cell is left.
func (b *balancer) measure(s *balance) (isOpen bool) {
	b.cited, s.slack = b.cited[:0], s.total
	for _, a := range s.addends {
		if !slices.Contains(b.cited, a.name) {
			b.cited = append(b.cited, a.name)
		}
	}
	clear(b.gains)
	for cell, weight := range s.weights {
		b.apart[cell] = -1 - cell
		if weight == 0 {
			continue
		}
		s.slack -= min(weight*bits.TrailingZeros64(b.sets[cell]), weight*(bits.Len64(b.sets[cell])-1))
		if b.isOpen(cell) {
			isOpen = true
			for _, u := range b.within[cell] {
				b.gains[u]++
			}
		}
	}
	var units []int
	for u, cells := range b.gains {
		if cells > 1 {
			b.gains[u], units = b.gain(s, u), append(units, u)
		}
	}
	for len(units) > 0 {
		u := slices.MaxFunc(units, func(u, v int) int { return b.gains[u] - b.gains[v] })
		if gain := b.gain(s, u); gain < b.gains[u] {
			b.gains[u] = gain // others have taken some of its cells
			continue
		}
		if b.gains[u] == 0 {
			break
		}
		units = slices.DeleteFunc(units, func(v int) bool { return v == u })
		if !slices.Contains(b.cited, b.names[u]) {
			if len(b.cited) == argument.MaxCited {
				continue
			}
			b.cited = append(b.cited, b.names[u])
		}
		s.slack -= b.gains[u]
		for _, cell := range b.cells[u] {
			if b.apart[cell] < 0 && b.isOpen(cell) {
				b.apart[cell] = u
			}
		}
	}
	return isOpen
}

// gain is how much more a unit's loose cells add because they differ.
func (b *balancer) gain(s *balance, u int) (gain int) {
	for _, weight := range [...]int{1, -1} {
		var free uint64
		for _, cell := range b.cells[u] {
			if s.weights[cell] == weight && b.apart[cell] < 0 {
				free |= b.favoured(cell, weight)
			}
		}
		for _, cell := range b.cells[u] {
			if s.weights[cell] == weight && b.apart[cell] < 0 {
				least := bits.TrailingZeros64(b.favoured(cell, weight))
				more := bits.TrailingZeros64(free >> least)
				free, gain = free&^(1<<(least+more)), gain+more
			}
		}
	}
	return gain
}

// apply states the sum that was last measured, if it removes something.
func (b *balancer) apply(s *balance) (deduce.Rule, bool) {
	part, swing := rules.Part{Total: s.total}, 0
	var positions, apart []int
	var sets []uint64
	for cell, weight := range s.weights {
		swing = max(swing, max(weight, -weight)*(bits.Len64(b.sets[cell])-1-bits.TrailingZeros64(b.sets[cell])))
	}
	if s.slack >= swing {
		return deduce.Rule{}, false
	}
	for cell, weight := range s.weights {
		if weight != 0 {
			part.Cells, part.Weights = append(part.Cells, cell), append(part.Weights, weight)
			positions, apart, sets = append(positions, len(positions)), append(apart, b.apart[cell]), append(sets, b.sets[cell])
		}
	}
	total, narrowed := newSum(b.size, positions, part.Weights, apart, s.total), slices.Clone(sets)
	if total.narrow(narrowed) && slices.Equal(sets, narrowed) {
		return deduce.Rule{}, false
	}
	return deduce.Rule{
		Name: b.tell(s, part), Cells: part.Cells, Derived: true, Cites: slices.Clone(b.cited),
		Constraint: func(digits []csp.Var) csp.Constraint { return &conjunction{digits: digits, demands: []demand{total}} },
	}, true
}

func (b *balancer) tell(s *balance, part rules.Part) string {
	var added, taken, units []string
	for _, a := range s.addends {
		if a.sign == s.addends[0].sign {
			added = append(added, a.name)
		} else {
			taken = append(taken, a.name)
		}
	}
	for _, cell := range part.Cells {
		if u := b.apart[cell]; u >= 0 && !slices.Contains(units, b.names[u]) {
			units = append(units, b.names[u])
		}
	}
	slices.Sort(added) // a clue may have several sums
	slices.Sort(taken)
	text := comparison(b.size, slices.Compact(added), slices.Compact(taken), part)
	if units != nil {
		slices.Sort(units)
		text += ", where no digit repeats in " + strings.Join(units, " or ")
	}
	return text
}
