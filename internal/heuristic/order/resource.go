package order

import (
	"math"
	"slices"
	"sort"

	"github.com/whittle/whittle/internal/base/work"
	"github.com/whittle/whittle/internal/heuristic/evaluator"
	"github.com/whittle/whittle/internal/model/spec"
)

// A resource is the uses of the jobs that have been placed.
type resource interface {
	// earliest returns the first time from a task's own on at which it fits.
	earliest(t *task) int64
	// add returns how far the task is from fitting.
	add(t *task) (faults int64)
	clear()
	// save notes the uses, for restore.
	save()
	restore()
}

// A line is steps in order.
type line[T any] struct {
	*work.Meter
	steps, saved []T
}

func (l *line[T]) save()    { l.saved = append(l.saved[:0], l.steps...) }
func (l *line[T]) restore() { l.steps = append(l.steps[:0], l.saved...); l.Step(1 + len(l.saved)/8) }

// An outline has a height that holds from each step to the next.
type outline struct{ line[step] }

type step struct{ from, height int64 }

func (o *outline) reset(height int64) {
	o.steps = append(o.steps[:0], step{-2 * far, height}, step{2 * far, height})
}

// find returns the step that a point lies on.
func (o *outline) find(point int64) int {
	o.Read(1)
	at, left := 0, len(o.steps)
	for left > 1 {
		half := left / 2
		if o.steps[at+half].from <= point {
			at += half
		}
		left -= half
	}
	return at
}

// split makes a step begin at a point that lies on a given one, and returns its place.
func (o *outline) split(at int, point int64) int {
	if o.steps[at].from == point {
		return at
	}
	o.Step(1 + (len(o.steps)-at)/16)
	o.steps = append(o.steps, step{})
	copy(o.steps[at+2:], o.steps[at+1:])
	o.steps[at+1] = step{point, o.steps[at].height}
	return at + 1
}

// A profile is a Cumulative: the load over time.
type profile struct {
	outline
	limit    evaluator.Probe
	capacity int64
}

func (p *profile) clear() { p.reset(0) }

func (p *profile) earliest(t *task) int64 {
	from, length, room := t.from, t.to-t.from, p.capacity-t.width
	if room < 0 {
		return from
	}
	first := p.find(from)
	at := first
	for ; p.steps[at].from < from+length; at++ {
		if p.steps[at].height > room {
			from = p.steps[at+1].from
		}
	}
	p.Step(at - first)
	return from
}

func (p *profile) add(t *task) (faults int64) {
	first := p.split(p.find(t.from), t.from)
	at := first
	for ; p.steps[at].from < t.to; at++ {
		if p.steps[at+1].from > t.to {
			p.split(at, t.to)
		}
		p.steps[at].height += t.width
		faults = max(faults, p.steps[at].height-p.capacity)
	}
	p.Step(at - first)
	return faults
}

// A machine is a NoOverlap: its tasks in order of time.
type machine struct {
	line[booking]
	spec.NoOverlap
}

type booking struct {
	from, to int64
	index    int
}

func (m *machine) clear() { m.steps = m.steps[:0] }

// following returns the place of the first task that starts after a time.
func (m *machine) following(time int64) int {
	m.Read(1)
	return sort.Search(len(m.steps), func(i int) bool { return m.steps[i].from > time })
}

func (m *machine) earliest(t *task) int64 {
	for at := m.following(t.from); ; at++ {
		m.Step(1)
		from := t.from
		if at > 0 {
			from = max(from, m.steps[at-1].to+m.Setup(m.steps[at-1].index, t.index))
		}
		if at == len(m.steps) || from+t.to-t.from+m.Setup(t.index, m.steps[at].index) <= m.steps[at].from {
			return from
		}
	}
}

func (m *machine) add(t *task) (faults int64) {
	at := m.following(t.from)
	if at > 0 {
		faults += max(m.steps[at-1].to+m.Setup(m.steps[at-1].index, t.index)-t.from, 0)
	}
	if at < len(m.steps) {
		faults += max(t.to+m.Setup(t.index, m.steps[at].index)-m.steps[at].from, 0)
	}
	m.Step(1 + (len(m.steps)-at)/8)
	m.steps = slices.Insert(m.steps, at, booking{t.from, t.to, t.index})
	return faults
}

// A plane is a no-overlap of rectangles: the skyline of those that have been dropped, with time as the height.
type plane struct{ outline }

func (p *plane) clear() { p.reset(-far) }

// earliest also chooses the task's place across: the leftmost of the lowest.
func (p *plane) earliest(t *task) int64 {
	lowest := int64(math.MaxInt64)
	for at := p.find(t.columns[0].lo); at+1 < len(p.steps) && excess(t.columns, p.steps[at].from) == 0 && lowest > t.from; at++ {
		left, height := next(t.columns, p.steps[at].from), t.from
		if left >= p.steps[at+1].from {
			continue
		}
		for k := at; p.steps[k].from < left+t.width && height < lowest; k++ {
			height = max(height, p.steps[k].height)
			p.Step(1)
		}
		if height < lowest {
			t.across, lowest = left, height
		}
	}
	p.Step(len(p.steps))
	return lowest
}

func (p *plane) add(t *task) (faults int64) {
	first := p.split(p.find(t.across), t.across)
	end := p.split(p.find(t.across+t.width), t.across+t.width)
	top := t.to
	for _, under := range p.steps[first:end] {
		faults, top = max(faults, under.height-t.from), max(top, under.height)
	}
	p.steps = slices.Replace(p.steps, first, end, step{t.across, top})
	p.Change(1)
	return faults
}
