package schedule

import (
	"math"

	"github.com/whittle/whittle/internal/kernel/engine"
)

// Detectable precedences and not-last (Vilím; Torres and Lopez), in O(n²). A task
// starts after all those are done that must start before it can end. And if those
// that must start before its deadline cannot be done by its latest start, it ends
// before one of them starts. Mirrored, the second rule is not-first.

// A block is the tasks from a position on that run and must start by a time, but for one.
type block struct {
	except, first   int
	startBy, finish int64
}

func (line *timeline) detect(s *engine.Context) bool {
	d, windows := s.Domains, line.windows
	for i := range windows {
		t := &windows[i]
		if t.runs() && t.release == t.latestStart() || s.Stopping() {
			continue
		}
		d.Step(2 * len(windows))
		if b := line.startingBefore(t.earliestEnd(), i); b.finish > t.release && !t.imply(s, t.startsFrom(d, b.finish), func() {
			line.citeBlock(s, b)
			s.Cite(t.startsFrom(d, b.startBy+1-t.length))
		}) {
			return false
		}
		if b := line.startingBefore(t.deadline, i); b.finish > t.latestStart() && !t.imply(s, t.startsBy(d, b.startBy-t.length), func() {
			line.citeBlock(s, b)
			s.Cite(t.startsBy(d, b.finish-1))
		}) {
			return false
		}
	}
	return true
}

// startingBefore returns, of the tasks that must start before a time, those that finish last.
func (line *timeline) startingBefore(time int64, except int) block {
	b := block{except: except, finish: math.MinInt64}
	for i := range line.windows {
		t := &line.windows[i]
		if t.release >= time {
			break
		}
		if t.latestStart() >= time || i == except || !t.runs() {
			continue
		}
		if t.release >= b.finish {
			b.first, b.startBy, b.finish = i, math.MinInt64, t.release
		}
		b.startBy, b.finish = max(b.startBy, t.latestStart()), b.finish+t.length
	}
	return b
}

func (line *timeline) citeBlock(s *engine.Context, b block) {
	for i := b.first; i < len(line.windows); i++ {
		if t := &line.windows[i]; t.latestStart() <= b.startBy && i != b.except && t.runs() {
			t.citeStart(s, line.windows[b.first].release, b.startBy)
		}
	}
}
