package schedule

import (
	"math"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Cumulative by time-table. A task surely runs from its latest start to its
// earliest end; those parts add up to a profile, and a task moves past every
// stretch of the profile that has no room for it. Each move is explained by the
// tasks that cover one point in time (Schutt, Feydy, Stuckey and Wallace), so
// the clauses learnt apply widely. A call costs O(n), plus for each task that
// is due the stretches that it overlaps.
//
// The time-table is blind until tasks are nearly placed, so the work of all the
// tasks is also held against the room between the first start and the last end.
// Tasks that need over half of the capacity exclude each other, and get edge finding.

type timeTable struct {
	profile
	capacity store.View
	room     [2]int64 // its bounds at the last call
	covering []cover  // scratch
}

type cumulativeKind spec.Cumulative

func (k cumulativeKind) Post(g engine.Posting, _ []store.View) {
	r := spec.ResourceOf(spec.Cumulative(k), g.Constraint.Scope())
	tasks := Tasks(g.Domains, r.Tasks)
	cumulative(g, tasks, store.ViewsOf(r.Demands), store.ViewOf(r.Capacity))
	postCovers(g, r, tasks)
}

func cumulative(g engine.Posting, tasks []Task, demands []store.View, capacity store.View) {
	d, p := g.Domains, &timeTable{capacity: capacity}
	g.Require(d.AtLeast(capacity, 0))
	var large []Task
	for i, t := range tasks {
		if t.Present == store.False || d.Max(demands[i]) == 0 {
			continue
		}
		p.add(d, t, demands[i])
		if 2*d.Min(demands[i]) > d.Max(capacity) {
			large = append(large, t)
		}
	}
	g.Add(p, engine.OnBounds, engine.Costly)
	addSetRules(g, large, false)
	if len(large) < len(p.tasks) {
		addEnergy(g, tasks, demands, capacity)
	}
}

// citeSize cites that t is present, with its length and its need.
func (t *loadTask) citeSize(s *engine.Context) {
	if t.rigid {
		return
	}
	s.Cite(t.present)
	s.Cite(s.Domains.AtLeast(t.duration, t.length))
	s.Cite(s.Domains.AtLeast(t.demand, t.need))
}

// holdsWork checks that there is room for the work of all the tasks.
func (p *timeTable) holdsWork(s *engine.Context) bool {
	d := s.Domains
	first, last, work := int64(math.MaxInt32), int64(math.MinInt32), int64(0)
	for i := range p.tasks {
		if t := &p.tasks[i]; t.length > 0 && t.need > 0 {
			first, last, work = min(first, t.to-t.length), max(last, t.from+t.length), min(work, 1<<62)+t.length*t.need
		}
	}
	if work == 0 {
		return true
	}
	need := min((work-1)/(last-first), d.Max(p.capacity)) + 1
	return need <= d.Min(p.capacity) || s.Set(d.AtLeast(p.capacity, need), s.Explained(func() {
		for i := range p.tasks {
			if t := &p.tasks[i]; t.length > 0 && t.need > 0 {
				s.Cite(d.AtLeast(t.start, first))
				s.Cite(d.AtMost(t.start, last-t.length))
				t.citeSize(s)
			}
		}
	}))
}

func (p *timeTable) Propagate(s *engine.Context) bool {
	d := s.Domains
	p.update(d)
	if room := p.roomIn(d); room != p.room {
		p.room = room
		for i := range p.tasks {
			p.tasks[i].due = true
		}
	}
	if !p.holdsWork(s) {
		return false
	}
	if peak := p.peak; peak.load > d.Min(p.capacity) {
		load, middle := min(peak.load, d.Max(p.capacity)+1), peak.from+(peak.to-peak.from-1)/2
		if !s.Set(d.AtLeast(p.capacity, load), s.Explained(func() { p.citeLoad(s, nil, middle, middle, peak.load-load) })) {
			return false
		}
	}
	for i := range p.tasks {
		t := &p.tasks[i]
		if !t.due {
			continue
		}
		if s.Stopping() {
			return true
		}
		if !p.filter(s, t) {
			return false
		}
		t.due = t.hasChanged(d) || p.roomIn(d) != p.room // backtracking may return to the bounds that were read
	}
	return true
}

func (p *timeTable) roomIn(d *store.Domains) [2]int64 {
	return [2]int64{d.Min(p.capacity), d.Max(p.capacity)}
}

func (p *timeTable) filter(s *engine.Context, t *loadTask) bool {
	switch d := s.Domains; {
	case d.Max(t.demand)+p.peak.load <= d.Min(p.capacity):
		return true
	case !d.IsTrue(t.present):
		return d.IsFalse(t.present) || p.leaveOut(s, t)
	default:
		return (d.Max(t.demand) <= d.Min(p.capacity) || p.fitAlone(s, t)) &&
			(t.length == 0 || t.need == 0 || d.Fixed(t.start.Side) || p.delay(s, t) && p.advance(s, t)) &&
			(t.need == 0 || d.Fixed(t.duration.Side) || p.shorten(s, t)) &&
			(t.from >= t.to || d.Fixed(t.demand.Side) || p.lighten(s, t))
	}
}

// others returns the load on a stretch without t's own.
func (t *loadTask) others(at stretch) int64 {
	if t.from <= at.from && at.to <= t.to {
		return at.load - t.need
	}
	return at.load
}

// citeLoad cites that the tasks other than except run throughout first..last,
// leaving out as many as fit into spare. It returns what is left of spare.
func (p *timeTable) citeLoad(s *engine.Context, except *loadTask, first, last, spare int64) int64 {
	d := s.Domains
	for _, i := range p.sure {
		switch t := &p.tasks[i]; {
		case t.from > first || t.to <= last || t == except:
		case t.need <= spare:
			spare -= t.need
		default:
			s.Cite(d.AtMost(t.start, first))
			s.Cite(d.AtLeast(t.start, last+1-t.length))
			t.citeSize(s)
		}
	}
	return spare
}

// How a task gives way.
const (
	delayed = iota
	advanced
	shortened
)

// giveWay sets a bound of t's, which cannot run at any time in first..last. Which tasks leave it no room is worked out on demand.
func (p *timeTable) giveWay(s *engine.Context, t *loadTask, how, first, last int64, bound store.Lit) bool {
	return s.SetNoted(bound, s.Domains.Note(int64(t.number)<<2|how, first, last))
}

// Explain implements [engine.Explainer].
func (p *timeTable) Explain(d *store.Domains, note int32, position int, _ store.Lit, out []store.Lit) []store.Lit {
	t, how, first, last := &p.tasks[d.Noted(note)>>2], d.Noted(note)&3, d.Noted(note+1), d.Noted(note+2)
	load, length := d.MinBefore(t.demand, position), d.MinBefore(t.duration, position)
	out = append(out, t.present, d.AtLeast(t.demand, load))
	switch how {
	case delayed:
		out = append(out, d.AtLeast(t.start, first+1-length), d.AtLeast(t.duration, length))
	case advanced:
		out = append(out, d.AtMost(t.start, last), d.AtLeast(t.duration, length))
	default:
		out = append(out, d.AtMost(t.start, last), d.AtLeast(t.start, d.MinBefore(t.start, position)))
	}
	d.Read(len(p.tasks))
	p.covering = p.covering[:0]
	for i := range p.tasks {
		other := &p.tasks[i]
		if d.Max(other.start) > first || d.Min(other.start)+d.Min(other.duration) <= last || other == t {
			continue
		}
		c := cover{other, d.MinBefore(other.duration, position), d.MinBefore(other.demand, position)}
		if d.MaxBefore(other.start, position) <= first && d.MinBefore(other.start, position)+c.length > last && d.WasTrue(other.present, position) {
			load, p.covering = load+c.need, append(p.covering, c)
		}
	}
	capacity := d.MaxBefore(p.capacity, position)
	for _, c := range p.covering {
		if load-c.need > capacity {
			load -= c.need
			continue
		}
		out = append(out, d.AtMost(c.task.start, first), d.AtLeast(c.task.start, last+1-c.length))
		if !c.task.rigid {
			out = append(out, c.task.present, d.AtLeast(c.task.duration, c.length), d.AtLeast(c.task.demand, c.need))
		}
	}
	return append(out, d.AtMost(p.capacity, load-1))
}

// A cover is a task that surely ran at some time, with its least duration and demand.
type cover struct {
	task         *loadTask
	length, need int64
}

// fitAlone compares a task's demand with the capacity, wherever it runs.
func (p *timeTable) fitAlone(s *engine.Context, t *loadTask) bool {
	d := s.Domains
	if t.length == 0 {
		return t.need <= d.Max(p.capacity) || s.AtMost(t.duration, 0, t.present, d.AtLeast(t.demand, t.need), d.AtMost(p.capacity, t.need-1))
	}
	runs := d.AtLeast(t.duration, 1)
	return s.AtLeast(p.capacity, d.Min(t.demand), t.present, runs, s.Floor(t.demand)) &&
		s.AtMost(t.demand, d.Max(p.capacity), t.present, runs, s.Ceiling(p.capacity))
}

// maxPointSteps is how many single points may explain a move past one stretch.
const maxPointSteps = 8

// delay raises t's earliest start.
func (p *timeTable) delay(s *engine.Context, t *loadTask) bool {
	d := s.Domains
	for _, at := range p.stretches[p.after(d.Min(t.start)):] {
		if at.from >= d.Min(t.start)+t.length {
			break
		}
		for t.others(at)+t.need > d.Max(p.capacity) && d.Min(t.start) < at.to {
			first := min(at.to, d.Min(t.start)+t.length) - 1
			last := first
			if !s.Explaining() || at.to-first > maxPointSteps*t.length {
				last = at.to - 1
			}
			if !p.giveWay(s, t, delayed, first, last, d.AtLeast(t.start, last+1)) {
				return false
			}
		}
	}
	return true
}

// advance lowers t's latest start.
func (p *timeTable) advance(s *engine.Context, t *loadTask) bool {
	d := s.Domains
	for i := min(p.after(d.Max(t.start)+t.length-1), len(p.stretches)-1); i >= 0 && p.stretches[i].to > d.Max(t.start); i-- {
		for at := p.stretches[i]; t.others(at)+t.need > d.Max(p.capacity) && d.Max(t.start)+t.length > at.from; {
			last := max(at.from, d.Max(t.start))
			first := last
			if !s.Explaining() || last-at.from > maxPointSteps*t.length {
				first = at.from
			}
			if !p.giveWay(s, t, advanced, first, last, d.AtMost(t.start, first-t.length)) {
				return false
			}
		}
	}
	return true
}

// shorten ends t before the first full stretch after its latest start.
func (p *timeTable) shorten(s *engine.Context, t *loadTask) bool {
	d := s.Domains
	for _, at := range p.stretches[p.after(d.Max(t.start)):] {
		full := max(at.from, d.Max(t.start))
		if full >= d.Min(t.start)+d.Max(t.duration) {
			break
		}
		if t.others(at)+t.need > d.Max(p.capacity) {
			return p.giveWay(s, t, shortened, full, full, d.AtMost(t.duration, full-d.Min(t.start)))
		}
	}
	return true
}

// lighten limits t's demand to the room that it has where it surely runs.
func (p *timeTable) lighten(s *engine.Context, t *loadTask) bool {
	d := s.Domains
	for _, at := range p.stretches[p.after(t.from):] {
		if at.from >= t.to {
			break
		}
		room, time := d.Max(p.capacity)-t.others(at), max(at.from, t.from)
		if room < d.Max(t.demand) && !s.Set(d.AtMost(t.demand, room), s.Explained(func() {
			p.citeLoad(s, t, time, time, 0)
			s.Cite(s.Ceiling(p.capacity))
			s.Cite(t.present)
			s.Cite(d.AtMost(t.start, time))
			s.Cite(d.AtLeast(t.start, time+1-t.length))
			s.Cite(d.AtLeast(t.duration, t.length))
		})) {
			return false
		}
	}
	return true
}

// leaveOut makes an optional task absent if there is no room for it where it would surely run.
func (p *timeTable) leaveOut(s *engine.Context, t *loadTask) bool {
	d := s.Domains
	length, need, capacity := d.Min(t.duration), d.Min(t.demand), d.Max(p.capacity)
	from, to := d.Max(t.start), d.Min(t.start)+length
	if length > 0 && need > capacity {
		return s.Set(t.present.Not(), s.Since(d.AtLeast(t.duration, 1), s.Floor(t.demand), d.AtMost(p.capacity, need-1)))
	}
	for _, at := range p.stretches[p.after(from):] {
		time := max(at.from, from)
		if time >= to {
			break
		}
		if at.load+need > capacity {
			return s.Set(t.present.Not(), s.Explained(func() {
				s.Cite(d.AtMost(p.capacity, capacity+p.citeLoad(s, t, time, time, at.load+need-capacity-1)))
				s.Cite(d.AtMost(t.start, time))
				s.Cite(d.AtLeast(t.start, time+1-length))
				s.Cite(d.AtLeast(t.duration, length))
				s.Cite(d.AtLeast(t.demand, need))
			}))
		}
	}
	return true
}
