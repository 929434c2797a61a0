package schedule

import (
	"math"
	"slices"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Set-up times. They lie only between a task and the very next, so the order of a
// pair implies just the least time by any way from the one to the other (Floyd and
// Warshall). Mostly that is the set-up itself. Where a detour is shorter, or the pairs
// have no Booleans, this propagator adds the rest once nothing can come between.
// A call costs O(n) for each gap that is too short.
type setups struct {
	spec.NoOverlap
	timeline
	all      []Task
	shortest int64
	ways     [][]int64     // the least time between two tasks; nil if the pairs have no Booleans
	before   [][]store.Lit // those Booleans
}

// newSetups returns nil if there are none.
func newSetups(c spec.NoOverlap, tasks []Task, ordered bool) *setups {
	if c.Setups == nil {
		return nil
	}
	p := &setups{NoOverlap: c, timeline: newTimeline(tasks, false), all: tasks, shortest: math.MaxInt32}
	for _, t := range p.tasks {
		p.shortest = min(p.shortest, t.Shortest)
	}
	if !ordered {
		return p
	}
	for i := range tasks {
		p.ways, p.before = append(p.ways, make([]int64, len(tasks))), append(p.before, make([]store.Lit, len(tasks)))
		for j := range tasks {
			p.ways[i][j] = c.Setup(i, j)
		}
	}
	for _, via := range p.tasks {
		for _, from := range p.ways {
			for j, rest := range p.ways[via.Index] {
				from[j] = min(from[j], from[via.Index]+via.Shortest+rest)
			}
		}
	}
	return p
}

// least returns a time that lies between task i and any later task j.
func (p *setups) least(i, j int) int64 {
	switch {
	case p == nil:
		return 0
	case p.ways == nil:
		return min(p.Setup(i, j), p.shortest)
	}
	return p.ways[i][j]
}

func (p *setups) record(i, j int, ij, ji store.Lit) {
	if p != nil {
		p.before[i][j], p.before[j][i] = ij, ji
	}
}

func (p *setups) post(g engine.Posting) {
	if p == nil {
		return
	}
	needed, watched := p.ways == nil, store.ViewsOf(g.Constraint.Scope())
	for i, row := range p.before {
		for j, l := range row {
			needed = needed || i != j && p.ways[i][j] < p.Setup(i, j)
			if l != store.True && !l.Side.Negated() {
				watched = append(watched, store.View{Side: l.Side})
			}
		}
	}
	if needed {
		g.AddOver(p, slices.Clip(watched), g.Guard)
	}
	if needed && p.ways != nil && g.Guard != store.True {
		g.Check(g.Constraint, g.Guard)
	}
}

func (p *setups) Propagate(s *engine.Context) bool {
	var last *window
	for i := range p.read(s.Domains) {
		if next := &p.windows[i]; next.runs() {
			if last != nil && !p.separate(s, last, next) {
				return false
			}
			last = next
		}
	}
	s.Domains.Read(len(p.all))
	return true
}

func (p *setups) separate(s *engine.Context, a, b *window) bool {
	d, gap := s.Domains, p.Setup(a.Index, b.Index)
	if a.earliestEnd()+gap <= b.release && a.deadline+gap <= b.latestStart() || !p.precedes(s, a.Task, b.Task, false) {
		return true
	}
	adjacent := p.adjacent(s, a.Task, b.Task, false)
	if !adjacent {
		gap = p.least(a.Index, b.Index)
	}
	because := func(w *window, bound store.Lit) func() {
		return func() {
			p.precedes(s, a.Task, b.Task, true)
			if adjacent {
				p.adjacent(s, a.Task, b.Task, true)
			}
			w.citeLength(s)
			s.Cite(bound)
		}
	}
	return b.imply(s, b.startsFrom(d, a.earliestEnd()+gap), because(a, a.startsFrom(d, a.release))) &&
		a.imply(s, a.startsBy(d, b.latestStart()-gap-a.length), because(b, b.startsBy(d, b.latestStart())))
}

// precedes reports whether a is before b if both run, and may cite why.
func (p *setups) precedes(s *engine.Context, a, b *Task, cite bool) bool {
	d := s.Domains
	if p.before != nil {
		first := p.before[a.Index][b.Index]
		if cite && d.IsTrue(first) {
			s.Cite(first)
		}
		return d.IsTrue(first)
	}
	holds := d.Max(a.Start) < d.Min(b.Start)+b.Shortest
	if holds && cite {
		s.Cite(d.AtMost(a.Start, d.Min(b.Start)+b.Shortest-1))
		s.Cite(s.Floor(b.Start))
	}
	return holds
}

// adjacent reports whether no task can run between a and b, and may cite why.
func (p *setups) adjacent(s *engine.Context, a, b *Task, cite bool) bool {
	d := s.Domains
	for _, t := range p.tasks {
		absent, empty := t.Present.Not(), t.Lasts(d).Not()
		switch {
		case t == a || t == b:
		case d.IsTrue(absent) || d.IsTrue(empty):
			if cite {
				s.CiteEither(absent, empty)
			}
		case !p.precedes(s, t, a, cite) && !p.precedes(s, b, t, cite):
			return false
		}
	}
	return true
}
