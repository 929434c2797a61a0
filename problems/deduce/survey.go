package deduce

// A refutation from the whole puzzle wanders, so it misses small arguments that need many cases.
// A survey grows a patch of clues and units that overlap, at random, and tries the candidates
// there with the patch alone. One way to fill the patch clears all the candidates in it.

import (
	"context"
	"math/rand/v2"

	"github.com/bits-and-blooms/bitset"
)

// patchSize is a little more than an explanation may cite.
const patchSize = maxCited + 2

// survey returns the proofs that patches give, until one is small enough or the work is done.
func (p *prover) survey(ctx context.Context, wrong []int, rng *rand.Rand, e effort) (proofs []*proof) {
	scopes, depth := p.scopes(), make([]int, len(p.status))
	for p.work < e.work && ctx.Err() == nil {
		p.use(p.patch(wrong[rng.IntN(len(wrong))], scopes, depth, rng))
		clear(p.isHarmless)
		clear(p.weights)
		undecided := 0
		for _, c := range wrong {
			if depth[c] < 2 || p.isHarmless[c] {
				continue
			}
			if found := p.refute(ctx, c, e.failures); found != nil {
				found = p.trim(ctx, found, e.failures)
				proofs = append(proofs, found)
				if found.size() <= maxCited {
					return proofs
				}
				break
			}
			if p.patience < 1 {
				undecided++
			}
			if undecided == 2 {
				break // the patch needs more cases than a reader should follow
			}
		}
	}
	return proofs
}

// patch grows from a candidate, each time by the best of a few neighbours. It sets depth to how
// many of its clues and units speak of each candidate.
func (p *prover) patch(seed int, scopes [][]int, depth []int, rng *rand.Rand) *bitset.BitSet {
	const rivals = 3
	clear(depth)
	p.work += 1 + len(depth)/8
	patch, covered := new(bitset.BitSet), []int{seed}
	for tries := 0; tries < 3*patchSize && patch.Count() < patchSize; tries++ {
		var best []int
		bestOverlap := -1.0
		for range rivals {
			more := p.citedAt(covered[rng.IntN(len(covered))], patch, rng)
			if len(more) == 0 || int(patch.Count())+len(more) > patchSize {
				continue
			}
			shared, all := 0, 0
			for _, cited := range more {
				all += len(scopes[cited])
				for _, c := range scopes[cited] {
					shared += min(depth[c], 2)
				}
			}
			p.work += 1 + all/16
			if overlap := float64(shared) / float64(all+10); overlap > bestOverlap {
				best, bestOverlap = more, overlap
			}
		}
		for _, cited := range best {
			patch.Set(uint(cited))
			covered = append(covered, scopes[cited]...)
			for _, c := range scopes[cited] {
				depth[c]++
			}
		}
	}
	return patch
}

// scopes returns, for each clue or unit, the open candidates that it speaks of.
func (p *prover) scopes() [][]int {
	sets := make([]bitset.BitSet, len(p.names))
	for _, c := range openIn(p.status) {
		for _, u := range p.within[c] {
			if cited := p.ofUnit[u]; cited != none {
				sets[cited].Set(uint(c))
			}
		}
		for _, r := range p.rulesOf[c] {
			if rule := p.rules[r]; !rule.Derived {
				sets[p.numbers[rule.Cites[0]]].Set(uint(c))
			}
		}
	}
	scopes := make([][]int, len(sets))
	for i := range sets {
		scopes[i] = members(&sets[i])
	}
	return scopes
}
