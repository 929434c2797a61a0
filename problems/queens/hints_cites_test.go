package queens_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/puzzletest"
	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/queens"
	"github.com/whittle/whittle/search"
)

// follows puts a step to package search, with nothing but the marks so far and what it cites.
func follows(t *testing.T, b *queens.Board, placed, crossed []int, step deduce.Step) bool {
	m, n := csp.NewModel(), b.Size
	cells := m.BoolVars("cell", n*n)
	for cell, x := range cells {
		if slices.Contains(placed, cell) {
			m.Add(x.True())
		} else if slices.Contains(crossed, cell) || !mayJoin(b, placed, cell) {
			m.Add(x.False())
		}
		for other, y := range cells[:cell] {
			if down, over := cell/n-other/n, cell%n-other%n; down*down+over*over <= 2 && slices.Contains(step.Cites, "the rule against touching") {
				m.Add(csp.Or(x.False(), y.False()))
			}
		}
	}
	for _, unit := range b.Units() {
		if slices.Contains(step.Cites, unit.Name) {
			var members []csp.Var
			for _, cell := range unit.Cells {
				members = append(members, cells[cell])
			}
			m.Add(csp.Sum(members...).Eq(int64(b.PerUnit())))
		}
	}
	var wrong []csp.Constraint
	for _, c := range step.Place {
		wrong = append(wrong, cells[c.Cell].False())
	}
	for _, c := range step.Remove {
		wrong = append(wrong, cells[c.Cell].True())
	}
	m.Add(csp.Or(wrong...))
	solver, err := search.New(m, search.Options{})
	require.NoError(t, err)
	result, err := solver.Solve(t.Context())
	require.NoError(t, err)
	return result.Status == search.None
}

func checkCitations(t *testing.T, b *queens.Board) {
	var placed, crossed []int
	for step, err := range b.Hints(t.Context()) {
		if err != nil {
			require.ErrorIs(t, err, deduce.ErrMultipleSolutions)
			return
		}
		require.True(t, step.Technique == deduce.Trial && step.Cites == nil || follows(t, b, placed, crossed, step), "%s: %+v", b.Name, step)
		require.True(t, step.Technique == deduce.Trial || step.Technique <= deduce.Fish || len(step.Cites) <= 8, "%s: %+v", b.Name, step)
		for _, c := range step.Place {
			placed = append(placed, c.Cell)
		}
		for _, c := range step.Remove {
			crossed = append(crossed, c.Cell)
		}
	}
}

func TestHintsFollowFromWhatTheyCite(t *testing.T) {
	for _, options := range []queens.GeneratorOptions{{Grade: deduce.Expert}, {Grade: deduce.Master}, {Size: 9, Stars: 2, Grade: deduce.Expert}, {Size: 9, Stars: 2, Grade: deduce.Master}} {
		g, err := queens.NewGenerator(options)
		require.NoError(t, err)
		b, _, err := g.Generate(t.Context(), 0)
		require.NoError(t, err)
		checkCitations(t, b)
	}
	for file, stride := range map[string]int{"community": 25, "2-stars-10x10": 50, "3-stars-14x14": 0, "4-stars-17x17": 0} {
		t.Run(file, func(t *testing.T) {
			for _, b := range puzzletest.Sample(reader.All(t, readtest.Data(t, "queens/"+file+".txt")), stride) {
				if file != "community" {
					b.Stars = int(file[0] - '0')
				}
				checkCitations(t, b)
			}
		})
	}
}
