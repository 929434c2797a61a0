package graph

import (
	"math"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// A quantity along routes (the path constraint of De Backer, Furnon, Shaw, Kilby and
// Prosser). Its bounds cross each fixed leg, both ways. A leg is removed if it would
// arrive too late or too full, which costs O(n) for each bound that has moved.

type alongKind spec.Along

func (k alongKind) Post(g engine.Posting, _ []store.View) {
	a := spec.Along(k)
	scope, d := g.Constraint.Scope(), g.Domains
	vars, q := spec.QuantityOf(scope), spec.QuantityOf(store.ViewsOf(scope))
	p := &along{paths: newPaths(q.Next), Along: a, at: q.At}
	encoded := encodeLegs(g, q.Next)
	for stop := 1; stop < len(q.Next); stop++ {
		g.Confine(q.Next[stop], 0, int64(len(q.Next)-1))
		notFirst, notLast := d.AtMost(q.First[stop], 0), d.Equals(q.Next[stop], 0).Not()
		if a.Reach != nil {
			skipped := d.Equals(q.Next[stop], int64(stop))
			g.Require(skipped, d.AtLeast(q.At[stop], a.Reach[stop].Least))
			g.Require(skipped, d.AtMost(q.At[stop], a.Reach[stop].Most))
		}
		for kind, limits := range a.Limits {
			otherKind, at := d.Equals(q.Kind[stop], int64(kind)).Not(), q.At[stop]
			g.Require(otherKind, notFirst, d.AtLeast(at, a.Opening(kind, stop)))
			if !a.Waits {
				g.Require(otherKind, notFirst, d.AtMost(at, a.Opening(kind, stop)))
			}
			g.Require(otherKind, notLast, d.AtMost(at, a.Closing(kind, stop)))
			if a.IsLoad() {
				g.Require(otherKind, d.Equals(q.Next[stop], int64(stop)), d.AtMost(at, int64(limits.End)))
			}
		}
		if encoded {
			p.seen = append(p.seen, [2]store.Cell{d.NewCell(math.MinInt64), d.NewCell(math.MaxInt64)})
		}
	}
	setup := g.Install(p, scope, g.Guard)
	setup.SetCost(engine.Costly)
	setup.Watch(engine.OnFixed, vars.Next...)
	setup.Watch(engine.OnBounds, vars.At...)
	if g.Guard != store.True {
		g.Check(g.Constraint, g.Guard)
	}
}

type along struct {
	paths
	spec.Along
	at   []store.View
	seen [][2]store.Cell // from stop 1, if legs have literals: the bounds that they were last tried with
}

func (p *along) Propagate(s *engine.Context) bool {
	d := s.Domains
	p.read(d)
	if !p.carry(s, p.at, p.Step, !p.Waits) {
		return false
	}
	for i, seen := range p.seen {
		stop := i + 1
		least, most := d.Min(p.at[stop]), d.Max(p.at[stop])
		leaving := least != s.Int(seen[0]) && !d.Fixed(p.next[stop].Side)
		entering := most != s.Int(seen[1]) && p.before[stop] == 0
		s.SetInt(seen[0], least)
		s.SetInt(seen[1], most)
		if !leaving && !entering {
			continue
		}
		d.Read(len(p.at))
		for other := 1; other < len(p.at); other++ {
			if other != stop && (leaving && !p.try(s, stop, other) || entering && !p.try(s, other, stop)) {
				return false
			}
		}
	}
	return true
}

// Laws lets the engine refute a cycle of legs and precedences, however wide the windows.
func (p *along) Laws(d *store.Domains) (laws []engine.Law) {
	for from := 1; from < len(p.next); from++ {
		to := p.after(d, from)
		if to <= 0 || to >= len(p.next) || to == from {
			continue
		}
		taken := []store.Lit{d.AtLeast(p.next[from], int64(to)), d.AtMost(p.next[from], int64(to))}
		grows := func(x, y store.View, by int64) {
			laws = append(laws, engine.Scaled(1, y, 1, x, by, taken...), engine.Scaled(1, x.Neg(), 1, y.Neg(), by, taken...))
		}
		grows(p.at[from], p.at[to], p.Step(from, to))
		if !p.Waits {
			grows(p.at[to], p.at[from], -p.Step(from, to))
		}
	}
	return laws
}

// try removes a leg that cannot arrive in time.
func (p *along) try(s *engine.Context, from, to int) bool {
	d := s.Domains
	tooLate := d.Max(p.at[to]) - p.Step(from, to) + 1
	if d.Min(p.at[from]) < tooLate || !d.Contains(p.next[from], int64(to)) {
		return true
	}
	return s.Remove(p.next[from], int64(to), s.Since(d.AtLeast(p.at[from], tooLate), s.Ceiling(p.at[to])))
}
