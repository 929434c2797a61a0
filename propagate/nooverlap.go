package propagate

import (
	"cmp"
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/spec"
	"github.com/whittle/whittle/internal/store"
)

// No-overlap. Each pair of tasks gets a Boolean for its order, which is what
// learning and branching do best with; with too many pairs, a time-table of
// capacity 1 stands in. On top runs edge finding (Carlier and Pinson, in
// Nuijten's O(n²) form): if a set of tasks and one more cannot all be done by
// the set's deadline, that one comes after them all.
const (
	maxOrderedTasks = 200
	maxOrderRows    = 1 << 20 // in the whole model
	maxEdgeTasks    = 1000
)

func (g global) noOverlap(starts, durations []store.View) {
	n := len(starts)
	if n > maxOrderedTasks || len(g.rows) > maxOrderRows {
		g.cumulative(starts, durations, slices.Repeat([]store.View{constantView(1)}, n), constantView(1))
		return
	}
	for j := range n {
		for i := range j {
			g.order(i, j)
		}
	}
	g.edgeFinding(starts, durations)
}

func (g global) edgeFinding(starts, durations []store.View) {
	if n := len(starts); n > 2 && n <= maxEdgeTasks {
		g.add(newEdgeFinder(starts, durations, false), OnBounds, costlyQueue)
		g.add(newEdgeFinder(negatedViews(starts), durations, true), OnBounds, costlyQueue)
	}
}

// order keeps tasks i and j apart.
func (g global) order(i, j int) {
	d, scope := g.domains, g.con.Scope()
	starts, durations := scope[:len(scope)/2], scope[len(scope)/2:]
	before := func(i, j int, op spec.Op, k int64) sum {
		return newSum(d, []csp.Var{starts[i], durations[i], starts[j]}, spec.Linear{Coefs: []int64{1, 1, -1}, Op: op, Constant: k})
	}
	empty := func(i int) store.Lit { return d.AtMost(store.ViewOf(durations[i]), 0) }
	surelyBefore := func(i, j int) bool {
		return d.Max(store.ViewOf(starts[i]))+d.Max(store.ViewOf(durations[i])) <= d.Min(store.ViewOf(starts[j]))
	}
	switch {
	case empty(i) == store.True || empty(j) == store.True || surelyBefore(i, j) || surelyBefore(j, i):
	case g.guard == store.True && empty(i) == store.False && empty(j) == store.False:
		first := d.NewBool()
		g.postLinear(before(i, j, spec.Le, 0), first)
		g.postLinear(before(j, i, spec.Le, 0), first.Not())
	default:
		precedes := func(i, j int) store.Lit {
			b := d.NewBool()
			g.postLinear(before(i, j, spec.Le, 0), b)
			g.postLinear(before(i, j, spec.Ge, 1), b.Not())
			return b
		}
		ij, ji := precedes(i, j), precedes(j, i)
		g.require(ij, ji, empty(i), empty(j))
		g.clause(ij.Not(), ji.Not(), empty(i))
	}
}

// An edgeFinder raises earliest starts. Mirrored, it sees time run backwards,
// and so lowers latest ends. It takes each task at its least duration.
type edgeFinder struct {
	tasks     []edgeTask // by earliest start
	mirrored  bool
	deadlines []int64
}

type edgeTask struct {
	start, duration           store.View
	release, deadline, length int64
	shift                     int64 // the start view's value less the time
	finish                    int64 // release plus the work due by the deadline in hand, from this task on
}

func newEdgeFinder(starts, durations []store.View, mirrored bool) *edgeFinder {
	p := &edgeFinder{tasks: make([]edgeTask, len(starts)), mirrored: mirrored}
	for i := range starts {
		p.tasks[i] = edgeTask{start: starts[i], duration: durations[i]}
	}
	return p
}

func (p *edgeFinder) Propagate(s *Store) bool {
	d := s.domains
	for i := range p.tasks {
		t := &p.tasks[i]
		if t.length = d.Min(t.duration); p.mirrored {
			t.shift = t.length
		}
		t.release, t.deadline = d.Min(t.start)-t.shift, d.Max(t.start)-t.shift+t.length
	}
	slices.SortStableFunc(p.tasks, func(a, b edgeTask) int { return cmp.Compare(a.release, b.release) })
	for _, deadline := range p.tellingDeadlines() {
		if !s.Stopping() && !p.findEdges(s, deadline) {
			return false
		}
	}
	return true
}

// tellingDeadlines lists the deadlines, once each, that fall within the span of
// the tasks that can still move. Any other has those tasks all on one side.
func (p *edgeFinder) tellingDeadlines() []int64 {
	from, to := int64(math.MaxInt64), int64(math.MinInt64)
	for i := range p.tasks {
		if t := &p.tasks[i]; t.release+t.length < t.deadline {
			from, to = min(from, t.release), max(to, t.deadline)
		}
	}
	p.deadlines = p.deadlines[:0]
	for i := range p.tasks {
		if t := &p.tasks[i]; t.length > 0 && from < t.deadline && t.deadline <= to {
			p.deadlines = append(p.deadlines, t.deadline)
		}
	}
	slices.Sort(p.deadlines)
	return slices.Compact(p.deadlines)
}

// findEdges looks at the tasks that are due by a deadline.
func (p *edgeFinder) findEdges(s *Store, deadline int64) bool {
	d := s.domains
	work, longest, finish, critical := int64(0), int64(0), int64(math.MinInt64), 0
	for i := len(p.tasks) - 1; i >= 0; i-- {
		t := &p.tasks[i]
		if t.deadline > deadline || t.length == 0 {
			t.finish, longest = t.release+work, max(longest, t.length)
			continue
		}
		work += t.length
		if t.finish = t.release + work; t.finish > finish {
			finish, critical = t.finish, i
		}
		if finish > deadline {
			return s.Fail(s.explained(func() { p.citeWindow(s, i, i, deadline, finish-1) }))
		}
	}
	if finish+longest <= deadline {
		return true
	}
	window := 0
	for i := range p.tasks {
		t := &p.tasks[i]
		if t.release >= finish {
			break
		}
		if t.finish >= p.tasks[window].finish {
			window = i
		}
		end := p.tasks[window].finish + t.length
		if t.deadline <= deadline || t.length == 0 || end <= deadline || d.Min(t.start)-t.shift >= finish {
			continue
		}
		if !s.set(d.AtLeast(t.start, finish+t.shift), s.explained(func() {
			p.citeWindow(s, min(window, critical), critical, deadline, end-1)
			s.cite(d.AtLeast(t.start, p.tasks[window].release+t.shift))
			s.cite(d.AtLeast(t.duration, t.length))
		})) {
			return false
		}
	}
	return true
}

// citeWindow cites that the tasks due by deadline, from position first on, run
// between that one's release and end; from position critical on, after that one's.
func (p *edgeFinder) citeWindow(s *Store, first, critical int, deadline, end int64) {
	d, release := s.domains, p.tasks[first].release
	for i := first; i < len(p.tasks); i++ {
		t := &p.tasks[i]
		if i == critical {
			release = t.release
		}
		if t.deadline <= deadline && t.length > 0 {
			s.cite(d.AtLeast(t.start, release+t.shift))
			s.cite(d.AtMost(t.start, end-t.length+t.shift))
			s.cite(d.AtLeast(t.duration, t.length))
		}
	}
}
