package spec

import (
	"iter"
	"sort"
)

// Pausing has a start, which lies in no break, and then the time by which so much work is done between the breaks.
type Pausing struct {
	Calendar
	Work int64 // at least 1
}

// Holds implements [Spec].
func (p Pausing) Holds(v []int) bool { return gives(p, v) }

// Apply implements [Functional].
func (p Pausing) Apply(v []int) (int64, bool) {
	first := p.Worked(int64(v[0]))
	return p.Time(first+p.Work-1) + 1, p.Time(first) == int64(v[0])
}

// A Calendar numbers the units of time that lie outside some breaks. Before the first break, a unit's number is its time.
type Calendar struct{ Breaks []Break }

// A Break lasts from one time up to, but not including, another.
type Break struct {
	From, To int64
	next     int64 // the number of the unit that follows it
}

// NewCalendar takes the first and the last unit of each break, in order and apart.
func NewCalendar(breaks iter.Seq2[int, int]) (c Calendar) {
	var idle int64
	for first, last := range breaks {
		b := Break{int64(first), int64(last) + 1, int64(first) - idle}
		c.Breaks, idle = append(c.Breaks, b), idle+b.To-b.From
	}
	return c
}

// Worked returns the number of the first working unit from a time on.
func (c Calendar) Worked(time int64) int64 {
	begun := sort.Search(len(c.Breaks), func(i int) bool { return c.Breaks[i].From > time })
	if begun == 0 {
		return time
	}
	b := c.Breaks[begun-1]
	return b.next + max(time-b.To, 0)
}

// Time returns when a working unit begins.
func (c Calendar) Time(unit int64) int64 {
	passed := sort.Search(len(c.Breaks), func(i int) bool { return c.Breaks[i].next > unit })
	if passed == 0 {
		return unit
	}
	b := c.Breaks[passed-1]
	return b.To + unit - b.next
}
