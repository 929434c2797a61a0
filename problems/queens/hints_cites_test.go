package queens_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/puzzletest"
	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/queens"
	"github.com/whittle/whittle/search"
)

// citedRules returns boards that each have one of the cited rules between two queens, and no other.
func citedRules(step deduce.Step) (boards []*queens.Board) {
	for name, rules := range map[string][]string{
		"the rule against touching":       nil,
		"the torus rule":                  {queens.Torus},
		"the diagonals rule":              {queens.Touching, queens.Diagonals},
		"the diagonals rule on a torus":   {queens.Touching, queens.Diagonals, queens.Torus},
		"the anti-knight rule":            {queens.Touching, queens.AntiKnight},
		"the anti-knight rule on a torus": {queens.Touching, queens.AntiKnight, queens.Torus},
	} {
		if slices.Contains(step.Cites, name) {
			boards = append(boards, &queens.Board{Rules: rules})
		}
	}
	return boards
}

// follows puts a step to package search, with nothing but the marks so far and what it cites.
func follows(t *testing.T, b *queens.Board, placed, crossed []int, step deduce.Step) bool {
	m, n := csp.NewModel(), b.Size
	cells, ruled := m.BoolVars("cell", n*n), citedRules(step)
	var blanks []csp.Var
	for cell, x := range cells {
		if slices.Contains(placed, cell) {
			m.Add(x.True())
		} else if slices.Contains(crossed, cell) || !mayJoin(b, placed, cell) {
			m.Add(x.False())
		}
		for _, rule := range ruled {
			rule.Size = n
			for other, y := range cells[:cell] {
				if clash(rule, cell, other) {
					m.Add(csp.Or(x.False(), y.False()))
				}
			}
		}
		if b.Regions[cell] == queens.NoRegion {
			blanks = append(blanks, x)
		}
	}
	// What the regions leave for the other cells is stated with the rules, and a full area is crossed out as a full row is.
	if left := (n - 1 - slices.Max(b.Regions)) * b.PerUnit(); blanks != nil && !b.Has(queens.SpareRegions) {
		if slices.Contains(step.Cites, "the area in no region") || among(placed, func(q int) bool { return b.Regions[q] == queens.NoRegion }) == left {
			m.Add(csp.Sum(blanks...).Eq(int64(left)))
		}
	}
	for i, unit := range b.Units() {
		if !slices.Contains(step.Cites, unit.Name) {
			continue
		}
		var members []csp.Var
		for _, cell := range unit.Cells {
			members = append(members, cells[cell])
		}
		m.Add(csp.Sum(members...).Le(int64(b.PerUnit())))
		if i < 2*n || !b.Has(queens.SpareRegions) {
			m.Add(csp.Sum(members...).Ge(int64(b.PerUnit())))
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

// followHints checks each step against what it cites, and that the path ends in a solution. It returns that, and the steps by each technique.
func followHints(t *testing.T, b *queens.Board) (placed []int, counts map[deduce.Technique]int) {
	var crossed []int
	counts = map[deduce.Technique]int{}
	for step, err := range b.Hints(t.Context()) {
		require.NoError(t, err)
		require.True(t, step.Technique == deduce.Trial && step.Cites == nil || follows(t, b, placed, crossed, step), "%s %s: %+v", b.Name, b.Line(), step)
		require.True(t, step.Technique == deduce.Trial || len(step.Cites) <= 8, "%s: %+v", b.Name, step)
		for _, c := range step.Place {
			require.True(t, mayJoin(b, placed, c.Cell) && !slices.Contains(crossed, c.Cell), "%s: %+v", b.Name, step)
			placed = append(placed, c.Cell)
		}
		for _, c := range step.Remove {
			require.NotContains(t, placed, c.Cell, b.Name)
			crossed = append(crossed, c.Cell)
		}
		counts[step.Technique]++
	}
	require.Len(t, placed, b.Size*b.PerUnit(), b.Name)
	return placed, counts
}

func TestHintsFollowFromWhatTheyCite(t *testing.T) {
	t.Run("generated", func(t *testing.T) {
		for _, opts := range []wish{{Grade: deduce.Master}, {Size: 9, Stars: 2, Grade: deduce.Expert}, {Size: 9, Stars: 2, Grade: deduce.Master}} {
			g, err := queens.NewGenerator(opts)
			require.NoError(t, err)
			b, _, err := g.Generate(t.Context(), 0)
			require.NoError(t, err)
			followHints(t, b)
		}
	})
	t.Run("community", func(t *testing.T) {
		counts := strings.Split(readtest.Data(t, "queens/community.answers"), "\n")
		for i, b := range reader.All(t, readtest.Data(t, "queens/community.txt")) {
			if slices.Contains(strings.Fields(counts[i]), "1") {
				followHints(t, b)
			} else {
				_, err := b.Rate(t.Context())
				require.ErrorIs(t, err, deduce.ErrMultipleSolutions, b.Name)
			}
		}
	})
	for file, stride := range map[string]int{"2-stars-10x10": 20, "3-stars-14x14": 100, "4-stars-17x17": 0} {
		t.Run(file, func(t *testing.T) {
			for i, b := range puzzletest.Sample(reader.All(t, readtest.Data(t, "queens/"+file+".txt")), stride) {
				b.Stars = int(file[0] - '0')
				t.Run(strconv.Itoa(i), func(t *testing.T) { followHints(t, b) })
			}
		})
	}
}

func TestAStepThatCitesMoreThanEightIsATrial(t *testing.T) {
	b := reader.One(t, "AABBBBBCCCC/AAAABBDCCDC/AAADBBDDDDC/AAADBBDEDDC/DDDDBDDEDDC/DFDDDDEEECC/DFFFFDEGEEH/DIJJKDEGHHH/DIJJKDEGGHH/DIIJKDGGGHH/DIKKKDDGGGH")
	_, counts := followHints(t, b)
	require.Equal(t, 1, counts[deduce.Trial])
	for step, err := range b.Hints(t.Context()) {
		require.NoError(t, err)
		if step.Technique == deduce.Trial {
			require.Len(t, step.Cites, 10)
			require.Contains(t, step.Text, "need 5 queens and have room only in")
		}
	}
	rating, err := b.Rate(t.Context())
	require.NoError(t, err)
	require.Equal(t, deduce.Rating{Grade: deduce.Extreme, Counts: counts}, rating)
}

func TestAHintSaysThatADiagonalWraps(t *testing.T) {
	b := reader.One(t, "AAABBBC/BAABDCC/BAABDDC/BBBBEDC/FFBEEEE/FFBBBBG/FBBGGGG\nrules: diagonals, torus")
	var text string
	for step, err := range b.Hints(t.Context()) {
		require.NoError(t, err)
		text += step.Text
	}
	require.Contains(t, text, "Remember that no two may share a diagonal, even across the edges.")
	require.NotContains(t, text, "a diagonal.")
}

func TestTheScepticNeedsEveryCitation(t *testing.T) {
	b := reader.One(t, "AABB/CCBB/CCDD/CCDD")
	below := []deduce.Candidate{{Cell: 4}, {Cell: 5}}
	require.True(t, follows(t, b, nil, nil, deduce.Step{Remove: below, Cites: []string{"region A", "the rule against touching"}}))
	for _, cites := range [][]string{{"region A"}, {"the rule against touching"}, {"region A", "the diagonals rule"}} {
		require.False(t, follows(t, b, nil, nil, deduce.Step{Remove: below, Cites: cites}), cites)
	}
}
