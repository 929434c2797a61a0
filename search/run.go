package search

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/portfolio"
)

var (
	errZeroSolver = errors.New("a Solver must come from New")
	errBusy       = errors.New("the solver is already searching")
	errChanged    = errors.New("the model changed during a loop over its solutions: leave the loop, and start another")
)

// A lister goes through the solutions of a run that has begun and does not optimise.
type lister func(context.Context)

// walkAll lists every assignment that solves the model.
func (s *Solver) walkAll(ctx context.Context) {
	if s.options.Incremental {
		s.walk(ctx, s.kept)
	} else {
		s.walk(ctx, s.walker)
	}
}

// enumerate lists only one of the solutions that differ in auxiliary variables alone.
func (s *Solver) enumerate(ctx context.Context) {
	if s.hides && s.run.Limit != 1 {
		s.listDistinct(ctx, s.run.Query)
	} else {
		s.walkAll(ctx)
	}
}

// explore answers a query. Every search comes through here.
func (s *Solver) explore(ctx context.Context, q walk.Query, list lister) error {
	r := &s.run
	switch {
	case s.problem.Model == nil:
		r.Err = errZeroSolver
		return r.Err
	case s.busy:
		r.Err = errBusy
		return r.Err
	}
	s.busy, s.complete, s.earlier, s.standing = true, false, walk.Stats{}, Standing{}
	defer func() { s.busy = false }()

	err := s.refresh(ctx)
	stop, release := cancel.Watch(ctx)
	defer release()
	q.Optimise = q.Optimise && len(s.problem.Costs) > 0
	if q.Optimise {
		q.Limit = 0 // each solution is a step towards the best
	}
	r.Begin(q, stop)
	r.Err = cmp.Or(err, s.problem.OwnsAll("assumption", q.Assume))
	switch {
	case r.Err != nil:
	case q.Optimise:
		s.optimise(ctx)
	default:
		list(ctx)
	}
	return r.Err
}

func (s *Solver) walk(ctx context.Context, w walk.Walker) {
	r, began := &s.run, time.Now()
	defer func() { r.Stats.Time = time.Since(began) }()
	if p, ok := w.(*portfolio.Parallel); ok {
		defer p.Attend(ctx)()
	}
	w.Start()
	for {
		r.PauseAt = r.Stats.Nodes + walk.NodesPerTurn
		if limit := r.Options.NodeLimit; limit > 0 {
			r.PauseAt = min(r.PauseAt, limit)
		}
		result := w.Next()
		for ; result == walk.Solved; result = w.Next() {
			if r.Yield != nil {
				r.Stats.Time = time.Since(began)
			}
			if !s.accept(w) {
				return
			}
		}
		if r.Optimise {
			r.Stats.Time = time.Since(began)
			s.noteBound(result == walk.Exhausted && r.Err == nil)
		}
		switch {
		case r.Err != nil && !errors.Is(r.Err, cancel.Err):
		case result == walk.Exhausted && r.Err == nil:
			s.complete = true
		case r.Stop.Load():
			r.Err = cancel.Why(ctx)
		case r.Options.NodeLimit > 0 && r.Stats.Nodes >= r.Options.NodeLimit:
			r.Err = ErrNodeLimit
		case s.endsStage():
		default:
			if s.options.Progress != nil {
				r.Stats.Time = time.Since(began)
				s.options.Progress(s.Stats(), w.Progress())
			}
			continue
		}
		return
	}
}

// accept takes the walker's solution and reports whether to look for another.
func (s *Solver) accept(w walk.Walker) bool {
	r := &s.run
	var values []int
	if r.Yield != nil {
		values = r.ValuesOf(w)
	}
	if r.Optimise {
		if s.isWorse(values) {
			s.stage.outdated = true
			return false
		}
		s.noteSolution(values)
	}
	r.Stats.Solutions++
	if r.Yield != nil && !r.Yield(csp.NewSolution(s.problem.Model, values)) {
		s.left = true
		return false
	}
	return r.Stats.Solutions != r.Limit && r.Err == nil && !s.endsStage()
}
