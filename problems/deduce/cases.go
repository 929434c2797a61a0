package deduce

// Where no pattern applies, the step is the refutation that cites the fewest clues and units: a
// small unsatisfiable subset, as in Demystify (Espasa, Gent and others, 2021). Each candidate is
// refuted from the whole puzzle or a patch of it, and what that cites is dropped one by one. While
// the best is still too large, a few clues are let back in, in the hope that more can then go. The
// least possible size is not promised: work is bounded, by counts, so that hints are repeatable.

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

// A budget is the efforts that a step may make. It falls once the path has had a trial.
type budget struct{ now, afterTrial []effort }

var (
	explaining = budget{efforts[:], efforts[:1]}
	grading    = budget{efforts[:1], nil}
)

// share returns an effort that ends after one of so many parts of the work that e has left.
func (p *prover) share(e effort, parts int) effort {
	return effort{e.failures, p.work + (e.work-p.work)/parts}
}

// promising is how many of the smallest first proofs are always shrunk.
const promising = 12

// maxTold is the most clues and units in a trial whose cases are still worth reading.
const maxTold = 12

func byBrevity(a, b *proof) int { return cmp.Or(a.size()-b.size(), a.leaves-b.leaves) }

// refuteEach returns the proofs that the whole puzzle gives, the briefest first.
func (p *prover) refuteEach(ctx context.Context, candidates []int, e effort) []*proof {
	var proofs []*proof
	p.useAll()
	for _, c := range candidates {
		if ctx.Err() != nil || p.work > e.work {
			break
		}
		if e.failures == 1 && p.isHarmless[c] {
			continue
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

// trim shrinks a proof with no help, while it may still come near an explanation's size.
func (p *prover) trim(ctx context.Context, found *proof, failures int) *proof {
	return p.shrink(ctx, found, found.cites.Clone(), members(&found.cites), failures, patchSize)
}

// shrinkFirst shrinks the most promising proofs, and sorts them again.
func (p *prover) shrinkFirst(ctx context.Context, proofs []*proof, failures int) {
	for i, first := range proofs[:min(len(proofs), promising)] {
		if first.size() > 3*maxCited {
			break
		}
		proofs[i] = p.trim(ctx, first, failures)
	}
	slices.SortStableFunc(proofs, byBrevity)
}

// improve reworks the proofs, the briefer ones more often, until one is small enough.
func (p *prover) improve(ctx context.Context, proofs []*proof, isTrue func(c int) bool, rng *rand.Rand, e effort) []*proof {
	const newcomers = 4
	// The further the best is from small enough, the less of the work is worth spending.
	began := p.work
	isHopeful := func() bool { return p.work-began < (e.work-began)>>(3*(proofs[0].size()-maxCited-1)) }
	for len(proofs) > 0 && !explains(proofs) && isHopeful() && ctx.Err() == nil {
		i := int(float64(len(proofs)) * rng.Float64() * rng.Float64() * rng.Float64())
		old := proofs[i]
		allowed, order := old.cites.Clone(), members(&old.cites)
		rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		near := old.appendNeeded(nil)
		for range newcomers {
			for _, cited := range p.citedAt(near[rng.IntN(len(near))], &old.cites, rng) {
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

// renew refutes again, on the board as it is now, what earlier proofs did, with at most so many times their cases.
func (p *prover) renew(ctx context.Context, earlier []*proof, times int) (proofs []*proof) {
	for _, old := range earlier {
		if p.status[old.supposed()] != open || p.work > efforts[0].work/2 {
			continue
		}
		p.use(&old.cites)
		if found := p.refute(ctx, old.supposed(), times*old.leaves); found != nil {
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

// citedAt picks a unit or a rule that speaks of a candidate, and returns what it cites beyond a set.
func (p *prover) citedAt(c int, beyond *bitset.BitSet, rng *rand.Rand) []int {
	var cites bitset.BitSet
	if len(p.rulesOf[c]) == 0 || len(p.within[c]) > 1 && rng.IntN(2) == 0 {
		p.cite(&cites, p.within[c][rng.IntN(len(p.within[c]))])
	} else {
		// The clues come first, and would be lost among the rules derived from them.
		rules := p.rulesOf[c][:1+rng.IntN(len(p.rulesOf[c]))]
		cites.InPlaceUnion(&p.rules[rules[rng.IntN(len(rules))]].cites)
	}
	return members(cites.Difference(beyond))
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

func openIn(board []status) (list []int) {
	for c, st := range board {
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
// One pass over the board finds several, which serve the next steps too.
func (t *Tutor) contradiction(ctx context.Context) (move, bool) {
	p := &t.prover
	p.load(t.board, slices.Concat(t.rules, t.further))
	t.forcing = briefest(p.renew(ctx, t.forcing[:min(len(t.forcing), 3*promising)], 1))
	if !explains(t.forcing) {
		t.forcing = p.refuteEach(ctx, openIn(t.board.status), effort{1, efforts[0].work})
	}
	p.shrinkFirst(ctx, t.forcing, 1)
	if !explains(t.forcing) {
		return move{}, false
	}
	return refutation(Contradiction, t.forcing[0]), true
}

// explains reports whether the first of some proofs is small enough.
func explains(proofs []*proof) bool { return len(proofs) > 0 && proofs[0].size() <= maxCited }

// cases always finds a move, if only a trial.
func (t *Tutor) cases(ctx context.Context) move {
	if len(t.budget.now) == 0 {
		return move{technique: Trial, remove: []int{t.mostTelling()}}
	}
	p := &t.prover
	p.load(t.board, slices.Concat(t.rules, t.further))
	wrong := slices.DeleteFunc(openIn(t.board.status), t.isTrue)
	// If work runs out, it has gone to the cells with the fewest digits.
	slices.SortStableFunc(wrong, func(a, b int) int { return int(p.root[p.within[a][0]].open - p.root[p.within[b][0]].open) })
	proofs := p.renew(ctx, t.earlier, 2)
	defer func() { t.earlier = proofs }()
	rng := rand.New(rand.NewPCG(1, 1))
	for _, e := range t.budget.now {
		proofs = briefest(append(proofs, p.refuteEach(ctx, wrong, p.share(e, 2))...))
		p.shrinkFirst(ctx, proofs, e.failures)
		if !explains(proofs) && len(p.rules) > 0 {
			proofs = briefest(append(proofs, p.survey(ctx, wrong, rng, p.share(e, 2))...))
		}
		if !p.suitsHitting(proofs, e) {
			proofs = p.improve(ctx, proofs, t.isTrue, rng, e)
		} else if found := p.hit(ctx, wrong, rng, e); found != nil {
			proofs = briefest(append(proofs, found))
		}
		if explains(proofs) && t.vars != nil && proofs[0].cases == nil {
			return refutation(Contradiction, proofs[0])
		} else if explains(proofs) {
			return refutation(Cases, proofs[0])
		}
	}
	c := t.mostTelling()
	t.budget.now = t.budget.afterTrial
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
