package csp

import (
	"fmt"

	"github.com/whittle/whittle/internal/model/spec"
)

// Breaks are a [Domain] of the units of time in which no work is done. Unit t lasts from t up to t+1.

// maxRepeats is the most stretches that [Model.Repeat] makes.
const maxRepeats = 1 << 20

// Repeat returns d, and d shifted by each multiple of a period, as far as a last value. So if time is in days from a Monday,
// the weekends of a year are m.Repeat(Values(5, 6), 7, 364). The result may have up to 2²⁰ stretches.
func (m *Model) Repeat(d Domain, period, last int) Domain {
	switch {
	case period < 1:
		m.fail(fmt.Errorf("repeat: the period %d is below 1", period))
	case !areInRange(d) || !inRange(int64(last)):
		m.fail(fmt.Errorf("repeat: %w", errOutOfRange))
	case d.Size() == 0:
	case (int64(last)-int64(d.Min()))/int64(period) >= maxRepeats/int64(len(d.runs)):
		m.fail(fmt.Errorf("repeat: there would be over %d stretches", maxRepeats))
	default:
		return repeated(d, period, last)
	}
	return Domain{}
}

func repeated(d Domain, period, last int) Domain {
	var runs []run
	for _, r := range d.runs {
		for shift := int64(0); int64(r.lo)+shift <= int64(last); shift += min(int64(period), 2*MaxValue+1) {
			runs = append(runs, run{int(int64(r.lo) + shift), int(min(int64(min(r.hi, last))+shift, int64(last)))})
		}
	}
	return joinRuns(runs)
}

const badBreaks = "the breaks are out of range"

func areInRange(breaks Domain) bool {
	return breaks.Size() == 0 || inRange(int64(breaks.Min())) && inRange(int64(breaks.Max()))
}

// PausingTask adds a task that takes so many units of work, and pauses through the breaks. It starts and ends
// with work, and keeps its resources while it pauses. Its Duration includes the pauses.
func (m *Model) PausingTask(name string, horizon Domain, work int, breaks Domain) Task {
	return m.newPausingTask(name, horizon, work, breaks, m.Const(1))
}

// OptionalPausingTask is to [Model.PausingTask] as [Model.OptionalTask] is to [Model.Task].
func (m *Model) OptionalPausingTask(name string, horizon Domain, work int, breaks Domain) Task {
	return m.markAbsence(m.newPausingTask(name, horizon, work, breaks, m.BoolVar(name+".present")))
}

func (m *Model) newPausingTask(name string, horizon Domain, work int, breaks Domain, present Var) Task {
	if !areInRange(breaks) {
		m.fail(fmt.Errorf("task %s: %s", name, badBreaks))
	}
	if work < 1 || work > MaxValue || breaks.Size() == 0 || !areInRange(breaks) || !areInRange(horizon) {
		return m.newTask(name, horizon, Values(work), present)
	}
	pausing := spec.Pausing{Calendar: m.calendarOf(breaks), Work: int64(work)}
	var inTime []run
	for _, r := range horizon.runs {
		if last := pausing.Time(pausing.Worked(int64(r.hi)) - pausing.Work); last >= int64(r.lo) {
			inTime = append(inTime, run{r.lo, int(last)})
		}
	}
	starts := Domain{inTime}.Intersect(startsClearOf(breaks, 1))
	if starts.Size() == 0 {
		return m.newTask(name, horizon, Domain{}, present)
	}
	longest := min(pausing.Work+breaks.Size(), int64(horizon.Max())-int64(horizon.Min()), MaxValue)
	t := Task{m.IntVar(name+".start", starts), m.IntVar(name+".duration", Range(work, int(longest))), m.IntVar(name+".end", horizon), present}
	m.Add(newBuiltin("Pausing", pausing, []Var{t.Start, t.End}), Sum(t.Start, t.Duration, t.End.Neg()).Eq(0))
	return t
}

// calendarOf lets the tasks with the same breaks share one.
func (m *Model) calendarOf(breaks Domain) spec.Calendar {
	if m.calendars == nil {
		m.calendars = map[*run]spec.Calendar{}
	}
	if _, known := m.calendars[&breaks.runs[0]]; !known {
		m.calendars[&breaks.runs[0]] = spec.NewCalendar(breaks.Ranges())
	}
	return m.calendars[&breaks.runs[0]]
}

// startsClearOf returns the times from which a positive duration meets no break.
func startsClearOf(breaks Domain, duration int64) Domain {
	var starts []run
	from := int64(-MaxValue)
	for _, r := range breaks.runs {
		if last := int64(r.lo) - duration; last >= from {
			starts = append(starts, run{int(from), int(last)})
		}
		from = int64(r.hi) + 1
	}
	if from <= MaxValue {
		starts = append(starts, run{int(from), MaxValue})
	}
	return Domain{starts}
}

// Avoid returns the constraint that t does not run during any of the breaks.
func (t Task) Avoid(breaks Domain) Constraint { return Tasks{t}.Avoid(breaks) }

// Avoid returns the constraint that none of the tasks runs during a break, as when their machine is down.
func (tasks Tasks) Avoid(breaks Domain) Constraint {
	if !areInRange(breaks) {
		return newBuiltin("Avoid", spec.Logic{}).require(false, badBreaks)
	}
	var parts []Constraint
	for _, t := range tasks {
		shortest, longest := t.Duration.bounds()
		if shortest > 0 {
			parts = append(parts, t.ifPresent(In(t.Start, startsClearOf(breaks, shortest))))
		}
		first, _ := t.Start.bounds()
		_, last := t.End.bounds()
		for _, r := range breaks.runs {
			if shortest < longest && int64(r.hi) >= first && int64(r.lo) < last {
				parts = append(parts, t.ifPresent(Clause(t.End.Le(r.lo), t.Start.Ge(r.hi+1), t.Duration.Le(0))))
			}
		}
	}
	return withTasks(logic("Avoid", spec.And, parts...), tasks)
}
