package hints

import (
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
	"github.com/whittle/whittle/propagate"
)

// combinations is a weighted sum in which the digits of each group differ. Stated as
// one constraint, it keeps only the digits that are part of some combination.
type combinations struct {
	digits  []csp.Var
	weights []int
	groups  []int // by digit; those of a group stand together
	total   int
}

const (
	// maxCombined is the most cells of a sum, other than a cage, whose combinations are tried.
	maxCombined = 9
	// maxCombinations bounds the partial sums tried. It is above the 2⁹ of a cage on a 9×9
	// grid; past it, nothing is removed.
	maxCombinations = 5000
)

// groupsOf sorts a sum's cells into groups that all see each other.
func groupsOf(pt rules.Part, sees *peers) [][]int {
	var groups [][]int // of positions in the part
	for i, cell := range pt.Cells {
		isApart := func(j int) bool { return !sees.see(cell, pt.Cells[j]) }
		g := slices.IndexFunc(groups, func(group []int) bool { return !slices.ContainsFunc(group, isApart) })
		if g < 0 {
			g, groups = len(groups), append(groups, nil)
		}
		groups[g] = append(groups[g], i)
	}
	return groups
}

func newCombinations(pt rules.Part, groups [][]int, variable func(cell int) csp.Var) combinations {
	c := combinations{total: pt.Total}
	for g, group := range groups {
		for _, i := range group {
			c.digits, c.weights, c.groups = append(c.digits, variable(pt.Cells[i])), append(c.weights, pt.Weights[i]), append(c.groups, g)
		}
	}
	return c
}

func (c combinations) Scope() []csp.Var { return c.digits }

func (c combinations) Holds(values []int) bool {
	left := c.total
	for i, v := range values {
		left -= c.weights[i] * v
		if slices.Contains(values[slices.Index(c.groups, c.groups[i]):i], v) {
			return false
		}
	}
	return left == 0
}

func (c combinations) NewPropagator(*propagate.Setup) propagate.Propagator {
	return &combiner{combinations: c}
}

// A combiner keeps its first walks. An engine starts each run from the widest domains, which cost the most.
type combiner struct {
	combinations
	first []*combinationWalk
}

func (c *combiner) walk(s *propagate.Store) *combinationWalk {
	const kept = 2 // before and after its own removals
	w := c.newWalk(s)
	for _, old := range c.first {
		if slices.EqualFunc(old.domains, w.domains, slices.Equal) {
			return old
		}
	}
	w.completes(0, c.total)
	if len(c.first) < kept {
		c.first = append(c.first, w)
	}
	return w
}

func (c *combiner) Propagate(s *propagate.Store) bool {
	w := c.walk(s)
	if len(w.known) > maxCombinations {
		return true
	}
	for i, x := range c.digits {
		for _, digit := range w.domains[i] {
			if !w.supported[i].Test(uint(digit)) && !s.Remove(x, digit, propagate.Reason{}) {
				return false
			}
		}
	}
	return true
}

// A combinationWalk tries the digits of each cell in turn, and remembers what came of each stage.
type combinationWalk struct {
	combinations
	domains     [][]int
	least, most []int           // by cell: what it and those after it can add up to
	used        []bitset.BitSet // by group
	supported   []bitset.BitSet // by cell
	known       map[stage]bool
}

type stage struct {
	cell, left int
	used       uint64 // in the cell's group
}

func (c combinations) newWalk(s *propagate.Store) *combinationWalk {
	n := len(c.digits)
	w := &combinationWalk{
		combinations: c, domains: make([][]int, n), least: make([]int, n+1), most: make([]int, n+1),
		used: make([]bitset.BitSet, n), supported: make([]bitset.BitSet, n), known: map[stage]bool{},
	}
	for i, x := range slices.Backward(c.digits) {
		w.domains[i], w.used[i] = slices.Collect(s.Values(x)), *bitset.New(rules.MaxSize + 1)
		a, b := c.weights[i]*slices.Min(w.domains[i]), c.weights[i]*slices.Max(w.domains[i])
		w.least[i], w.most[i] = w.least[i+1]+min(a, b), w.most[i+1]+max(a, b)
	}
	return w
}

// completes reports whether the cells from i on can add up to left.
func (w *combinationWalk) completes(i, left int) bool {
	if left < w.least[i] || left > w.most[i] || len(w.known) > maxCombinations {
		return false
	}
	used := &w.used[w.groups[i]]
	if i == len(w.digits)-1 {
		digit := left / w.weights[i]
		if digit*w.weights[i] != left || used.Test(uint(digit)) || !slices.Contains(w.domains[i], digit) {
			return false
		}
		w.supported[i].Set(uint(digit))
		return true
	}
	here := stage{i, left, used.Words()[0]}
	ok, seen := w.known[here]
	if seen {
		return ok
	}
	for _, digit := range w.domains[i] {
		if used.Test(uint(digit)) {
			continue
		}
		used.Set(uint(digit))
		if w.completes(i+1, left-w.weights[i]*digit) {
			ok = true
			w.supported[i].Set(uint(digit))
		}
		used.Clear(uint(digit))
	}
	w.known[here] = ok
	return ok
}
