// Package skyline packs rectangles by the bottom-left rule (Baker, Coffman and Rivest): each in
// its turn drops to the lowest place on the outline of those before it. The turns go by
// falling height at first. Then pairs swap theirs, and a swap stays unless more area
// sticks out above the ceiling, which is just under the best top so far.
//
// A packing costs O(n k²) for an outline of k steps. It knows only the bounds of each
// corner, so it proves nothing, and is for an engine to complete and confirm.
package skyline

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/base/work"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Kind moves the rectangles of no-overlaps.
var Kind = heuristic.Kind{
	Suits: heuristic.Has[spec.Rectangles],
	New: func(t heuristic.Task) heuristic.Search {
		return New(t.Root.Engine().Domains, heuristic.Stated[spec.Rectangles](&t.Model.Problem), t.Rand(), t.Stop)
	},
}

// A Search is an order of rectangles on its way to a lower packing.
type Search struct {
	work.Meter
	planes  [][]box // each in its order
	random  *rand.Rand
	stop    *atomic.Bool
	outline []step
	ceiling int64
	excess  float64 // the area that lies too high; infinite if not yet known
	idle    int     // swaps since it fell
	fellAt  int64   // work
}

// A box is a rectangle at its greatest size.
type box struct{ across, up extent }

type extent struct {
	start             store.View
	first, last, size int64 // the bounds of the start, and the length
	at                int64 // the start in the packing
}

// A step of the outline reaches to the next.
type step struct{ from, height int64 }

const (
	far           = 1 << 40
	stallPatience = 20_000_000 // work
	patience      = 200        // swaps without a gain before it gives up, for each rectangle
)

// New returns a search over some no-overlaps of rectangles, from the domains at the root.
func New(d *store.Domains, planes []csp.Constraint, random *rand.Rand, stop *atomic.Bool) *Search {
	s := &Search{random: random, stop: stop, ceiling: far, excess: math.Inf(1)}
	for _, c := range planes {
		s.planes = append(s.planes, read(d, c))
	}
	return s
}

// read takes the axis with more room for up.
func read(d *store.Domains, c csp.Constraint) (boxes []box) {
	var extents [2][]extent
	var room [2]int64
	for axis, tasks := range spec.AxesOf(store.ViewsOf(c.Scope())) {
		for i, start := range tasks.Starts {
			e := extent{start: start, first: d.Min(start), last: d.Max(start), size: d.Max(tasks.Durations[i])}
			extents[axis], room[axis] = append(extents[axis], e), room[axis]+e.last-e.first+e.size
		}
	}
	if room[0] > room[1] {
		slices.Reverse(extents[:])
	}
	for i, across := range extents[0] {
		if up := extents[1][i]; across.size > 0 && up.size > 0 {
			boxes = append(boxes, box{across, up})
		}
	}
	slices.SortStableFunc(boxes, func(a, b box) int {
		return cmp.Or(cmp.Compare(a.up.first, b.up.first), cmp.Compare(a.up.last, b.up.last), cmp.Compare(b.up.size, a.up.size))
	})
	return boxes
}

func (s *Search) stayUnder(start func(up extent) int64) {
	top := int64(-far)
	for _, boxes := range s.planes {
		for _, b := range boxes {
			top = max(top, start(b.up)+b.up.size)
		}
	}
	if top <= s.ceiling {
		s.ceiling, s.excess = top-1, math.Inf(1)
	}
}

// Run looks for a lower top than the incumbent's, and proposes the corners.
func (s *Search) Run(target heuristic.Target, budget int64) (proposal []store.Lit, state heuristic.State) {
	if target.Incumbent != nil {
		s.stayUnder(func(up extent) int64 { return int64(target.Incumbent[up.start.Side]) + int64(up.start.Offset) })
	}
	all := 0
	for _, boxes := range s.planes {
		all += len(boxes)
	}
	for end := s.Work() + budget; s.Work() < end && s.idle < patience*all && !cancel.Stopped(s.stop); {
		if math.IsInf(s.excess, 1) {
			s.excess, s.idle = s.pack(), 0
		} else {
			s.trySwap(s.planes[s.random.IntN(len(s.planes))])
		}
		if s.excess == 0 {
			proposal = s.corners(proposal[:0])
			s.stayUnder(func(up extent) int64 { return up.at })
			if target.Incumbent == nil { // any packing is news
				break
			}
		}
	}
	if s.idle >= patience*all {
		return proposal, heuristic.Finished
	}
	return proposal, heuristic.StateAfter(s.Work(), s.fellAt, stallPatience)
}

func (s *Search) trySwap(boxes []box) {
	s.idle++
	if len(boxes) < 2 {
		return
	}
	a, b := &boxes[s.random.IntN(len(boxes))], &boxes[s.random.IntN(len(boxes))]
	*a, *b = *b, *a
	switch excess := s.pack(); {
	case excess > s.excess:
		*a, *b = *b, *a
	case excess < s.excess:
		s.excess, s.idle, s.fellAt = excess, 0, s.Work()
	}
}

// pack places every box, and returns the area that lies too high.
func (s *Search) pack() (excess float64) {
	for _, boxes := range s.planes {
		s.outline = append(s.outline[:0], step{-far, -far}, step{far, far})
		for i := range boxes {
			if cancel.Stopped(s.stop) {
				return math.Inf(1)
			}
			b := &boxes[i]
			s.drop(b)
			s.raise(b.across.at, b.across.at+b.across.size, b.up.at+b.up.size)
			excess += float64(b.across.size) * float64(max(b.up.at-min(b.up.last, s.ceiling-b.up.size), 0))
		}
	}
	return excess
}

// drop finds a box's lowest place, and of those the leftmost.
func (s *Search) drop(b *box) {
	b.up.at = math.MaxInt64
	for i := 0; s.outline[i].from <= b.across.last; i++ {
		x, y := max(s.outline[i].from, b.across.first), b.up.first
		if x >= s.outline[i+1].from {
			continue
		}
		for k := i; s.outline[k].from < x+b.across.size && y < b.up.at; k++ {
			y = max(y, s.outline[k].height)
			s.Step(1)
		}
		if y < b.up.at {
			b.across.at, b.up.at = x, y
		}
	}
	s.Step(len(s.outline))
}

// raise lifts a stretch of the outline to a height.
func (s *Search) raise(from, to, height int64) {
	first := slices.IndexFunc(s.outline, func(p step) bool { return p.from >= from })
	end := first + slices.IndexFunc(s.outline[first:], func(p step) bool { return p.from > to })
	s.outline = slices.Replace(s.outline, first, end, step{from, height}, step{to, s.outline[end-1].height})
	s.Step(len(s.outline))
	s.Change(1)
}

// corners appends the literals that fix the packing.
func (s *Search) corners(lits []store.Lit) []store.Lit {
	for _, boxes := range s.planes {
		for _, b := range boxes {
			for _, e := range [...]extent{b.across, b.up} {
				value := int32(e.at - int64(e.start.Offset))
				lits = append(lits, store.Lit{Side: e.start.Side, Min: value}, store.Lit{Side: e.start.Side.Neg(), Min: -value})
			}
		}
	}
	return lits
}
