package sudoku_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/puzzletest"
	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/sudoku"
	"github.com/whittle/whittle/search"
)

func requireSolutions(t *testing.T, want [][]int, p *sudoku.Puzzle) {
	t.Helper()
	got := new(batch).answers(t, p, -1)
	slices.SortFunc(got, slices.Compare) // as brute force lists them
	require.True(t, slices.EqualFunc(want, got, slices.Equal), "%d solutions, not %d, for %s", len(got), len(want), p.Line())
}

// randomPuzzle adds clues of a rule to a grid. A negative rule also gets most of the marks
// that one of the grids would need.
func randomPuzzle(rule string, rng *rand.Rand, base *sudoku.Puzzle, grids [][]int) *sudoku.Puzzle {
	p, o := base.Clone(), oracles[rule]
	p.Clues = append(p.Clues, o.clue(rule, rng, p.Size))
	if o.cells != nil && rng.IntN(3) == 0 {
		p.Clues = append(p.Clues, o.clue(rule, rng, p.Size))
	}
	if !strings.HasPrefix(rule, "negative") {
		return p
	}
	hidden := grids[rng.IntN(len(grids))]
	marks := []sudoku.Clue{{Rule: "white-dot", Values: []int{1}}, {Rule: "black-dot", Values: []int{2 + rng.IntN(4)/3}}, {Rule: "x"}, {Rule: "v"}}
	for a := range hidden {
		for _, b := range []int{a + 1, a + p.Size} {
			for _, mark := range marks {
				mark.Cells = []int{a, b}
				alone := &sudoku.Puzzle{Size: p.Size, Givens: p.Givens, Clues: []sudoku.Clue{mark}}
				if alone.Validate() == nil && keeping(alone, [][]int{hidden}) != nil && rng.IntN(40) > 0 {
					p.Clues = append(p.Clues, mark)
				}
			}
		}
	}
	return p
}

func TestEveryRuleHasAnOracle(t *testing.T) {
	p := blank(4)
	p.Clues = []sudoku.Clue{{Rule: "snake"}}
	_, list, _ := strings.Cut(p.Validate().Error(), `unknown rule "snake": the rules are `)
	names := slices.DeleteFunc(strings.Split(list, ", "), func(name string) bool { return strings.HasPrefix(name, "own-") })
	assert.Equal(t, slices.Sorted(maps.Keys(oracles)), names)
}

func TestRulesMatchBruteForce(t *testing.T) {
	bases := []*sudoku.Puzzle{blank(4)}
	// The last two have a non-consecutive solution, and one that is anti-king.
	for _, givens := range []string{"1.3..2.2.3..2...5....4..............", "153642426...264...............6.....", "123456465...214...............5....."} {
		bases = append(bases, reader.One(t, givens))
	}
	var grids [][][]int
	for _, base := range bases {
		grids = append(grids, bruteForce(base, nil))
		require.NotEmpty(t, grids[len(grids)-1])
	}
	for rule, o := range oracles {
		t.Run(rule, func(t *testing.T) {
			rng, telling := rand.New(rand.NewPCG(1, 2)), false
			for round := range 30 {
				i := round % len(bases)
				if o.cells == nil && !strings.HasPrefix(rule, "negative") && round > i {
					continue
				}
				p := randomPuzzle(rule, rng, bases[i], grids[i])
				want := keeping(p, grids[i])
				telling = telling || len(want) > 0 && len(want) < len(grids[i])
				requireSolutions(t, want, p)
				require.NotEmpty(t, p.Sentences())
				require.True(t, o.cells == nil || len(p.Figures()) > 0)
				if round%5 > 0 {
					continue
				}
				requireSolutions(t, want, reader.One(t, p.Line()))
				if link, err := p.Link(); err != nil {
					require.ErrorContains(t, err, "f-puzzles cannot state")
				} else {
					requireSolutions(t, want, reader.One(t, link)) // so its sentences and shapes were understood
				}
			}
			assert.True(t, telling, "no puzzle had some solutions but not all")
		})
	}
}

// mixedPuzzle has clues of several rules.
func mixedPuzzle(rng *rand.Rand, clues int) *sudoku.Puzzle {
	p, rules := blank(4), slices.Sorted(maps.Keys(oracles))
	for range clues {
		rule := rules[rng.IntN(len(rules))]
		p.Clues = append(p.Clues, oracles[rule].clue(rule, rng, 4))
	}
	return p
}

func TestLayoutsBecomePuzzlesThatHintsSolve(t *testing.T) {
	rng, grids, quoted := rand.New(rand.NewPCG(3, 4)), bruteForce(blank(4), nil), map[string]int{}
	for seed := range uint64(400) {
		layout := mixedPuzzle(rng, 2)
		layout.Givens[rng.IntN(16)] = rng.IntN(2)
		g, err := sudoku.NewGenerator(sudoku.GeneratorOptions{Layout: layout, Seed: seed})
		require.NoError(t, err)
		p, grade, err := g.Generate(t.Context(), 0)
		if keeping(layout, grids) == nil {
			require.ErrorContains(t, err, "the layout has no solution")
			continue
		}
		require.NoError(t, err, layout.Line())
		solutions := keeping(p, keeping(layout, grids))
		require.Len(t, solutions, 1)
		require.Equal(t, solutions, keeping(p, grids))
		for cell, digit := range p.Givens {
			fewer := p.Clone()
			fewer.Givens[cell] = 0
			require.True(t, digit == layout.Givens[cell] || len(keeping(fewer, grids)) > 1, "a needless given in %s", p.Line())
		}

		placed, _ := puzzletest.Follow(t, p.Hints(t.Context(), deduce.Play{}))
		filled := slices.Clone(p.Givens)
		for _, c := range placed {
			filled[c.Cell] = c.Value
		}
		require.Equal(t, solutions[0], filled)
		rating, err := p.Rate(t.Context())
		require.NoError(t, err)
		require.Equal(t, grade, rating.Grade, p.Line())
		maps.Copy(quoted, rating.Rules)
	}
	assert.Greater(t, len(quoted), len(oracles)*3/4)
}

func TestClashesAreMinimal(t *testing.T) {
	rng, grids, clashes := rand.New(rand.NewPCG(5, 6)), bruteForce(blank(4), nil), 0
	for range 150 {
		p := mixedPuzzle(rng, 3)
		// The meaning of these depends on other clues, or they are several clues in one.
		p.Clues = slices.DeleteFunc(p.Clues, func(c sudoku.Clue) bool {
			return strings.HasPrefix(c.Rule, "negative") || strings.HasSuffix(c.Rule, "index") ||
				slices.Contains([]string{"odd", "even", "maximum", "minimum", "pencil-marks"}, c.Rule)
		})
		for range 3 {
			p.Givens[rng.IntN(16)] = 1 + rng.IntN(4)
		}
		clash, err := p.Clash(t.Context(), deduce.Play{})
		if keeping(p, grids) != nil {
			require.ErrorIs(t, err, search.ErrSolvable)
			continue
		}
		require.NoError(t, err)
		require.True(t, clash.Minimal)
		clashes++
		// Some of the clues, as many as were named, clash with the digits named, and all are needed.
		found := false
		for chosen := range 1 << len(p.Clues) {
			part := blank(4)
			for i, c := range p.Clues {
				if chosen>>i&1 == 1 {
					part.Clues = append(part.Clues, c)
				}
			}
			for _, c := range clash.Placed {
				part.Givens[c.Cell] = p.Givens[c.Cell]
			}
			found = found || len(part.Clues) == len(clash.Clues) && isMinimalClash(part, grids)
		}
		require.True(t, found, "%+v for %s", clash, p.Line())
	}
	assert.Greater(t, clashes, 50)
}

func isMinimalClash(p *sudoku.Puzzle, grids [][]int) bool {
	ok := keeping(p, grids) == nil
	for i := range p.Clues {
		fewer := p.Clone()
		fewer.Clues = slices.Delete(fewer.Clues, i, i+1)
		ok = ok && keeping(fewer, grids) != nil
	}
	for cell, digit := range p.Givens {
		fewer := p.Clone()
		fewer.Givens[cell] = 0
		ok = ok && (digit == 0 || keeping(fewer, grids) != nil)
	}
	return ok
}

func TestHintsQuoteTheRule(t *testing.T) {
	for notation, want := range map[string]string{
		".Thermo~R1C1~R1C2~R1C3~R1C4.~R2C1_3~R3C1_2~R2C3_1~R3C2_1": "Digits rise along a grey thermometer from its bulb (the thermometer from r1c1 to r1c4)",
		".AntiKnight.~R1C1_1~R1C2_2~R1C3_3~R2C1_4":                 "Remember that cells a knight's move apart differ.",
	} {
		var texts []string
		for step, err := range reader.One(t, ".Shape~4x4"+notation).Hints(t.Context(), deduce.Play{}) {
			require.NoError(t, err)
			texts = append(texts, step.Text)
		}
		assert.Contains(t, strings.Join(texts, "\n"), want)
	}
}

func TestMalformedCluesAreRefused(t *testing.T) {
	for want, c := range map[string]sudoku.Clue{
		"the thermometer at r1c1: it has a cell outside the grid": {Rule: "thermometer", Cells: []int{0, 16}},
		"clue 1, thermometer: it has no cells":                    {Rule: "Thermometer"},
		"takes no value":                                          {Rule: "renban", Cells: []int{0}, Values: []int{1}},
		"takes no cells":                                          {Rule: "anti-king", Cells: []int{0}},
		"two cells that share a side":                             {Rule: "white-dot", Cells: []int{3, 4}},
		"a whole row or column":                                   {Rule: "sandwich", Cells: []int{1, 2, 3}, Values: []int{1}},
		"a whole diagonal":                                        {Rule: "little-killer", Cells: []int{5}, Values: []int{1}},
		"needs one value":                                         {Rule: "x-sum", Cells: []int{0, 1, 2, 3}},
		"digits from 1 to 4":                                      {Rule: "quadruple", Cells: []int{0}, Values: []int{5}},
		"and then a shaft":                                        {Rule: "arrow", Cells: []int{0, 1}, Values: []int{2}},
		"rightwards or downwards":                                 {Rule: "arrow", Cells: []int{1, 0, 4}, Values: []int{2}},
	} {
		p := blank(4)
		p.Clues = []sudoku.Clue{c}
		assert.ErrorContains(t, p.Validate(), want)
		assert.Nil(t, p.Figures())
	}
}

func TestNoLinkIsWrittenThatCannotBeRead(t *testing.T) {
	p := blank(12)
	p.Clues = []sudoku.Clue{{Rule: "arrow", Cells: []int{0, 1, 2, 3}, Values: []int{2}}}
	_, err := p.Link()
	assert.EqualError(t, err, "f-puzzles cannot state the arrow from r1c1 to r1c4")
}

func TestAnyValidClueCanBeUsed(t *testing.T) {
	rng, valid := rand.New(rand.NewPCG(7, 8)), 0
	for rule := range oracles {
		for range 60 {
			p, c := blank(4), sudoku.Clue{Rule: rule}
			for range rng.IntN(4) {
				c.Cells = append(c.Cells, []int{0, 0, 1, 3, 5, 12, 15}[rng.IntN(7)])
			}
			for range rng.IntN(2) {
				c.Values = append(c.Values, []int{0, 1, 2, 1_000_000}[rng.IntN(4)])
			}
			p.Clues = []sudoku.Clue{c}
			if p.Validate() != nil {
				continue
			}
			valid++
			_, err := p.Rate(t.Context())
			require.True(t, errors.Is(err, deduce.ErrNoSolution) || errors.Is(err, deduce.ErrMultipleSolutions), "%v: %v", c, err)
			_, err = json.Marshal(p.Figures()) // which refuses a NaN
			require.NoError(t, err, c)
			if link, err := p.Link(); err == nil {
				reader.One(t, link)
			}
		}
	}
	assert.Greater(t, valid, 500)
}

func TestAFaultyRuleOfOnesOwnIsAnError(t *testing.T) {
	require.ErrorContains(t, sudoku.Register(sudoku.Rule{Name: "own-nothing"}), "needs")
	rule := sudoku.Rule{
		Name:      fmt.Sprint("own-stray", rand.Int()),
		Sentence:  func(sudoku.Site) string { return "" },
		Constrain: func(s *sudoku.Statement) { s.Differ(0, 99) },
	}
	require.NoError(t, sudoku.Register(rule))
	require.ErrorContains(t, sudoku.Register(rule), "already")
	p := blank(4)
	p.Clues = []sudoku.Clue{{Rule: rule.Name}}
	_, err := sudoku.NewModel(p)
	assert.ErrorContains(t, err, "outside the grid")
	m, _ := sudoku.NewModel(blank(4))
	assert.Equal(t, csp.Var{}, m.Var(16))
}

// Without WHITTLE_FULL, a puzzle that takes more than a few nodes is only held against its published solution.
func TestPublishedVariants(t *testing.T) {
	for _, file := range []string{"f-puzzles.txt", "usual.iss", "hard-others.iss", "hard-killers.iss"} {
		t.Run(file, func(t *testing.T) {
			name, _, _ := strings.Cut(file, ".")
			answers := strings.Split(strings.TrimSpace(readtest.Data(t, "sudoku/variants/"+name+".tsv")), "\n")[1:]
			puzzles := reader.All(t, readtest.Data(t, "sudoku/variants/"+file))
			require.Len(t, puzzles, len(answers))
			options := search.Options{NodeLimit: 500}
			if puzzletest.Sample(puzzles, 0) != nil {
				options.NodeLimit = 0
			}
			for i, p := range puzzles {
				checkPublished(t, p, strings.Split(answers[i], "\t"), options)
			}
		})
	}
}

func checkPublished(t *testing.T, p *sudoku.Puzzle, answer []string, options search.Options) {
	p.Remarks.Decoration = true
	m, err := sudoku.NewModel(p)
	require.NoError(t, err)
	status, solution := answer[0], publishedDigits(answer[1], p)
	if solution != nil {
		require.NoError(t, m.Check(csp.NewSolution(m.Model, solution)), p.Name)
	}
	solver, err := search.New(m.Model, options)
	require.NoError(t, err)
	result, err := solver.Check(t.Context(), m.Assumptions(p)...)
	if err != nil {
		require.ErrorIs(t, err, search.ErrNodeLimit)
		return
	}
	require.Equal(t, status, result.Status.String(), p.Name)
	if got := m.Answer(result.Solution); solution != nil {
		require.Equal(t, solution, got, p.Name)
	} else if status == "unique" { // its numbers are run together
		require.Equal(t, answer[1], strings.Trim(strings.ReplaceAll(fmt.Sprint(got), " ", ""), "[]"), p.Name)
	}
}

func publishedDigits(text string, p *sudoku.Puzzle) (digits []int) {
	for i := 0; len(text) == len(p.Givens) && i < len(text); i++ {
		digits = append(digits, 1+max(strings.IndexByte("123456789", text[i]), strings.IndexByte("ABCDEFGHIJKLMNOP", text[i])))
	}
	return digits
}
