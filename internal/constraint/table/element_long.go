package table

import (
	"slices"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// A long array is not read whole when one entry changes. Each block of it has a
// propagator that sieves its own indices, and the result's bounds stand for as long
// as two entries that were found earlier still reach them.
const (
	longArray   = 256
	blockLength = 32
)

type block struct {
	whole       *elementVar
	first, last int64
}

func (p *elementVar) postBlocks(g engine.Posting) {
	if len(p.array) <= longArray {
		return
	}
	scope := g.Constraint.Scope()
	for first := 0; first < len(p.array); first += blockLength {
		end := min(first+blockLength, len(p.array))
		g.AddWatching(block{p, int64(first), int64(end - 1)}, append(slices.Clip(scope[first:end]), scope[len(scope)-1]), engine.OnDomain, engine.Cheap)
	}
}

func (b block) Propagate(s *engine.Context) bool {
	_, _, ok := b.whole.sieve(s, b.first, b.last)
	return ok
}

func (p *elementVar) boundsSupported(d *store.Domains) bool {
	return len(p.array) > longArray &&
		p.seek(d, &p.low, func(x store.View) bool { return d.Min(x) <= d.Min(p.result) }) &&
		p.seek(d, &p.high, func(x store.View) bool { return d.Max(x) >= d.Max(p.result) })
}
