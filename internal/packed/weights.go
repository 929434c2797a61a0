package packed

import (
	"math"
	"math/bits"
)

// Branching among filters, where the narrowest lane is a poor guide. As in dom/wdeg (Boussemart,
// Hemery, Lecoutre and Sais), lanes gain weight from the failures that they take part in, and the one
// with the most weight for its size is next. Choosing it costs a look at every undecided lane.
type weights struct {
	of     []float32 // by a sentinel's bit
	bySize *scale
}

// What a failure adds to the weight of a lane.
const (
	forChoice  = 1 // the variable's whose value was tried
	forShared  = 2 // another that holds that atom
	forFilter  = 1 // a variable's that the failed filter or quota reads
	forEmptied = 3
)

const (
	leastWeight = 0.01
	firstWeight = 10      // for each filter, over the square of its length
	halfLife    = 1 << 11 // failures
)

// A scale is what a lane's weight counts for, by its size.
type scale [maxWidth + 1]float32

// Size matters less where nearly every variable is in a sum, since a choice there narrows others whatever its lane.
var steep, gentle = func() (steep, gentle scale) {
	for size := 1; size <= maxWidth; size++ {
		steep[size], gentle[size] = 1/float32(size*size), float32(1/math.Sqrt(float64(size*size*size)))
	}
	return steep, gentle
}()

// reset starts with the variables of the shortest filters and quotas.
func (w *weights) reset(s *sieve, q *quotas) {
	w.of, w.bySize = filled(w.of, 256*len(s.layout.Start), leastWeight), &gentle
	summed := map[int32]bool{}
	for _, f := range s.filters {
		for i := range f.fields {
			w.of[f.fields[i].sentinel()] += firstWeight / float32(len(f.fields)*len(f.fields))
			if f.isSum() {
				summed[f.fields[i].variable] = true
			}
		}
	}
	for i := range q.bits.Len() {
		atoms := q.bits.At(i)
		w.add(s.layout, atoms, firstWeight/float32(len(atoms)*len(atoms)))
	}
	if len(summed) == 0 || 10*len(summed) < 9*len(s.fields) {
		w.bySize = &steep
	}
}

// add gives weight to the lanes that hold some bits.
func (w *weights) add(l *layout, bits []int32, weight float32) {
	for _, bit := range bits {
		w.of[l.SentinelOf(bit)] += weight
	}
}

// blame records that choosing an atom failed in a filter or, if that is nil, emptied a lane or overdrew a quota.
func (w *weights) blame(l *layout, atom int32, failed *filter, emptied int32) {
	for i, bit := range l.bitsOf(atom) {
		sentinel := l.SentinelOf(bit)
		if i == 0 {
			w.of[sentinel] += forChoice
		} else if failed == nil || !failed.isSum() { // which says little about any one value
			w.of[sentinel] += forShared
		}
	}
	if failed != nil {
		for i := range failed.fields {
			w.of[failed.fields[i].sentinel()] += forFilter
		}
	} else if emptied != overdrawn {
		w.of[emptied] += forEmptied
	}
}

func (w *weights) halve() {
	for i := range w.of {
		w.of[i] = max(w.of[i]/2, leastWeight)
	}
}

// heaviest returns the sentinel of the lane to branch on, or noLane if all are decided.
func (w *weights) heaviest(l *layout, state []block) int32 {
	best, most := noLane, float32(0)
	for b := range state {
		for k, word := range &state[b] {
			for open := word & l.Sentinels[b][k]; open != 0; open &= open - 1 {
				lane := b<<8 | k<<6 | bits.TrailingZeros64(open)
				if score := w.of[lane] * w.bySize[bits.OnesCount64(word&l.Spans[lane])&63]; score > most {
					best, most = lane, score
				}
			}
		}
	}
	return int32(best)
}
