package alldiff

import (
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/structure"
)

// Counts joined into one cardinality argument (Régin 1996). Each count is content by itself
// with 13 lessons in 6 slots of 2 rooms, and clauses take exponentially long to see otherwise.
// So every lower bound draws the literals that it needs, each of which uses up room in its
// upper bound. If no augmenting path gives it enough, the bounds that the search met need more
// than there is (Hall), and they are the reason. Like pigeonhole.go this removes nothing and
// repairs its flow from call to call. A path costs at most one pass over the literals.

// JoinCounts has that argument stand by for all of a problem, whose constraints have the given guards.
// So does the pigeonhole principle, for variables that differ pair by pair.
// Neither is even looked for until the search has failed for longer than that takes.
func JoinCounts(b *engine.Builder, guard func(owner int) store.Lit) {
	holdCounts(b, &joinedCounts{engine: b.Engine, guard: guard})
}

// holdCounts is a variable, so that tests can keep the argument on.
var holdCounts = func(b *engine.Builder, p engine.Standby) {
	// In a small model, looking takes as long as a failure for every five parts. A large one's failures are dearer.
	const failures, smallModel, partsPerFailure = 64, 600, 32
	parts := len(b.Vars) + len(b.Constraints)
	b.StandbyForAll(p, failures+2*min(parts, smallModel)+parts/partsPerFailure)
}

type joinedCounts struct {
	engine  *engine.Engine
	guard   func(owner int) store.Lit
	found   bool
	flows   []*flow
	cliques []*pigeonholes
}

// Prepare implements [engine.Standby].
func (p *joinedCounts) Prepare() {
	for _, c := range p.cliques {
		c.Prepare()
	}
	for _, f := range p.flows {
		for i := range f.lower {
			f.lower[i].release(func(*arc) bool { return true })
		}
	}
}

func (p *joinedCounts) Propagate(s *engine.Context) bool {
	if !p.found {
		p.flows, p.cliques = nil, nil
		for _, f := range structure.Flows(&p.engine.Problem, s.Stopping) {
			p.flows = append(p.flows, newFlow(f, p.guard))
		}
		for _, clique := range structure.Cliques(&p.engine.Problem, leastCrowd) {
			p.cliques = append(p.cliques, &pigeonholes{vars: store.ViewsOf(clique), exempt: noValue})
		}
		p.Prepare()
		p.found = !s.Stopping()
	}
	return !slices.ContainsFunc(p.flows, func(f *flow) bool { return !f.repair(s) }) &&
		!slices.ContainsFunc(p.cliques, func(c *pigeonholes) bool { return !c.Propagate(s) })
}

type flow struct {
	lower, upper []bound
	guard        func(owner int) store.Lit
	met          []*bound // by the last search for a path, in order
}

// A bound is a count, as a node of the flow.
type bound struct {
	limits  []structure.Limit
	isUpper bool
	arcs    []arc  // of a lower bound
	drawn   []*arc // those that carry flow
	// As the call began:
	amount   int              // how many it needs, or has room for
	tightest *structure.Limit // the reason for that, if any
	// In the search for a path:
	isMet bool
	via   *arc
}

// An arc is a literal. It leads to no bound if nothing limits it.
type arc struct {
	unless   csp.Literal
	from, to *bound
	isDrawn  bool
}

func newFlow(counts structure.Flow, guard func(owner int) store.Lit) *flow {
	f := &flow{lower: make([]bound, len(counts.Lower)), upper: make([]bound, len(counts.Upper)), guard: guard}
	upperOf := map[csp.Literal]*bound{}
	for i, c := range counts.Upper {
		f.upper[i] = bound{limits: c.Limits, isUpper: true}
		for _, l := range c.Literals {
			upperOf[l] = &f.upper[i]
		}
	}
	for i, c := range counts.Lower {
		from := &f.lower[i]
		from.limits, from.arcs = c.Limits, make([]arc, len(c.Literals))
		for j, l := range c.Literals {
			from.arcs[j] = arc{unless: l.Not(), from: from, to: upperOf[l]}
		}
	}
	return f
}

// repair reports false if there is no flow.
func (f *flow) repair(s *engine.Context) bool {
	d := s.Domains
	d.Read(2 * (len(f.lower) + len(f.upper)))
	for i := range f.upper {
		f.upper[i].amount = f.limit(d, &f.upper[i])
	}
	for i := range f.lower {
		b := &f.lower[i]
		b.amount = len(b.arcs) - f.limit(d, b)
		b.release(func(a *arc) bool { return b.isOver() || a.to != nil && a.to.isOver() || d.Holds(a.unless) })
	}
	for i := range f.lower {
		for b := &f.lower[i]; len(b.drawn) < b.amount && !s.Stopping(); {
			if !f.augment(d, b) {
				return s.Fail(s.Explained(func() { f.citeShortage(s) }))
			}
		}
	}
	return true
}

func (b *bound) isOver() bool { return len(b.drawn) > b.amount }

// limit returns the least of those in force, and notes which it is.
func (f *flow) limit(d *store.Domains, b *bound) int {
	least := int64(math.MaxInt32)
	b.tightest = nil
	for i := range b.limits {
		l := &b.limits[i]
		if !d.IsTrue(f.guard(l.Owner)) || l.When != (csp.Literal{}) && !d.Holds(l.When) {
			continue
		}
		slack := -l.Rest.Constant
		for j, x := range l.Rest.Vars {
			w, coef := store.ViewOf(x), l.Rest.Coefs[j]
			slack -= min(coef*d.Min(w), coef*d.Max(w))
		}
		if most := max(slack, 0) / l.Weight; most < least {
			least, b.tightest = most, l
		}
	}
	return int(least)
}

func (b *bound) release(unfit func(*arc) bool) {
	for i := len(b.drawn) - 1; i >= 0; i-- {
		if a := b.drawn[i]; unfit(a) {
			a.flip()
		}
	}
}

// flip draws an arc, or gives it up.
func (a *arc) flip() {
	a.isDrawn = !a.isDrawn
	for _, b := range [...]*bound{a.from, a.to} {
		switch {
		case b == nil:
		case a.isDrawn:
			b.drawn = append(b.drawn, a)
		default:
			at := slices.Index(b.drawn, a)
			b.drawn = slices.Delete(b.drawn, at, at+1)
		}
	}
}

// augment gives a lower bound one more literal, by a breadth-first search that may move others along.
func (f *flow) augment(d *store.Domains, needy *bound) bool {
	for _, b := range f.met {
		b.isMet = false
	}
	f.met = f.met[:0]
	f.meet(needy, nil)
	for next := 0; next < len(f.met); next++ {
		b := f.met[next]
		if b.isUpper {
			for _, a := range b.drawn {
				f.meet(a.from, a)
			}
			continue
		}
		d.Read(len(b.arcs))
		for i := range b.arcs {
			switch a := &b.arcs[i]; {
			case a.isDrawn || d.Holds(a.unless):
			case a.to == nil || len(a.to.drawn) < a.to.amount:
				a.flipPath()
				return true
			default:
				f.meet(a.to, a)
			}
		}
	}
	return false
}

func (f *flow) meet(b *bound, via *arc) {
	if !b.isMet {
		b.isMet, b.via, f.met = true, via, append(f.met, b)
	}
}

// flipPath follows the search back from its last arc.
func (a *arc) flipPath() {
	for a.flip(); a.from.via != nil; a.flip() {
		given := a.from.via
		given.flip()
		a = given.to.via
	}
}

// citeShortage cites the bounds that were met, and the false literals that would have led past them.
func (f *flow) citeShortage(s *engine.Context) {
	d := s.Domains
	for _, b := range f.met {
		for _, a := range b.arcs {
			if !a.isDrawn && (a.to == nil || !a.to.isMet) {
				s.Cite(d.LitOf(a.unless))
			}
		}
		l := b.tightest
		s.Cite(f.guard(l.Owner))
		if when := l.When; when.Op() == csp.Eq && when != (csp.Literal{}) {
			s.CiteEquals(store.ViewOf(when.Var()), int64(when.Value()))
		} else if when != (csp.Literal{}) {
			s.Cite(d.LitOf(when))
		}
		for j, x := range l.Rest.Vars {
			if l.Rest.Coefs[j] < 0 {
				x = x.Neg()
			}
			s.Cite(s.Floor(store.ViewOf(x)))
		}
	}
}
