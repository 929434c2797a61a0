package schedule

import (
	"math"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Rectangles. Along each axis they are tasks, and those that cross any one line must fit
// side by side on it, which is a cumulative resource (Aggoun and Beldiceanu). Each pair
// gets a Boolean for each of the four ways to lie apart. With too many pairs, a
// propagator stands in that moves a pair apart once only one way is left, in O(n²).
type plane struct{ axes [2][]Task }

const maxOrderedRectangles = 150

type rectanglesKind spec.Rectangles

func (rectanglesKind) Post(g engine.Posting, _ []store.View) {
	d, scopes := g.Domains, spec.AxesOf(g.Constraint.Scope())
	p := &plane{[2][]Task{Tasks(d, scopes[0]), Tasks(d, scopes[1])}}
	n := len(p.axes[0])
	if n <= maxOrderedRectangles && d.Spend(int64(n*(n-1)/2), 4*orderBytes) {
		for j := range n {
			for i := range j {
				p.keepApart(g, scopes, i, j)
			}
		}
	} else {
		g.Add(p, engine.OnBounds, engine.Costly)
	}
	for axis, across := range p.axes {
		low, high := int64(math.MaxInt32), int64(math.MinInt32)
		for _, t := range across {
			low, high = min(low, d.Min(t.Start)), max(high, d.Max(t.Start)+d.Max(t.Duration))
		}
		if n > 2 && high-low <= csp.MaxValue {
			cumulative(g, p.axes[1-axis], store.ViewsOf(scopes[axis].Durations), store.View{Offset: int32(high - low)})
		}
	}
}

func (p *plane) keepApart(g engine.Posting, scopes [2]spec.Tasks[csp.Var], i, j int) {
	d := g.Domains
	var ways []store.Lit
	for axis, tasks := range p.axes {
		for _, pair := range [][2]int{{i, j}, {j, i}} {
			ways = append(ways, g.Reified(precedence(d, scopes[axis], pair[0], pair[1], 0)), tasks[pair[0]].Lasts(d).Not())
		}
	}
	g.Require(ways...)
}

func (p *plane) Propagate(s *engine.Context) bool {
	d := s.Domains
	var solid [][2]window
	for i := range p.axes[0] {
		var r [2]window
		if r[0].read(d, &p.axes[0][i], false) && r[1].read(d, &p.axes[1][i], false) && r[0].runs() && r[1].runs() {
			solid = append(solid, r)
		}
	}
	d.Step(len(solid) * len(solid))
	for j := 0; j < len(solid) && !s.Stopping(); j++ {
		for i := range j {
			a, b := &solid[i], &solid[j]
			if !part(s, &a[0], &b[0], &a[1], &b[1]) || !part(s, &a[1], &b[1], &a[0], &b[0]) {
				return false
			}
		}
	}
	return true
}

// reaches reports whether w cannot end before other starts.
func (w *window) reaches(other *window) bool { return w.earliestEnd() > other.latestStart() }

func (w *window) citeReach(s *engine.Context, other *window) {
	s.Cite(w.startsFrom(s.Domains, other.latestStart()+1-w.length))
	s.Cite(other.startsBy(s.Domains, other.latestStart()))
	w.citeLength(s)
}

// part orders two rectangles along one axis, if they meet across it.
func part(s *engine.Context, a, b, aAcross, bAcross *window) bool {
	if !aAcross.reaches(bAcross) || !bAcross.reaches(aAcross) {
		return true
	}
	if !b.reaches(a) {
		a, b = b, a
	}
	because := func(bound store.Lit) func() {
		return func() {
			aAcross.citeReach(s, bAcross)
			bAcross.citeReach(s, aAcross)
			b.citeReach(s, a)
			a.citeLength(s)
			s.Cite(bound)
		}
	}
	d := s.Domains
	return !b.reaches(a) || b.imply(s, b.startsFrom(d, a.earliestEnd()), because(a.startsFrom(d, a.release))) &&
		a.imply(s, a.startsBy(d, b.latestStart()-a.length), because(b.startsBy(d, b.latestStart())))
}
