package csp

import (
	"fmt"
	"slices"

	"github.com/whittle/whittle/internal/model/spec"
)

// A Task runs from Start up to, but not including, End, if Present is 1. No
// constraint on tasks binds an absent one, so its times mean nothing.
//
// [Model.Task] and [Model.OptionalTask] make one. If you fill in the fields
// yourself, also require that Start + Duration = End while the task is present.
type Task struct {
	Start, Duration, End Var
	Present              Var // a Boolean, or the constant 1
}

// Task adds a task that lasts one of some durations, and lies within one unbroken
// run of a horizon: it may end at a run's last value, but never crosses a gap.
func (m *Model) Task(name string, horizon, durations Domain) Task {
	return m.newTask(name, horizon, durations, m.Const(1))
}

// OptionalTask is like [Model.Task], but the task may be absent. While it is, its
// times are auxiliary: see [Model.MarkAuxiliary].
func (m *Model) OptionalTask(name string, horizon, durations Domain) Task {
	return m.markAbsence(m.newTask(name, horizon, durations, m.BoolVar(name+".present")))
}

func (m *Model) markAbsence(t Task) Task {
	m.markAuxiliary(t.Present.True(), t.Start)
	if t.End.base() != t.Start {
		m.markAuxiliary(t.Present.True(), t.Duration, t.End)
	}
	return t
}

func (m *Model) newTask(name string, horizon, durations Domain, present Var) Task {
	if durations.Size() > 0 && durations.Min() < 0 {
		m.fail(fmt.Errorf("task %s: a duration can be negative", name))
	}
	t, starts := Task{Present: present}, startsWithin(horizon, max(durations.Min(), 0))
	if starts.Size() == 0 || durations.Size() == 0 { // it can only be absent, and even then needs times
		m.Add(Named(name+" fits its horizon", present.False()))
		starts, durations = Values(horizon.Min()), Values(0)
	}
	t.Start = m.IntVar(name+".start", starts)
	if durations.Size() == 1 {
		t.Duration, t.End = m.Const(durations.Min()), t.Start.Plus(durations.Min())
		return t
	}
	t.Duration, t.End = m.IntVar(name+".duration", durations), m.IntVar(name+".end", horizon)
	m.Add(t.ifPresent(Sum(t.Start, t.Duration, t.End.Neg()).Eq(0)))
	for i, next := range horizon.runs[1:] {
		m.Add(t.ifPresent(Clause(t.End.Le(horizon.runs[i].hi), t.Start.Ge(next.lo))))
	}
	return t
}

// startsWithin returns the times from which a duration fits into a run of the horizon.
func startsWithin(horizon Domain, duration int) Domain {
	var starts []run
	for _, r := range horizon.runs {
		if int64(r.hi)-int64(r.lo) >= int64(duration) {
			starts = append(starts, run{r.lo, r.hi - duration})
		}
	}
	return Domain{starts}
}

// Alternatives adds an optional task for each of the ways to do whole, which
// last the given times, and requires [Task.OneOf]. They share its Start.
func (m *Model) Alternatives(name string, whole Task, durations ...int) Tasks {
	options := make(Tasks, len(durations))
	for i, present := range m.BoolVars(name, len(durations)) {
		if durations[i] < 0 {
			m.fail(fmt.Errorf("alternatives %s: a duration is negative", name))
		}
		options[i] = Task{whole.Start, m.Const(durations[i]), whole.Start.Plus(durations[i]), present}
	}
	m.Add(whole.OneOf(options))
	return options
}

// Lateness adds a variable for the time by which t ends after it is due, or 0. An absent task is not late.
func (m *Model) Lateness(name string, t Task, due int) Var {
	end := t.End
	if !t.isSure() {
		lo, hi := end.bounds()
		end = m.IntVar(name+".end", Union(Range(int(lo), int(hi)), Values(due)))
		m.Add(ElementVar([]Var{m.Const(due), t.End}, t.Present, end))
	}
	return m.Excess(name, end, int64(due))
}

func (t Task) isSure() bool {
	lo, _ := t.Present.bounds()
	return lo == 1
}

func (t Task) ifPresent(c Constraint) Constraint {
	if t.isSure() {
		return c
	}
	return Implies(t.Present.True(), c)
}

// Before returns the constraint that, if both are present, next starts at least
// delay after t ends. The delay may be negative.
func (t Task) Before(next Task, delay int) Constraint {
	return withTasks(t.ifPresent(next.ifPresent(difference(t.End, next.Start).Le(-int64(delay)))), Tasks{t, next})
}

// OneOf returns the constraint that exactly one of the options is present if t
// is, and none otherwise. That one starts and ends with t.
func (t Task) OneOf(options Tasks) Constraint {
	parts := []Constraint{Sum(options.presences()...).Plus(-1, t.Present).Eq(0)}
	var lengths []int
	lasting := map[int][]Constraint{} // the options that surely take so long
	for _, o := range options {
		parts = append(parts, o.ifPresent(LessEqual(o.Duration, t.Duration)), o.ifPresent(LessEqual(t.Duration, o.Duration)))
		if o.Start != t.Start {
			parts = append(parts, o.ifPresent(Equal(o.Start, t.Start)))
		}
		if lo, hi := o.Duration.bounds(); lo == hi {
			lengths, lasting[int(lo)] = append(lengths, int(lo)), append(lasting[int(lo)], o.Present.True())
		}
	}
	if len(lengths) == len(options) { // then the options that are left bound t's duration
		possible := Values(lengths...)
		parts = append(parts, t.ifPresent(In(t.Duration, possible)))
		for length := range possible.All() {
			parts = append(parts, t.ifPresent(Or(append(lasting[length], t.Duration.Ne(length))...)))
		}
	}
	return withTasks(logic("OneOf", spec.And, parts...), Tasks{t}, options)
}

// Spans returns the constraint that t is present exactly when some part is, and
// then runs from the first start of a present part to the last end.
func (t Task) Spans(parts Tasks) Constraint {
	if len(parts) > 0 && t.isSure() && !slices.ContainsFunc(parts, func(p Task) bool { return !p.isSure() }) {
		var starts, ends []Var
		for _, p := range parts {
			starts, ends = append(starts, p.Start), append(ends, p.End)
		}
		return withTasks(logic("Spans", spec.And, Min(starts, t.Start), Max(ends, t.End)), Tasks{t}, parts)
	}
	var within, first, last []Constraint
	for _, p := range parts {
		within = append(within, p.ifPresent(t.Present.True()), p.ifPresent(LessEqual(t.Start, p.Start)), p.ifPresent(LessEqual(p.End, t.End)))
		first = append(first, And(p.Present.True(), LessEqual(p.Start, t.Start)))
		last = append(last, And(p.Present.True(), LessEqual(t.End, p.End)))
	}
	return withTasks(logic("Spans", spec.And, append(within, t.ifPresent(Or(first...)), t.ifPresent(Or(last...)))...), Tasks{t}, parts)
}

// withTasks records in a new built-in constraint what is wrong with its tasks.
func withTasks(c Constraint, lists ...Tasks) *builtin {
	b := c.(*builtin)
	for _, tasks := range lists {
		for _, t := range tasks {
			lo, hi := t.Present.bounds()
			b.require(t.Present.model != nil, "a task has no Present").
				require(t.Present.declared().Size() == 0 || lo >= 0 && hi <= 1, "a task's Present can be other than 0 or 1")
		}
	}
	return b
}
