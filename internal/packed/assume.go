package packed

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// assumeAll applies the assumptions to the root. Those that contradict each other leave a lane
// empty, for the fixpoint to find. It reports false for a value that is not in its domain.
func (p *Search) assumeAll() bool {
	c, layout, state := p.cover, &p.whole, p.root
	for _, a := range c.Banned {
		layout.Remove(state, a)
	}
	for _, l := range p.Assume {
		x := l.Var().Index()
		if l.Op() == csp.Eq && c.LaneOf[x] >= 0 {
			a := c.Find(x, behindView(l.Var(), l.Value()))
			if a == noAtom {
				return false
			}
			layout.Choose(state, a)
			continue
		}
		for a := c.First[x]; a < c.First[x+1]; a++ {
			switch {
			case l.Holds([]int{snapshot.Through(l.Var(), int(c.Atoms[a].Value))}):
			case layout.rowOf[a] < 0: // its default
				layout.Choose(state, c.other(a))
			default:
				layout.Remove(state, a)
			}
		}
	}
	return true
}

// behindView returns the value of x's variable at which x is v.
func behindView(x csp.Var, v int) int64 {
	negated, offset := x.View()
	if negated {
		return int64(offset) - int64(v)
	}
	return int64(v) - int64(offset)
}
