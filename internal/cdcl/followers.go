package cdcl

import (
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// followers returns the times that several Booleans put in order, and those that must
// always come after such a time. They take part in nearly every failure, so activity would
// branch on their bounds; yet a proof that decides the orders is many times shorter.
func followers(e *engine.Engine) (times bitset.BitSet) {
	const several = 4
	orders := map[store.Side]int{}
	for row := range e.Inequalities {
		if later, isOrder := row.Later(); isOrder && row.Guard != store.True && !e.Domains.Encoded(later) && row.Limit < int64(len(row.Terms)-2) {
			orders[later]++
			times.SetTo(uint(later.Var()), orders[later] >= several)
		}
	}
	isOrdered := func(t engine.Term) bool { return orders[t.Side] >= several }
	for row := range e.Inequalities {
		if later, isOrder := row.Later(); isOrder && row.Guard == store.True && slices.ContainsFunc(row.Terms, isOrdered) {
			times.Set(uint(later.Var()))
		}
	}
	for c := range snapshot.Stated[spec.Cumulative](e.Constraints) { // no order settles that
		for _, x := range c.Scope() {
			times.Clear(uint(store.ViewOf(x).Side.Var()))
		}
	}
	return times
}
