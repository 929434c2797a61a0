package sudoku

// A clash is found by leaving out ever smaller runs of clues, for as long as search still
// refutes the rest. Each trial has a model of its own, so that it keeps the sums that its own
// cages imply and no others. Quick refutations are preferred, since a person can follow them.

import (
	"context"
	"errors"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
	"github.com/whittle/whittle/search"
)

// A Clash is some of a puzzle's clues that cannot all hold, given its rows, columns and regions.
type Clash struct {
	Clues       []string // such as "the arrow from r1c1 to r3c3"
	Cells       []int    // on which those lie
	deduce.Play          // the givens and moves among them
	// Minimal says that no member can be spared. It is false if search could not tell of one.
	Minimal bool
}

// The most nodes for a trial of the first pass. One of the second has slowNodes, or if that is
// more its share of passNodes.
const quickNodes, slowNodes, passNodes = 20, 5_000, 500_000

// A suspect is a clue, or else a digit that a cell has or lacks.
type suspect struct {
	clue *rules.StatedClue
	deduce.Candidate
	removed bool
}

// Clash explains why the puzzle has no solution after the play. If it has one, the error is
// [search.ErrSolvable].
func (p *Puzzle) Clash(ctx context.Context, play deduce.Play) (Clash, error) {
	m, err := NewModel(p)
	if err != nil {
		return Clash{}, err
	}
	var all []suspect
	for _, c := range slices.Concat(placed(p.Givens), play.Placed) {
		all = append(all, suspect{Candidate: c})
	}
	for _, c := range play.Removed {
		all = append(all, suspect{Candidate: c, removed: true})
	}
	for _, s := range m.clues {
		all = append(all, suspect{clue: s})
	}
	kept, err := m.narrowDown(ctx, all)
	if err == nil {
		kept, _, err = m.spare(ctx, kept, quickNodes)
	}
	var clash Clash
	if err == nil {
		kept, clash.Minimal, err = m.spare(ctx, kept, int64(max(slowNodes, passNodes/max(1, len(kept)))))
	}
	if err != nil {
		return Clash{}, err
	}
	for _, s := range kept {
		switch {
		case s.clue != nil:
			clash.Clues, clash.Cells = append(clash.Clues, s.clue.Label), rules.Distinct(append(clash.Cells, s.clue.Cells...))
		case s.removed:
			clash.Removed = append(clash.Removed, s.Candidate)
		default:
			clash.Placed = append(clash.Placed, s.Candidate)
		}
	}
	return clash, nil
}

// narrowDown returns suspects that clash: if it can, just a unit's digits, or one clue and its own.
func (m *Model) narrowDown(ctx context.Context, all []suspect) ([]suspect, error) {
	if status, err := m.try(ctx, all, 0); err != nil {
		return nil, err
	} else if status != search.None {
		return nil, search.ErrSolvable
	}
	digitsIn := func(cells []int) []suspect {
		return slices.DeleteFunc(slices.Clone(all), func(s suspect) bool { return s.clue != nil || !slices.Contains(cells, s.Cell) })
	}
	var trials [][]suspect
	for _, unit := range m.layout.BasicUnits() {
		trials = append(trials, digitsIn(unit.Cells))
	}
	for _, s := range m.clues {
		if len(s.Cells) > 0 {
			trials = append(trials, append(digitsIn(rules.ScopeOf(s.Parts)), suspect{clue: s}))
			continue
		}
		for _, pt := range s.Parts {
			if digits := digitsIn(pt.Cells); len(digits) > 1 {
				trials = append(trials, append(digits, suspect{clue: s}))
			}
		}
	}
	for _, trial := range trials {
		if status, err := m.try(ctx, trial, 1); err != nil || status == search.None {
			return trial, err
		}
	}
	return all, nil
}

// spare drops the suspects that the clash does without, and reports whether each of the rest is needed.
func (m *Model) spare(ctx context.Context, kept []suspect, nodes int64) (_ []suspect, minimal bool, _ error) {
	for run := max(1, len(kept)/2); run > 0; run /= 2 {
		minimal = true
		for i := 0; i < len(kept); {
			rest := slices.Concat(kept[:i], kept[min(i+run, len(kept)):])
			switch status, err := m.try(ctx, rest, nodes); {
			case err != nil:
				return nil, false, err
			case status == search.None:
				kept = rest
			default:
				i, minimal = i+run, minimal && status != search.Unknown
			}
		}
	}
	return kept, minimal, nil
}

// try searches for a solution that keeps only the suspects.
func (m *Model) try(ctx context.Context, suspects []suspect, nodes int64) (search.Status, error) {
	var clues []*rules.StatedClue
	for _, s := range suspects {
		if s.clue != nil {
			clues = append(clues, s.clue)
		}
	}
	trial := newModel(m.layout, clues)
	var assume []csp.Literal
	for _, s := range suspects {
		switch {
		case s.removed:
			assume = append(assume, trial.Literal(s.Cell, s.Value).Not())
		case s.clue == nil:
			assume = append(assume, trial.Literal(s.Cell, s.Value))
		}
	}
	result, err := search.Solve(ctx, trial.Model, search.Options{NodeLimit: nodes}, assume...)
	if errors.Is(err, search.ErrNodeLimit) {
		err = nil
	}
	return result.Status, err
}
