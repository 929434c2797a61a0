package packed

import (
	"math/bits"

	"github.com/whittle/whittle/internal/kernel/walk"
)

// A laneOrder is a phase in terms of lanes.
type laneOrder struct {
	lanes           []int32
	mrv             bool
	descendingValue []bool
}

func (p *Search) guide(phase walk.Phase) {
	order := laneOrder{mrv: phase.VarOrder != walk.InputOrder}
	for _, x := range phase.Vars {
		negated, _ := x.View()
		order.lanes = append(order.lanes, p.cover.LaneOf[x.Index()])
		order.descendingValue = append(order.descendingValue, negated != (phase.ValueOrder == walk.MaxValue))
	}
	p.guidance = append(p.guidance, order)
}

// first returns the sentinel of the lane that the phase branches on, or noLane, and whether its highest value is first.
func (o *laneOrder) first(l *layout, state []block) (best int32, downward bool) {
	best, fewest := noLane, maxWidth+1
	for i, lane := range o.lanes {
		sentinel := l.Sentinel[lane]
		if sentinel < 0 || wordAt(state, sentinel)>>(sentinel&63)&1 == 0 {
			continue
		}
		if size := bits.OnesCount64(wordAt(state, sentinel) & l.Spans[sentinel]); size < fewest {
			best, fewest, downward = sentinel, size, o.descendingValue[i]
			if !o.mrv || size == 2 {
				break
			}
		}
	}
	return best, downward
}
