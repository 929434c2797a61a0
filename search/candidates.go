package search

// The values that occur in some solution. Every solution found vouches for one value of each
// variable, so each further search asks for a value that none has shown yet, until there is
// none. That takes at most two searches for each value that occurs, and far fewer as a rule.

import (
	"context"
	"errors"
	"slices"

	"github.com/whittle/whittle/csp"
)

// Candidates returns, for each of vars, the values that it has in at least one solution. They
// are all empty if there is no solution. It ignores the objective. If it is cut short it returns
// the error with the values found so far.
//
// It calls [Solver.Check] many times. [Options.NodeLimit] bounds each of those calls, and
// [Solver.Stats] tells of the last.
func (s *Solver) Candidates(ctx context.Context, vars []csp.Var, assume ...csp.Literal) ([]csp.Domain, error) {
	found := make([]csp.Domain, len(vars))
	check := func(assume ...csp.Literal) (Status, error) {
		result, err := s.check(ctx, assume, s.walkAll) // vars may be auxiliary
		witnesses := map[Status]int{Solved: 1, Unique: 1, Multiple: 2}[result.Status]
		for _, solution := range []csp.Solution{result.Solution, result.Other}[:witnesses] {
			for i, value := range solution.Values(vars) {
				if value == csp.NoValue {
					return Unknown, errors.New("candidates were asked for a variable that is not the model's")
				}
				if !found[i].Contains(value) {
					found[i] = csp.Union(found[i], csp.Values(value))
				}
			}
		}
		return result.Status, err
	}
	if status, err := check(assume...); err != nil || status != Multiple {
		return found, err
	}

	known := slices.Clone(assume) // grows by what is proved, which spares later searches the proof
	for i, x := range vars {
		for from := int64(x.Domain().Min()); ; {
			lo, hi, ok := firstGap(found[i], from, x.Domain().Max())
			if !ok {
				break
			}
			status, err := check(append(known, x.Ge(lo), x.Le(hi))...)
			if err != nil {
				return found, err
			}
			if status != Multiple { // every solution in the gap has been seen
				from = int64(hi) + 1
			}
			if status == None && lo == hi {
				known = append(known, x.Ne(lo))
			}
		}
		known = append(known, x.Ge(found[i].Min()), x.Le(found[i].Max()))
	}
	return found, nil
}

// firstGap returns the first run of integers within from..last that d lacks.
func firstGap(d csp.Domain, from int64, last int) (lo, hi int, ok bool) {
	for first, end := range d.Ranges() {
		if from < int64(first) {
			return int(from), first - 1, true
		}
		from = max(from, int64(end)+1)
	}
	return int(from), last, from <= int64(last)
}
