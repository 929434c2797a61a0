package packed

import (
	"cmp"
	"maps"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/whittle/whittle/internal/model/spec"
)

// Terms that differ cannot all take the highest place, so the larger a sum's groups of them, the
// tighter its bounds. Two sums that both need high values, or low ones, also hold each other back
// where their terms differ. Only the sum of the two has groups that show it.
const (
	groupTries = 32      // greedy searches, for a sum of several groups
	maxJoined  = 32      // equations that are considered, those that lean most
	maxRange   = 1 << 20 // of one of those, so that nothing overflows
)

// A total is a linear constraint on the places in its variables' lanes.
type total struct {
	op          spec.Op
	weights     map[int32]int64
	constant    int64
	groups      [][]int32 // of variables of one weight that all differ
	least, most int64     // what those can make
}

func (b *filterBuilder) newTotal(op spec.Op, weights map[int32]int64, constant int64) total {
	t := total{op: op, weights: weights, constant: constant}
	for vars := range slices.Chunk(slices.Sorted(maps.Keys(weights)), 64) {
		t.groups = append(t.groups, b.groups(vars, weights)...)
	}
	for _, group := range t.groups {
		weight, size, width := weights[group[0]], int64(len(group)), int64(b.fields[group[0]].width)
		low, high := weight*(size*(size-1)/2), weight*(size*(2*width-size-1)/2)
		t.least, t.most = t.least+min(low, high), t.most+max(low, high)
	}
	return t
}

// lean says how far the constant lies above the middle, in something like standard deviations.
func (t *total) lean() float64 {
	return float64(2*t.constant-t.least-t.most) / math.Sqrt(float64(max(t.most-t.least, 1)))
}

// isTight reports whether a few terms at their worst would use up the room that the constant leaves.
func (b *filterBuilder) isTight(t *total) bool {
	const few = 4
	room := min(t.most-t.constant, t.constant-t.least)
	return slices.ContainsFunc(t.groups, func(group []int32) bool {
		weight := t.weights[group[0]]
		return room < few*max(weight, -weight)*int64(b.fields[group[0]].width-1)
	})
}

// addJoined adds up equations that lean one way and share no variable, for as long as their sum leans further.
func (b *filterBuilder) addJoined() {
	for _, sign := range []float64{1, -1} {
		further := func(t, u total) int { return cmp.Compare(sign*u.lean(), sign*t.lean()) }
		left := slices.DeleteFunc(slices.Clone(b.totals), func(t total) bool {
			return t.op != spec.Eq || len(t.groups) < 2 || t.least < -maxRange || t.most > maxRange ||
				t.constant < t.least || t.constant > t.most || sign*t.lean() <= 0
		})
		slices.SortStableFunc(left, further)
		for left = left[:min(len(left), maxJoined)]; len(left) > 1 && !b.Stopped(); {
			joined, parts := left[0], len(left)
			for left = left[1:]; ; {
				best, partner := joined, -1
				for i := range left {
					if both, ok := b.join(&joined, &left[i]); ok && further(both, best) < 0 {
						best, partner = both, i
					}
				}
				if partner < 0 {
					break
				}
				joined, left = best, slices.Delete(left, partner, partner+1)
			}
			if parts-len(left) > 1 && b.isTight(&joined) {
				b.addTotal(joined)
			}
		}
	}
}

// join reports false if the sum of two equations would say no more than they do.
func (b *filterBuilder) join(t, u *total) (both total, ok bool) {
	const maxTerms = 64
	for x := range u.weights {
		if t.weights[x] != 0 {
			return both, false
		}
	}
	if len(t.weights)+len(u.weights) > maxTerms {
		return both, false
	}
	weights := maps.Clone(t.weights)
	maps.Copy(weights, u.weights)
	both = b.newTotal(spec.Eq, weights, t.constant+u.constant)
	return both, both.most < t.most+u.most
}

// groups splits up to 64 variables into sets of one weight that all differ. Of several
// greedy splits it takes that with the most pairs in its sets.
func (b *filterBuilder) groups(vars []int32, weights map[int32]int64) (groups [][]int32) {
	var weight [64]int64
	var rivals [64]uint64
	for i, x := range vars {
		weight[i] = weights[x]
		for j, y := range vars[:i] {
			if weight[i] == weight[j] && b.differ(x, y) {
				rivals[i], rivals[j] = rivals[i]|1<<j, rivals[j]|1<<i
			}
		}
	}
	var random rand.PCG
	best, most := cliques(rivals[:len(vars)], func() int { return 0 })
	for try := 1; try < groupTries && len(best) > 3 && most > 1; try++ {
		if sets, pairs := cliques(rivals[:len(vars)], func() int { return int(random.Uint64() % uint64(len(vars))) }); pairs > most {
			best, most = sets, pairs
		}
	}
	for _, set := range best {
		var group []int32
		for ; set != 0; set &= set - 1 {
			group = append(group, vars[bits.TrailingZeros64(set)])
		}
		groups = append(groups, group)
	}
	return groups
}

// cliques covers a graph by taking, again and again, the largest clique that grows greedily from any
// vertex. Vertices are tried in a circle, from the one that start gives for each clique.
func cliques(neighbours []uint64, start func() int) (sets []uint64, pairs int) {
	for left := uint64(1)<<len(neighbours) - 1; left != 0; {
		var best uint64
		from := start()
		next := func(among uint64) int { return (bits.TrailingZeros64(bits.RotateLeft64(among, -from)) + from) & 63 }
		for seeds := left; seeds != 0; {
			v := next(seeds)
			seeds &^= 1 << v
			clique := uint64(1) << v
			for common := neighbours[v] & seeds; common != 0; common &= neighbours[v] {
				v = next(common)
				clique |= 1 << v
			}
			if bits.OnesCount64(clique) > bits.OnesCount64(best) {
				best = clique
			}
		}
		size := bits.OnesCount64(best)
		sets, pairs, left = append(sets, best), pairs+size*(size-1)/2, left&^best
	}
	return sets, pairs
}
