package packed

import "math/bits"

// An overlap is two lanes that share several atoms. Once one of them has no others left, its choice
// is the other's too, which then loses the rest. For a row and a box, that is the rule of locked candidates.
// A look at one costs two words.
type overlap struct {
	outside [2]uint64 // each lane's atoms that the other lacks
	word    [2]uint32
}

const maxOverlaps = 1 << 13

func overlapsOf(l *layout) (overlaps []overlap) {
	var met []overlap                     // by the lane in hand, among the later ones, each still with its sentinel for its word
	place := make([]int32, len(l.AtomAt)) // in met, plus one; by a sentinel
	for _, lane := range l.Sentinel {
		base, span := lane&^63, l.Spans[lane]
		for left := span; left != 0; left &= left - 1 {
			for _, bit := range l.bitsOf(l.AtomAt[int(base)+bits.TrailingZeros64(left)]) {
				if bit < lane {
					continue
				}
				other := l.SentinelOf(bit)
				if place[other] == 0 {
					met = append(met, overlap{[2]uint64{span, l.Spans[other]}, [2]uint32{uint32(base >> 6), uint32(other)}})
					place[other] = int32(len(met))
				}
				o := &met[place[other]-1]
				o.outside[0], o.outside[1] = o.outside[0]&^(left&-left), o.outside[1]&^(1<<(bit&63))
			}
		}
		for _, o := range met {
			place[o.word[1]], o.word[1] = 0, o.word[1]>>6
			if bits.OnesCount64(span&^o.outside[0]) > 1 {
				overlaps = append(overlaps, o)
			}
		}
		met = met[:0]
		if len(overlaps) > maxOverlaps {
			break
		}
	}
	return overlaps
}

// lock applies the rule to each overlap once, and reports whether it removed an atom.
func lock(l *layout, overlaps []overlap, state []block) (narrowed bool) {
	for overlaps = fromOneSided(overlaps, state); len(overlaps) > 0; overlaps = fromOneSided(overlaps[1:], state) {
		o := &overlaps[0]
		first, second := o.left(state)
		l.RemoveAll(state, int32(o.word[min(second, 1)]<<6), first|second)
		narrowed = true
	}
	return narrowed
}

// fromOneSided skips to the first overlap outside which just one of the lanes has atoms left.
func fromOneSided(overlaps []overlap, state []block) []overlap {
	for i := range overlaps {
		if first, second := overlaps[i].left(state); int64(-first^-second) < 0 {
			return overlaps[i:]
		}
	}
	return nil
}

func (o *overlap) left(state []block) (first, second uint64) {
	return state[o.word[0]>>2][o.word[0]&3] & o.outside[0], state[o.word[1]>>2][o.word[1]&3] & o.outside[1]
}
