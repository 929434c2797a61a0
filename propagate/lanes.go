package propagate

import (
	"math/bits"

	"github.com/whittle/whittle/internal/bridge"
	"github.com/whittle/whittle/internal/lanes"
)

// Propagation on lanes: forward checking with naked and hidden singles, a word at
// a time. A lane with one atom left chooses it, which masks out all that conflicts
// with it; a lane with none fails. A choice costs one pass over the state.

func init() { bridge.Coverable, bridge.NewCover, bridge.Choose = coverable, newCover, choose }

func choose(l *lanes.Layout, state, from []lanes.Block, bit int32) (emptied int32) {
	if bit >= 0 {
		lanes.And(state, from, l.Mask(bit))
	}
	lows, guards := l.Lows[:len(state)], l.Guards[:len(state)]
	for b, quiet := 0, 0; quiet < len(state); b++ {
		if b >= len(state) {
			b = 0
		}
		quiet++
		s, low, guard := &state[b], &lows[b], &guards[b]
		for {
			few, k := atMostOneLeft(s[0], low[0], guard[0]), 0
			if f := atMostOneLeft(s[1], low[1], guard[1]); f != 0 {
				few, k = f, 1
			}
			if f := atMostOneLeft(s[2], low[2], guard[2]); f != 0 {
				few, k = f, 2
			}
			if f := atMostOneLeft(s[3], low[3], guard[3]); f != 0 {
				few, k = f, 3
			}
			if few == 0 {
				break
			}
			base := b<<8 | k<<6
			lane := base | bits.TrailingZeros64(few)
			left := s[k&3] & l.Spans[lane]
			if left == 0 {
				return int32(lane)
			}
			lanes.And(state, state, l.Mask(int32(base|bits.TrailingZeros64(left))))
			quiet = 1
		}
	}
	return -1
}

// atMostOneLeft returns the guards of the undecided lanes of w that are empty
// once their lowest atom is dropped.
func atMostOneLeft(w, lows, guards uint64) uint64 {
	return w & guards &^ ((w&(w-lows) | guards) - lows)
}
