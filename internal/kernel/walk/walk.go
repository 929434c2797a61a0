// Package walk is the contract between a solver and its engines. Each engine is a
// [Walker], which reads its task from a [Run] and counts its work there.
package walk

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// A Walker goes through a search tree, one stretch at a time.
type Walker interface {
	// Start begins a new search.
	Start()
	// Next goes on until it reaches a solution, has searched everything, or the
	// run is due a pause. When optimising, it finds only solutions within the
	// run's bound, which may have tightened since the last call.
	Next() Outcome
	// Values writes the solution that Next has just found.
	Values(into []int)
	// Progress guesses the fraction of the tree that is done.
	Progress() float64
}

// A Maker compiles a run's problem for one kind of walker.
type Maker func(*Run) (Walker, error)

// An Outcome is how a stretch ended.
type Outcome uint8

// The outcomes.
const (
	Paused Outcome = iota
	Solved
	Exhausted
)

// The errors of package search.
var (
	ErrNodeLimit = errors.New("the node limit was reached")
	ErrStopped   = errors.New("the trace function stopped the search")
)

// A Query is what one call asks for.
type Query struct {
	Assume   []csp.Literal
	Optimise bool
	Limit    int64                   // of solutions; 0 for all
	Yield    func(csp.Solution) bool // nil when only counting
}

// A Run is the state of one call.
type Run struct {
	Problem *snapshot.Problem
	Options *Options
	Query

	Stop    *atomic.Bool
	PauseAt int64 // nodes
	Random  rand.PCG

	// When optimising, Cost is minimised, and solutions from now on must not exceed Bound.
	Cost  *snapshot.Cost
	Bound int64
	// No solution within Bound costs less than Proved. A walker may raise it at any time.
	Proved int64
	// The strategies that found the latest solution, and last raised Proved.
	Finder, Prover string

	Stats Stats
	Err   error
}

// Stats is search.Stats.
type Stats struct {
	Nodes, Checks, Failures, Solutions, Restarts, Learnt int64
	Time                                                 time.Duration
}

// Plus adds the counts of other.
func (s Stats) Plus(other Stats) Stats {
	s.Nodes += other.Nodes
	s.Checks += other.Checks
	s.Failures += other.Failures
	s.Solutions += other.Solutions
	s.Restarts += other.Restarts
	s.Learnt += other.Learnt
	return s
}

const (
	// NoBound is the bound before the first solution.
	NoBound = math.MaxInt64
	// NodesPerTurn is the length of a stretch.
	NodesPerTurn = 2048
)

// Begin clears the run for a query.
func (r *Run) Begin(q Query, stop *atomic.Bool) {
	*r = Run{Problem: r.Problem, Options: r.Options, Query: q, Stop: stop, Bound: NoBound}
	r.Random.Seed(r.Options.Seed, 0x9e3779b97f4a7c15)
	if q.Optimise {
		r.Cost, r.Finder, r.Prover = &r.Problem.Costs[0], "search", "search"
		r.Proved, _ = r.Cost.Range(r.Problem.Domains)
	}
}

// Due reports whether a walker should pause instead of trying another node.
func (r *Run) Due() bool { return r.Stats.Nodes >= r.PauseAt || r.Stopped() }

// Stopped reports whether the search is over, so that a failure proves nothing.
func (r *Run) Stopped() bool { return cancel.Stopped(r.Stop) || r.Err != nil }

// Below returns a random number from 0 up to n.
func (r *Run) Below(n int64) int64 { return int64(r.Random.Uint64() % uint64(n)) }

// ValuesOf returns what a walker has just found.
func (r *Run) ValuesOf(w Walker) []int {
	values := make([]int, len(r.Problem.Vars))
	w.Values(values)
	return values
}

// SolutionOf is [Run.ValuesOf] as a solution.
func (r *Run) SolutionOf(w Walker) csp.Solution {
	return csp.NewSolution(r.Problem.Model, r.ValuesOf(w))
}

// Verify tests a solution against the constraints themselves, so that a fault
// in presolving or in a propagator ends in an error and not in a wrong answer.
func (r *Run) Verify(solution csp.Solution) {
	var values []int
	for _, c := range r.Problem.Constraints {
		values = values[:0]
		for _, x := range c.Scope() {
			values = append(values, solution.Value(x))
		}
		if !c.Holds(values) {
			r.Err = fmt.Errorf("propagation accepted a solution that violates %s", csp.Describe(c))
			return
		}
	}
}
