package cdcl

import "github.com/whittle/whittle/internal/kernel/store"

// Trying a wide domain's bound, failing, and trying the next value would take as
// many failures as there are values. A bound that has crept for a while is tried
// as the nearer half of the domain instead, which keeps the order of the values.
type creep struct{ bound, steps int32 }

const (
	minCreepWidth = 1 << 10
	maxCreepSteps = 8
)

// bisectIfCreeping returns a decision to make in place of l.
func (b *brancher) bisectIfCreeping(l store.Lit) store.Lit {
	lo, hi := b.domains.Lower[l.Side], -b.domains.Lower[l.Side.Neg()]
	width := int64(hi) - int64(lo)
	if l.Min != hi || width < minCreepWidth {
		return l
	}
	c := b.creeps[l.Side]
	if step := int64(c.bound) - int64(hi); 0 < step && step <= width>>8 {
		c.steps++
	} else if step != 0 {
		c.steps = 0
	}
	b.creeps[l.Side] = creep{hi, c.steps}
	if c.steps >= maxCreepSteps {
		l.Min = int32(int64(hi) - width/2)
	}
	return l
}
