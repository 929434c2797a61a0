package local

// The greedy start (Minton, Johnston, Philips and Laird; Sosič and Gu). Each
// variable in turn takes the first of a few random values that clashes with no
// earlier variable, or else the least bad. The values are drawn from those that
// its tightest all-different has not used yet. Of a million queens that leaves a
// few dozen in conflict, after about three draws for each.

import (
	"errors"
	"math"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/model/snapshot"
)

const maxDraws = 256

// start makes a new assignment. It reports false if the search is over.
func (s *state) start() bool {
	if s.over() {
		return false
	}
	s.violations, s.suspects = 0, s.suspects[:0]
	clear(s.suspected)
	for i := range s.tallies {
		s.tallies[i].Clear()
	}
	for x, d := range s.domains {
		if !s.movable(x) {
			s.place(x, d.Min())
		}
	}
	for x := range s.domains {
		if cancel.Stopped(s.stop) {
			return false
		}
		if s.movable(x) {
			s.place(x, s.greedyValue(x))
		}
	}
	for i := range s.terms {
		t := &s.terms[i]
		counter, violations := s.newCounter(t)
		if counter == nil {
			s.err = errors.New("constraint " + csp.Describe(t.constraint) + ": its Counter is nil")
		}
		if s.err != nil || cancel.Stopped(s.stop) {
			return false
		}
		t.counter, t.violations = counter, 0
		s.record(t, violations)
	}
	return true
}

func (s *state) valuesOf(scope []csp.Var) []int {
	values := make([]int, len(scope))
	for i, x := range scope {
		values[i] = snapshot.Through(x, s.values[x.Index()])
	}
	return values
}

// tightest returns x's use in the dense tally with the fewest values, or nil.
func (s *state) tightest(x int) (tightest *use) {
	for i, u := range s.inTally.of(x) {
		if width := s.tallies[u.of].Width(); width > 0 && (tightest == nil || width < s.tallies[tightest.of].Width()) {
			tightest = &s.inTally.of(x)[i]
		}
	}
	return tightest
}

func (s *state) greedyValue(x int) (best int) {
	tightest, fewest := s.tightest(x), int64(math.MaxInt64)
	for draws := min(4*s.domains[x].Size(), maxDraws); draws > 0 && fewest > 0 && !cancel.Stopped(s.stop); draws-- {
		s.values[x] = s.unusedValue(x, tightest)
		s.stats.Checks++
		clashes := s.sharing(x, s.values[x])
		for _, u := range s.inTerm.of(x) {
			if t := &s.terms[u.of]; t.last == x && !t.constraint.Holds(s.valuesOf(t.scope)) {
				clashes++
			}
		}
		if clashes < fewest {
			best, fewest = s.values[x], clashes
		}
	}
	if fewest == math.MaxInt64 {
		return s.domains[x].Min()
	}
	return best
}

// unusedValue draws a value for x that is free in a tally, or failing that any value.
func (s *state) unusedValue(x int, u *use) int {
	if u == nil {
		return s.anyValue(x)
	}
	if free, found := s.tallies[u.of].Unused(s.random); found && s.allows(x, u.behind(free)) {
		return int(u.behind(free))
	}
	return s.anyValue(x)
}

// sharing counts the variables that x, which is in no tally, would share v with.
func (s *state) sharing(x, v int) (clashes int64) {
	for _, u := range s.inTally.of(x) {
		clashes += int64(s.tallies[u.of].At(u.through(v)).Count)
	}
	return clashes
}
