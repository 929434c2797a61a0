package packed

import "math/bits"

// sharpen removes each atom that conflicts with all that a narrow lane has left,
// which for overlapping all-differents is the rule of locked candidates. It costs
// a pass over the state for each such lane.
func sharpen(l *layout, state []block) (emptied int32) {
	const narrow = 3
	for base := int32(0); int(base) < 256*len(state); base += 64 {
		for open := wordAt(state, base) & wordAt(l.Sentinels, base); open != 0; open &= open - 1 {
			left := wordAt(state, base) & l.Spans[int(base)+bits.TrailingZeros64(open)]
			if left == 0 || bits.OnesCount64(left) > narrow {
				continue
			}
			first, last := int32(bits.TrailingZeros64(left)), int32(bits.Len64(left)-1)
			middle := min(int32(bits.TrailingZeros64(left&(left-1))), last)
			keepAny(state, l.Sentinels, l.Mask(base+first), l.Mask(base+middle), l.Mask(base+last))
		}
	}
	return fixpoint(l, state, state, state)
}
