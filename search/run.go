package search

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/bridge"
)

// A walker goes through a search tree, one stretch at a time. It reads its task
// from the run that it was made with, and counts its work there.
type walker interface {
	// start begins a new search.
	start()
	// next goes on until it reaches a solution, has searched everything, or the
	// run is due a pause. When optimising, it finds only solutions within the
	// run's bound, which may have tightened since the last call.
	next() outcome
	// values writes the solution that next has just found.
	values(into []int)
	// progress guesses the fraction of the tree that is done.
	progress() float64
}

type outcome uint8

const (
	paused outcome = iota
	found
	exhausted
)

// A query is what one call asks for.
type query struct {
	assume   []csp.Literal
	optimise bool                    // if the model has an objective
	limit    int64                   // of solutions; 0 for all
	yield    func(csp.Solution) bool // nil when only counting
}

// A run is the state of one call.
type run struct {
	problem *bridge.Problem
	options *Options
	query

	stop    *atomic.Bool
	pauseAt int64 // nodes
	random  rand.PCG

	// When optimising, cost is minimised, and solutions from now on must not exceed bound.
	cost  csp.Var
	bound int64

	stats    Stats
	err      error
	complete bool
}

const (
	noBound      = math.MaxInt64
	nodesPerTurn = 2048
)

var errBusy = errors.New("the solver is already searching")

// due reports whether a walker should pause instead of trying another node.
func (r *run) due() bool { return r.stats.Nodes >= r.pauseAt || r.stopped() }

// stopped reports whether the search is over, so that a failure proves nothing.
func (r *run) stopped() bool { return r.stop.Load() || r.err != nil }

// below returns a random number from 0 up to n.
func (r *run) below(n int64) int64 { return int64(r.random.Uint64() % uint64(n)) }

// emit hands an event to the trace function, which must be set.
func (r *run) emit(e Event) {
	if r.err == nil && !r.options.Trace(e) {
		r.err = ErrStopped
	}
}

// explore answers a query. Every public method comes through here.
func (s *Solver) explore(ctx context.Context, q query) error {
	if s.walker == nil {
		s.run.err = errors.New("a Solver must come from New")
		return s.run.err
	}
	if s.busy {
		s.run.err = errBusy
		return errBusy
	}
	s.busy = true
	defer func() { s.busy = false }()

	r := &s.run
	*r = run{problem: r.problem, options: r.options, query: q, bound: noBound}
	if r.err = validateLiterals(r.problem, "assumption", q.assume); r.err != nil {
		return r.err
	}
	r.random.Seed(r.options.Seed, 0x9e3779b97f4a7c15)
	if r.optimise = q.optimise && r.problem.Objective != (csp.Var{}); r.optimise {
		r.cost = r.problem.Objective
	}
	stop, release := bridge.Watch(ctx)
	defer release()
	r.stop = stop
	s.walk(ctx)
	return r.err
}

func (s *Solver) walk(ctx context.Context) {
	r, began := &s.run, time.Now()
	defer func() { r.stats.Time = time.Since(began) }()
	if t, ok := s.walker.(*team); ok {
		defer t.attend(ctx)()
	}
	s.walker.start()
	for {
		r.pauseAt = r.stats.Nodes + nodesPerTurn
		if limit := r.options.NodeLimit; limit > 0 {
			r.pauseAt = min(r.pauseAt, limit)
		}
		result := s.walker.next()
		for ; result == found; result = s.walker.next() {
			if r.yield != nil {
				r.stats.Time = time.Since(began)
			}
			if !s.accept() {
				return
			}
		}
		switch {
		case r.err != nil:
		case result == exhausted:
			r.complete = true
		case r.stop.Load():
			r.err = context.Cause(ctx)
		case r.options.NodeLimit > 0 && r.stats.Nodes >= r.options.NodeLimit:
			r.err = ErrNodeLimit
		default:
			if r.options.Progress != nil {
				r.stats.Time = time.Since(began)
				r.options.Progress(r.stats, s.walker.progress())
			}
			continue
		}
		return
	}
}

// accept takes the walker's solution and reports whether to look for another.
func (s *Solver) accept() bool {
	r := &s.run
	r.stats.Solutions++
	if r.yield != nil {
		solution := r.solutionOf(s.walker)
		if r.optimise {
			r.bound = min(r.bound, int64(solution.Value(r.cost))-1)
		}
		if !r.yield(solution) {
			return false
		}
	}
	return r.stats.Solutions != r.limit && r.err == nil
}

func (r *run) solutionOf(w walker) csp.Solution {
	values := make([]int, len(r.problem.Vars))
	w.values(values)
	return csp.NewSolution(r.problem.Model, values)
}

// verify tests a solution against the constraints themselves, so that a fault
// in a propagator ends in an error and not in a wrong answer.
func (r *run) verify(solution csp.Solution) {
	for _, c := range r.problem.Constraints {
		if !solution.Satisfies(c) {
			r.err = fmt.Errorf("propagation accepted a solution that violates %s", csp.Describe(c))
			return
		}
	}
}
