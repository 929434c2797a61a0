package packed

import "math/bits"

// An overlap is two lanes that share several atoms. Once one of them has no others left, its choice
// is the other's too, which then loses the rest. For a row and a box, that is the rule of locked candidates.
// A look at one costs two words.
type overlap struct {
	outside [2]uint64 // each lane's atoms that the other lacks
	base    [2]int32  // the first bit of its word
}

const maxOverlaps = 1 << 13

func overlapsOf(l *layout) (overlaps []overlap) {
	var met []overlap                      // by the lane in hand, among the later ones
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
					met = append(met, overlap{[2]uint64{span, l.Spans[other]}, [2]int32{base, other}})
					place[other] = int32(len(met))
				}
				o := &met[place[other]-1]
				o.outside[0], o.outside[1] = o.outside[0]&^(left&-left), o.outside[1]&^(1<<(bit&63))
			}
		}
		for _, o := range met {
			place[o.base[1]], o.base[1] = 0, o.base[1]&^63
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
	for i := range overlaps {
		o := &overlaps[i]
		first, second := wordAt(state, o.base[0])&o.outside[0], wordAt(state, o.base[1])&o.outside[1]
		if int64(-first^-second) < 0 { // just one has any
			l.RemoveAll(state, o.base[0], first)
			l.RemoveAll(state, o.base[1], second)
			narrowed = true
		}
	}
	return narrowed
}
