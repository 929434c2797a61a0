package lns

import (
	"math/rand/v2"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
)

// A chooser picks what a neighbourhood frees, from the model's structure alone.
type chooser struct {
	*graph
	run     *walk.Run
	random  *rand.Rand
	domains *store.Domains
	bases   []*basis

	basis    *basis // of the neighbourhood in hand
	solution store.Bounds
	wanted   int
	freed    []store.Var
	isFreed  bitset.BitSet // also the defined variables that were passed on the way
	kept     []store.Lit
	queue    []store.Var
}

// A basis is the variables that a neighbourhood keeps unless it frees them. The rest follow.
type basis struct {
	vars []store.Var
	has  bitset.BitSet
}

// A freer frees variables until the chooser is full, or gives up.
type freer func(*chooser)

func newChooser(t heuristic.Task, root *cdcl.Search) *chooser {
	c := &chooser{graph: newGraph(t, root), run: t.Run, random: t.Rand(), domains: root.Engine().Domains}
	var inCost bitset.BitSet
	for _, term := range c.cost.Terms {
		inCost.Set(uint(term.Side.Var()))
	}
	var free, choices, searched []store.Var
	for x := store.ModelVar(0); int(x) < len(c.uses); x++ {
		if !c.defined.Test(uint(x)) {
			free = append(free, x)
			if !inCost.Test(uint(x)) {
				choices = append(choices, x)
			}
		}
	}
	for i, phase := range t.Options.Phases {
		for _, x := range phase.Vars {
			if w, _ := store.Presolved(t.Model, x); !inCost.Test(uint(w.Side.Var())) || !c.defined.Test(uint(w.Side.Var())) {
				searched = append(searched, w.Side.Var())
			}
		}
		if i == 0 || i == len(t.Options.Phases)-1 { // the first phase often decides the rest
			c.addBasis(searched)
		}
	}
	if 2*len(choices) < len(free) || !c.addBasis(choices) {
		c.addBasis(free)
	}
	return c
}

func (c *chooser) newBasis(vars []store.Var) *basis {
	b := &basis{}
	for _, x := range vars {
		if !b.has.Test(uint(x)) && !c.domains.Fixed(x.Side()) {
			b.has.Set(uint(x))
			b.vars = append(b.vars, x)
		}
	}
	return b
}

// addBasis reports false if there are too few variables to choose among.
func (c *chooser) addBasis(vars []store.Var) bool {
	added := c.newBasis(vars)
	if len(added.vars) < 4 {
		return false
	}
	if slices.ContainsFunc(c.bases, func(b *basis) bool { return 10*b.has.SymmetricDifferenceCardinality(&added.has) < added.has.Count() }) {
		return true
	}
	c.bases = append(c.bases, added)
	return true
}

// ways returns each freer on each basis.
func (c *chooser) ways() (ways []way) {
	freers := []freer{freeAtRandom, freeNearby, freeNearCost, freeConstraints, freeNeighbouringConstraints, freeStretch, freeByValue}
	for _, b := range c.bases {
		for _, free := range freers {
			ways = append(ways, way{basis: b, free: free, size: min(float64(len(b.vars))/4+1, 20+float64(len(b.vars))/20)})
		}
	}
	return ways
}

// choose returns the literals that keep the rest of a solution.
func (c *chooser) choose(w *way, solution store.Bounds) []store.Lit {
	c.basis, c.solution, c.wanted, c.freed, c.kept = w.basis, solution, max(int(w.size), 1), c.freed[:0], c.kept[:0]
	c.isFreed.ClearAll()
	for tries := 0; !c.full() && tries < 8+c.wanted; tries++ {
		w.free(c)
	}
	for _, x := range w.basis.vars {
		if side := x.Side(); !c.isFreed.Test(uint(x)) {
			c.kept = append(c.kept, store.Lit{Side: side, Min: solution[side]}, store.Lit{Side: side.Neg(), Min: solution[side.Neg()]})
		}
	}
	return c.kept
}

func (c *chooser) freeAll() {
	c.freed = c.freed[:0]
	for _, b := range c.bases[:min(len(c.bases), 1)] {
		c.freed = append(c.freed, b.vars...)
	}
}

func (c *chooser) full() bool { return len(c.freed) >= c.wanted }

// free reports whether x is new to the neighbourhood.
func (c *chooser) free(x store.Var) bool {
	if c.isFreed.Test(uint(x)) {
		return false
	}
	c.isFreed.Set(uint(x))
	if c.basis.has.Test(uint(x)) {
		c.freed = append(c.freed, x)
	}
	return true
}

func pick[T any](c *chooser, among []T) T { return among[c.random.IntN(len(among))] }
