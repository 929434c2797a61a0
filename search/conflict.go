package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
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

// ErrNotMinimal is part of the error that comes with a conflict whose search was cut
// short. Its members cannot all hold, but some of them may not be needed.
var ErrNotMinimal = errors.New("the conflict may not be minimal")

// Conflict explains why the model has no solution under the assumptions. It
// returns constraints made by [csp.Named] that cannot all hold, but could if any
// one were dropped. The unnamed constraints and the assumptions always hold; if
// those alone have no solution, the conflict is empty. If that is because a variable
// has no value at all, the error names it.
//
// If it is cut short after it has found a conflict, it returns the smallest that it
// has, with an error that matches both [ErrNotMinimal] and what cut it short.
//
// It uses the learning search on one worker, whatever the options. It leaves the
// solver as it is, so [Solver.Stats] and the like still tell of the call before.
func (s *Solver) Conflict(ctx context.Context, assume ...csp.Literal) ([]csp.Constraint, error) {
	problem, err := s.current(assume)
	if err != nil {
		return nil, err
	}
	var named, always []csp.Constraint
	for _, c := range problem.Constraints {
		if spec.IsNamed(c) {
			named = append(named, c)
		} else {
			always = append(always, c)
		}
	}
	problem.Constraints, problem.Optional = slices.Concat(named, always), len(named)
	members := newRotator(&problem, named, append(always, asConstraints(assume)...))
	selector := func(_ *cdcl.Search, i int) store.Lit { return constraint.Selector(&problem, i) }
	return minimalConflict(ctx, s.aside(&problem, assume), named, members, selector)
}

// ConflictingAssumptions is [Solver.Conflict] for the assumptions: it returns
// some that the whole model rules out together, and of which none can be dropped.
func (s *Solver) ConflictingAssumptions(ctx context.Context, assume ...csp.Literal) ([]csp.Literal, error) {
	problem, err := s.current(assume)
	if err != nil {
		return nil, err
	}
	members := newRotator(&problem, asConstraints(assume), problem.Constraints)
	assumption := func(search *cdcl.Search, i int) store.Lit { return search.LitOf(assume[i]) }
	return minimalConflict(ctx, s.aside(&problem, nil), assume, members, assumption)
}

func asConstraints(literals []csp.Literal) []csp.Constraint {
	constraints := make([]csp.Constraint, len(literals))
	for i, l := range literals {
		constraints[i] = l
	}
	return constraints
}

// current returns the model as it now stands, if it can have a conflict under the assumptions.
func (s *Solver) current(assume []csp.Literal) (snapshot.Problem, error) {
	if s.problem.Model == nil {
		return snapshot.Problem{}, errZeroSolver
	}
	problem, err := snapshot.Take(s.problem.Model)
	if err != nil {
		return problem, err
	}
	if x := slices.IndexFunc(problem.Domains, func(d csp.Domain) bool { return d.Size() == 0 }); x >= 0 {
		return problem, fmt.Errorf("variable %v has an empty domain, so no constraint is to blame", problem.Vars[x])
	}
	return problem, problem.OwnsAll("assumption", assume)
}

// aside returns a run of its own for a problem, with the solver's node limit.
func (s *Solver) aside(problem *snapshot.Problem, assume []csp.Literal) *walk.Run {
	options := &walk.Options{Learning: walk.LearningOn, NodeLimit: s.options.NodeLimit, Custom: s.run.Options.Custom}
	return &walk.Run{Problem: problem, Options: options, Query: walk.Query{Assume: assume}}
}

// minimalConflict returns the candidates whose literals are a minimal core.
func minimalConflict[C csp.Constraint](ctx context.Context, r *walk.Run, candidates []C,
	members *rotator, litOf func(*cdcl.Search, int) store.Lit) ([]C, error) {
	stop, release := cancel.Watch(ctx)
	defer release()
	r.Begin(r.Query, stop)
	r.PauseAt = cmp.Or(r.Options.NodeLimit, math.MaxInt64)
	search, err := cdcl.NewOn(r, presolve.AsWritten(*r.Problem), r.Options)
	if err != nil {
		return nil, cancel.Cause(ctx, err)
	}
	search.Start()
	s := shrinker{rotator: members, search: search, lits: make([]store.Lit, len(candidates))}
	for i := range s.lits {
		s.lits[i], s.order = litOf(search, i), append(s.order, i)
	}
	s.scatter()
	cutShort := func() error { return cmp.Or(cancel.Cause(ctx, r.Err), cancel.Why(ctx), ErrNodeLimit) }
	switch s.solve(s.order) {
	case walk.Solved:
		return nil, ErrSolvable
	case walk.Paused:
		return nil, cutShort()
	}
	if !s.shrink(ctx) {
		err = fmt.Errorf("%w: %w", ErrNotMinimal, cutShort())
	}
	var conflict []C
	for i, c := range candidates {
		if s.members[i] != dropped {
			conflict = append(conflict, c)
		}
	}
	return conflict, err
}

// A shrinker drops each member of a core in turn, the last first. If the rest still fail,
// their own core replaces it (Marques-Silva and Lynce). That takes at most one search for
// each member of the first core.
type shrinker struct {
	*rotator
	search *cdcl.Search
	lits   []store.Lit // by candidate
	order  []int       // of the candidates
}

// scatter shuffles a long list of candidates. Each is propagated before the next is assumed, so
// a chain x₀ < x₁ < … that grows at one end moves n²/2 bounds. In random order it moves n log n.
func (s *shrinker) scatter() {
	const short = 512
	if len(s.order) > short {
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(s.order), func(i, j int) { s.order[i], s.order[j] = s.order[j], s.order[i] })
	}
}

// shrink reports whether it has left no member in doubt.
func (s *shrinker) shrink(ctx context.Context) bool {
	s.values = make([]int, len(s.problem.Vars))
	s.order = slices.DeleteFunc(s.order, func(i int) bool { return s.members[i] == dropped })
	for place, i := range slices.Backward(s.order) {
		if s.members[i] != doubtful {
			continue
		}
		switch s.solve(allBut(s.order, place)) {
		case walk.Paused:
			return false
		case walk.Solved:
			s.search.Values(s.values)
			s.rotate(ctx, i)
		}
	}
	return true
}

// allBut lists the half of order that lacks a place, then such a half of the rest, and so on.
// The lists for neighbouring places then begin alike, and a search keeps what it made of that.
func allBut(order []int, place int) (rest []int) {
	for len(order) > 1 {
		if half := len(order) / 2; place >= half {
			rest, order, place = append(rest, order[:half]...), order[half:], place-half
		} else {
			rest, order = append(rest, order[half:]...), order[:half]
		}
	}
	return rest
}

// solve assumes those of the candidates that are not dropped. If they fail, it drops all outside their core.
func (s *shrinker) solve(candidates []int) walk.Outcome {
	assumed := make([]store.Lit, 0, len(candidates))
	for _, i := range candidates {
		if s.members[i] != dropped {
			assumed = append(assumed, s.lits[i])
		}
	}
	outcome := s.search.Solve(assumed, math.MaxInt64)
	if outcome != walk.Exhausted {
		return outcome
	}
	core := map[store.Lit]bool{}
	for _, l := range s.search.Core() {
		core[l] = true
	}
	for i, l := range s.lits {
		if !core[l] {
			s.members[i] = dropped
		} else if s.members[i] != dropped {
			delete(core, l) // of candidates that say the same, one is enough
		}
	}
	return outcome
}
