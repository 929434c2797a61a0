package lns

import (
	"cmp"
	"math"
	"slices"

	"github.com/whittle/whittle/internal/kernel/store"
)

// The ways to choose the variables that a neighbourhood frees.

func freeAtRandom(c *chooser) { c.free(pick(c, c.basis.vars)) }

// freeByChance gives each variable the same chance, so the number that it frees varies.
func freeByChance(c *chooser) {
	for _, x := range c.basis.vars {
		if c.random.IntN(len(c.basis.vars)) < c.wanted {
			c.free(x)
		}
	}
	c.wanted = 0
}

// freeStretch takes variables that were declared one after another.
func freeStretch(c *chooser) {
	vars, pieces := c.basis.vars, 1+c.random.IntN(3)
	for _, x := range vars[c.random.IntN(len(vars)):] {
		if c.full() || c.free(x) && len(c.freed)%(c.wanted/pieces+1) == 0 {
			return
		}
	}
}

// freeNearby spreads from a variable along the constraints.
func freeNearby(c *chooser) { c.spread(pick(c, c.basis.vars)) }

// freeNearCost spreads from a term of the cost that could be lower.
func freeNearCost(c *chooser) {
	total, chosen := 0.0, pick(c, c.basis.vars)
	for _, t := range c.cost.Terms {
		excess := float64(t.Coef) * (float64(c.solution[t.Side]) - float64(c.domains.Facts[t.Side]))
		total += excess
		if excess > 0 && c.random.Float64()*total < excess {
			chosen = t.Side.Var()
		}
	}
	c.domains.Read(len(c.cost.Terms))
	c.spread(chosen)
}

// spread is a random walk of the constraint graph that stays near its start, and prefers small constraints.
func (c *chooser) spread(from store.Var) {
	c.free(from)
	c.queue = append(c.queue[:0], from)
	for idle := 0; !c.full() && idle < 64; idle++ {
		c.domains.Change(2)
		uses := c.uses[pick(c, c.queue)]
		if len(uses) == 0 {
			continue
		}
		scope, other := c.scopes[pick(c, uses)], c.scopes[pick(c, uses)]
		if len(other) < len(scope) {
			scope = other
		}
		for range min(len(scope), 4) {
			if y := pick(c, scope); c.free(y) {
				c.queue, idle = append(c.queue, y), 0
			}
		}
	}
}

// freeConstraints takes whole scopes: rows or columns of a matrix, say.
func freeConstraints(c *chooser) {
	if id, ok := c.someConstraint(); ok {
		c.freeScope(id)
	}
}

// freeNeighbouringConstraints takes the scopes of constraints that were added one after another.
func freeNeighbouringConstraints(c *chooser) {
	first, ok := c.someConstraint()
	for id := first; ok && !c.full() && id < len(c.scopes); id++ {
		if 2*len(c.scopes[id]) >= len(c.scopes[first]) && len(c.scopes[id]) <= 2*len(c.scopes[first]) {
			c.freeScope(id)
		}
		c.domains.Change(1)
	}
}

// someConstraint draws a constraint on the basis, the wider of two.
func (c *chooser) someConstraint() (id int, ok bool) {
	uses := c.uses[pick(c, c.basis.vars)]
	if len(uses) == 0 {
		return 0, false
	}
	a, b := pick(c, uses), pick(c, uses)
	if len(c.scopes[b]) > len(c.scopes[a]) && len(c.scopes[b]) <= 2*c.wanted {
		return b, true
	}
	return a, true
}

// freeScope frees a constraint's variables and, for a defined one, what defines it.
func (c *chooser) freeScope(id int) {
	const small = 4
	scope := c.scopes[id]
	start := c.random.IntN(len(scope) + 1)
	for i := 0; i < len(scope) && len(c.freed) < c.wanted+c.wanted/2; i++ {
		x := scope[(start+i)%len(scope)]
		c.domains.Change(1)
		if !c.free(x) || c.basis.has.Test(uint(x)) {
			continue
		}
		for _, other := range c.uses[x][:min(len(c.uses[x]), small)] {
			for _, y := range c.scopes[other][:min(len(c.scopes[other]), small)] {
				if len(c.scopes[other]) <= small && c.basis.has.Test(uint(y)) {
					c.free(y)
				}
			}
		}
	}
}

// freeByValue takes the variables whose values are nearest to one's: a window of
// time, or the items of a few bins.
func freeByValue(c *chooser) {
	type near struct {
		x        store.Var
		distance float64
	}
	pivot := pick(c, c.basis.vars)
	numeric := c.numeric.Test(uint(pivot))
	var all []near
	for _, x := range c.basis.vars {
		if c.numeric.Test(uint(x)) == numeric && (numeric || c.solution[x.Side()] == c.solution[pivot.Side()]) {
			all = append(all, near{x, math.Abs(float64(c.solution[x.Side()])-float64(c.solution[pivot.Side()])) + c.random.Float64()})
		}
	}
	slices.SortFunc(all, func(a, b near) int { return cmp.Compare(a.distance, b.distance) })
	c.domains.Read(len(c.basis.vars))
	c.domains.Build(len(all))
	most := c.wanted
	if !numeric {
		most = (most + 1) / 2 // one value alone leaves nothing to swap with
	}
	for _, n := range all[:min(len(all), most)] {
		if !c.full() {
			c.free(n.x)
		}
	}
}
