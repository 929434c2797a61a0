package packed

import "math/bits"

// The loops over a whole state, in plain Go. Where the machine has vector instructions, kernels
// take their place. Both forms give the same answers, so a search is the same on any machine.

// noLane stands where a lane's sentinel would.
const noLane = -1

// fewBlocks is the longest state whose sweeps apply two choices rather than four.
const fewBlocks = 3

// fixpointPlain is forward checking with naked and hidden singles. It writes from & mask to state,
// and then has each lane with one atom left choose it, which masks out all that conflicts with it.
// It returns the sentinel of a lane that is left empty, or noLane. The three may be the same.
//
// A sweep over the state applies a few choices at once, and finds the next few: the first in each of the
// first words that have any, within one stretch of 64 words. Two that conflict empty each other's lanes.
func fixpointPlain(l *layout, state, from, mask []block) (emptied int32) {
	lows, sentinels, other := l.Lows[:len(state)], l.Sentinels[:len(state)], mask
	choices := 4
	if len(state) <= fewBlocks {
		choices = 2
	}
	for {
		from, mask, other = from[:len(state)], mask[:len(state)], other[:len(state)]
		var singles [4]int32
		found := 0
		for b := range state {
			s, f, m, o, low, sentinel := &state[b], &from[b], &mask[b], &other[b], &lows[b], &sentinels[b]
			w0, w1, w2, w3 := f[0]&m[0]&o[0], f[1]&m[1]&o[1], f[2]&m[2]&o[2], f[3]&m[3]&o[3]
			s[0], s[1], s[2], s[3] = w0, w1, w2, w3
			if empty(w0, low[0], sentinel[0])|empty(w1, low[1], sentinel[1])|empty(w2, low[2], sentinel[2])|empty(w3, low[3], sentinel[3]) != 0 {
				return firstEmpty(l, state, int32(b<<8))
			}
			if found == choices || single(w0, low[0], sentinel[0])|single(w1, low[1], sentinel[1])|single(w2, low[2], sentinel[2])|single(w3, low[3], sentinel[3]) == 0 {
				continue
			}
			for k := 0; k < len(s) && found < choices && (found == 0 || int(singles[0]>>12) == b>>4); k++ {
				lanes := single(s[k], low[k], sentinel[k])
				singles[found&3] = int32(b<<8 | k<<6 | bits.TrailingZeros64(lanes))
				found += int(min(lanes, 1))
			}
		}
		if found == 0 {
			return noLane
		}
		for i, lane := range singles[:found] {
			singles[i] = l.firstAtom(state, lane)
		}
		for _, bit := range singles[min(found, 2):found] {
			keepPlain(state, l.Mask(bit))
		}
		from, mask, other = state, l.Mask(singles[0]), l.Mask(singles[min(found, 2)-1])
	}
}

// firstEmpty returns the sentinel of the first empty lane from the word at a bit on. There must be one.
func firstEmpty(l *layout, state []block, base int32) int32 {
	for ; ; base += 64 {
		if lanes := empty(wordAt(state, base), wordAt(l.Lows, base), wordAt(l.Sentinels, base)); lanes != 0 {
			return base + int32(bits.TrailingZeros64(lanes))
		}
	}
}

// empty returns the sentinels of w that a borrow reaches. The lowest is that of a lane with no atom.
func empty(w, lows, sentinels uint64) uint64 { return (w ^ (w - lows)) & sentinels }

// single returns the sentinels of the undecided lanes of w that have one atom.
func single(w, lows, sentinels uint64) uint64 {
	return w & sentinels &^ (dropLowest(w, lows, sentinels) - lows)
}

// dropLowest removes the lowest atom of each lane, and sets every sentinel. A lane with no atom must have its own set.
func dropLowest(w, lows, sentinels uint64) uint64 { return w&(w-lows) | sentinels }

// narrowestPlain returns the sentinel of an undecided lane with the fewest atoms in a propagated
// state, or noLane. Of several it takes the first among the suspects, or else the first of all.
// It drops an atom from every lane, again and again, until some are empty.
func narrowestPlain(l *layout, state []block, suspects []suspect) (lane int32) {
	lows, sentinels, rest, marks := l.Lows[:len(state)], l.Sentinels[:len(state)], l.rest[:len(state)], l.marks[:len(state)]
	var undecided, marked uint64
	for b := range state {
		for k, w := range &state[b] {
			rest[b][k] = dropLowest(w, lows[b][k], sentinels[b][k])
			undecided |= w & sentinels[b][k]
		}
	}
	if undecided == 0 {
		return noLane
	}
	for marked == 0 {
		for b := range state {
			for k, w := range &state[b] {
				left := dropLowest(rest[b][k], lows[b][k], sentinels[b][k])
				rest[b][k], marks[b][k] = left, w&sentinels[b][k]&^(left-lows[b][k])
				marked |= marks[b][k]
			}
		}
	}
	for _, s := range suspects {
		if wordAt(marks, s.lane)>>(s.lane&63)&1 == 1 {
			return s.lane
		}
	}
	for wordAt(marks, lane) == 0 {
		lane += 64
	}
	return lane + int32(bits.TrailingZeros64(wordAt(marks, lane)))
}

// keepPlain clears the bits that the mask lacks.
func keepPlain(state, mask []block) {
	mask = mask[:len(state)]
	for i := range state {
		s, m := &state[i], &mask[i]
		s[0] &= m[0]
		s[1] &= m[1]
		s[2] &= m[2]
		s[3] &= m[3]
	}
}
