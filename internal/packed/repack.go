package packed

import (
	"math/bits"
	"slices"
)

// repack moves the search to a layout of only the atoms that are open at the
// root, if they are few, by making its choices again there.
func (p *Search) repack() {
	possible, all := 0, 0
	for b := range p.root {
		for k := range p.root[b] {
			possible, all = possible+bits.OnesCount64(p.root[b][k]), all+bits.OnesCount64(p.whole.Start[b][k])
		}
	}
	if 3*possible > 2*all {
		return
	}
	p.whole.Open(p.root, p.open)
	p.part.Arrange(p.cover, p.open)
	p.layout, p.suspects = &p.part, p.suspects[:0]
	copy(p.states, p.part.Start)
	for level := range p.frames {
		f := &p.frames[level]
		*f = p.repacked(*f)
		fixpoint(p.layout, p.state(level+1), p.state(level), p.layout.Mask(f.base+int32(f.trying)))
	}
}

// repacked translates a frame from the whole layout to the partial one.
func (p *Search) repacked(old frame) frame {
	sentinel := p.part.Sentinel[slices.Index(p.whole.Sentinel, p.whole.SentinelOf(old.base+int32(old.trying)))]
	f := frame{base: sentinel &^ 63, downward: old.downward}
	for from, to := old.all, p.part.Spans[sentinel]; from != 0; to &= to - 1 {
		was, bit := bits.TrailingZeros64(from), bits.TrailingZeros64(to)
		if p.whole.AtomAt[int(old.base)+was] != p.part.AtomAt[int(f.base)+bit] {
			continue
		}
		from &= from - 1
		f.all, f.untried = f.all|1<<bit, f.untried|old.untried>>was&1<<bit
		if was == int(old.trying) {
			f.trying = uint8(bit)
		}
	}
	return f
}
