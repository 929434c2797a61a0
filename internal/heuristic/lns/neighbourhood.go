package lns

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/kernel/engine"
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
	orders  []engine.Inequality

	basis    *basis // of the neighbourhood in hand
	solution store.Bounds
	wanted   int
	freed    []store.Var
	isFreed  bitset.BitSet // also the defined variables that were passed on the way
	kept     []store.Lit
	queue    []store.Var
	target   store.Bounds
}

// A basis is the variables that a neighbourhood keeps unless it frees them. The rest follow.
type basis struct {
	vars []store.Var
	has  bitset.BitSet
	// If ordered, a numeric variable keeps only its order with the others, so that a
	// whole schedule can shift (Cesta, Oddi and Smith; Laborie and Godard).
	ordered bool
}

// A freer frees variables until the chooser is full, or gives up.
type freer func(*chooser)

func newChooser(t heuristic.Task, root *cdcl.Search) *chooser {
	c := &chooser{graph: newGraph(t, root), run: t.Run, random: t.Rand(), domains: root.Engine().Domains}
	c.orders = c.findOrders(root.Engine())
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
			c.addBases(searched)
		}
	}
	if 2*len(choices) < len(free) || !c.addBases(choices) {
		c.addBases(free)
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

// addBases reports false if there are too few variables to choose among.
func (c *chooser) addBases(vars []store.Var) bool {
	exact := c.newBasis(vars)
	if len(exact.vars) < 4 {
		return false
	}
	if slices.ContainsFunc(c.bases, func(b *basis) bool { return 10*b.has.SymmetricDifferenceCardinality(&exact.has) < exact.has.Count() }) {
		return true
	}
	c.bases = append(c.bases, exact)
	numeric := int(exact.has.IntersectionCardinality(&c.numeric))
	if numeric > 0 && (len(c.orders) > 0 || numeric < len(exact.vars)) {
		c.bases = append(c.bases, &basis{exact.vars, exact.has, true})
	}
	return true
}

// findOrders returns the guarded rows that put one numeric variable well before
// another: x + k ≤ y for a positive k, or x + length ≤ y.
func (c *chooser) findOrders(e *engine.Engine) (orders []engine.Inequality) {
	for row := range e.Inequalities {
		if _, _, isValue := c.domains.Meaning(row.Guard.Side); row.Guard == store.True || isValue || len(row.Terms) > 3 {
			continue
		}
		var numeric, negative int
		for _, t := range row.Terms {
			if t.Side.Negated() {
				negative++
			}
			if t.Coef == 1 && c.numeric.Test(uint(t.Side.Var())) {
				numeric++
			}
		}
		if numeric >= 2 && negative == 1 && row.Limit < int64(len(row.Terms)-2) {
			orders = append(orders, row)
		}
	}
	return orders
}

// ways returns each freer that suits each basis.
func (c *chooser) ways() (ways []way) {
	for _, b := range c.bases {
		freers := []freer{freeAtRandom, freeNearby, freeNearCost, freeConstraints, freeNeighbouringConstraints, freeStretch, freeByValue}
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
	if w.basis.ordered {
		c.keepOrders()
	}
	for _, x := range w.basis.vars {
		if side := x.Side(); !c.isFreed.Test(uint(x)) && (!w.basis.ordered || !c.numeric.Test(uint(x))) {
			c.kept = append(c.kept, store.Lit{Side: side, Min: solution[side]}, store.Lit{Side: side.Neg(), Min: solution[side.Neg()]})
		}
	}
	return c.kept
}

func (c *chooser) keepOrders() {
	for _, x := range c.freed {
		if c.numeric.Test(uint(x)) && len(c.orders) > 0 {
			c.freeAttached(x)
		}
	}
	isFreed := func(t engine.Term) bool { return c.isFreed.Test(uint(t.Side.Var())) }
	type timed struct {
		order store.Lit
		later int32
	}
	var kept []timed
	for _, o := range c.orders {
		if c.solution[o.Guard.Side] >= o.Guard.Min && !slices.ContainsFunc(o.Terms, isFreed) {
			later := o.Terms[slices.IndexFunc(o.Terms, func(t engine.Term) bool { return t.Side.Negated() })]
			kept = append(kept, timed{o.Guard, c.solution[later.Side.Neg()]})
		}
	}
	// In order of time, earliest starts cross the schedule in one pass.
	slices.SortStableFunc(kept, func(a, b timed) int { return cmp.Compare(a.later, b.later) })
	for _, k := range kept {
		c.kept = append(c.kept, k.order)
	}
	c.domains.Read(len(c.orders))
	c.domains.Build(len(kept))
}

// freeAttached frees the few choices that small constraints tie to a numeric variable, such as a task's machine.
func (c *chooser) freeAttached(x store.Var) {
	const small, most = 3, 12
	c.queue = append(c.queue[:0], x)
	for i := 0; i < len(c.queue) && len(c.queue) < most; i++ {
		for _, id := range c.uses[c.queue[i]] {
			for _, y := range c.scopes[id][:min(len(c.scopes[id]), small)] {
				if len(c.scopes[id]) <= small && len(c.queue) < most && !c.numeric.Test(uint(y)) && c.free(y) {
					c.queue = append(c.queue, y)
				}
			}
		}
	}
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

// aim returns what to branch towards from a solution. Where only the order is kept,
// numeric variables should be as small as that allows.
func (c *chooser) aim(solution store.Bounds) store.Bounds {
	if solution == nil || c.basis == nil || !c.basis.ordered {
		return solution
	}
	c.target = append(c.target[:0], solution...)
	for x := range c.numeric.EachSet() {
		side := store.Var(x).Side()
		c.target[side] = c.domains.Facts[side]
	}
	return c.target
}
