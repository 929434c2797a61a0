package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/constraint"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/presolve"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// ErrSolvable is the error for asking why a problem has no solution when it has one.
var ErrSolvable = errors.New("there is a solution, so nothing conflicts")

// Conflict explains why the model has no solution under the assumptions. It
// returns constraints made by [csp.Named] that cannot all hold, but could if any
// one were dropped. The unnamed constraints and the assumptions always hold; if
// those alone have no solution, the conflict is empty. If that is because a variable
// has no value at all, the error names it.
//
// It uses the learning search on one worker, whatever the options. It leaves the
// solver as it is, so [Solver.Stats] and the like still tell of the call before.
func (s *Solver) Conflict(ctx context.Context, assume ...csp.Literal) ([]csp.Constraint, error) {
	var named, always []csp.Constraint
	for _, c := range s.problem.Constraints {
		if spec.IsNamed(c) {
			named = append(named, c)
		} else {
			always = append(always, c)
		}
	}
	problem := s.problem
	problem.Constraints, problem.Optional = slices.Concat(named, always), len(named)
	selector := func(_ *cdcl.Search, i int) store.Lit { return constraint.Selector(&problem, i) }
	return minimalConflict(ctx, s.aside(problem), assume, named, selector)
}

// ConflictingAssumptions is [Solver.Conflict] for the assumptions: it returns
// some that the whole model rules out together, and of which none can be dropped.
func (s *Solver) ConflictingAssumptions(ctx context.Context, assume ...csp.Literal) ([]csp.Literal, error) {
	if err := s.problem.OwnsAll("assumption", assume); err != nil {
		return nil, err
	}
	assumption := func(search *cdcl.Search, i int) store.Lit { return search.LitOf(assume[i]) }
	return minimalConflict(ctx, s.aside(s.problem), nil, assume, assumption)
}

// aside returns a run of its own for a problem, with the solver's node limit.
func (s *Solver) aside(problem snapshot.Problem) *walk.Run {
	return &walk.Run{Problem: &problem, Options: &walk.Options{Learning: walk.LearningOn, NodeLimit: s.options.NodeLimit}}
}

// minimalConflict returns the candidates whose literals are a minimal core.
func minimalConflict[C csp.Constraint](ctx context.Context, r *walk.Run, always []csp.Literal,
	candidates []C, litOf func(*cdcl.Search, int) store.Lit) ([]C, error) {
	problem := r.Problem
	if problem.Model == nil {
		return nil, errZeroSolver
	}
	if err := problem.OwnsAll("assumption", always); err != nil {
		return nil, err
	}
	if x := slices.IndexFunc(problem.Domains, func(d csp.Domain) bool { return d.Size() == 0 }); x >= 0 {
		return nil, fmt.Errorf("variable %v has an empty domain, so no constraint is to blame", problem.Vars[x])
	}
	stop, release := cancel.Watch(ctx)
	defer release()
	r.Begin(walk.Query{Assume: always}, stop)
	r.PauseAt = cmp.Or(r.Options.NodeLimit, math.MaxInt64)
	search, err := cdcl.NewOn(r, presolve.AsWritten(*problem), r.Options)
	if err != nil {
		return nil, cancel.Cause(ctx, err)
	}
	search.Start()
	lits := make([]store.Lit, len(candidates))
	for i := range lits {
		lits[i] = litOf(search, i)
	}
	core, outcome := search.MinimalCore(lits)
	switch outcome {
	case walk.Solved:
		return nil, ErrSolvable
	case walk.Paused:
		return nil, cmp.Or(cancel.Cause(ctx, r.Err), context.Cause(ctx), ErrNodeLimit)
	}
	var conflict []C
	for _, i := range core {
		conflict = append(conflict, candidates[i])
	}
	return conflict, nil
}
