package schedule

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// A Task runs if it is present and not empty.
type Task struct {
	Index           int // in the scope
	Start, Duration store.View
	Present         store.Lit
	Shortest        int64 // of its durations above 0
}

// Tasks translates the tasks of a scope, at the root.
func Tasks(d *store.Domains, scope spec.Tasks[csp.Var]) []Task {
	tasks := make([]Task, len(scope.Starts))
	for i, start := range scope.Starts {
		t := Task{Index: i, Start: store.ViewOf(start), Duration: store.ViewOf(scope.Durations[i]), Present: store.True}
		if scope.Presences != nil {
			t.Present = d.AtLeast(store.ViewOf(scope.Presences[i]), 1)
		}
		if d.Max(t.Duration) > 0 {
			t.Shortest = d.Next(t.Duration, 0)
		} else {
			t.Present = store.False
		}
		tasks[i] = t
	}
	return tasks
}

// Lasts returns the literal that t is not empty.
func (t Task) Lasts(d *store.Domains) store.Lit { return d.AtLeast(t.Duration, 1) }

// A window is where a task runs, at its least duration, as a propagator read it.
// Mirrored, it sees time run backwards, so that one rule serves for both ends.
type window struct {
	*Task
	origin                    store.View // the start, or its negation
	shift                     int64      // the origin less the time at which it starts
	release, deadline, length int64
	open                      store.Lit // all that it still needs in order to run; True if it surely does
}

// read reports false if the task cannot run, or if that is open in two ways.
func (w *window) read(d *store.Domains, t *Task, mirrored bool) bool {
	w.Task, w.origin, w.shift, w.length, w.open = t, t.Start, 0, d.Min(t.Duration), store.True
	switch present := d.IsTrue(t.Present); {
	case w.length == 0 && present && d.Max(t.Duration) > 0:
		w.length, w.open = t.Shortest, t.Lasts(d)
	case w.length == 0 || d.IsFalse(t.Present):
		return false
	case !present:
		w.open = t.Present
	}
	if mirrored {
		w.origin, w.shift = t.Start.Neg(), w.length
	}
	w.release, w.deadline = d.Min(w.origin)-w.shift, d.Max(w.origin)-w.shift+w.length
	return true
}

func (w *window) runs() bool         { return w.open == store.True }
func (w *window) latestStart() int64 { return w.deadline - w.length }
func (w *window) earliestEnd() int64 { return w.release + w.length }

func (w *window) startsFrom(d *store.Domains, time int64) store.Lit {
	return d.AtLeast(w.origin, time+w.shift)
}

func (w *window) startsBy(d *store.Domains, time int64) store.Lit {
	return d.AtMost(w.origin, time+w.shift)
}

// citeLength cites that the task runs so long, but for what is open.
func (w *window) citeLength(s *engine.Context) {
	if w.open != w.Present {
		s.Cite(w.Present)
	}
	if w.runs() || w.open == w.Present {
		s.Cite(s.Domains.AtLeast(w.Duration, w.length))
	}
}

// citeStart cites that the task runs, and starts within from..to.
func (w *window) citeStart(s *engine.Context, from, to int64) {
	s.Cite(w.startsFrom(s.Domains, from))
	s.Cite(w.startsBy(s.Domains, to))
	w.citeLength(s)
}

// imply says that a bound on the start holds if the task runs. One that need not
// run keeps its bounds, and is left out once it cannot keep to this one.
func (w *window) imply(s *engine.Context, bound store.Lit, why func()) bool {
	d, conclusion := s.Domains, bound
	if !w.runs() {
		conclusion = w.open.Not()
	}
	return d.IsTrue(conclusion) || !w.runs() && !d.IsFalse(bound) || s.Set(conclusion, s.Explained(func() {
		why()
		w.citeLength(s)
		if !w.runs() {
			s.Cite(bound.Not())
		}
	}))
}

// A timeline reads tasks in order of release. It keeps that order, which changes little between calls.
type timeline struct {
	tasks    []*Task
	mirrored bool
	windows  []window // of those that may run
	idle     []*Task
}

func newTimeline(tasks []Task, mirrored bool) timeline {
	line := timeline{mirrored: mirrored}
	for i := range tasks {
		if tasks[i].Present != store.False {
			line.tasks = append(line.tasks, &tasks[i])
		}
	}
	return line
}

func (line *timeline) read(d *store.Domains) []window {
	line.windows, line.idle = line.windows[:0], line.idle[:0]
	for _, t := range line.tasks {
		var w window
		if !w.read(d, t, line.mirrored) {
			line.idle = append(line.idle, t)
			continue
		}
		at := len(line.windows)
		line.windows = append(line.windows, w)
		for ; at > 0 && line.windows[at-1].follows(&w); at-- {
			line.windows[at] = line.windows[at-1]
		}
		line.windows[at] = w
	}
	for i := range line.windows {
		line.tasks[i] = line.windows[i].Task
	}
	copy(line.tasks[len(line.windows):], line.idle)
	return line.windows
}

// follows breaks ties by the task, so that the order owes nothing to earlier searches.
func (w *window) follows(other *window) bool {
	return w.release > other.release || w.release == other.release && w.Index > other.Index
}
