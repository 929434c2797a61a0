package graph

import (
	"iter"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// The duration of routes. Once a route's ends and its kind are known, the times
// at its ends keep within reach of each other. A pass costs O(n).

type durationKind spec.Duration

func (k durationKind) Post(g engine.Posting, scope []store.View) {
	g.Add(&duration{spec.Duration(k), spec.TimingOf(scope)}, engine.OnBounds, engine.Costly)
}

type duration struct {
	spec.Duration
	spec.Timing[store.View]
}

// A span is the times at the ends of a route, the most that may lie between them, and why.
type span struct {
	first, last store.View
	most        int64
	given       [6]store.Lit
}

func (p *duration) spans(d *store.Domains) iter.Seq[span] {
	return func(yield func(span) bool) {
		d.Read(len(p.Next))
		for last := 1; last < len(p.Next); last++ {
			next, vehicle, kind := p.Next[last], p.Vehicle[last], p.Kind[last]
			first, k := d.Min(vehicle), d.Min(kind)
			if d.Max(next) != 0 || !d.Fixed(next.Side) || !d.Fixed(vehicle.Side) || !d.Fixed(kind.Side) || !p.Applies(int(k), int(first)) {
				continue
			}
			given := [...]store.Lit{d.AtLeast(next, 0), d.AtMost(next, 0), d.AtLeast(vehicle, first), d.AtMost(vehicle, first), d.AtLeast(kind, k), d.AtMost(kind, k)}
			if !yield(span{p.At[first], p.At[last], p.Between(int(k), int(first), last), given}) {
				return
			}
		}
	}
}

func (p *duration) Propagate(s *engine.Context) bool {
	d := s.Domains
	for r := range p.spans(d) {
		given := func(more ...store.Lit) engine.Reason { return s.Since(append(more, r.given[:]...)...) }
		raise := func(x, y store.View) bool {
			least := d.Min(x) - r.most
			return least <= d.Min(y) || s.Set(d.AtLeast(y, least), given(s.Floor(x)))
		}
		if r.first == r.last && r.most < 0 {
			return s.Fail(given())
		}
		if !raise(r.last, r.first) || !raise(r.first.Neg(), r.last.Neg()) {
			return false
		}
	}
	return true
}

// Laws lets the engine refute a route that is too long, however wide the windows.
func (p *duration) Laws(d *store.Domains) (laws []engine.Law) {
	for r := range p.spans(d) {
		laws = append(laws, engine.Scaled(1, r.first, 1, r.last, -r.most, r.given[:]...), engine.Scaled(1, r.last.Neg(), 1, r.first.Neg(), -r.most, r.given[:]...))
	}
	return laws
}
