package packed

import (
	"cmp"
	"slices"
)

// addLanes gives the variables their lanes, and puts the shared ones after them.
func (b *coverBuilder) addLanes(everyLane bool) {
	const mentioned, inLane = 1, 2
	use := b.marks
	clear(use)
	for _, a := range slices.Concat(b.Groups.Members(), b.Banned) {
		use[a] = mentioned
	}
	for _, a := range b.shared.Members() {
		use[a] = inLane
	}
	for x := range b.Vars {
		first, end := b.atomsOf(x)
		lane := int32(b.Lanes.Len())
		if !everyLane && end-first == 2 && use[first]+use[first+1] == inLane && use[first] != mentioned {
			lane, b.Defaults = -1, append(b.Defaults, first+use[first]/inLane)
		} else {
			for b.set = b.set[:0]; first < end; first++ {
				b.set = append(b.set, first)
			}
			b.Lanes.Add(b.set...)
		}
		b.LaneOf = append(b.LaneOf, lane)
	}
	for i := range b.shared.Len() {
		b.Lanes.Add(b.shared.At(i)...)
	}
}

// sortLanes puts first the lanes whose atoms rule out most. Of equally narrow lanes the search
// takes the first, so this is the textbook's tie-break by degree, at no cost for each node.
func (b *coverBuilder) sortLanes() {
	degree := b.marks // by atom
	clear(degree)
	for _, sets := range []*setList{&b.Lanes, &b.Groups} {
		for i := range sets.Len() {
			set := sets.At(i)
			for _, a := range set {
				degree[a] += int32(len(set) - 1)
			}
		}
	}
	order, mean := make([]int32, b.Lanes.Len()), make([]float32, b.Lanes.Len())
	for i := range order {
		order[i] = int32(i)
		for _, a := range b.Lanes.At(i) {
			mean[i] += float32(degree[a])
		}
		mean[i] /= float32(len(b.Lanes.At(i)))
	}
	slices.SortStableFunc(order, func(i, j int32) int { return cmp.Compare(mean[j], mean[i]) })
	var sorted setList
	place := make([]int32, len(order))
	for k, lane := range order {
		sorted.Add(b.Lanes.At(int(lane))...)
		place[lane] = int32(k)
	}
	for x, lane := range b.LaneOf {
		if lane >= 0 {
			b.LaneOf[x] = place[lane]
		}
	}
	b.Lanes = sorted
}
