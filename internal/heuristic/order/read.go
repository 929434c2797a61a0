package order

import (
	"cmp"
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/heuristic/anneal"
	"github.com/whittle/whittle/internal/heuristic/evaluator"
	"github.com/whittle/whittle/internal/heuristic/tabu"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
	"github.com/whittle/whittle/internal/model/structure"
)

// A reader takes a problem's resources and their jobs, and leaves the rest to the evaluator.
type reader struct {
	*scheduler
	*anneal.Unread
	ties     map[int][]structure.Tie // by variable
	isColumn map[int]bool
	// By task and by profile, until there are probes.
	scopes     map[*task]taskScope
	capacities []csp.Var
}

// A taskScope is a task's variables. The zero Var stands for 1.
type taskScope struct{ start, duration, present, breadth, column csp.Var }

// newScheduler returns nil if it finds no job, if there is too much to search, or if it is stopped.
func newScheduler(search *anneal.Search) anneal.Moves {
	u, ok := search.Divide(search.Task.Implied)
	if !ok {
		return nil
	}
	s := &scheduler{Search: search, jobOf: make([]*job, len(u.Domains)), ceiling: far}
	s.meter, s.stopped, s.costLimit = &search.Meter, search.Stopped, math.MaxInt64
	r := reader{scheduler: s, Unread: u, ties: map[int][]structure.Tie{}, isColumn: map[int]bool{}, scopes: map[*task]taskScope{}}
	problem := &search.Task.Model.Problem
	for tie := range structure.Ties(problem) {
		for _, x := range [...]int{tie.X.Index(), tie.Y.Index()} {
			r.ties[x] = append(r.ties[x], tie)
		}
	}
	u.Take(r.readPlane)
	u.Take(r.readResource)
	if len(s.order) == 0 {
		return nil
	}
	r.readChoices()
	if !s.Evaluate(u, evaluator.List{Drives: func(x int) bool { return s.jobOf[x] != nil }, Reads: r.probe}) {
		return nil
	}
	s.values = s.Evaluator
	s.sortTopologically()
	s.settle()
	if machines := heuristic.Stated[spec.NoOverlap](problem); len(machines) > 0 && !s.Stopped() {
		s.tabu = tabu.New(s.Task, machines)
	}
	return s
}

func (r *reader) readResource(c csp.Constraint) bool {
	switch k := spec.Of(c).(type) {
	case spec.NoOverlap:
		return r.add(&machine{line: line[booking]{Meter: r.meter}, NoOverlap: k}, scopesOf(spec.TasksOf(k, c.Scope()), nil), 1)
	case spec.Cumulative:
		resource, p := spec.ResourceOf(k, c.Scope()), &profile{outline: outline{line[step]{Meter: r.meter}}}
		if r.add(p, scopesOf(resource.Tasks, resource.Demands), r.Seen(resource.Capacity).Max()) {
			r.profiles, r.capacities = append(r.profiles, p), append(r.capacities, resource.Capacity)
			return true
		}
	}
	return false
}

func scopesOf(tasks spec.Tasks[csp.Var], breadths []csp.Var) []taskScope {
	scopes := make([]taskScope, len(tasks.Starts))
	for i := range scopes {
		scopes[i] = taskScope{start: tasks.Starts[i], duration: tasks.Durations[i]}
		if tasks.Presences != nil {
			scopes[i].present = tasks.Presences[i]
		}
		if breadths != nil {
			scopes[i].breadth = breadths[i]
		}
	}
	return scopes
}

// readPlane takes the axis with more room for the time.
func (r *reader) readPlane(c csp.Constraint) bool {
	if _, ok := spec.Of(c).(spec.Rectangles); !ok {
		return false
	}
	axes := spec.AxesOf(c.Scope())
	var room [2]int64
	for axis, tasks := range axes {
		for i, x := range tasks.Starts {
			room[axis] += int64(r.Domain(x).Max()) - int64(r.Domain(x).Min()) + int64(r.Seen(tasks.Durations[i]).Max())
		}
	}
	if room[0] > room[1] {
		axes[0], axes[1], room[0] = axes[1], axes[0], room[1]
	}
	scopes, isTime, isColumn := scopesOf(axes[1], axes[0].Durations), map[int]bool{}, map[int]bool{}
	for _, t := range scopes {
		isTime[t.start.Index()] = true
	}
	for i, x := range axes[0].Starts {
		if at := x.Index(); r.Domain(x).Size() > 1 && (isTime[at] || isColumn[at] || r.jobOf[at] != nil) {
			return false
		}
		scopes[i].column, isColumn[x.Index()] = x, true
	}
	return r.add(&plane{outline{line[step]{Meter: r.meter}}}, scopes, int(room[0]/int64(max(len(scopes), 1))))
}

// host returns the time that a task's start follows: another's, if the task is one way to do that.
func (r *reader) host(t taskScope) csp.Var {
	ties := r.ties[t.start.Index()]
	if t.present == (csp.Var{}) || r.Domain(t.present).Size() == 1 || len(ties) != 1 {
		return t.start
	}
	own, other := ties[0].X, ties[0].Y
	if own.Index() != t.start.Index() {
		own, other = other, own
	}
	if isNegated(own) != isNegated(t.start) {
		own, other = own.Neg(), other.Neg()
	}
	shift := offsetOf(t.start) - offsetOf(own)
	if len(r.ties[other.Index()]) == 1 && other.Index() > own.Index() || max(shift, -shift) > csp.MaxValue/2 {
		return t.start
	}
	return other.Plus(int(shift))
}

func isNegated(x csp.Var) bool {
	negated, _ := x.View()
	return negated
}

func offsetOf(x csp.Var) int64 {
	_, offset := x.View()
	return int64(offset)
}

// add reports false, and adds nothing, if a task's variable already has another part.
func (r *reader) add(res resource, scopes []taskScope, breadth int) bool {
	// Each variable must follow one host, in one direction and at one distance.
	type link struct {
		host, own csp.Var
		offset    int64
	}
	links := map[int]link{}
	agrees := func(x, host csp.Var) bool {
		l := link{host.Plus(-int(offsetOf(host))), x.Plus(-int(offsetOf(x))), offsetOf(host) - offsetOf(x)}
		known, isKnown := links[x.Index()]
		if j := r.jobOf[x.Index()]; j != nil && !r.isColumn[x.Index()] {
			at := slices.IndexFunc(j.starts, func(s start) bool { return s.x.Index() == x.Index() })
			known, isKnown = link{j.time, j.starts[at].x, j.starts[at].offset}, true
		}
		links[x.Index()] = l
		return r.Domain(x).Size() == 1 || !r.isColumn[x.Index()] && (!isKnown || known == l)
	}
	for _, t := range scopes {
		if host := r.host(t); !agrees(host, host) || !agrees(t.start, host) || t.column != (csp.Var{}) && host != t.start {
			return false
		}
	}
	for i, t := range scopes {
		host := r.host(t)
		j, own := r.jobFor(host), &task{resource: res, index: i, offset: offsetOf(host), shortest: int64(r.Seen(t.duration).Min())}
		j.tasks, r.scopes[own] = append(j.tasks, own), t
		if t.start.Index() != host.Index() && r.jobOf[t.start.Index()] != j {
			r.addStart(j, t.start, offsetOf(host)-offsetOf(t.start))
		}
		if t.column != (csp.Var{}) {
			own.column, own.columns = t.column, windowsOf(t.column, r.Domain(t.column))
			own.across = own.columns[0].lo
			r.jobOf[t.column.Index()], r.isColumn[t.column.Index()] = j, true
		}
	}
	r.resources, r.breadth = append(r.resources, res), r.breadth+float64(max(breadth, 1))
	r.Build(len(scopes))
	return true
}

// jobFor returns the job that a variable times. A constant times a job for each of its tasks.
func (r *reader) jobFor(time csp.Var) *job {
	if j := r.jobOf[time.Index()]; j != nil && r.Domain(time).Size() > 1 {
		return j
	}
	j := &job{placement: placement{release: -far}, draggedTo: -far}
	r.addStart(j, time, 0)
	j.time, r.order = j.starts[0].x, append(r.order, j)
	return j
}

func (r *reader) addStart(j *job, x csp.Var, offset int64) {
	x = x.Plus(-int(offsetOf(x)))
	j.starts, r.jobOf[x.Index()] = append(j.starts, start{x: x, offset: offset, windows: windowsOf(x, r.Domain(x)), present: evaluator.Constant(1)}), j
}

// windowsOf returns the values of a view, given those of its variable.
func windowsOf(x csp.Var, values csp.Domain) (windows []window) {
	for lo, hi := range values.Ranges() {
		a, b := int64(snapshot.Through(x, lo)), int64(snapshot.Through(x, hi))
		windows = append(windows, window{min(a, b), max(a, b)})
	}
	if isNegated(x) {
		slices.Reverse(windows)
	}
	return windows
}

// probe gives the jobs what they read of the evaluator. Tasks on no resource become jobs here.
func (r *reader) probe(p *evaluator.Probes) {
	for _, x := range r.Task.Model.Vars {
		if p.Adopt(x) {
			r.jobFor(x)
		}
	}
	for _, c := range r.Constraints {
		r.probeWindows(p, c)
	}
	for i, capacity := range r.capacities {
		var reads []int
		r.profiles[i].limit = p.Of(capacity, &reads)
		r.isEntangled = r.isEntangled || len(reads) > 0
	}
	for _, j := range r.order {
		if r.Stopped() {
			return
		}
		for _, t := range j.tasks {
			r.probeTask(p, j, t)
		}
		for i := range j.starts {
			r.probeStart(p, j, &j.starts[i])
		}
		for _, c := range j.choices {
			for _, x := range c.options {
				p.Of(x, new([]int))
			}
		}
	}
}

// probeWindows reads the times at which a job may start under some condition, such as that it takes a machine with breaks.
func (r *reader) probeWindows(p *evaluator.Probes, c csp.Constraint) {
	logic, _ := spec.Of(c).(spec.Logic)
	if len(logic.Parts) != 2 {
		return
	}
	when, then, isConditional := structure.Conditional(logic)
	if !isConditional {
		return
	}
	x, values, isOnOne := snapshot.Permitted(then)
	if !isOnOne || r.jobOf[x] == nil || values.Size() == 0 {
		return
	}
	j := r.jobOf[x]
	if at := slices.IndexFunc(j.starts, func(s start) bool { return s.x.Index() == x }); at >= 0 && when.Var().Index() != x {
		own := j.starts[at]
		j.conditions = append(j.conditions, start{x: own.x, offset: own.offset, windows: windowsOf(own.x, values), present: p.Truth(when)})
	}
}

func (r *reader) probeTask(p *evaluator.Probes, j *job, t *task) {
	var reads []int
	of := func(x csp.Var) evaluator.Probe {
		if x == (csp.Var{}) {
			return evaluator.Constant(1)
		}
		return p.Of(x, &reads)
	}
	scope := r.scopes[t]
	t.present = of(scope.present)
	_, presenceIsOwn := r.jobsOf(reads, j)
	t.duration, t.breadth = of(scope.duration), of(scope.breadth)
	others, isOwn := r.jobsOf(reads, j)
	j.isReflexive = j.isReflexive || isOwn
	if len(others) > 0 || presenceIsOwn && len(j.starts) > 1 || t.columns != nil && len(reads) > 0 {
		r.entangled, r.isEntangled = append(r.entangled, t), true
	}
	of(scope.column)
	if at := slices.IndexFunc(j.starts, func(x start) bool { return x.x.Index() == scope.start.Index() }); at > 0 {
		j.starts[at].present = t.present
	}
}

func (r *reader) probeStart(p *evaluator.Probes, j *job, x *start) {
	p.Of(x.x, new([]int))
	if r.Domain(x.x).Size() == 1 {
		return
	}
	for _, f := range p.Floors(x.x) {
		if _, isOwn := r.jobsOf(f.Reads, j); isOwn { // a tie, or a floor that would rise for ever
			continue
		}
		needs, isOwn := r.jobsOf(slices.Concat(f.Reads, f.GuardReads), j)
		x.floors, j.isReflexive = append(x.floors, floor{f, needs}), j.isReflexive || isOwn
		if !isOwn {
			j.before = append(j.before, needs...)
		}
	}
}

// jobsOf returns the other jobs of some variables, and whether any is one of a job's own times.
func (r *reader) jobsOf(variables []int, own *job) (others []*job, isOwn bool) {
	for _, x := range variables {
		switch j := r.jobOf[x]; {
		case j == own:
			isOwn = isOwn || slices.ContainsFunc(j.starts, func(s start) bool { return s.x.Index() == x })
		case !j.marked:
			j.marked, others = true, append(others, j)
		}
	}
	for _, j := range others {
		j.marked = false
	}
	return others, isOwn
}

// findDrags hands the floors of a job that a cycle has cut to the jobs that they need.
func (j *job) findDrags() {
	for i := range j.starts {
		for k := range j.starts[i].floors {
			f := &j.starts[i].floors[k]
			for _, other := range f.needs {
				if other.rank > j.rank && slices.Contains(j.before, other) {
					other.drags, j.canBeDragged = append(other.drags, drag{f, j, &j.starts[i]}), true
				}
			}
		}
	}
}

// sortTopologically makes the first order: by the latest starts, as far as the jobs that they must follow allow.
// It cuts a cycle of those, as limits on a wait make, at the job that can start first.
func (s *scheduler) sortTopologically() {
	slices.SortStableFunc(s.order, func(a, b *job) int { return cmp.Compare(a.starts[0].windows[0].lo, b.starts[0].windows[0].lo) })
	waiting := make([]int, len(s.order))
	for i, j := range s.order {
		j.rank, waiting[i] = i, len(j.before)
		for _, earlier := range j.before {
			earlier.after = append(earlier.after, j)
		}
	}
	var sorted []*job
	enter := func(j *job) { waiting[j.rank], sorted = -1, append(sorted, j) }
	for _, j := range s.order {
		if waiting[j.rank] == 0 {
			enter(j)
		}
	}
	for done, first := 0, 0; done < len(s.order); done++ {
		for ; done == len(sorted); first++ {
			if waiting[first] > 0 {
				enter(s.order[first])
			}
		}
		for _, later := range sorted[done].after {
			waiting[later.rank]--
			if waiting[later.rank] == 0 {
				enter(later)
			}
		}
	}
	s.reorder(0, sorted)
	for _, j := range s.order {
		j.findDrags()
		j.before = slices.DeleteFunc(j.before, func(other *job) bool { return other.rank > j.rank })
		j.after = slices.DeleteFunc(j.after, func(other *job) bool { return other.rank < j.rank })
		windows := j.starts[0].windows
		j.key = windows[len(windows)-1].hi
		if windows[0].lo == j.key && !slices.ContainsFunc(j.tasks, func(t *task) bool { return t.columns != nil }) {
			j.key = -far // it can go nowhere else
		}
	}
	s.sortByKeys()
}
