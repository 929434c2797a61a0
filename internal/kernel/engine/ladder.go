package engine

import (
	"cmp"
	"slices"
	"sort"

	"github.com/whittle/whittle/internal/kernel/store"
)

// A wide variable may have an implication at each of thousands of bounds, while
// one event passes only a few of them. Such a side keeps its implications last
// among its reactions and sorted by bound, as the rungs of a ladder. An event
// then costs a binary search and the rungs that it passes.

const minRungs = 16

// sortLadder arranges one side's reactions as a ladder, if that is worth it.
func sortLadder(reactions []reaction) {
	rungs, bound, varied := 0, int32(0), false
	for _, r := range reactions {
		if r.kind == implies {
			rungs, bound, varied = rungs+1, r.at, varied || rungs > 0 && r.at != bound
		}
	}
	if rungs < minRungs || !varied {
		return
	}
	height := func(r reaction) int64 {
		if r.kind != implies {
			return -1 << 32
		}
		return int64(r.at)
	}
	slices.SortStableFunc(reactions, func(a, b reaction) int { return cmp.Compare(height(a), height(b)) })
	reactions[len(reactions)-rungs].kind = climbs
}

// climb sets off the rungs that a side passed in rising from old to now.
func (e *Engine) climb(rungs []reaction, side store.Side, old, now int32) bool {
	d := e.Domains
	for _, r := range rungs[sort.Search(len(rungs), func(i int) bool { return rungs[i].at > old }):] {
		if r.at > now {
			break
		}
		if !d.IsTrue(r.lit) && !d.Set(r.lit, store.BecauseOf(store.Lit{Side: side, Min: r.at}, r.id)) {
			return false
		}
	}
	return true
}
