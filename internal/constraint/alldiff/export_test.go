package alldiff

import (
	"testing"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// Overflows counts the failures by Martello and Toth's bound that gave a reason.
var Overflows int

type counted struct{ engine.Standby }

func (p counted) Propagate(s *engine.Context) bool {
	ok := p.Standby.Propagate(s)
	if !ok && s.Explaining() && s.Domains.Level() > 0 {
		Overflows++
	}
	return ok
}

// KeepCountsOn has the counting argument run after each change of a bound or a selector, until the test ends.
func KeepCountsOn(t *testing.T) {
	usual := holdCounts
	holdCounts = func(b *engine.Builder, p engine.Standby) {
		var all []store.View
		for i := range len(b.Vars) + b.Optional {
			all = append(all, store.View{Side: store.ModelVar(i).Side()})
		}
		b.AddOver(p, all, store.True)
	}
	t.Cleanup(func() { holdCounts = usual })
}

// A small case never fails often enough to wake a standby.
func init() {
	holdOverflow = func(g engine.Posting, p engine.Standby) {
		g.AddWatching(counted{p}, g.Constraint.Scope(), engine.OnBounds, engine.Cheap)
	}
}
