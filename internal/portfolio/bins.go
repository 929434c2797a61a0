package portfolio

import "github.com/whittle/whittle/internal/kernel/store"

// freeBins takes all the items of a few bins. The lighter a bin, the likelier it is
// taken, since it has room for others' items, or is nearly emptied.
func freeBins(c *chooser) {
	packing := pick(c, c.packings)
	if len(packing.Bins) == 0 {
		return
	}
	value := func(x store.View) int { return int(c.solution[x.Side]) + int(x.Offset) }
	bin := value(pick(c, packing.Bins))
	for range c.random.IntN(1 + len(packing.Loads)>>c.random.IntN(6)) {
		if other := c.random.IntN(len(packing.Loads)); 0 < value(packing.Loads[other]) && value(packing.Loads[other]) < value(packing.Loads[bin]) {
			bin = other
		}
	}
	for _, x := range packing.Bins {
		if value(x) == bin {
			c.free(int32(x.Side.Var()))
		}
	}
	c.domains.Step(len(packing.Bins))
}
