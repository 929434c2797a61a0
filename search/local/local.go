// Package local looks for a solution by repair. It gives every variable a
// value, then changes one or two at a time until no constraint is violated.
//
// That places a million queens in seconds, far beyond complete search. The price
// is that it proves nothing: when it gives up there may still be a solution, and
// what it finds is not known to be the only one or the best. It suits large
// models with many solutions; for tight ones, use package search.
//
// Any model works. All-different and linear constraints keep their counts of
// violations up to date as values change. Any other is tested afresh and counts
// as one violation, unless it implements [Counting].
package local

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// An Algorithm is a way to choose the next change.
type Algorithm uint8

// The algorithms. Each changes a variable that is in conflict.
const (
	MinConflicts       Algorithm = iota // to the value with the fewest violations
	Annealing                           // at random, accepting a worse result less and less often
	ThresholdAccepting                  // at random, accepting a worse result below a falling threshold
)

// Options tune a search. The zero Options is min-conflicts.
type Options struct {
	_ [0]func() // so that fields of any type can be added

	Algorithm Algorithm
	// Seed selects the random choices. The same seed gives the same search.
	Seed uint64
	// StepLimit is how many steps to take before giving up. Zero means a million,
	// plus 100 for each variable. Below zero, only the context ends the search.
	StepLimit int64
	// Temperature is where the temperature or the threshold starts, in
	// violations. Zero means 1.5. Min-conflicts has no use for it.
	Temperature float64
}

// Stats count the work done.
type Stats struct {
	Steps    int64 // changes made or refused, after the greedy start
	Checks   int64 // values weighed for a variable
	Restarts int64
	Time     time.Duration
}

// A Result is what a search found, and what that cost.
type Result struct {
	Solution csp.Solution // the zero Solution if there is an error
	Stats    Stats
}

// ErrGaveUp says that the search ended without a solution. It never means that there is none.
var ErrGaveUp = errors.New("local search gave up; there may still be a solution")

// Solve looks for a solution of m in which the assumptions hold, and checks it
// against the model. If it finds none, the error is [ErrGaveUp], or the cause of
// ctx's end; any other error is a mistake in the model or the options.
//
// If m has an objective, Solve goes on asking for a better solution until it
// gives up or ctx ends, and returns the best one without an error. With several
// objectives it turns to the next whenever one stalls, and keeps the earlier ones as good as they are.
func Solve(ctx context.Context, m *csp.Model, opts Options, assume ...csp.Literal) (Result, error) {
	began := time.Now()
	problem, err := snapshot.Take(m)
	if err != nil {
		return Result{}, err
	}
	if err := opts.complete(len(problem.Vars)); err != nil {
		return Result{}, err
	}
	if err := problem.OwnsAll("assumption", assume); err != nil {
		return Result{}, err
	}
	stop, release := cancel.Watch(ctx)
	defer release()

	s := newState(problem, assume, opts, stop)
	s.improve()
	s.stats.Time = time.Since(began)
	switch {
	case s.err != nil:
		return Result{Stats: s.stats}, s.err
	case s.best != nil:
		return Result{csp.NewSolution(m, s.best), s.stats}, nil
	case stop.Load():
		return Result{Stats: s.stats}, cancel.Why(ctx)
	}
	return Result{Stats: s.stats}, ErrGaveUp
}

// complete checks the options and fills in their defaults.
func (o *Options) complete(vars int) error {
	if o.Algorithm > ThresholdAccepting {
		return fmt.Errorf("local search has no algorithm %d", o.Algorithm)
	}
	if o.Temperature < 0 || math.IsNaN(o.Temperature) || math.IsInf(o.Temperature, 0) {
		return fmt.Errorf("temperature %v: it must be finite and not negative", o.Temperature)
	}
	if o.Temperature == 0 {
		o.Temperature = 1.5
	}
	if o.StepLimit == 0 {
		o.StepLimit = 1_000_000 + 100*int64(vars)
	} else if o.StepLimit < 0 {
		o.StepLimit = math.MaxInt64
	}
	return nil
}

// improve runs rounds of repair, each from a new greedy start and a quarter
// longer than the last, and keeps the best solution.
func (s *state) improve() {
	for length := int64(10_000 + len(s.Vars)); s.start(); length += length / 4 {
		for more := true; more; {
			if s.repair(s.shareOf(length)) {
				more = s.keep() && s.askForBetter(s.aim)
			} else {
				more = !s.over() && s.best != nil && s.askForBetter(s.aim+1)
			}
		}
		if s.over() || s.best != nil && !s.askForBetter(0) {
			return
		}
		s.stats.Restarts++
	}
}

// keep takes the assignment as the best solution, and reports false if it is none.
func (s *state) keep() bool {
	s.best = append([]int{}, s.values...)
	if err := s.Model.Check(csp.NewSolution(s.Model, s.best)); err != nil {
		s.err = fmt.Errorf("a Counter reports no violation, but the assignment %w", err)
	}
	return s.err == nil
}

// repair takes up to length steps, and reports whether they end in a solution.
func (s *state) repair(length int64) bool {
	for step := int64(0); s.violations > 0; step++ {
		if step == length || s.over() {
			return false
		}
		x, ok := s.inConflict()
		if !ok {
			s.stuck = true
			return false
		}
		s.stats.Steps++
		if s.Algorithm == MinConflicts {
			s.minimiseConflicts(x)
		} else {
			s.propose(x, float64(step)/float64(length))
		}
	}
	return true
}

func (s *state) over() bool {
	return s.stuck || s.err != nil || s.stats.Steps >= s.StepLimit || cancel.Stopped(s.stop)
}
