package verb

import (
	"context"
	"slices"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
	"github.com/whittle/whittle/search/local"
)

// A searcher runs one algorithm on puzzle after puzzle. It compiles a model again
// only when the layout changes.
type searcher struct {
	algorithm Algorithm
	options   search.Options
	places    []string

	purpose problem.Purpose
	model   *problem.Model
	solver  *search.Solver // nil for local search
	moves   []problem.Fact
	assume  []csp.Literal // the clues of the puzzle in hand, and then the moves
}

func (j *Job) newSearcher(a Algorithm, cores int) *searcher {
	s := &searcher{algorithm: a, options: j.Search, places: j.Places}
	s.options.Algorithm, s.options.Seed, s.options.Workers = a.complete, uint64(j.Seed), cores
	if !a.IsAuto() {
		s.options.Learning = search.LearningAuto
	}
	if j.progress != nil {
		s.options.Progress, s.options.Log = j.progress.Searching, j.progress.Optimising
	}
	return s
}

// load gets ready to search a puzzle, for any one solution or among them all.
func (s *searcher) load(ctx context.Context, p problem.Puzzle, anyOne bool) error {
	purpose := problem.Purpose{
		Textbook: s.algorithm.isTextbook() || s.options.Trace != nil,
		Local:    s.algorithm.isLocal,
		Any:      anyOne && len(s.places) == 0,
		Best:     anyOne,
	}
	if s.model == nil || purpose != s.purpose || !s.model.Fits(p) {
		if err := s.compile(ctx, p, purpose); err != nil {
			return err
		}
	}
	moves, err := parseMoves(p, s.places)
	s.moves, s.assume = moves, s.model.Assumptions(p, moves...)
	return err
}

func (s *searcher) compile(ctx context.Context, p problem.Puzzle, purpose problem.Purpose) error {
	s.model, s.solver = nil, nil
	if ctx.Err() != nil {
		return ctx.Err()
	}
	model, err := p.Model(purpose)
	if err == nil && !purpose.Local {
		options := s.options
		options.Workers = affordable(model.CSP, options.Workers)
		s.solver, err = search.NewContext(ctx, model.CSP, options)
	}
	if err == nil {
		s.model, s.purpose = model, purpose
	}
	return err
}

// valueBudget bounds the values in the domains of all workers together. Each worker
// has its own copy of the search, which takes some hundreds of bytes a value.
const valueBudget = 4 << 20

// affordable returns how many of the workers there is memory for.
func affordable(m *csp.Model, workers int) int {
	if workers <= 1 {
		return workers
	}
	values := int64(1)
	for _, x := range m.Vars() {
		values += x.Domain().Size()
	}
	return int(max(1, min(int64(workers), valueBudget/values)))
}

func parseMoves(p problem.Puzzle, places []string) ([]problem.Fact, error) {
	var moves []problem.Fact
	for _, place := range places {
		move, err := p.ParsePlace(place)
		if err != nil {
			return nil, err
		}
		moves = append(moves, move)
	}
	return moves, nil
}

// account adds the work of the solver's last call to o.
func (s *searcher) account(o *outcome) {
	o.addWork(s.solver.Stats())
	o.complete = s.solver.Complete()
}

// solve finds one answer, the best if the puzzle has a goal.
func (s *searcher) solve(ctx context.Context, p problem.Puzzle, o *outcome) error {
	err := s.solveOnce(ctx, p, o)
	goal := problem.GoalOf(p)
	if goal == nil || len(o.answers) == 0 {
		return err
	}
	if err == nil && o.status != search.Optimal { // the model has no objective
		o.answers[0], o.status, err = search.Descend(o.answers[0], func(than problem.Answer) (problem.Answer, search.Status, error) {
			value, _ := goal.Objective(than)
			tighter := goal.Beyond(value)
			if tighter == nil {
				return nil, search.None, nil
			}
			var next outcome
			err := s.solveOnce(ctx, tighter, &next)
			o.addWork(next.work)
			return slices.Concat(next.answers...), next.status, err
		})
		o.complete = err == nil
	}
	o.objective, o.goal = goal.Objective(o.answers[0])
	return err
}

func (s *searcher) solveOnce(ctx context.Context, p problem.Puzzle, o *outcome) error {
	if err := s.load(ctx, p, true); err != nil {
		return err
	}
	if s.algorithm.isLocal {
		return s.repair(ctx, o)
	}
	result, err := s.solver.Solve(ctx, s.assume...)
	s.account(o)
	o.status = result.Status
	if o.status == search.Solved || o.status == search.Optimal {
		o.answers = append(o.answers, s.model.Answer(result.Solution))
	}
	return err
}

func (s *searcher) repair(ctx context.Context, o *outcome) error {
	options := local.Options{Algorithm: s.algorithm.local, Seed: s.options.Seed, StepLimit: s.options.NodeLimit}
	result, err := local.Solve(ctx, s.model.CSP, options, s.assume...)
	o.addWork(search.Stats{Nodes: result.Stats.Steps, Checks: result.Stats.Checks, Time: result.Stats.Time})
	if err == nil {
		o.status, o.answers = search.Solved, append(o.answers, s.model.Answer(result.Solution))
	}
	return err
}

// loadAll is load for a search among all the solutions.
func (s *searcher) loadAll(ctx context.Context, p problem.Puzzle, o *outcome) error {
	p, err := s.atBest(ctx, p, o)
	if err != nil {
		return err
	}
	return s.load(ctx, p, false)
}

// atBest returns the puzzle whose solutions are the best ones of p, if that has a goal.
func (s *searcher) atBest(ctx context.Context, p problem.Puzzle, o *outcome) (problem.Puzzle, error) {
	goal := problem.GoalOf(p)
	if goal == nil {
		return p, nil
	}
	best := &searcher{options: search.Options{Workers: s.options.Workers, Seed: s.options.Seed, Progress: s.options.Progress, Log: s.options.Log}, places: s.places}
	var first outcome
	if err := best.solve(ctx, p, &first); err != nil {
		o.status, o.answers, o.goal, o.objective = first.status, first.answers, first.goal, first.objective
		return nil, err
	}
	if first.status != search.Optimal {
		return p, nil
	}
	o.goal, o.objective = first.goal, first.objective
	return goal.Within(first.objective), nil
}

// count counts the solutions, up to limit if that is positive.
func (s *searcher) count(ctx context.Context, p problem.Puzzle, limit int64, o *outcome) error {
	if err := s.loadAll(ctx, p, o); err != nil {
		return err
	}
	var err error
	o.count, err = s.solver.Count(ctx, limit, s.assume...)
	s.account(o)
	o.settle(err)
	return err
}
