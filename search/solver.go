package search

import (
	"context"
	"iter"
	"time"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/portfolio"
)

// The errors of a search that stopped early, besides the context's.
var (
	ErrNodeLimit = walk.ErrNodeLimit
	ErrStopped   = walk.ErrStopped
)

// A Solver searches one model any number of times. Each call starts afresh, unless it is
// [Options.Incremental], and first compiles the model again if it has changed. A Solver
// serves one call at a time; for more, make more.
type Solver struct {
	problem  snapshot.Problem
	options  Options
	walker   walk.Walker
	kept     *cdcl.Kept
	run      walk.Run
	complete bool
	busy     bool
	keys     []key // what tells solutions apart, if the model hides anything
	hides    bool

	// When optimising:
	maximize  bool
	standing  Standing // as if minimising
	incumbent []int
	stage     stage
	earlier   walk.Stats // the work of the stages that came before
	left      bool       // the caller has left its loop
}

// Stats is the work of one call.
type Stats struct {
	Nodes     int64 // values tried
	Checks    int64 // tests of a constraint; only the textbook algorithms count them
	Failures  int64 // dead ends
	Solutions int64
	Restarts  int64
	Learnt    int64 // clauses
	Time      time.Duration
}

// A Status is what a search established.
type Status uint8

// The statuses.
const (
	Unknown  Status = iota // it stopped before it had an answer
	None                   // there is no solution
	Solved                 // there is a solution
	Optimal                // no solution is better
	Unique                 // there is exactly one solution
	Multiple               // there are at least two
)

// String returns the status in lower case.
func (s Status) String() string {
	return nameOf(s, "unknown", "none", "solved", "optimal", "unique", "multiple")
}

// A Result is the answer of [Solver.Solve] or [Solver.Check].
type Result struct {
	Status   Status
	Solution csp.Solution // unless the status is Unknown or None
	Other    csp.Solution // a different one, if the status is Multiple
	Standing Standing     // from Solve, if the model has an objective
}

// New compiles m. It returns the first mistake in the model or the options.
func New(m *csp.Model, options Options) (*Solver, error) {
	return NewContext(context.Background(), m, options)
}

// NewContext is [New] that gives up when ctx ends, with its cause. The solver does not keep ctx.
func NewContext(ctx context.Context, m *csp.Model, options Options) (*Solver, error) {
	problem, err := snapshot.Take(m)
	if err != nil {
		return nil, err
	}
	if err := options.validate(&problem); err != nil {
		return nil, err
	}
	forEngines := options.forEngines()
	s := &Solver{options: options, run: walk.Run{Options: &forEngines}}
	s.kept = cdcl.NewKept(&s.run)
	if err := s.compile(ctx, problem); err != nil {
		return nil, err
	}
	return s, nil
}

// refresh compiles the model again if it has changed.
func (s *Solver) refresh(ctx context.Context) error {
	if s.walker != nil && !s.problem.Stale() {
		return nil
	}
	problem, err := snapshot.Take(s.problem.Model)
	if err != nil {
		return err
	}
	return s.compile(ctx, problem)
}

// compile leaves the solver with no walker if it fails.
func (s *Solver) compile(ctx context.Context, problem snapshot.Problem) error {
	stop, release := cancel.Watch(ctx)
	defer release()
	s.problem, s.walker = problem, nil
	s.run = walk.Run{Problem: &s.problem, Options: s.run.Options, Stop: stop}
	_, s.maximize = problem.Model.Objectives()
	s.keys, s.hides = keysOf(&problem)
	w, err := s.newWalker()
	if err == nil {
		s.walker = w
	}
	return cancel.Cause(ctx, err)
}

// newWalker compiles the run's problem.
func (s *Solver) newWalker() (walk.Walker, error) {
	if s.options.Incremental && len(s.problem.Costs) == 0 {
		return s.kept, s.kept.Refresh()
	}
	newWalker := portfolio.NewAuto
	if s.options.Algorithm != Auto {
		newWalker = s.options.newTextbook
	}
	if s.options.Workers > 1 && s.options.Trace == nil {
		return portfolio.NewParallel(&s.run, s.options.Workers, newWalker, s.options.Algorithm == Auto)
	}
	return newWalker(&s.run)
}

// Solutions yields each solution once, finding the next only when asked. If the
// model has an objective, it yields each that is better than the one before, and
// the last is optimal if [Solver.Complete] says so. Afterwards, [Solver.Err]
// tells whether the search was cut short, as it is if the loop changes the model.
func (s *Solver) Solutions(ctx context.Context, assume ...csp.Literal) iter.Seq[csp.Solution] {
	return func(yield func(csp.Solution) bool) {
		q := walk.Query{Assume: assume, Optimise: true, Yield: func(solution csp.Solution) bool {
			more := yield(solution)
			if more && s.problem.Stale() {
				s.run.Err, more = errChanged, false
			}
			return more
		}}
		_ = s.explore(ctx, q, s.enumerate) // Err returns it
	}
}

// Solve returns a solution, the best one if the model has an objective. If it is
// cut short it returns the error with what it has: Unknown, or Solved with the
// best solution so far. Stopping at [Options.Gap] gives Solved and no error.
func (s *Solver) Solve(ctx context.Context, assume ...csp.Literal) (Result, error) {
	var result Result
	q := walk.Query{Assume: assume, Optimise: true, Limit: 1, Yield: func(solution csp.Solution) bool {
		result = Result{Status: Solved, Solution: solution}
		return true
	}}
	err := s.explore(ctx, q, s.walkAll)
	switch {
	case err != nil:
	case result.Status == Unknown:
		result.Status = None
	case s.run.Optimise && s.complete:
		result.Status = Optimal
	}
	result.Standing = s.Standing()
	return result, err
}

// Check tells whether the model has no solution, one or several. It ignores the
// objective. If it is cut short it returns the error with Unknown, or with Solved
// if it had found one solution.
func (s *Solver) Check(ctx context.Context, assume ...csp.Literal) (Result, error) {
	return s.check(ctx, assume, s.enumerate)
}

func (s *Solver) check(ctx context.Context, assume []csp.Literal, list lister) (Result, error) {
	var result Result
	err := s.explore(ctx, walk.Query{Assume: assume, Limit: 2, Yield: func(solution csp.Solution) bool {
		if result.Status == Unknown {
			result.Status, result.Solution = Solved, solution
		} else {
			result.Status, result.Other = Multiple, solution
		}
		return true
	}}, list)
	switch {
	case err != nil:
	case result.Status == Unknown:
		result.Status = None
	case result.Status == Solved:
		result.Status = Unique
	}
	return result, err
}

// Count returns the number of solutions, up to limit if that is positive. It
// ignores the objective. If it is cut short it returns the error with the count so far.
func (s *Solver) Count(ctx context.Context, limit int64, assume ...csp.Literal) (int64, error) {
	err := s.explore(ctx, walk.Query{Assume: assume, Limit: max(limit, 0)}, s.enumerate)
	return s.Stats().Solutions, err
}

// Err returns what cut the last call short, or nil. Leaving a loop over
// [Solver.Solutions] is no error.
func (s *Solver) Err() error { return s.run.Err }

// Complete reports whether the last call searched everything.
func (s *Solver) Complete() bool { return s.complete }

// Stats returns the work of the last call, or so far if it is still going.
func (s *Solver) Stats() Stats {
	stats := s.run.Stats.Plus(s.earlier)
	stats.Time += s.earlier.Time
	return Stats(stats)
}
