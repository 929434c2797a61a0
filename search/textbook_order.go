package search

// The variable and value orders of the textbook algorithms. They read the domains
// as they stand, so under an algorithm that removes nothing, MRV is the order of
// declared sizes. Any order but the input one reads every open variable at each choice.

import (
	"cmp"
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// maxSorted is the widest domain whose values are sorted or shuffled. A wider one
// is tried in ascending order, from a random value if the order is random.
const maxSorted = 1 << 12

// A valueQueue gives out the ranks of a domain's values, 0 being the least.
type valueQueue struct {
	size, left int64
	hinted     int64 // the rank that goes first, or -1
	at, step   int64
	order      []int32 // if not empty, at indexes this
}

func (q *valueQueue) pop() int64 {
	q.left--
	if q.hinted >= 0 && q.left == q.size-1 {
		return q.hinted
	}
	for {
		rank := q.at
		q.at += q.step
		if q.at == q.size {
			q.at = 0
		}
		if len(q.order) > 0 {
			rank = int64(q.order[rank])
		}
		if rank != q.hinted {
			return rank
		}
	}
}

// choose opens a choice point, reusing the memory of an old one.
func (t *textbookSearch) choose() {
	depth, firstOpen := len(t.choices), 0
	if depth > 0 {
		firstOpen = t.choices[depth-1].firstOpen
	}
	for t.network.Assigned(firstOpen) {
		firstOpen++
	}
	x, hinted := t.hinted()
	if hinted < 0 {
		x = t.pickVar(firstOpen)
	}
	t.choices, t.depthOf[x] = slices.Grow(t.choices, 1)[:depth+1], depth
	c, size := &t.choices[depth], t.network.Size(x)
	*c = choicePoint{
		x: x, firstOpen: firstOpen,
		untried:   valueQueue{size: size, left: size, hinted: hinted, step: 1, order: c.untried.order[:0]},
		conflicts: conflictSet{depths: c.conflicts.depths[:0]},
	}
	t.orderValues(x, &c.untried)
}

// hinted returns the variable of the next literal of the hint that can still be
// met, and the rank of its least value that meets it. The rank is -1 if there is none.
func (t *textbookSearch) hinted() (x int, rank int64) {
	for t.hints < len(t.Options.Hint) {
		x, permitted, _ := snapshot.Permitted(t.Options.Hint[t.hints])
		left := t.network.Domain(x)
		t.hints++
		if meeting := left.Intersect(permitted); meeting.Size() > 0 && !t.network.Assigned(x) {
			return x, left.Intersect(csp.Range(left.Min(), meeting.Min())).Size() - 1
		}
	}
	return 0, -1
}

func (t *textbookSearch) pickVar(firstOpen int) int {
	order, n := t.options.VarOrder, t.network
	if order == DefaultVarOrder || order == InputOrder {
		return firstOpen
	}
	best, lowest := firstOpen, math.Inf(1)
	for x := firstOpen; x < len(t.Problem.Vars) && !t.Stopped(); x++ {
		if n.Assigned(x) {
			continue
		}
		var rank float64
		switch order {
		case MRV:
			rank = float64(n.Size(x))
		case MRVDegree:
			rank = walk.RankBySizeThenDegree(n.Size(x), float64(n.Degree(x, false)))
		case Degree:
			rank = -float64(n.Degree(x, false))
		case DomWDeg:
			rank = float64(n.Size(x)) / float64(n.Degree(x, true))
		case RandomVar:
			rank = float64(t.Random.Uint64())
		case SmallestMin:
			rank = float64(n.Nth(x, 0))
		case LargestMax:
			rank = -float64(n.Nth(x, n.Size(x)-1))
		}
		if rank < lowest {
			best, lowest = x, rank
		}
	}
	return best
}

func (t *textbookSearch) orderValues(x int, q *valueQueue) {
	switch order := t.options.ValueOrder; {
	case order == MaxValue || order == UpperHalf:
		q.at, q.step = q.size-1, -1
	case order == RandomValue && q.size > maxSorted:
		q.at = t.Below(q.size)
	case order == RandomValue:
		for rank := range int32(q.size) {
			q.order = append(q.order, rank)
			other := t.Below(int64(rank) + 1)
			q.order[rank], q.order[other] = q.order[other], rank
		}
	case order == LeastConstraining && q.size > 1 && q.size <= maxSorted:
		lost := make([]int64, q.size)
		for rank := int32(0); int64(rank) < q.size && !t.Stopped(); rank++ {
			q.order, lost[rank] = append(q.order, rank), t.network.RulesOut(x, t.network.Nth(x, int64(rank)))
		}
		slices.SortStableFunc(q.order, func(a, b int32) int { return cmp.Compare(lost[a], lost[b]) })
	}
}
