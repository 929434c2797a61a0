//go:build unix

package sudoku_test

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems"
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
	clues  []*rules.StatedClue
	houses []problems.Unit
	marks  [][]int
	apart  [][]int // groups of cells
}

func newSceptic(t *testing.T, p *sudoku.Puzzle) *sceptic {
	clues, err := (*rules.Puzzle)(p).State()
	require.NoError(t, err)
	s := &sceptic{Puzzle: p, clues: clues, houses: (*rules.Puzzle)(p).Houses(clues)}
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

func (s *sceptic) apply(t *testing.T, step deduce.Step) {
	for _, c := range step.Remove {
		require.Contains(t, s.marks[c.Cell], c.Value, "%s: %+v", s.Name, step)
		s.remove(c)
	}
	for _, c := range step.Place {
		require.Contains(t, s.marks[c.Cell], c.Value, "%s: %+v", s.Name, step)
		s.place(c)
	}
}

// count returns how many houses and clues a step's citations stand for.
func (s *sceptic) count(step deduce.Step) (count int) {
	for _, house := range s.houses {
		if slices.Contains(step.Cites, house.Name) && !slices.ContainsFunc(s.clues, func(c *rules.StatedClue) bool { return c.Label == house.Name }) {
			count++
		}
	}
	for _, clue := range s.clues {
		if slices.Contains(step.Cites, clue.Label) {
			count++
		}
	}
	return count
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
	flags := map[int][]csp.Var{}
	has := func(cell int) []csp.Var {
		if flags[cell] == nil {
			flags[cell] = m.BoolVars(fmt.Sprint("has", cell), s.Size)
			digits := slices.Collect(csp.Range(1, s.Size).All())
			m.Add(csp.Sum(flags[cell]...).Eq(1), csp.WeightedSum(append(digits, -1), append(slices.Clip(flags[cell]), variable(cell))).Eq(0))
		}
		return flags[cell]
	}
	for _, house := range s.houses {
		if slices.Contains(step.Cites, house.Name) {
			var digits []csp.Var
			for _, cell := range house.Cells {
				digits = append(digits, variable(cell))
			}
			m.Add(csp.AllDifferent(digits...), csp.Sum(digits...).Eq(int64(s.Size*(s.Size+1)/2)))
			for digit := 1; digit <= s.Size && step.Technique == deduce.Bounds; digit++ {
				var places []csp.Var
				for _, cell := range house.Cells {
					places = append(places, has(cell)[digit-1])
				}
				m.Add(csp.Sum(places...).Eq(1))
			}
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
	var kept []csp.Var
	for _, c := range step.Remove {
		wrong = append(wrong, variable(c.Cell).Eq(c.Value))
		if step.Technique == deduce.Bounds {
			kept = append(kept, has(c.Cell)[c.Value-1])
		}
	}
	if kept == nil {
		m.Add(csp.Or(wrong...))
	} else {
		m.MaximizeSum(csp.Sum(kept...)) // search alone cannot bound a long sum, and an objective brings in the linear relaxation
	}
	solver, err := search.New(m, search.Options{})
	require.NoError(t, err)
	result, err := solver.Solve(t.Context())
	require.NoError(t, err, step.Text)
	return result.Status == search.None || kept != nil && !slices.ContainsFunc(kept, func(x csp.Var) bool { return result.Solution.Value(x) == 1 })
}

func cpuTime(t *testing.T) time.Duration {
	var usage syscall.Rusage
	require.NoError(t, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// A tally sums up the paths of many puzzles.
type tally struct {
	puzzles         int
	withTrial       []string
	sizes, advanced []int // of the explanations: all, and those above a fish
	times           []time.Duration
}

// follow checks a puzzle's path, if it has one solution.
func (sum *tally) follow(t *testing.T, p *sudoku.Puzzle) {
	p.Remarks.Decoration = true
	s, needsTrial, asked := newSceptic(t, p), false, cpuTime(t)
	for step, err := range p.Hints(t.Context(), deduce.Play{}) {
		if errors.Is(err, deduce.ErrNoSolution) || errors.Is(err, deduce.ErrMultipleSolutions) {
			return
		}
		require.NoError(t, err)
		sum.times = append(sum.times, cpuTime(t)-asked)
		require.Equal(t, len(step.Cites), s.count(step), "%s: %+v", p.Name, step)
		if step.Technique != deduce.Trial || step.Cites != nil {
			require.True(t, s.follows(t, step), "%s: %+v", p.Name, step)
		}
		if step.Technique == deduce.Trial {
			needsTrial = true
		} else {
			require.LessOrEqual(t, len(step.Cites), 8, "%s: %+v", p.Name, step)
			sum.sizes = append(sum.sizes, len(step.Cites))
		}
		if step.Technique > deduce.Fish && step.Technique != deduce.Trial {
			sum.advanced = append(sum.advanced, len(step.Cites))
		}
		s.apply(t, step)
		asked = cpuTime(t)
	}
	// No mark comes back, so a path that ends in the solution never went against it.
	solution := slices.Concat(s.marks...)
	require.Len(t, solution, len(p.Givens), p.Name)
	m, err := sudoku.NewModel(p)
	require.NoError(t, err)
	require.NoError(t, m.Check(csp.NewSolution(m.Model, solution)), p.Name)
	sum.puzzles++
	if needsTrial {
		sum.withTrial = append(sum.withTrial, p.Name)
	}
}

func (sum *tally) String() string {
	median := func(sizes []int) int { return slices.Sorted(slices.Values(append(sizes, 0)))[len(sizes)/2] }
	slices.Sort(sum.times)
	quick, _ := slices.BinarySearch(sum.times, time.Second)
	return fmt.Sprintf("%d of %d puzzles need a trial %.200q; sizes: largest %d, median %d, median above hard %d; %d of %d steps within a second, 95%% within %v, slowest %v",
		len(sum.withTrial), sum.puzzles, sum.withTrial, slices.Max(sum.sizes), median(sum.sizes), median(sum.advanced),
		quick, len(sum.times), sum.times[len(sum.times)*95/100], slices.Max(sum.times))
}

// With -v it also gives the figures of docs/performance.md.
func TestHintsFollowFromWhatTheyCite(t *testing.T) {
	for file, stride := range map[string]int{
		"variants/f-puzzles.txt": 8, "variants/usual.iss": 29, "top1465.txt": 300, "17-clue.txt": 1000, "16x16.txt": 0, "hardest.txt": 2000, "killer.txt": 0,
		"25x25.txt": 0, "variants/hard-killers.iss": 0, "variants/hard-others.iss": 0,
	} {
		t.Run(path.Base(file), func(t *testing.T) {
			var sum tally
			puzzles := puzzletest.Sample(reader.All(t, readtest.Data(t, "sudoku/"+file)), stride)
			for i, p := range puzzles {
				t.Run(strconv.Itoa(i), func(t *testing.T) { sum.follow(t, p) })
			}
			require.True(t, sum.puzzles > 0 || stride == 0)
			if sum.puzzles > 0 {
				t.Log(&sum)
			}
		})
	}
}

func TestTheScepticNeedsEveryCitation(t *testing.T) {
	s := newSceptic(t, &sudoku.Puzzle{Size: 4, Givens: make([]int, 16), Clues: []sudoku.Clue{sudoku.Cage(3, 0, 1)}})
	step := deduce.Step{Remove: []deduce.Candidate{{Cell: 2, Value: 1}}, Cites: []string{"the cage at r1c1", "row 1"}}
	require.True(t, s.follows(t, step))
	for _, cites := range [][]string{{"row 1"}, {"the cage at r1c1"}, {"the cage at r1c1", "box 1"}} {
		require.False(t, s.follows(t, deduce.Step{Remove: step.Remove, Cites: cites}))
	}
	step.Remove = append(step.Remove, deduce.Candidate{Cell: 2, Value: 3})
	require.False(t, s.follows(t, step))
}
