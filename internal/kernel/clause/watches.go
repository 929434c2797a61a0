package clause

import (
	"math/bits"

	"github.com/whittle/whittle/internal/base/grow"
	"github.com/whittle/whittle/internal/kernel/store"
)

// A watch is kept with the side whose rise falsifies a watched literal.
type watch struct {
	at      int32     // the bound that does so
	ref     Ref       // complemented for a clause of two
	blocker store.Lit // while it is true the clause need not be read
}

// watches are one list for a Boolean's side, or for a side that has few. An integer's
// many watches are spread over buckets by bound, so that a rise reads only those that it passes.
type watches struct {
	places  []place   // by side; most have no watch, and this is far kinder to the cache than the lists
	lists   [][]watch // by side
	spreads []*spread // those beyond the length are for use again
	spare   []watch
}

// A place says where a side's watches are.
type place int32

const (
	unwatched place = iota
	inOneList
	firstSpread // and so on
)

const buckets = 32

type spread struct {
	least int64 // bound
	shift int
	lists [buckets][]watch
}

func (s *spread) bucket(at int32) int { return int(min(max(int64(at)-s.least, 0)>>s.shift, buckets-1)) }

// Watched reports whether a clause may be watching a side.
func (w *watches) Watched(side store.Side) bool {
	return int(side) < len(w.places) && w.places[side] != unwatched
}

// cover gives every side its list, those of new Booleans too.
func (w *watches) cover(sides int) {
	if sides > len(w.places) {
		w.places, w.lists = grow.To(w.places, sides), grow.To(w.lists, sides)
	}
}

// listFor returns the list that holds the watches of the literal that is false once not is true.
func (w *watches) listFor(not store.Lit) *[]watch {
	if p := w.places[not.Side]; p >= firstSpread {
		s := w.spreads[p-firstSpread]
		return &s.lists[s.bucket(not.Min)]
	}
	w.places[not.Side] = inOneList
	return &w.lists[not.Side]
}

func (w *watches) watch(l store.Lit, ref Ref, blocker store.Lit) {
	not := l.Not()
	list := w.listFor(not)
	if *list == nil {
		const first, lists = 4, 256 // one allocation starts many lists
		if len(w.spare) == 0 {
			w.spare = make([]watch, first*lists)
		}
		*list, w.spare = w.spare[:0:first], w.spare[first:]
	}
	*list = append(*list, watch{not.Min, ref, blocker})
}

// spread moves a side's watches from its list into buckets that cover their bounds.
func (w *watches) spread(side store.Side) {
	list, n := w.lists[side], len(w.spreads)
	if n < cap(w.spreads) && w.spreads[:n+1][n] != nil {
		w.spreads = w.spreads[:n+1]
	} else {
		w.spreads = append(w.spreads, new(spread))
	}
	s, least, greatest := w.spreads[n], list[0].at, list[0].at
	for _, each := range list {
		least, greatest = min(least, each.at), max(greatest, each.at)
	}
	s.least, s.shift = int64(least), bits.Len64(uint64(int64(greatest)-int64(least))/buckets)
	w.places[side], w.lists[side] = firstSpread+place(n), list[:0]
	for _, each := range list {
		w.watch(store.Lit{Side: side, Min: each.at}.Not(), each.ref, each.blocker)
	}
}

func (w *watches) unwatchAll() {
	for _, s := range w.spreads {
		empty(s.lists[:])
	}
	for side, p := range w.places {
		if p == inOneList {
			empty(w.lists[side : side+1])
		}
	}
	clear(w.places)
	w.spreads = w.spreads[:0]
}

func empty(lists [][]watch) {
	for i, list := range lists {
		lists[i] = list[:0]
		if cap(list) > 4*len(list)+16 {
			lists[i] = nil // else every list would keep the most room it ever needed
		}
	}
}
