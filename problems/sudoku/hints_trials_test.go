//go:build unix

package sudoku_test

// An explanation stays one as pencil marks go. So if no eight houses rule out any mark that is left
// at a path's first trial, no other path could have removed one of them without a trial either.

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/sudoku"
)

// marks has a set of digits for each cell of a plain 9×9.
type marks [81]uint16

// An exhauster looks at every set of houses, each a bit. It passes one over only for a grid that keeps it.
type exhauster struct {
	houses   [][]int
	marks    marks
	breaches map[deduce.Candidate][]uint32 // the houses that each grid with the candidate breaks
	rng      *rand.Rand
	nodes    int // that may still be tried
}

// fill returns a grid that keeps some houses.
func (e *exhauster) fill(m marks, kept uint32) (_ marks, ok bool) {
	e.nodes--
	narrowest := -1
	for before := (marks{}); before != m; {
		before, narrowest = m, -1
		for rest := kept; rest != 0; rest &= rest - 1 {
			var settled, once, twice uint16
			house := e.houses[bits.TrailingZeros32(rest)]
			for _, cell := range house {
				if m[cell]&(m[cell]-1) == 0 {
					if m[cell]&^settled == 0 {
						return m, false
					}
					settled |= m[cell]
				}
				once, twice = once|m[cell], twice|once&m[cell]
			}
			if bits.OnesCount16(once) < len(house) {
				return m, false
			}
			for _, cell := range house {
				if m[cell]&(m[cell]-1) == 0 {
					continue
				}
				m[cell] &^= settled
				if alone := m[cell] &^ twice; alone != 0 {
					m[cell] = alone
				}
				if narrowest < 0 || bits.OnesCount16(m[cell]) < bits.OnesCount16(m[narrowest]) {
					narrowest = cell
				}
			}
		}
	}
	if narrowest < 0 {
		return m, true
	}
	for digits := m[narrowest]; digits != 0 && e.nodes > 0; digits &= digits - 1 {
		m[narrowest] = digits & -digits
		if full, ok := e.fill(m, kept); ok {
			return full, true
		}
	}
	return m, false
}

// witness notes a grid with c that keeps the chosen houses and as many more as it easily can, the barred ones last.
func (e *exhauster) witness(c deduce.Candidate, chosen, barred uint32) bool {
	start := e.marks
	start[c.Cell], e.nodes = 1<<c.Value, math.MaxInt
	grid, ok := e.fill(start, chosen)
	if !ok {
		return false
	}
	order := e.rng.Perm(len(e.houses))
	slices.SortStableFunc(order, func(a, b int) int { return int(barred>>a&1) - int(barred>>b&1) })
	for _, house := range order {
		e.nodes = 100
		if fuller, ok := e.fill(start, chosen|1<<house); ok {
			grid, chosen = fuller, chosen|1<<house
		}
	}
	var breach uint32
	for i, house := range e.houses {
		var digits uint16
		for _, cell := range house {
			digits |= grid[cell] & -grid[cell]
		}
		if bits.OnesCount16(digits) < len(house) {
			breach |= 1 << i
		}
	}
	for cell, digits := range grid {
		in := deduce.Candidate{Cell: cell, Value: bits.TrailingZeros16(digits)}
		e.breaches[in] = append(e.breaches[in], breach)
	}
	return true
}

// rulesOut reports whether the chosen houses and at most so many more, none of them barred, rule out c.
func (e *exhauster) rulesOut(c deduce.Candidate, chosen, barred uint32, more int) bool {
	fewest := uint32(math.MaxUint32)
	for _, breach := range e.breaches[c] {
		if breach&chosen == 0 && bits.OnesCount32(breach&^barred) < bits.OnesCount32(fewest) {
			fewest = breach &^ barred
			if more == 0 || fewest == 0 {
				return false
			}
		}
	}
	if fewest == math.MaxUint32 {
		return !e.witness(c, chosen, barred) || e.rulesOut(c, chosen, barred, more)
	}
	for ; fewest != 0; fewest &= fewest - 1 {
		if e.rulesOut(c, chosen|fewest&-fewest, barred, more-1) {
			return true
		}
		barred |= fewest & -fewest
	}
	return false
}

// canRuleOut reports whether so many houses rule out any of the sceptic's marks.
func (s *sceptic) canRuleOut(houses int) bool {
	e := exhauster{breaches: map[deduce.Candidate][]uint32{}, rng: rand.New(rand.NewPCG(1, 1))}
	var open []deduce.Candidate
	for _, house := range s.houses {
		e.houses = append(e.houses, house.Cells)
	}
	for cell, digits := range s.marks {
		for _, digit := range digits {
			e.marks[cell] |= 1 << digit
			open = append(open, deduce.Candidate{Cell: cell, Value: digit})
		}
	}
	return slices.ContainsFunc(open, func(c deduce.Candidate) bool { return e.rulesOut(c, 0, 0, houses) })
}

// until follows a path up to its first step by a technique, and returns that.
func until(t *testing.T, p *sudoku.Puzzle, technique deduce.Technique) (*sceptic, deduce.Step, bool) {
	s := newSceptic(t, p)
	for step, err := range p.Hints(t.Context(), deduce.Play{}) {
		require.NoError(t, err)
		if step.Technique == technique {
			return s, step, true
		}
		s.apply(t, step)
	}
	return s, deduce.Step{}, false
}

func TestNoPathAvoidsTheTrialsOfTop1465(t *testing.T) {
	if os.Getenv("WHITTLE_FULL") == "" {
		t.Skip("it takes minutes: set WHITTLE_FULL")
	}
	puzzles := reader.All(t, readtest.Data(t, "sudoku/top1465.txt"))
	s, step, _ := until(t, puzzles[243], deduce.Cases)
	require.True(t, s.canRuleOut(len(step.Cites)), "it must find what the tutor does")
	for i, p := range puzzles {
		if s, _, ok := until(t, p, deduce.Trial); ok {
			require.False(t, s.canRuleOut(8), p.Name)
			t.Log("no path avoids a trial in puzzle", i+1)
		}
	}
}
