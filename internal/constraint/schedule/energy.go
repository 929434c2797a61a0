package schedule

import (
	"math"
	"slices"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// Time-table edge finding (Vilím; explained after Schutt, Feydy and Stuckey), in O(n²).
// Between a release and a deadline, a resource must do the work of the tasks that lie
// inside, and the parts of others that surely run there. A task that would bring
// more than the room that is left starts late enough to bring less.
type energy struct {
	timeline
	demands  []store.View // by task
	capacity store.View

	needs     []int64 // by window: its least demand
	sure      []int64 // by window: the work that is surely done before its release
	deadlines []int64
}

// It costs several time-tables, so it waits until the resource keeps failing. Tests have it always run.
var holdOnStandby = func(g engine.Posting, p engine.Standby) {
	const failures = 64
	g.Standby(p, failures)
}

func addEnergy(g engine.Posting, tasks []Task, demands []store.View, capacity store.View) {
	d, work, reach := g.Domains, 0.0, 0.0
	for i, t := range tasks {
		work += float64(d.Max(t.Duration)) * float64(d.Max(demands[i]))
		reach = max(reach, math.Abs(float64(d.Min(t.Start)))+math.Abs(float64(d.Max(t.Start)))+float64(d.Max(t.Duration)))
	}
	if len(tasks) > maxSetTasks || work+2*reach*float64(d.Max(capacity)) > 1<<60 {
		return
	}
	for _, mirrored := range []bool{false, true} {
		holdOnStandby(g, &energy{timeline: newTimeline(tasks, mirrored), demands: demands, capacity: capacity})
	}
}

func (p *energy) Prepare() {}

func (p *energy) Propagate(s *engine.Context) bool {
	if !s.Guarded() {
		return true
	}
	d, windows := s.Domains, p.read(s.Domains)
	p.needs, p.sure, p.deadlines = p.needs[:0], p.sure[:0], p.deadlines[:0]
	for i := range windows {
		t := &windows[i]
		p.needs = append(p.needs, d.Min(p.demands[t.Index]))
		if t.runs() && t.release < t.latestStart() {
			p.deadlines = append(p.deadlines, t.deadline)
		}
	}
	for i := range windows {
		p.sure = append(p.sure, p.sureBefore(windows[i].release))
	}
	slices.Sort(p.deadlines)
	d.Step(len(windows) * (len(windows) + 4*len(p.deadlines)))
	for _, deadline := range slices.Compact(p.deadlines) {
		if !s.Stopping() && !p.fill(s, deadline) {
			return false
		}
	}
	return true
}

// surely returns for how long a task that runs surely does so before a time.
func (w *window) surely(before int64) int64 {
	if !w.runs() {
		return 0
	}
	return max(min(w.earliestEnd(), before)-w.latestStart(), 0)
}

func (p *energy) sureBefore(time int64) (work int64) {
	for i := 0; i < len(p.windows) && p.windows[i].release < time; i++ {
		work += p.needs[i] * p.windows[i].surely(time)
	}
	return work
}

// fill looks at each stretch from a release to the deadline.
func (p *energy) fill(s *engine.Context, deadline int64) bool {
	capacity, work := s.Domains.Max(p.capacity), p.sureBefore(deadline)
	greediest, extra := 0, int64(0) // the task that brings the most more at its earliest start
	for i := len(p.windows) - 1; i >= 0; i-- {
		t := &p.windows[i]
		if t.release >= deadline {
			continue
		}
		least := t.leastWithin(t.release, deadline)
		work += p.needs[i] * (least - t.surely(deadline))
		if more := p.needs[i] * (min(t.length, deadline-t.release) - least); more > extra {
			greediest, extra = i, more
		}
		room := capacity*(deadline-t.release) - (work - p.sure[i])
		if room < 0 {
			return s.Fail(s.Explained(func() { p.citeWork(s, t.release, deadline, -1) }))
		}
		if room < extra && !p.delay(s, greediest, t.release, deadline, room) {
			return false
		}
	}
	return true
}

// leastWithin returns for how long a task runs between two times, wherever it starts.
func (w *window) leastWithin(from, to int64) int64 {
	if !w.runs() {
		return 0
	}
	return max(min(w.length, to-from, w.earliestEnd()-from, to-w.latestStart()), 0)
}

func (p *energy) delay(s *engine.Context, i int, from, to, room int64) bool {
	d, t := s.Domains, &p.windows[i]
	allowed := t.leastWithin(from, to) + room/p.needs[i]
	return t.imply(s, t.startsFrom(d, to-allowed), func() {
		p.citeWork(s, from, to, i)
		s.Cite(t.startsFrom(d, from+allowed+1-t.length))
		s.Cite(d.AtLeast(p.demands[t.Index], p.needs[i]))
	})
}

// citeWork cites the capacity, and what the tasks but one must do between two times.
func (p *energy) citeWork(s *engine.Context, from, to int64, except int) {
	s.Cite(s.Ceiling(p.capacity))
	for i := range p.windows {
		t := &p.windows[i]
		if least := t.leastWithin(from, to); least > 0 && p.needs[i] > 0 && i != except {
			t.citeStart(s, from+least-t.length, to-least)
			s.Cite(s.Domains.AtLeast(p.demands[t.Index], p.needs[i]))
		}
	}
}
