package order

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic/evaluator"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
	"github.com/whittle/whittle/internal/model/structure"
)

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
		for _, t := range j.tasks {
			if r.Stopped() {
				return
			}
			r.probeTask(p, j, t)
		}
		for i := range j.starts {
			if r.Stopped() {
				return
			}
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
		var reads []int
		own.windows, own.present = windowsOf(own.x, values), p.Truth(when, &reads)
		needs, _ := r.jobsOf(reads, j) // a condition on its own time is read where it last stood
		j.conditions = append(j.conditions, condition{own, needs})
		j.needs, j.hasForeignGuards = append(j.needs, needs...), j.hasForeignGuards || len(needs) > 0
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
	if at := slices.IndexFunc(j.starts, func(x start) bool { return x.x.Index() == scope.start.Index() }); at > 0 && !r.isShared[scope.start.Index()] {
		j.starts[at].present = t.present
	}
}

func (r *reader) probeStart(p *evaluator.Probes, j *job, x *start) {
	p.Of(x.x, new([]int))
	if r.Domain(x.x).Size() == 1 {
		return
	}
	for _, f := range p.Floors(x.x) {
		followed, followsItself := r.jobsOf(f.Reads, j)
		if followsItself { // a tie, or a floor that would rise for ever
			continue
		}
		needs, isOwn := r.jobsOf(slices.Concat(f.Reads, f.GuardReads), j)
		x.floors, j.isReflexive = append(x.floors, floor{f, needs}), j.isReflexive || isOwn
		j.needs, j.hasForeignGuards = append(j.needs, needs...), j.hasForeignGuards || len(needs) > len(followed)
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
