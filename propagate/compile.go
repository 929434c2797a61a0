package propagate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/bridge"
	"github.com/whittle/whittle/internal/clause"
	"github.com/whittle/whittle/internal/spec"
	"github.com/whittle/whittle/internal/store"
)

func init() {
	bridge.NewEngine = func(p bridge.Problem, domains []csp.Domain) (bridge.Engine, error) {
		return compile(p, domains)
	}
}

// compiler turns constraints into clauses, groups, rows and propagators. It
// changes no domain, so it reads the declared ones.
//
// Every constraint is posted under a guard: a literal without which it need not
// hold, and which it must refute at the latest when its scope is fixed. That one
// rule gives reification of any constraint.
type compiler struct {
	*engine
	owner   int32 // the position of the constraint being posted
	pending []sideReaction
	scratch []store.Lit
}

type sideReaction struct {
	side store.Side
	reaction
}

func compile(p bridge.Problem, domains []csp.Domain) (*engine, error) {
	if domains == nil {
		domains = make([]csp.Domain, len(p.Vars))
		for i, x := range p.Vars {
			domains[i] = x.Domain()
		}
	}
	c := &compiler{engine: &engine{Problem: p, holeWatchers: make([][]int32, len(p.Vars))}}
	c.domains = store.New(domains)
	c.clauses = clause.New(c.domains)
	c.view.domains = c.domains
	if slices.ContainsFunc(domains, func(d csp.Domain) bool { return d.Min() > d.Max() }) {
		c.units = []unit{{store.False, store.NoOwner}}
		p.Constraints = nil
	}
	scopes := 0
	for _, con := range p.Constraints {
		scopes += len(con.Scope())
	}
	c.pending = make([]sideReaction, 0, 2*scopes)
	for i, con := range p.Constraints {
		c.owner = int32(i)
		if c.post(con, store.True); c.err != nil {
			return nil, fmt.Errorf("constraint %s: %w", csp.Describe(con), c.err)
		}
	}
	c.indexReactions()
	c.watchesHoles = slices.ContainsFunc(c.holeWatchers, func(ids []int32) bool { return len(ids) > 0 })
	c.rowQueue = newQueue(len(c.rows))
	c.queues = [2]queue{newQueue(len(c.propagators)), newQueue(len(c.propagators))}
	c.domains.Seal()
	return c.engine, nil
}

func (c *compiler) fail(err error) { c.err = cmp.Or(c.err, err) }

// post makes con hold whenever guard does.
func (c *compiler) post(con csp.Constraint, guard store.Lit) {
	if guard == store.False {
		return
	}
	switch s := spec.Of(con).(type) {
	case csp.Literal:
		c.clause(guard.Not(), c.literal(s))
	case spec.Logic:
		c.postLogic(s, true, guard)
	case spec.In:
		c.postIn(con.Scope()[0], s, guard)
	case spec.Linear:
		c.postLinear(newSum(c.domains, con.Scope(), s), guard)
	case spec.AllDifferent:
		c.postAllDifferent(con, guard)
		c.postGlobal(con, guard) // for the greater strengths
	case Propagating:
		c.postPropagating(s, guard)
	default:
		if !c.postGlobal(con, guard) {
			c.postFunc(con, guard)
		}
	}
}

// literal translates l, and spells out a narrow variable that is compared for equality.
func (c *compiler) literal(l csp.Literal) store.Lit {
	const narrow = 64
	if w := store.ViewOf(l.Var()); (l.Op() == csp.Eq || l.Op() == csp.Ne) && c.domains.Max(w)-c.domains.Min(w) < narrow {
		c.domains.Spell(w.Side)
	}
	return c.domains.LitOf(l)
}

// clause requires one of the literals to hold.
func (c *compiler) clause(lits ...store.Lit) {
	if slices.Contains(lits, store.True) {
		return
	}
	c.scratch = append(c.scratch[:0], lits...)
	lits = slices.DeleteFunc(c.scratch, func(l store.Lit) bool { return l == store.False })
	slices.SortFunc(lits, func(a, b store.Lit) int { return cmp.Or(cmp.Compare(a.Side, b.Side), cmp.Compare(a.Min, b.Min)) })
	lits = slices.CompactFunc(lits, func(a, b store.Lit) bool { return a.Side == b.Side }) // keeps the weakest
	for i := 1; i < len(lits); i++ {
		if not := lits[i-1].Not(); not.Side == lits[i].Side && not.Min >= lits[i].Min {
			return
		}
	}
	switch len(lits) {
	case 0:
		c.units = append(c.units, unit{store.False, c.owner})
	case 1:
		c.units = append(c.units, unit{lits[0], c.owner})
	case 2:
		for i, l := range lits {
			c.react(l.Not().Side, reaction{kind: implies, id: c.owner, at: l.Not().Min, lit: lits[1-i]})
		}
	default:
		c.clauses.Add(lits, c.owner)
	}
}

// atMostOne allows no two of the literals, which are distinct and undecided. It keeps the slice.
func (c *compiler) atMostOne(lits []store.Lit) {
	if len(lits) < 2 {
		return
	}
	for _, l := range lits {
		c.react(l.Side, reaction{kind: excludes, id: int32(len(c.groups)), at: l.Min})
	}
	c.groups = append(c.groups, atMostOne{lits, lits, c.owner})
}

func (c *compiler) react(side store.Side, r reaction) {
	if len(c.pending) == cap(c.pending) {
		c.pending = slices.Grow(c.pending, len(c.pending)) // append grows a long slice by only a quarter
	}
	c.pending = append(c.pending, sideReaction{side, r})
}

// indexReactions lays the reactions out by side, in the order they were added
// unless they form a ladder.
func (c *compiler) indexReactions() {
	next := make([]int32, len(c.domains.Lower)+2)
	for _, r := range c.pending {
		next[r.side+2]++
	}
	for side := 2; side < len(next); side++ {
		next[side] += next[side-1]
	}
	c.reactions = make([]reaction, len(c.pending))
	for _, r := range c.pending {
		c.reactions[next[r.side+1]] = r.reaction
		next[r.side+1]++
	}
	c.firstOfSide = next[:len(next)-1]
	for side, end := range c.firstOfSide[1:] {
		sortLadder(c.reactions[c.firstOfSide[side]:end])
	}
}
