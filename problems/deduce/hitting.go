package deduce

// A way to fill the board with a false candidate breaks some clues and units, and any argument
// against that candidate must cite one of them. So an argument is a hitting set of all such breaches.
// Branch and bound looks for a small one, and finds a further breach whenever its choice meets all
// that are known (implicit hitting sets, as in Bogaerts, Gamba and Guns, 2021). If work suffices, it
// misses only arguments with too many cases.

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// maxHittable is the most clues and units in a puzzle for this search, in which a set of them is a word.
const maxHittable = 64

type hitter struct {
	*prover
	effort   effort
	rng      *rand.Rand
	target   int
	breaches [][]uint64 // by candidate
	filling  []bool     // by candidate: it is in the last way found
}

// suitsHitting reports whether this search should have the last effort: when an explanation is near,
// and there are no rules, with which boards are slow to fill.
func (p *prover) suitsHitting(proofs []*proof, e effort) bool {
	isNear := len(proofs) > 0 && !explains(proofs) && proofs[0].size() <= patchSize
	return isNear && e == efforts[len(efforts)-1] && len(p.rules) == 0 && len(p.names) <= maxHittable
}

// hit returns an explanation for one of the false candidates, or nil.
func (p *prover) hit(ctx context.Context, wrong []int, rng *rand.Rand, e effort) *proof {
	h := &hitter{prover: p, effort: e, rng: rng, breaches: make([][]uint64, len(p.status))}
	for _, h.target = range wrong {
		if found := h.branch(ctx, 0, 0, nil, 0); found != nil {
			return p.trim(ctx, found, e.failures)
		}
	}
	return nil
}

// branch adds to chosen, but nothing that is barred. unhit has those of the first known breaches that chosen misses.
func (h *hitter) branch(ctx context.Context, chosen, barred uint64, unhit []uint64, known int) *proof {
	if h.work > h.effort.work || ctx.Err() != nil {
		return nil
	}
	for _, breach := range h.breaches[h.target][known:] {
		if breach&chosen == 0 {
			unhit = append(unhit, breach)
		}
	}
	if len(unhit) == 0 {
		if found := h.try(ctx, chosen); found != nil {
			return found
		}
		unhit = append(unhit, h.findBreach(ctx, chosen, barred))
	}
	known = len(h.breaches[h.target])
	h.work += len(unhit) / 8
	smallest, disjoint, needed := ^uint64(0), uint64(0), bits.OnesCount64(chosen)
	for _, breach := range unhit {
		breach &^= barred
		if bits.OnesCount64(breach) < bits.OnesCount64(smallest) {
			smallest = breach
		}
		if breach&disjoint == 0 {
			disjoint |= breach
			needed++
		}
	}
	for ; smallest != 0 && needed <= maxCited; smallest &= smallest - 1 {
		next := smallest & -smallest
		rest := slices.DeleteFunc(slices.Clone(unhit), func(breach uint64) bool { return breach&next != 0 })
		if found := h.branch(ctx, chosen|next, barred, rest, known); found != nil {
			return found
		}
		barred |= next
	}
	return nil
}

// try refutes the target from a set, or notes a way to fill the board if it finds one.
func (h *hitter) try(ctx context.Context, set uint64) *proof {
	h.use(bitset.From([]uint64{set}))
	clear(h.isHarmless)
	found := h.refute(ctx, h.target, h.effort.failures)
	if h.isHarmless[h.target] {
		h.filling = append(h.filling[:0], h.isHarmless...)
	}
	return found
}

// findBreach keeps as much as it can beside a set that does not refute the target, and returns the rest.
// What is barred comes last, since a breach of that adds no branch.
func (h *hitter) findBreach(ctx context.Context, kept, barred uint64) (breach uint64) {
	if !h.isHarmless[h.target] {
		h.filling = make([]bool, len(h.status))
		h.filling[h.target] = true
	}
	order := h.rng.Perm(len(h.names))
	slices.SortStableFunc(order, func(a, b int) int { return int(barred>>a&1) - int(barred>>b&1) })
	for _, cited := range order {
		switch more := kept | 1<<cited; {
		case more == kept:
		case h.try(ctx, more) == nil && h.isHarmless[h.target]:
			kept = more
		default:
			breach |= 1 << cited
		}
	}
	for c, isIn := range h.filling {
		if isIn {
			h.breaches[c] = append(h.breaches[c], breach)
		}
	}
	return breach
}
