package sudoku_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/puzzletest"
	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/sudoku"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
	"github.com/whittle/whittle/search"
)

// A sceptic keeps pencil marks of its own, and puts each step to package search with nothing but
// those and what the step cites. It shares no reasoning with the tutor.
type sceptic struct {
	*sudoku.Puzzle
	clues []*rules.StatedClue
	marks [][]int
	apart [][]int // groups of cells
}

func newSceptic(t *testing.T, p *sudoku.Puzzle) *sceptic {
	clues, err := (*rules.Puzzle)(p).State()
	require.NoError(t, err)
	s := &sceptic{Puzzle: p, clues: clues}
	for _, group := range append(p.Units(), p.Pairs()...) {
		s.apart = append(s.apart, group.Cells)
	}
	for _, clue := range clues {
		for _, pt := range clue.Parts {
			if pt.Differ {
				s.apart = append(s.apart, pt.Cells)
			}
		}
	}
	for range p.Givens {
		s.marks = append(s.marks, slices.Collect(csp.Range(1, p.Size).All()))
	}
	for cell, digit := range p.Givens {
		if digit != 0 {
			s.place(deduce.Candidate{Cell: cell, Value: digit})
		}
	}
	return s
}

func (s *sceptic) remove(c deduce.Candidate) {
	s.marks[c.Cell] = slices.DeleteFunc(s.marks[c.Cell], func(digit int) bool { return digit == c.Value })
}

func (s *sceptic) place(c deduce.Candidate) {
	for _, group := range s.apart {
		if slices.Contains(group, c.Cell) {
			for _, peer := range group {
				s.remove(deduce.Candidate{Cell: peer, Value: c.Value})
			}
		}
	}
	s.marks[c.Cell] = []int{c.Value}
}

// follows reports whether the cited clues and units leave no way for the step to be wrong.
func (s *sceptic) follows(t *testing.T, step deduce.Step) bool {
	m, vars := csp.NewModel(), map[int]csp.Var{}
	variable := func(cell int) csp.Var {
		if _, ok := vars[cell]; !ok {
			vars[cell] = m.IntVar(s.CellName(cell), csp.Values(s.marks[cell]...))
		}
		return vars[cell]
	}
	for _, house := range (*rules.Puzzle)(s.Puzzle).Houses(s.clues) {
		if slices.Contains(step.Cites, house.Name) {
			var digits []csp.Var
			for _, cell := range house.Cells {
				digits = append(digits, variable(cell))
			}
			m.Add(csp.AllDifferent(digits...), csp.Sum(digits...).Eq(int64(s.Size*(s.Size+1)/2)))
		}
	}
	for _, clue := range s.clues {
		if slices.Contains(step.Cites, clue.Label) {
			for _, pt := range clue.Parts {
				m.Add(pt.Over(variable))
			}
		}
	}
	var wrong []csp.Constraint
	for _, c := range step.Place {
		wrong = append(wrong, variable(c.Cell).Ne(c.Value))
	}
	for _, c := range step.Remove {
		wrong = append(wrong, variable(c.Cell).Eq(c.Value))
	}
	m.Add(csp.Or(wrong...))
	solver, err := search.New(m, search.Options{})
	require.NoError(t, err)
	result, err := solver.Solve(t.Context())
	require.NoError(t, err)
	return result.Status == search.None
}

func checkCitations(t *testing.T, p *sudoku.Puzzle) {
	p.Remarks.Decoration = true
	s := newSceptic(t, p)
	for step, err := range p.Hints(t.Context(), deduce.Play{}) {
		if errors.Is(err, deduce.ErrNoSolution) || errors.Is(err, deduce.ErrMultipleSolutions) {
			return
		}
		require.NoError(t, err)
		if step.Technique != deduce.Trial || step.Cites != nil {
			require.True(t, s.follows(t, step), "%s: %+v", p.Name, step)
		}
		if step.Technique != deduce.Trial {
			require.LessOrEqual(t, len(step.Cites), deduce.MaxCited, "%s: %+v", p.Name, step)
		}
		if step.Technique == deduce.Cases {
			step.Cites = nil
			require.False(t, s.follows(t, step), "the check cannot fail")
		}
		for _, c := range step.Remove {
			s.remove(c)
		}
		for _, c := range step.Place {
			s.place(c)
		}
	}
	solution := slices.Concat(s.marks...)
	require.Len(t, solution, len(p.Givens), p.Name)
	m, err := sudoku.NewModel(p)
	require.NoError(t, err)
	require.NoError(t, m.Check(csp.NewSolution(m.Model, solution)), p.Name)
}

func TestHintsFollowFromWhatTheyCite(t *testing.T) {
	for file, stride := range map[string]int{"variants/f-puzzles.txt": 8, "variants/usual.iss": 21, "top1465.txt": 300, "killer.txt": 9} {
		t.Run(file, func(t *testing.T) {
			for _, p := range puzzletest.Sample(reader.All(t, readtest.Data(t, "sudoku/"+file)), stride) {
				checkCitations(t, p)
			}
		})
	}
}
