package portfolio

import (
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
)

// Core-guided search (Andres and others' OLL; for integers, Gange, Berg, Demirović
// and Stuckey). Assume that each term of the cost is as low as it can be. If that
// fails, the core's terms must rise by at least 1 together: the bound rises, and a
// new variable for their total takes over part of their weight. The heavy terms are
// assumed first, and the new ones only once the rest can be met.
type cores struct {
	*prover
	cost        engine.Expr // no less than the model's, and equal to it when each total is as low as its row allows
	settled     int         // the terms from here on wait
	stratum     int64       // the least weight that is assumed
	assumptions []store.Lit
}

const (
	maxShrunkCore = 100
	shrinkWork    = 5_000 // for each literal
)

func newCores(t *turns, name string) (strategy, error) {
	s, err := t.another()
	if s == nil {
		return nil, err
	}
	c := &cores{prover: newProver(t, name, s), cost: t.terms, stratum: math.MaxInt64}
	c.cost.Terms = slices.Clone(c.cost.Terms)
	c.widen()
	return c, nil
}

func (c *cores) run(budget int64) bool {
	ceiling := c.turns.ceiling()
	for end := c.Work() + budget; c.Work() < end && !c.Due() && ceiling == c.turns.ceiling(); {
		c.catchUp()
		if c.assumptions == nil {
			c.assume(ceiling)
		}
		outcome := c.Solve(c.assumptions, end-c.Work())
		c.conclude(outcome)
		switch {
		case outcome == walk.Paused:
			continue
		case outcome == walk.Solved:
			c.widen()
		case len(c.Core()) == 0 || !c.relax(c.shrunk(slices.Clone(c.Core()))):
			return false
		}
		c.assumptions = nil
	}
	return true
}

// assume proves the bound, cuts off the values that would pass the ceiling, and lists the assumptions.
func (c *cores) assume(ceiling int64) {
	c.assumptions = []store.Lit{}
	if !c.AtRoot() {
		return
	}
	d := c.Engine().Domains
	least := c.cost.Least(d.Lower)
	c.turns.pool.prove(least, c.name)
	var caps []store.Lit
	for i, t := range c.cost.Terms {
		x := store.View{Side: t.Side}
		if t.Coef == 0 || d.Fixed(t.Side) {
			continue
		}
		if ceiling != walk.NoBound && least <= ceiling {
			caps = append(caps, d.AtMost(x, d.Min(x)+(ceiling-least)/t.Coef))
		}
		if i < c.settled && t.Coef >= c.stratum {
			c.assumptions = append(c.assumptions, d.AtMost(x, d.Min(x)))
		}
	}
	for _, l := range caps {
		c.Require(l)
	}
	d.Change(len(c.cost.Terms))
}

// widen brings in the terms that wait or, if none does, lighter ones.
func (c *cores) widen() {
	if c.settled == len(c.cost.Terms) || c.settled == 0 {
		var next int64
		for _, t := range c.cost.Terms {
			if t.Coef < c.stratum {
				next = max(next, t.Coef)
			}
		}
		c.stratum = next/2 + 1
	}
	c.settled = len(c.cost.Terms)
}

// shrunk drops the literals of a core that a short search shows it can do without.
func (c *cores) shrunk(core []store.Lit) []store.Lit {
	for tries := len(core); tries > 0 && 1 < len(core) && len(core) <= maxShrunkCore && !c.Due(); tries-- {
		last := len(core) - 1
		outcome := c.Solve(core[:last], shrinkWork)
		c.conclude(outcome)
		if outcome == walk.Exhausted && len(c.Core()) > 0 {
			core = slices.DeleteFunc(core[:last], func(l store.Lit) bool { return !slices.Contains(c.Core(), l) })
			tries = min(tries, len(core)+1)
		} else {
			core = slices.Insert(core[:last], 0, core[last])
		}
	}
	return core
}

// relax takes a core into the cost. It reports false if its total would be too wide for a variable.
func (c *cores) relax(core []store.Lit) bool {
	if !c.AtRoot() {
		return true
	}
	if len(core) == 1 {
		c.Require(core[0].Not())
		return true
	}
	d, assumed := c.Engine().Domains, map[store.Side]int64{}
	var least, width int64
	for _, l := range core {
		if d.IsFalse(l) { // the root has learnt more since
			return true
		}
		assumed[l.Side.Neg()] = -int64(l.Min)
		least, width = least-int64(l.Min), width+int64(l.Min)-int64(d.Lower[l.Side])
	}
	if width == 0 {
		c.Require(store.False)
		return true
	}
	if width > csp.MaxValue {
		return false
	}
	weight, row := int64(math.MaxInt64), make([]engine.Term, 0, len(core)+1)
	for _, t := range c.cost.Terms {
		if _, in := assumed[t.Side]; in {
			weight, row = min(weight, t.Coef), append(row, engine.Term{Coef: 1, Side: t.Side})
		}
	}
	for i, t := range c.cost.Terms {
		if _, in := assumed[t.Side]; in {
			c.cost.Terms[i].Coef -= weight
		}
	}
	total := d.NewVar(1, int32(width))
	c.Engine().AddRow(append(row, engine.Term{Coef: 1, Side: total.Neg()}), least)
	c.cost.Terms, c.cost.Constant = append(c.cost.Terms, engine.Term{Coef: weight, Side: total}), c.cost.Constant+weight*least
	return true
}
