package local

// Objectives as constraints. To improve one cost, the best solution's value of it becomes a
// violation, the earlier costs may not rise, and the later ones are free. A lone cost that is
// a variable loses values. Otherwise the costs are the last of the terms, and their limits change.

import "github.com/whittle/whittle/csp"

func (s *state) loneVariable() (csp.Var, bool) {
	if len(s.Costs) != 1 {
		return csp.Var{}, false
	}
	return s.Costs[0].Variable()
}

// costTerms returns the constraints that limit the costs, before there is a solution.
func (s *state) costTerms() (terms []csp.Constraint) {
	if _, ok := s.loneVariable(); ok {
		return nil
	}
	for _, cost := range s.Costs {
		_, greatest := cost.Range(s.Domains)
		terms = append(terms, cost.AtMost(greatest))
	}
	return terms
}

// askForBetter goes back to the best solution, and aims at the first cost from a place on
// that could be lower. It reports false if there is none.
func (s *state) askForBetter(from int) bool {
	for place := from; place < len(s.Costs); place++ {
		if least, _ := s.Costs[place].Range(s.domains); least < s.Costs[place].Of(s.best) {
			s.aim = place
			s.returnToBest()
			s.limitCosts()
			return true
		}
	}
	return false
}

func (s *state) returnToBest() {
	for x, v := range s.best {
		if s.values[x] != v {
			s.move(x, v)
		}
	}
}

func (s *state) limitCosts() {
	if x, ok := s.loneVariable(); ok {
		s.restrict(x.Ge(int(s.Costs[0].Of(s.best))).Not())
		s.move(x.Index(), s.nearest(x.Index()))
		return
	}
	for place, cost := range s.Costs {
		limit := cost.Of(s.best)
		if place == s.aim {
			limit--
		} else if place > s.aim {
			_, limit = cost.Range(s.Domains)
		}
		t := &s.terms[len(s.terms)-len(s.Costs)+place]
		t.constraint = cost.AtMost(limit)
		counter, violations := s.newCounter(t)
		t.counter = counter
		s.record(t, violations)
	}
}

// shareOf shortens a repair so that it leaves steps for the later costs.
func (s *state) shareOf(length int64) int64 {
	if s.best == nil || s.aim == len(s.Costs)-1 {
		return length
	}
	return min(length, (s.StepLimit-s.stats.Steps)/2+1)
}
