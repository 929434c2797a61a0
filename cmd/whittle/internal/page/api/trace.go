package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/whittle/whittle/cmd/whittle/internal/menu"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems/sudoku"
	"github.com/whittle/whittle/search"
)

// maxSteps holds all of 8-queens under any algorithm but brute force.
const maxSteps = 60_000

var algorithms = map[string]search.Algorithm{
	"auto": search.Auto, "brute": search.Brute, "backtrack": search.Backtracking,
	"backjump": search.Backjumping, "forward": search.ForwardChecking, "mac": search.MAC,
}

var titles = map[search.Algorithm]string{
	search.Auto: "Whittle’s default", search.Brute: "Brute force", search.Backtracking: "Backtracking",
	search.Backjumping: "Backjumping", search.ForwardChecking: "Forward checking", search.MAC: "AC-3 (MAC)",
}

type traceRequest struct {
	Board           board
	Algorithm       string
	Variable, Value string      // the orders, as the command's flags name them
	Place           []candidate // the first decisions
}

func (q traceRequest) options() (o search.Options, err error) {
	var known bool
	o.Algorithm, known = algorithms[q.Algorithm]
	if !known {
		return o, fmt.Errorf("unknown algorithm %.40q", q.Algorithm)
	}
	o.VarOrder, err = menu.VarOrders.Pick(cmp.Or(q.Variable, "input"))
	if err != nil {
		return o, fmt.Errorf("unknown order of variables %.40q: %w", q.Variable, err)
	}
	o.ValueOrder, err = menu.ValueOrders.Pick(cmp.Or(q.Value, "min"))
	if err != nil {
		return o, fmt.Errorf("unknown order of values %.40q: %w", q.Value, err)
	}
	return o, nil
}

// traceBoard records the search for all solutions.
func traceBoard(ctx context.Context, q traceRequest) (*Recorder, error) {
	options, err := q.options()
	if err != nil {
		return nil, err
	}
	algorithm := options.Algorithm
	p, err := q.Board.puzzle(ctx)
	if err != nil {
		return nil, err
	}
	p, err = problem.Settle(ctx, p, sudoku.OneSolution)
	if err != nil {
		return nil, err
	}
	p, remark, err := atBest(ctx, p)
	if err != nil {
		return nil, err
	}
	m, err := p.Model(problem.Purpose{Textbook: true})
	if err != nil {
		return nil, err
	}
	r, err := NewRecorder(p, m, m.Assumptions(p), algorithm)
	if err != nil {
		return nil, err
	}
	r.remark(remark)
	moves, err := r.board.facts(q.Place)
	if err != nil {
		return nil, err
	}
	for _, move := range moves {
		options.Hint = append(options.Hint, m.Literal(move))
	}
	var solver *search.Solver
	var made int64 // of the user's decisions
	opening := true
	work := func() search.Stats { return Without(solver.Stats(), made, algorithm) }
	options.Trace = func(e search.Event) bool {
		if e.Kind == search.Decided || e.Kind == search.Backtracked {
			opening = opening && e.Kind == search.Decided && slices.Contains(options.Hint, e.Literal)
			if opening {
				made++
			}
		}
		r.Add(e, work())
		return r.Len() < maxSteps
	}
	solver, err = search.NewContext(ctx, m.CSP, options)
	if err != nil {
		return nil, err
	}
	_, err = solver.Count(ctx, 0, m.Assumptions(p)...)
	if err != nil && !errors.Is(err, search.ErrStopped) {
		return nil, err
	}
	summary := "the search is over"
	if err != nil {
		summary = fmt.Sprintf("the recording stops at its limit of %d steps, so there may be more solutions", maxSteps)
		r.remark(fmt.Sprintf("The recording is cut at %d steps. %s", maxSteps, q.advice(r.found)))
	} else if r.found == 0 {
		summary += ": there is no solution"
	}
	r.End(summary, err != nil, work())
	r.follow(q.Place)
	return r, nil
}

// Without takes out of a count some decisions that were not the search's own, as
// "solve --place" does. Brute force has not counted them.
func Without(work search.Stats, decisions int64, algorithm search.Algorithm) search.Stats {
	if algorithm != search.Brute {
		work.Nodes -= decisions
	}
	return work
}

// atBest returns the puzzle whose solutions are p's best ones, and says so, if p has a goal.
func atBest(ctx context.Context, p problem.Puzzle) (_ problem.Puzzle, remark string, err error) {
	goal := problem.GoalOf(p)
	if goal == nil {
		return p, "", nil
	}
	m, err := p.Model(problem.Purpose{Any: true, Best: true})
	if err != nil {
		return nil, "", err
	}
	solver, err := search.NewContext(ctx, m.CSP, search.Options{})
	if err != nil {
		return nil, "", err
	}
	result, err := solver.Solve(ctx)
	if err != nil || result.Status == search.None {
		return p, "", err
	}
	best, phrase := goal.Objective(m.Answer(result.Solution))
	return goal.Within(best), "The best solutions have " + phrase + ", and this is the search for those.", nil
}

// advice says how to see more of a search that is too long.
func (q traceRequest) advice(solutions int64) string {
	switch {
	case solutions > 0:
		return "Make the first decisions yourself to see another part of the search."
	case !strings.HasPrefix(q.Variable, "mrv") && slices.Contains([]string{"forward", "mac", "auto"}, q.Algorithm):
		return "To reach a solution, choose “Fewest values”, or make the first decisions yourself."
	case q.Algorithm != "auto":
		return "To reach a solution, choose Whittle’s default, which deduces more, or make the first decisions yourself."
	}
	return "To reach a solution, make the first decisions yourself."
}

// follow finds the user's decisions in the opening of the search. That passes over
// one that it has ruled out or deduced already, and any that come after a dead end.
func (r *Recorder) follow(chosen []candidate) {
	opening := r.Steps
	for i, s := range r.Steps {
		isChosen := s.Choice != nil && slices.Contains(chosen, *s.Choice)
		if s.Kind == search.Backtracked.String() || s.Kind == search.Decided.String() && !isChosen {
			opening = r.Steps[:i]
			break
		}
	}
	for _, c := range chosen {
		what := r.model.Words.Fact(r.board.fact(c))
		made := slices.IndexFunc(opening, func(s step) bool { return slices.Contains(s.Place, c) })
		removed := slices.IndexFunc(opening, func(s step) bool { return slices.Contains(s.Remove, c) })
		switch {
		case made >= 0:
			r.Resume = max(r.Resume, made)
		case removed >= 0:
			r.Resume = max(r.Resume, removed)
			r.Passed = append(r.Passed, passed{c, fmt.Sprintf("%s rules out %s at step %d.", r.Title, what, removed)})
		case slices.Contains(opening[0].Restore, c):
			r.Passed = append(r.Passed, passed{c, fmt.Sprintf("%s meets a dead end before it can try %s.", r.Title, what)})
		default:
			r.Passed = append(r.Passed, passed{c, fmt.Sprintf("The puzzle itself rules out %s.", what)})
		}
	}
}
