package arithmetic

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint/kind"
	"github.com/whittle/whittle/internal/constraint/relax"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Increasing. One pass carries the least values up the list, and one over the negations
// carries the greatest down. That keeps the domains consistent, in O(n) a call.

type increasingKind spec.Increasing

func (increasingKind) Post(g engine.Posting, vars []store.View) {
	mirrored := store.Negated(vars)
	slices.Reverse(mirrored)
	g.Add(&chain{vars, mirrored}, engine.OnBounds, engine.Cheap)
}

type chain [2][]store.View

// neighbours yields each view with the one that may not be less.
func (p *chain) neighbours(yield func(low, high store.View) bool) {
	for _, vars := range p {
		for i := 1; i < len(vars); i++ {
			if !yield(vars[i-1], vars[i]) {
				return
			}
		}
	}
}

func (p *chain) Propagate(s *engine.Context) bool {
	for low, high := range p.neighbours {
		if !s.AtLeast(high, s.Domains.Min(low), s.Floor(low)) {
			return false
		}
	}
	return true
}

// Laws implements [engine.Linearisable].
func (p *chain) Laws(*store.Domains) (laws []engine.Law) {
	for low, high := range p.neighbours {
		laws = append(laws, engine.Scaled(1, high, 1, low, 0))
	}
	return laws
}

func (increasingKind) Relax(rows *relax.Rows, vars []csp.Var) {
	for i := 1; i < len(vars); i++ {
		rows.Add(rows.Draft().View(1, store.ViewOf(vars[i-1])).View(-1, store.ViewOf(vars[i])))
	}
}

// descents counts the neighbours that are out of order.
type descents struct {
	values []int
	count  int
}

func (increasingKind) NewCounter(values []int, _, _ int) (kind.Counter, int) {
	c := &descents{values: values}
	for i := range values {
		c.count += c.into(i)
	}
	return c, c.count
}

// into returns 1 if the values descend to a position, and otherwise 0.
func (c *descents) into(position int) int {
	if 0 < position && position < len(c.values) && c.values[position-1] > c.values[position] {
		return 1
	}
	return 0
}

func (c *descents) Move(position, value int) int {
	c.count -= c.into(position) + c.into(position+1)
	c.values[position] = value
	c.count += c.into(position) + c.into(position+1)
	return c.count
}
