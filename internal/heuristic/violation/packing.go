package violation

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// A binLoad has each item's bin, then the load of one bin. That follows the items, and
// what it lacks of its domain is the violation. So a move that overfills a bin goes on to take an item out.
type binLoad struct {
	bin   int
	sizes []int
}

func (l binLoad) Holds(v []int) bool {
	f, load := spec.FunctionOf(v), int64(0)
	for item, bin := range f.Arguments {
		load += int64(l.sizes[item]) * indicator(bin == l.bin)
	}
	return load == int64(f.Result)
}

func (p *plan) addPacking(c csp.Constraint, s spec.BinPacking) {
	scope := spec.PackingOf(s, c.Scope())
	for _, x := range scope.Bins {
		if bounds := p.bounds(x); bounds.lo < 0 || bounds.hi >= int64(len(scope.Loads)) {
			p.add(csp.In(x, csp.Range(0, len(scope.Loads)-1)))
		}
	}
	for bin, load := range scope.Loads {
		p.add(&snapshot.Rebuilt{Vars: append(slices.Clip(scope.Bins), load), Test: binLoad{bin, s.Sizes}, Origin: c})
	}
}

func (c *compiler) loadOf(l binLoad, bins []expr) expr {
	for item := range bins {
		bins[item] = c.within(bins[item], span{int64(l.bin), int64(l.bin)}).times(int64(l.sizes[item]))
	}
	return c.sum(bins...)
}
