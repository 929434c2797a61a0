package engine

import (
	"math"
	"slices"

	"github.com/whittle/whittle/internal/kernel/store"
)

// Extrapolation. Replaying the laws behind the latest events raises some sides
// again. Give each a rate, no more than its rise. If every step of the replay
// still follows with all the bounds shifted by k times their rates, then bounds
// that hold at shift k hold at k + 1. By induction they hold for as long as the
// steps keep up: often for ever, which is a conflict. Unlike a sum of laws, this
// sees through rounding, and through the cases of a maximum or an element.

// A replayed step is a law that raised its side.
type replayed struct {
	*Law
	spare []int64 // by floor: how far it could fall and still give that bound
}

type rates map[store.Side]int64

const forEver = math.MaxInt64

// extrapolate leaps to where the creep of x would end. It reports false on a conflict.
func (s *study) extrapolate(x store.Side, since int) bool {
	const worthwhile = 2 // shifts
	steps, rate := s.replay(s.lawsLeadingTo(x, since))
	rate.settle(steps)
	shifts, exact := rate.reach(steps)
	if shifts < worthwhile || !slices.ContainsFunc(steps, func(step replayed) bool { return rate[step.Side] > 0 }) {
		return true
	}
	// Steps that keep up exactly can be shifted down as well, so it does not matter where they start.
	d := s.Domains
	var given []store.Lit
	start := func(y store.Side) {
		if !exact || rate[y] == 0 {
			given = append(given, store.Lit{Side: y, Min: d.Lower[y]})
		}
	}
	seen := map[*Law]bool{}
	for _, step := range steps {
		if !seen[step.Law] {
			seen[step.Law], given = true, append(given, step.Given...)
			start(step.Side)
			for t := range step.terms {
				start(t.Side)
			}
		}
	}
	if shifts == forEver {
		return s.apply(s.keep(lemma{Sum: Sum{Constant: -1}, given: given}))
	}
	var leaps []store.Lit
	for _, step := range steps {
		if y, r := step.Side, rate[step.Side]; r > 0 {
			room := -s.lower(y.Neg()) - s.lower(y)
			leaps = append(leaps, d.AtLeast(store.View{Side: y}, s.lower(y)+r*(min(shifts, room/r)+1)))
		}
	}
	why := s.listed(s.withoutFacts(given))
	return !slices.ContainsFunc(leaps, func(l store.Lit) bool { return !d.Set(l, why) })
}

// lawsLeadingTo returns the laws behind the events that x's bound rests on, oldest first.
func (s *study) lawsLeadingTo(x store.Side, since int) (laws []*Law) {
	trail, needed := s.Domains.Trail, map[store.Side]bool{x: true}
	for at := len(trail) - 1; at >= since && s.budget > 0; at-- {
		if !needed[trail[at].Side] {
			continue
		}
		if law := s.behind(at); law != nil {
			laws = append(laws, law)
			for t := range law.terms {
				needed[t.Side] = true
				s.budget--
			}
		}
	}
	slices.Reverse(laws)
	return laws
}

// replay applies the laws to a copy of the bounds, and returns how far each side rose.
func (s *study) replay(laws []*Law) (steps []replayed, rise rates) {
	rise = rates{}
	bound := func(x store.Side) int64 { return s.lower(x) + rise[x] }
	for _, law := range laws {
		v := law.at(bound)
		if v > -s.lower(law.Side.Neg()) {
			break
		}
		if v > bound(law.Side) {
			step := replayed{law, make([]int64, len(law.Floors))}
			for i, f := range law.Floors {
				step.spare[i] = f.at(bound) - law.Coef*(v-1) - 1
			}
			steps, rise[law.Side] = append(steps, step), v-s.lower(law.Side)
		}
	}
	return steps, rise
}

func (rate rates) of(f Expr) int64 {
	return Expr{Terms: f.Terms}.at(func(x store.Side) int64 { return rate[x] })
}

// settle lowers the rates to what the floors can keep up. One that stands still
// far ahead of its side, as a maximum's other argument may, only limits the reach.
func (rate rates) settle(steps []replayed) {
	const maxPasses = 32
	for pass, lowered := 0, true; lowered && pass < maxPasses; pass++ {
		lowered = false
		for _, step := range steps {
			for i, f := range step.Floors {
				r, kept := rate[step.Side], rate.of(f)/step.Coef
				if kept < r && (kept > 0 || step.spare[i] < step.Coef*r) {
					rate[step.Side], lowered = kept, true
				}
			}
		}
	}
}

// reach returns the greatest shift at which every step follows, and whether each floor has just its side's rate.
func (rate rates) reach(steps []replayed) (shifts int64, exact bool) {
	shifts, exact = forEver, true
	for _, step := range steps {
		for i, f := range step.Floors {
			lag := step.Coef*rate[step.Side] - rate.of(f)
			exact = exact && lag == 0
			if lag > 0 {
				shifts = min(shifts, step.spare[i]/lag)
			}
		}
	}
	return shifts, exact
}
