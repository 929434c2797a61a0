package deduce

// Where no pattern applies, the step is the refutation that cites the fewest clues and units: a
// small unsatisfiable subset, as in Demystify (Espasa, Gent and others, 2021). Each candidate is
// refuted from the whole puzzle, and what that cites is dropped one by one. While the best is
// still too large, a few clues are let back in, in the hope that more can then go. The least
// possible size is not promised: work is bounded, by counts, so that hints are repeatable.

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// An effort bounds one search for a small proof.
type effort struct {
	failures int // in one refutation, and so the cases that a reader must follow
	work     int // in candidates settled
}

// Arguments with few cases are looked for first.
var efforts = [...]effort{{6, 2_000_000}, {30, 6_000_000}, {200, 40_000_000}}

// A budget is the efforts that a step may make, before its path's first trial and after it.
type budget struct{ before, after []effort }

var (
	explaining = budget{efforts[:], efforts[:1]}
	grading    = budget{efforts[:1], nil}
)

// promising is how many of the smallest first proofs are always shrunk.
const promising = 12

// maxTold is the most clues and units in a trial whose cases are still worth reading.
const maxTold = 12

func byBrevity(a, b *proof) int { return cmp.Or(a.size()-b.size(), a.leaves-b.leaves) }

// refuteEach returns the proofs that the whole puzzle gives, the briefest first.
func (p *prover) refuteEach(ctx context.Context, candidates []int, e effort) []*proof {
	var proofs []*proof
	p.use(p.everything())
	for _, c := range candidates {
		if ctx.Err() != nil || p.work > e.work {
			break
		}
		clear(p.weights)
		if found := p.refute(ctx, c, e.failures); found != nil {
			proofs = append(proofs, found)
		}
	}
	slices.SortStableFunc(proofs, byBrevity)
	return proofs
}

// shrink tries to do without each of order in turn, with the help of the rest of allowed.
// It stops once more than bound have proved to be needed.
func (p *prover) shrink(ctx context.Context, best *proof, allowed *bitset.BitSet, order []int, failures, bound int) *proof {
	clear(p.weights)
	for _, cited := range order {
		if bound < 0 || ctx.Err() != nil {
			break
		}
		if !allowed.Test(uint(cited)) {
			continue
		}
		p.use(allowed.Clear(uint(cited)))
		found := p.refute(ctx, best.supposed(), failures)
		if found == nil {
			allowed.Set(uint(cited))
			bound--
			continue
		}
		allowed = found.cites.Clone()
		if byBrevity(found, best) <= 0 || found.size() == best.size() && found.leaves > 1 {
			best = found
		}
	}
	return best
}

// shrinkFirst shrinks the most promising proofs, and sorts them again.
func (p *prover) shrinkFirst(ctx context.Context, proofs []*proof, failures int) {
	for i, first := range proofs[:min(len(proofs), promising)] {
		proofs[i] = p.shrink(ctx, first, first.cites.Clone(), members(&first.cites), failures, MaxCited+2)
	}
	slices.SortStableFunc(proofs, byBrevity)
}

// improve reworks the proofs, the briefer ones more often, until one is small enough.
func (p *prover) improve(ctx context.Context, proofs []*proof, isTrue func(c int) bool, e effort) []*proof {
	const newcomers = 4
	rng := rand.New(rand.NewPCG(1, 1))
	for len(proofs) > 0 && proofs[0].size() > MaxCited && p.work < e.work && ctx.Err() == nil {
		i := int(float64(len(proofs)) * rng.Float64() * rng.Float64() * rng.Float64())
		old := proofs[i]
		allowed, order := old.cites.Clone(), members(&old.cites)
		rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		for range newcomers {
			for _, cited := range p.citedNear(old, rng) {
				allowed.Set(uint(cited))
				order = append(order, cited)
			}
		}
		start := old
		if rng.IntN(2) == 0 {
			start = cmp.Or(p.retarget(ctx, old, allowed, isTrue, rng, e.failures), old)
		}
		found := p.shrink(ctx, start, allowed, order, e.failures, old.size())
		if rival := indexOf(proofs, found.supposed()); rival < 0 {
			proofs = append(proofs, found)
		} else if found.size() <= proofs[rival].size() {
			proofs[rival] = found
		}
		slices.SortStableFunc(proofs, byBrevity)
	}
	return proofs
}

func indexOf(proofs []*proof, c int) int {
	return slices.IndexFunc(proofs, func(found *proof) bool { return found.supposed() == c })
}

// briefest keeps one proof for each candidate, and sorts them.
func briefest(proofs []*proof) (kept []*proof) {
	slices.SortStableFunc(proofs, byBrevity)
	for _, found := range proofs {
		if indexOf(kept, found.supposed()) < 0 {
			kept = append(kept, found)
		}
	}
	return kept
}

// renew refutes again, on the board as it is now, what earlier proofs did.
func (p *prover) renew(ctx context.Context, earlier []*proof) (proofs []*proof) {
	for _, old := range earlier {
		if p.status[old.supposed()] != open || p.work > efforts[0].work/2 {
			continue
		}
		p.use(&old.cites)
		if found := p.refute(ctx, old.supposed(), 2*old.leaves); found != nil {
			proofs = append(proofs, found)
		}
	}
	return proofs
}

// retarget refutes another candidate of a proof from the allowed clues and units, or returns nil.
func (p *prover) retarget(ctx context.Context, old *proof, allowed *bitset.BitSet, isTrue func(c int) bool, rng *rand.Rand, failures int) *proof {
	const tries = 8
	near := slices.DeleteFunc(old.appendNeeded(nil), isTrue)
	p.use(allowed)
	for range tries {
		if found := p.refute(ctx, near[rng.IntN(len(near))], failures); found != nil {
			return found
		}
	}
	return nil
}

// citedNear picks a clue or a unit that speaks of a candidate which a proof needs.
func (p *prover) citedNear(old *proof, rng *rand.Rand) []int {
	near := old.appendNeeded(nil)
	c := near[rng.IntN(len(near))]
	var cites bitset.BitSet
	if i := rng.IntN(len(p.within[c]) + len(p.rulesOf[c])); i < len(p.within[c]) {
		p.cite(&cites, p.within[c][i])
	} else {
		cites.InPlaceUnion(&p.rules[p.rulesOf[c][i-len(p.within[c])]].cites)
	}
	return members(cites.Difference(&old.cites))
}

func (p *proof) appendNeeded(list []int) []int {
	for _, e := range p.events {
		if e.needed {
			list = append(list, int(e.candidate))
		}
	}
	for _, inner := range p.cases {
		list = inner.appendNeeded(list)
	}
	return list
}

func (s *state) openCandidates() (list []int) {
	for c, st := range s.status {
		if st == open {
			list = append(list, c)
		}
	}
	return list
}

func refutation(technique Technique, found *proof) move {
	return move{technique: technique, remove: []int{found.supposed()}, proof: found}
}

// contradiction finds a candidate that fails with no need of cases: a forcing chain, or Nishio.
func (t *Tutor) contradiction(ctx context.Context) (move, bool) {
	t.prover.load(t.board, slices.Concat(t.rules, t.further))
	proofs := t.prover.refuteEach(ctx, t.board.openCandidates(), effort{1, efforts[0].work})
	t.prover.shrinkFirst(ctx, proofs, 1)
	if len(proofs) == 0 || proofs[0].size() > MaxCited {
		return move{}, false
	}
	return refutation(Contradiction, proofs[0]), true
}

// cases always finds a move, if only a trial.
func (t *Tutor) cases(ctx context.Context, b budget) move {
	allowed := b.before
	if t.hasTried {
		allowed = b.after
	}
	if len(allowed) == 0 {
		return move{technique: Trial, remove: []int{t.mostTelling()}}
	}
	p := &t.prover
	p.load(t.board, slices.Concat(t.rules, t.further))
	wrong := slices.DeleteFunc(t.board.openCandidates(), t.isTrue)
	// If work runs out, it has gone to the cells with the fewest digits.
	slices.SortStableFunc(wrong, func(a, b int) int { return int(p.root[p.within[a][0]].open - p.root[p.within[b][0]].open) })
	proofs := p.renew(ctx, t.earlier)
	defer func() { t.earlier = proofs }()
	for _, e := range allowed {
		proofs = briefest(append(proofs, p.refuteEach(ctx, wrong, effort{e.failures, (p.work + e.work) / 2})...))
		p.shrinkFirst(ctx, proofs, e.failures)
		proofs = p.improve(ctx, proofs, t.isTrue, e)
		if len(proofs) > 0 && proofs[0].size() <= MaxCited {
			if t.vars != nil && proofs[0].cases == nil {
				return refutation(Contradiction, proofs[0])
			}
			return refutation(Cases, proofs[0])
		}
	}
	c := t.mostTelling()
	t.hasTried = true
	if i := indexOf(proofs, c); i >= 0 && proofs[i].size() <= maxTold {
		return refutation(Trial, proofs[i])
	}
	return move{technique: Trial, remove: []int{c}}
}

// mostTelling picks the false candidate whose removal lets the most singles follow,
// from the units with the fewest places to spare. Search has already shown
// that it leads to no solution, when it proved the solution to be the only one.
func (t *Tutor) mostTelling() int {
	const enough = 20
	b, scratch := t.board, newState(t.layout)
	best, bestSpare, bestGain := none, int32(len(b.status)), -1
	for u, tally := range b.tallies {
		spare := tally.open - tally.left
		if spare > bestSpare {
			continue
		}
		for _, c := range b.units[u].Members {
			if !b.wants(int32(u)) || b.status[c] != open || t.isTrue(c) {
				continue
			}
			scratch.copyFrom(b)
			scratch.remove(c, none)
			if gain := scratch.fillSingles(enough); spare < bestSpare || gain > bestGain {
				best, bestSpare, bestGain = c, spare, gain
			}
		}
	}
	return best
}
