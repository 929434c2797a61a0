package order

import (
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
	ties       map[int][]structure.Tie // by variable
	tiesToHead map[int]structure.Tie   // the same, with each chain cut short
	presences  map[int]csp.Var         // by the variable of a task's start
	isShared   map[int]bool            // a start of tasks with different presences, which always follows its host
	isColumn   map[int]bool
	isWhole    map[int]bool // a presence that is the sum of a choice's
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
	r := reader{scheduler: s, Unread: u, isColumn: map[int]bool{}, isWhole: map[int]bool{}, scopes: map[*task]taskScope{}}
	problem := &search.Task.Model.Problem
	r.readTies(problem)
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
	if machines := heuristic.Stated[spec.NoOverlap](problem); len(machines) > 0 && (s.now.Faults > 0 || s.ceiling < far) && !s.Stopped() {
		s.tabu = tabu.New(s.Task, machines)
	}
	return s
}

func (r *reader) readResource(c csp.Constraint) bool {
	switch k := spec.Of(c).(type) {
	case spec.NoOverlap:
		return r.add(&machine{line: line[booking]{Meter: r.meter}, NoOverlap: k}, tasksOf(c), 1)
	case spec.Cumulative:
		capacity, p := spec.ResourceOf(k, c.Scope()).Capacity, &profile{outline: outline{line[step]{Meter: r.meter}}}
		if r.add(p, tasksOf(c), r.Seen(capacity).Max()) {
			r.profiles, r.capacities = append(r.profiles, p), append(r.capacities, capacity)
			return true
		}
	}
	return false
}

// tasksOf returns nil unless c is a resource.
func tasksOf(c csp.Constraint) []taskScope {
	switch k := spec.Of(c).(type) {
	case spec.NoOverlap:
		return scopesOf(spec.TasksOf(k, c.Scope()), nil)
	case spec.Cumulative:
		resource := spec.ResourceOf(k, c.Scope())
		return scopesOf(resource.Tasks, resource.Demands)
	}
	return nil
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
		j, own := r.jobFor(host), &task{resource: res, resourceIndex: len(r.resources), index: i, offset: offsetOf(host), shortest: int64(r.Seen(t.duration).Min())}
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
	for lo, hi := range snapshot.Seen(x, values).Ranges() {
		windows = append(windows, window{int64(lo), int64(hi)})
	}
	return windows
}
