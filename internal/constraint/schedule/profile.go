package schedule

import (
	"math"
	"slices"

	"github.com/whittle/whittle/internal/kernel/store"
)

// A profile is the load that tasks surely put on a resource. It is brought up to date by
// comparing each task with what it was, so backtracking costs it nothing. That also tells
// which tasks are due: those that have changed, or next to whose bounds the load has risen.
type profile struct {
	tasks     []loadTask
	sure      []int32 // the tasks that are in it
	events    []int64 // time<<eventShift | task<<1 | 1 for a start; sorted
	added     []int64 // scratch
	stretches []stretch
	peak      stretch
}

const eventShift = 28

type stretch struct{ from, to, load int64 }

type loadTask struct {
	shape
	compulsory
	number int32 // among the tasks
	rigid  bool  // only its start can change
	due    bool  // it may have values to lose
	moved  bool  // its events are out of date

	start, duration, demand store.View
	present                 store.Lit
}

// A shape is a task's bounds.
type shape struct {
	earliest, latest                      int64 // starts
	shortest, longest, lightest, heaviest int32
	isPresent, isAbsent                   bool
}

// A compulsory part is what a task puts in the profile.
type compulsory struct {
	from, to     int64 // when it surely runs
	length, need int64 // its least duration and demand, or 0 while it may be absent
}

func (p compulsory) loads() bool { return p.from < p.to && p.need > 0 }

func (t *loadTask) shapeIn(d *store.Domains) shape {
	return shape{
		d.Min(t.start), d.Max(t.start),
		int32(d.Min(t.duration)), int32(d.Max(t.duration)), int32(d.Min(t.demand)), int32(d.Max(t.demand)),
		d.IsTrue(t.present), d.IsFalse(t.present),
	}
}

func (t *loadTask) hasChanged(d *store.Domains) bool {
	return t.earliest != d.Min(t.start) || t.latest != d.Max(t.start) || !t.rigid && t.shape != t.shapeIn(d)
}

// touches reports whether t would run within from..to if it started at one of its bounds.
func (t *loadTask) touches(from, to int64) bool {
	longest := int64(t.longest)
	return t.earliest < to && t.earliest+longest > from || t.latest < to && t.latest+longest > from
}

func (p *profile) add(d *store.Domains, t Task, demand store.View) {
	p.tasks = append(p.tasks, loadTask{
		shape: shape{earliest: math.MinInt64}, rigid: d.IsTrue(t.Present) && d.Fixed(t.Duration.Side) && d.Fixed(demand.Side),
		number: int32(len(p.tasks)), start: t.Start, duration: t.Duration, demand: demand, present: t.Present,
	})
}

// update costs O(n), plus sorting the parts that have changed.
func (p *profile) update(d *store.Domains) {
	risenFrom, risenTo, moved := int64(math.MaxInt64), int64(math.MinInt64), false
	p.added = p.added[:0]
	for i := range p.tasks {
		t := &p.tasks[i]
		if !t.hasChanged(d) {
			continue
		}
		was := t.compulsory
		t.shape, t.due = t.shapeIn(d), true
		t.compulsory = compulsory{from: t.latest, to: t.earliest}
		if t.isPresent {
			t.compulsory = compulsory{t.latest, t.earliest + int64(t.shortest), int64(t.shortest), int64(t.lightest)}
		}
		if t.compulsory == was || !t.loads() && !was.loads() {
			continue
		}
		t.moved, moved = true, true
		if t.loads() {
			p.added = append(p.added, t.from<<eventShift|int64(i)<<1|1, t.to<<eventShift|int64(i)<<1)
			if t.from < was.from || t.to > was.to || t.need > was.need {
				risenFrom, risenTo = min(risenFrom, t.from), max(risenTo, t.to)
			}
		}
	}
	if !moved {
		return
	}
	p.replaceEvents()
	p.sure = p.sure[:0]
	for i := range p.tasks {
		t := &p.tasks[i]
		t.moved, t.due = false, t.due || t.touches(risenFrom, risenTo)
		if t.loads() {
			p.sure = append(p.sure, int32(i))
		}
	}
	p.sumEvents()
}

func (p *profile) taskOf(event int64) *loadTask { return &p.tasks[event&(1<<eventShift-1)>>1] }

// replaceEvents drops those of the tasks that have moved, and merges the added ones in from the back.
func (p *profile) replaceEvents() {
	slices.Sort(p.added)
	kept := 0
	for _, event := range p.events {
		if !p.taskOf(event).moved {
			p.events[kept] = event
			kept++
		}
	}
	p.events = append(p.events[:kept], p.added...)
	for i, event := range slices.Backward(p.added) {
		for ; kept > 0 && p.events[kept-1] > event; kept-- {
			p.events[kept+i] = p.events[kept-1]
		}
		p.events[kept+i] = event
	}
}

func (p *profile) sumEvents() {
	p.stretches, p.peak = p.stretches[:0], stretch{}
	var now stretch
	for _, event := range p.events {
		now.to = event >> eventShift
		if now.load > 0 && now.to > now.from {
			p.stretches = append(p.stretches, now)
			if now.load > p.peak.load {
				p.peak = now
			}
		}
		now.from = now.to
		now.load += (event&1*2 - 1) * p.taskOf(event).need
	}
}

// after returns the position of the first stretch that ends after a time.
func (p *profile) after(time int64) int {
	lo, hi := 0, len(p.stretches)
	for lo < hi {
		if middle := (lo + hi) >> 1; p.stretches[middle].to > time {
			hi = middle
		} else {
			lo = middle + 1
		}
	}
	return lo
}
