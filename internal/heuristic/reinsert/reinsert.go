// Package reinsert is local search that takes some things out of a plan and inserts them
// again (Shaw; Ropke and Pisinger): stops into routes, or items into bins.
//
// What the constraint itself says is kept with the plan. Package violation keeps all other
// constraints and costs, the side, which steers each insertion. What fits nowhere is left
// out, and weighs more for as long as that lasts.
//
// It proves nothing, and its solutions are for an engine to confirm.
package reinsert

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic/violation"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// A search is what a [Router] and a [Packer] share.
type search struct {
	random *rand.Rand
	stop   *atomic.Bool
	side   *violation.Driven // nil if there is nothing else
	costed bool              // there is an objective
	now    score
	ticks  int64

	fewest   int   // faults so far
	fewestAt int64 // work
	bestCost int64
}

const ticksPerWork = 24 // each about a place looked at

func newSearch(p *snapshot.Problem, random *rand.Rand, stop *atomic.Bool) search {
	return search{random: random, stop: stop, costed: len(p.Costs) > 0, fewest: math.MaxInt, bestCost: math.MaxInt64}
}

// Work returns a measure of the time taken so far, in the engine's units.
func (s *search) Work() int64 {
	if s.side == nil {
		return s.ticks / ticksPerWork
	}
	return s.ticks/ticksPerWork + s.side.Work()
}

// Nearest returns the work at which the faults were fewest.
func (s *search) Nearest() int64 { return s.fewestAt }

// CanMove is true: there is always something to insert again.
func (s *search) CanMove() bool { return true }

// Best returns the cost of the best solution so far, or [math.MaxInt64].
func (s *search) Best() int64 { return s.bestCost }

// raiseSide makes the side's violations count for more. The plan has so many faults of its own.
func (s *search) raiseSide(faults int) {
	if s.side != nil {
		faults += s.side.RaiseWeights()
	}
	if faults < s.fewest {
		s.fewest, s.fewestAt = faults, s.Work()
	}
}

// A score is better with fewer faults, and only then with a lower cost.
type score struct{ faults, cost float64 }

func (a score) plus(cost int64) score { return score{a.faults, a.cost + float64(cost)} }

func (a score) beats(b score) bool {
	const noise = 1e-6 // from adding the same weights in another order
	return a.faults < b.faults-noise || a.faults <= b.faults+noise && a.cost < b.cost
}

// unread is the part of a problem that is left for the side.
type unread struct {
	domains []csp.Domain
	rest    []csp.Constraint
}

// divide narrows the domains by the constraints on one variable, and reports false if one is then empty.
func divide(p *snapshot.Problem) (u unread, ok bool) {
	u.domains = slices.Clone(p.Domains)
	for _, c := range p.Constraints {
		u.rest = snapshot.Conjuncts(c, u.rest)
	}
	u.rest = slices.DeleteFunc(u.rest, func(c csp.Constraint) bool {
		x, values, ok := snapshot.Permitted(c)
		if ok {
			u.domains[x] = u.domains[x].Intersect(values)
		}
		return ok
	})
	return u, !slices.ContainsFunc(u.domains, func(d csp.Domain) bool { return d.Size() == 0 })
}

// domain returns that of the variable behind x.
func (u *unread) domain(x csp.Var) csp.Domain { return u.domains[x.Index()] }

// leastValues returns a solution for the variables that nothing decides.
func (u *unread) leastValues() (values []int) {
	for _, d := range u.domains {
		values = append(values, d.Min())
	}
	return values
}

// makeSide reports false if there is too much to search, or if it is stopped.
func (s *search) makeSide(p snapshot.Problem, u *unread, cost snapshot.Cost, isDriven func(x int) bool) bool {
	if len(u.rest)+len(cost.Vars) == 0 {
		return true
	}
	p.Constraints, p.Domains, p.Costs = u.rest, u.domains, []snapshot.Cost{cost}
	s.side = violation.NewDriven(&p, isDriven, s.random, s.stop)
	return s.side != nil
}

// withSide returns a copy of values, with the side's own in its best solution.
func (s *search) withSide(values []int) []int {
	values = slices.Clone(values)
	for x := 0; s.side != nil && x < len(values); x++ {
		values[x] = s.side.Value(x)
	}
	s.ticks += int64(10 * len(values))
	return values
}

func has[S spec.Spec](p *snapshot.Problem) bool {
	for range snapshot.Stated[S](p.Constraints) {
		return true
	}
	return false
}

// HasRoutes reports whether a problem has routes that must hold.
func HasRoutes(p *snapshot.Problem) bool { return has[spec.Routes](p) }

// HasBins reports whether a problem has a bin packing that must hold.
func HasBins(p *snapshot.Problem) bool { return has[spec.BinPacking](p) }
