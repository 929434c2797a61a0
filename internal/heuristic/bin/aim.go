package bin

import (
	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/kernel/store"
)

// An aim lies below the incumbent, by a stride that halves when it is missed.
type aim struct {
	root    *cdcl.Search // nil if there is no memory for it
	gate    store.Lit
	ceiling int64 // of the target, when it was taken
	stride  int64
	takenAt int64 // work
}

const aimPatience = 50_000 // work

func (s *packer) aimBelow(target heuristic.Target) {
	switch a := &s.aim; {
	case a.root == nil:
	case target.Ceiling < a.ceiling:
		if s.Best()-1 > target.Ceiling { // the incumbent is another's
			s.Load(target.Incumbent.Value)
		}
		a.ceiling = target.Ceiling
		s.takeAim(min(2*a.stride, (a.ceiling+1-max(target.Floor, a.root.LeastCost()))/2))
	case a.stride > 1 && s.Work() > a.takenAt+aimPatience:
		s.takeAim(a.stride / 2)
	}
}

// takeAim learns what propagation makes of a lower ceiling. One that it refutes is a proved bound.
func (s *packer) takeAim(stride int64) {
	a, root := &s.aim, s.aim.root
	before := root.Work()
	for aimed := false; !aimed && !root.Stopped(); stride /= 2 {
		a.stride = max(stride, 1)
		ceiling := a.ceiling + 1 - a.stride
		root.Enter(a.gate, nil, 0)
		root.Tighten(ceiling)
		aimed = root.AtRoot()
		if aimed {
			s.narrow(root.Engine().Domains)
		} else if !root.Stopped() {
			s.Task.Prove(ceiling + 1)
		}
		root.Leave()
		aimed = aimed || stride <= 1
	}
	s.Change(int(root.Work() - before))
	a.takenAt = s.Work()
}

// narrow gives the items' bins and the loads the bounds that an engine has for them.
func (s *packer) narrow(d *store.Domains) {
	for _, m := range s.measures {
		for bin, load := range m.vars {
			m.capacities[bin] = d.Max(store.ViewOf(load))
		}
	}
	for _, it := range s.items {
		it.least, it.most = int(d.Min(store.ViewOf(it.x))), int(d.Max(store.ViewOf(it.x)))
		if it.bin != nowhere && (it.bin < it.least || it.bin > it.most || s.overfull(it.bin)) {
			s.put(it, nowhere)
			s.missing = append(s.missing, it)
		}
	}
	s.refill()
}
