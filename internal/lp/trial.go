package lp

import (
	"math"

	"github.com/whittle/whittle/internal/constraint/relax"
)

// Cuts by rounding are dense, and slow every node. So they are on trial: they get a few rounds
// at the root, for as long as the bound rises, and are all dropped unless it has risen far.
type trial struct {
	rounds int
	from   float64 // the cost before the first
	cuts   map[*relax.Inequality]bool
	open   bool
}

// StartRounding has [Relaxation.Separate] try them.
func (r *Relaxation) StartRounding() { r.trial = trial{open: true} }

// tryRounding returns another round of cuts, or else gives the verdict.
func (r *Relaxation) tryRounding() (broken []*relax.Inequality) {
	const (
		freeRounds, maxRounds = 2, 20
		risePerRound, rise    = 0.01, 0.1 // as shares of the gap
	)
	t := &r.trial
	if !t.open {
		return nil
	}
	if t.rounds == 0 {
		t.from, t.cuts = r.objective(), map[*relax.Inequality]bool{}
	}
	risen := (r.objective() - t.from) / max(min(float64(r.ceiling)-t.from, math.Abs(t.from)), 1)
	if t.rounds < freeRounds || t.rounds < maxRounds && risen >= risePerRound*float64(t.rounds) {
		t.rounds, broken = t.rounds+1, r.brokenCuts(r.cutRounded)
	}
	for _, row := range broken {
		t.cuts[row] = true
	}
	if len(broken) > 0 {
		return broken
	}
	if risen < rise && len(t.cuts) > 0 {
		r.DropSlack()
		r.Forget(0, func(row *relax.Inequality) bool { return t.cuts[row] })
		r.rebuild()
	}
	*t = trial{}
	return nil
}
