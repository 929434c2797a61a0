package schedule

import (
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Work that pauses (Kreter, Schutt and Stuckey). Counted in working units, the end is the start plus
// a constant. So each bound of one gives a bound of the other, in O(log breaks).

type pausingKind spec.Pausing

func (k pausingKind) Post(g engine.Posting, v []store.View) {
	g.Add(&pausing{spec.Pausing(k), v[0], v[1]}, engine.OnBounds, engine.Cheap)
}

type pausing struct {
	spec.Pausing
	start, end store.View
}

func (p *pausing) Propagate(s *engine.Context) bool {
	d := s.Domains
	// Each takes the number of the first unit of work.
	from := func(first int64, because store.Lit) bool {
		return s.AtLeast(p.start, p.Time(first), because) && s.AtLeast(p.end, p.Time(first+p.Work-1)+1, because)
	}
	until := func(first int64, because store.Lit) bool {
		return s.AtMost(p.start, p.Time(first), because) && s.AtMost(p.end, p.Time(first+p.Work-1)+1, because)
	}
	return from(p.Worked(d.Min(p.start)), s.Floor(p.start)) && from(p.Worked(d.Min(p.end)-1)-p.Work+1, s.Floor(p.end)) &&
		until(p.Worked(d.Max(p.start)+1)-1, s.Ceiling(p.start)) && until(p.Worked(d.Max(p.end))-p.Work, s.Ceiling(p.end))
}
