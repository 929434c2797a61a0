package verb

import (
	"context"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/propagate"
	"github.com/whittle/whittle/search"
)

// Check tells whether each puzzle has no solution, one or several.
func Check(ctx context.Context, j *Job) error {
	if err := j.Algorithm.needComplete("check"); err != nil {
		return err
	}
	terse := j.Format == "text" || j.Format == "line"
	return j.answerEach(ctx, func(ctx context.Context, w *worker, puzzle problem.Puzzle) error {
		o := &w.outcome
		if err := w.searcher.check(ctx, puzzle, o, terse); err != nil || o.status != search.None || j.Format == "line" {
			return err
		}
		// The verdict comes first, and stands even if its explanation is cut short.
		w.announce()
		var why outcome
		why.fail(j.explain(ctx, puzzle, o))
		switch {
		case why.invalid != nil:
			j.note("%v", why.invalid)
		case why.stopped == "":
		case len(o.conflict) > 0:
			o.notMinimal = true
			j.note("%s: some of those that clash may not be needed: %s", o.name, why.stopped)
		default:
			j.note("%s: no solution, but the search for the cause stopped: %s", o.name, why.stopped)
		}
		return nil
	})
}

// check leaves out a unique solution if the verdict is terse.
func (s *searcher) check(ctx context.Context, p problem.Puzzle, o *outcome, terse bool) error {
	if err := s.loadAll(ctx, p, o); err != nil {
		o.status = search.Unknown
		return err
	}
	result, err := s.solver.Check(ctx, s.assume...)
	s.account(o)
	o.status = result.Status
	if o.status != search.None && o.status != search.Unknown && (o.status != search.Unique || !terse) {
		o.answers = append(o.answers, s.model.Answer(result.Solution))
	}
	switch o.status {
	case search.Multiple:
		o.answers = append(o.answers, s.model.Answer(result.Other))
	case search.Solved: // stopped before it could tell
		o.status = search.Unknown
	}
	return err
}

// explanationNodes bounds each search for a conflict, since a puzzle less some of
// its clues can be far harder than the puzzle.
const explanationNodes = 200_000

// explain finds clues that clash or else, if the problem's are telling, rules that do.
func (j *Job) explain(ctx context.Context, p problem.Puzzle, o *outcome) error {
	if variant := problem.VariantOf(p); variant != nil {
		return j.explainVariant(ctx, variant, o)
	}
	s := &searcher{options: search.Options{NodeLimit: explanationNodes}, places: j.Places}
	if err := s.load(ctx, p, false); err != nil {
		return err
	}
	if len(s.assume) > 0 {
		suspects, err := clashingPair(ctx, s.model.CSP, s.assume)
		if err != nil {
			return err
		}
		clues, err := s.solver.ConflictingAssumptions(ctx, suspects...)
		for _, clue := range clues {
			fact, _ := problem.FactOf(s.model, clue)
			o.conflict, o.clashing = append(o.conflict, problem.Say(s.model, clue)), append(o.clashing, fact)
		}
		if err != nil || len(clues) > 0 {
			return err
		}
	}
	if !j.Kind.TellingRules {
		return nil
	}
	constraints, err := s.solver.Conflict(ctx)
	listed := map[string]bool{}
	for _, c := range constraints {
		if name := csp.Describe(c); !listed[name] {
			o.conflict, listed[name] = append(o.conflict, name), true
		}
	}
	return err
}

// explainVariant finds givens, lines and dots that clash.
func (j *Job) explainVariant(ctx context.Context, p problem.Variant, o *outcome) error {
	moves, err := parseMoves(p, j.Places)
	if err != nil {
		return err
	}
	clash, err := p.Clash(ctx, moves)
	o.conflict, o.clashing, o.clashCells = clash.Names, clash.Facts, clash.Cells
	if err == nil && !clash.Minimal {
		o.notMinimal = true
		j.note("%s: some of the clues that clash may not be needed", o.name)
	}
	return err
}

// clashingPair returns two clues of which one rules out the other, or else all the
// clues. A minimal conflict may be long even where two equal digits share a row,
// and those two are what a person wants to hear of.
func clashingPair(ctx context.Context, m *csp.Model, clues []csp.Literal) ([]csp.Literal, error) {
	engine, err := propagate.NewEngineContext(ctx, m)
	if err != nil {
		return nil, err
	}
	for i, clue := range clues {
		narrowed, err := engine.Narrow(ctx, clue)
		if err != nil {
			return nil, err
		}
		if narrowed.Failure != nil {
			return clues[i : i+1], nil
		}
		for _, other := range clues[i+1:] {
			if other.Op() == csp.Eq && !narrowed.Domain(other.Var()).Contains(other.Value()) {
				return []csp.Literal{clue, other}, nil
			}
		}
	}
	return clues, nil
}
