package alldiff

import (
	"cmp"
	"slices"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// All-different on bounds (López-Ortiz, Quimper, Tromp and van Beek). When k
// variables lie within k consecutive values, a Hall interval, no other can start
// there. Taking the variables by rising maximum, each uses up the lowest free
// value that it can; two forests with path compression find that value and the
// Hall intervals, in O(n log n) a call. A copy on the negations lowers the maxima.

type hallIntervals struct {
	vars         []hallVar
	byMin, byMax []*hallVar
	// The distinct bounds cut the values into buckets; bucket i is cuts[i-1]..cuts[i]-1.
	cuts       []int64
	free       []int64 // by bucket: the values not used up
	open, hall []int32 // by bucket: toward the next with room, and the end of its Hall interval
}

type hallVar struct {
	view           store.View
	lo, hi         int64
	loRank, hiRank int32
}

func postHall(g engine.Posting, vars []store.View) {
	for _, views := range [][]store.View{vars, store.Negated(vars)} {
		n := 2*len(views) + 2
		p := &hallIntervals{vars: make([]hallVar, len(views)), free: make([]int64, n), open: make([]int32, n), hall: make([]int32, n)}
		for i, w := range views {
			p.vars[i].view = w
			p.byMin, p.byMax = append(p.byMin, &p.vars[i]), append(p.byMax, &p.vars[i])
		}
		if moves := int64(len(views)) * int64(len(views)) / 2; g.Domains.Affords(moves, store.BoolBytes) {
			g.Add(p, engine.OnBounds, engine.Costly)
			continue
		}
		g.Add(hallAtRoot{p}, engine.OnBounds, engine.Costly)
		g.Standby(hallOnStandby{p}, patience)
	}
}

// Each variable that is fixed may move the bounds of all the others. Where the budget has no
// room for that, the intervals are found at the root, and below it only once the constraint keeps failing.
type (
	hallAtRoot    struct{ *hallIntervals }
	hallOnStandby struct{ *hallIntervals }
)

func (p hallAtRoot) Propagate(s *engine.Context) bool {
	return s.Domains.Level() > 0 || p.hallIntervals.Propagate(s)
}

func (p hallOnStandby) Propagate(s *engine.Context) bool {
	return !s.Guarded() || p.hallIntervals.Propagate(s)
}

// Prepare implements [engine.Standby].
func (hallOnStandby) Prepare() {}

func (p *hallIntervals) Propagate(s *engine.Context) bool {
	d := s.Domains
	p.rank(d)
	for i := 1; i < len(p.cuts); i++ {
		p.open[i], p.hall[i], p.free[i] = int32(i-1), int32(i-1), p.cuts[i]-p.cuts[i-1]
	}
	for _, x := range p.byMax {
		bucket := climb(p.open, x.loRank+1)
		first := p.open[bucket]
		p.free[bucket]--
		if p.free[bucket] == 0 {
			p.open[bucket] = bucket + 1
			bucket = climb(p.open, bucket+1)
			p.open[bucket] = first
		}
		compress(p.open, x.loRank+1, bucket, bucket)
		spare := p.free[bucket] - (p.cuts[bucket] - p.cuts[x.hiRank])
		if spare < 0 {
			return s.Fail(s.Explained(func() { p.citeFull(s, x, x.hi); s.Cite(d.AtMost(x.view, x.hi)) }))
		}
		if p.hall[x.loRank] > x.loRank {
			if s.Stopping() {
				return true
			}
			end := climb(p.hall, p.hall[x.loRank])
			if !s.Set(d.AtLeast(x.view, p.cuts[end]), s.Explained(func() { p.citeFull(s, x, p.cuts[end]-1) })) {
				return false
			}
			compress(p.hall, x.loRank, end, end)
		}
		if spare == 0 {
			compress(p.hall, p.hall[x.hiRank], first-1, x.hiRank)
			p.hall[x.hiRank] = first - 1
		}
	}
	return true
}

// rank reads the bounds, sorts them, and finds each among the cuts.
func (p *hallIntervals) rank(d *store.Domains) {
	for i := range p.vars {
		x := &p.vars[i]
		x.lo, x.hi = d.Min(x.view), d.Max(x.view)
	}
	slices.SortFunc(p.byMin, func(a, b *hallVar) int { return cmp.Compare(a.lo, b.lo) })
	slices.SortFunc(p.byMax, func(a, b *hallVar) int { return cmp.Compare(a.hi, b.hi) })
	p.cuts = append(p.cuts[:0], p.byMin[0].lo-2)
	cut := func(v int64) int32 {
		if p.cuts[len(p.cuts)-1] != v {
			p.cuts = append(p.cuts, v)
		}
		return int32(len(p.cuts) - 1)
	}
	starting := p.byMin
	for _, x := range p.byMax {
		for ; len(starting) > 0 && starting[0].lo <= x.hi; starting = starting[1:] {
			starting[0].loRank = cut(starting[0].lo)
		}
		x.hiRank = cut(x.hi + 1)
	}
	cut(p.cuts[len(p.cuts)-1] + 2)
}

// citeFull cites the shortest interval that ends at last, holds x's least value
// and is filled by other variables.
func (p *hallIntervals) citeFull(s *engine.Context, x *hallVar, last int64) {
	d, inside := s.Domains, int64(0)
	for i, y := range slices.Backward(p.byMin) {
		if y == x || y.hi > last {
			continue
		}
		inside++
		if y.lo > x.lo || inside <= last-y.lo {
			continue
		}
		s.Cite(d.AtLeast(x.view, y.lo))
		for _, member := range p.byMin[i:] {
			if member != x && member.hi <= last {
				s.Cite(d.AtLeast(member.view, y.lo))
				s.Cite(d.AtMost(member.view, last))
			}
		}
		return
	}
}

// climb follows links for as long as they lead upwards.
func climb(links []int32, i int32) int32 {
	for links[i] > i {
		i = links[i]
	}
	return i
}

// compress points the path from start, up to but not including end, at root.
func compress(links []int32, start, end, root int32) {
	for start != end {
		links[start], start = root, links[start]
	}
}
