package schedule

import (
	"math"
	"slices"

	"github.com/whittle/whittle/internal/kernel/engine"
)

// Edge finding (Carlier and Pinson, in Nuijten's O(n²) form). If a set of tasks
// and one more cannot all be done by the set's deadline, that one comes after them all.
type edgeFinder struct {
	timeline
	ordered   bool // the pairs have Booleans, beside which the further rules pay only at the root
	deadlines []int64
	finishes  []int64 // by window: its release plus the work due by the deadline in hand, from it on
}

func (p *edgeFinder) Propagate(s *engine.Context) bool {
	n := len(p.read(s.Domains))
	p.finishes = slices.Grow(p.finishes[:0], n)[:n]
	for _, deadline := range p.tellingDeadlines() {
		if !s.Stopping() && !p.findEdges(s, deadline) {
			return false
		}
	}
	s.Domains.Step(n * len(p.deadlines))
	return p.ordered && s.Domains.Level() > 0 || p.detect(s)
}

// tellingDeadlines lists the deadlines, once each, that fall within the span of the
// tasks that can still move, since any other has those tasks all on one side. It also
// leaves out those by which there is time for all the work and an optional task.
func (p *edgeFinder) tellingDeadlines() []int64 {
	from, to, finish, longest := int64(math.MaxInt64), int64(math.MinInt64), int64(math.MinInt32), int64(0)
	for i := range p.windows {
		t := &p.windows[i]
		if t.earliestEnd() < t.deadline || !t.runs() {
			from, to = min(from, t.release), max(to, t.deadline)
		}
		if t.runs() {
			finish = max(finish, t.release) + t.length
		} else {
			longest = max(longest, t.length)
		}
	}
	to = min(to, finish+longest)
	p.deadlines = p.deadlines[:0]
	for i := range p.windows {
		if t := &p.windows[i]; t.runs() && from < t.deadline && t.deadline <= to {
			p.deadlines = append(p.deadlines, t.deadline)
		}
	}
	slices.Sort(p.deadlines)
	p.deadlines = slices.Compact(p.deadlines)
	return p.deadlines
}

func (w *window) isDue(deadline int64) bool { return w.deadline <= deadline && w.runs() }

// findEdges looks at the tasks that are due by a deadline.
func (p *edgeFinder) findEdges(s *engine.Context, deadline int64) bool {
	work, longest, finish, critical := int64(0), int64(0), int64(math.MinInt64), 0
	for i := len(p.windows) - 1; i >= 0; i-- {
		t := &p.windows[i]
		if !t.isDue(deadline) {
			p.finishes[i], longest = t.release+work, max(longest, t.length)
			continue
		}
		work += t.length
		p.finishes[i] = t.release + work
		if p.finishes[i] > finish {
			finish, critical = p.finishes[i], i
		}
		if finish > deadline {
			return s.Fail(s.Explained(func() { p.citeDue(s, i, i, deadline, finish-1) }))
		}
	}
	if finish+longest <= deadline {
		return true
	}
	first := 0
	for i := range p.windows {
		t := &p.windows[i]
		if t.release >= finish {
			break
		}
		if p.finishes[i] >= p.finishes[first] {
			first = i
		}
		end := p.finishes[first] + t.length
		if end > deadline && !t.isDue(deadline) && !t.imply(s, t.startsFrom(s.Domains, finish), func() {
			p.citeDue(s, min(first, critical), critical, deadline, end-1)
			s.Cite(t.startsFrom(s.Domains, p.windows[first].release))
		}) {
			return false
		}
	}
	return true
}

// citeDue cites that the tasks due by deadline, from position first on, run
// between that one's release and end; from position critical on, after that one's.
func (p *edgeFinder) citeDue(s *engine.Context, first, critical int, deadline, end int64) {
	release := p.windows[first].release
	for i := first; i < len(p.windows); i++ {
		t := &p.windows[i]
		if i == critical {
			release = t.release
		}
		if t.isDue(deadline) {
			t.citeStart(s, release, end-t.length)
		}
	}
}
