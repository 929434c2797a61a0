package deduce

// A prover refutes a candidate from some of the clues and units, and keeps the argument. It
// supposes the candidate, plays the singles and the rules, and when they stall goes through the
// places left in one unit. Each failure is traced back, so the argument holds only what it needs,
// and a split that played no part is dropped (Prosser's conflict-directed backjumping).

import (
	"context"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// A cause is a unit or a rule. A supposition has neither.
type cause struct{ unit, rule int32 }

var supposition = cause{none, none}

// An event settles a candidate.
type event struct {
	cause
	candidate int32
	status    status
	needed    bool
}

// A proof shows that its first event, a supposition, cannot hold.
type proof struct {
	events []event
	end    cause    // what then fails; or, if there are cases, the unit whose places they are
	cases  []*proof // each with its own supposition
	needs  []int32  // the candidates settled under outer suppositions that it rests on
	cites  bitset.BitSet
	leaves int
}

func (p *proof) supposed() int { return int(p.events[0].candidate) }

func (p *proof) size() int { return int(p.cites.Count()) }

type prover struct {
	*layout
	*citations
	rules    []*ruleEngine
	isOnPath bool // it has been loaded since the clues were set

	// The board's open candidates, indexed both ways.
	places  [][]int32 // by unit
	within  [][]int32 // by candidate: its units, with the cell first since that cites nothing
	rulesOf [][]int32 // by candidate
	live    []int32   // the units that have places
	root    []tally

	inUse, ruleInUse []bool
	splits           []int32   // the units worth going through
	weights          []float32 // by unit: its part in failures

	status     []status
	tallies    []tally
	trail      []event
	position   []int32 // by settled candidate: in trail
	needed     []bool
	isHarmless []bool  // by candidate: it followed from a supposition that did not fail
	grounds    []int32 // the candidates that are needed
	singles    []int32
	woken      []int32
	isWoken    []bool
	failure    cause
	patience   int // failures that may still be met
	work       int
	lost       []int
}

// load makes the board the starting point of every proof.
func (p *prover) load(b *state, rules []*ruleEngine) {
	candidates, units := len(b.status), len(b.tallies)
	if p.places == nil {
		p.places, p.inUse, p.weights = make([][]int32, units), make([]bool, units), make([]float32, units)
		p.within, p.rulesOf = make([][]int32, candidates), make([][]int32, candidates)
		p.position, p.needed, p.isHarmless = make([]int32, candidates), make([]bool, candidates), make([]bool, candidates)
	}
	p.status, p.tallies, p.root = append(p.status[:0], b.status...), append(p.tallies[:0], b.tallies...), b.tallies
	p.live, p.rules, p.work = p.live[:0], p.rules[:0], 0
	for c := range candidates {
		p.within[c], p.rulesOf[c] = p.within[c][:0], p.rulesOf[c][:0]
	}
	for u := range int32(units) {
		p.places[u] = p.places[u][:0]
		if b.tallies[u].open == 0 {
			continue
		}
		p.live = append(p.live, u)
		for _, c := range p.units[u].Members {
			if b.status[c] != open {
				continue
			}
			p.places[u], p.within[c] = append(p.places[u], int32(c)), append(p.within[c], u)
			if p.isCell(u) {
				slices.Reverse(p.within[c])
			}
		}
	}
	for _, r := range rules {
		isQuick := r.tabulate(b.status)
		if !isQuick && !p.isOnPath {
			clear(r.outcomes) // they would save work, and so make hints depend on earlier paths
		}
		if !isQuick && len(r.Cites) > 1 {
			continue // it follows from others, and is too slow for what it adds
		}
		for _, c := range r.candidates {
			if b.status[c] == open {
				p.rulesOf[c] = append(p.rulesOf[c], int32(len(p.rules)))
			}
		}
		p.rules = append(p.rules, r)
	}
	p.isOnPath = true
	p.ruleInUse, p.isWoken = make([]bool, len(p.rules)), make([]bool, len(p.rules))
}

// use limits proofs to some clues and units.
func (p *prover) use(cited *bitset.BitSet) {
	p.work += (len(p.live) + len(p.rules)) / 8
	for _, u := range p.live {
		p.inUse[u] = p.ofUnit[u] == none || cited.Test(uint(p.ofUnit[u]))
	}
	for i, r := range p.rules {
		p.ruleInUse[i] = cited.IsSuperSet(&r.cites)
	}
	p.splits = p.splits[:0]
}

// useAll leaves out only the derived rules that cite so much that little could be added to them.
func (p *prover) useAll() {
	p.use(bitset.New(uint(len(p.names))).SetAll())
	clear(p.isHarmless)
	for i, r := range p.rules {
		p.ruleInUse[i] = !r.Derived || len(r.Cites) <= maxCited/2
	}
}

// findSplits leaves out the cells that nothing in use speaks of.
func (p *prover) findSplits() {
	isInUse := func(u int32) bool { return p.inUse[u] && !p.isCell(u) }
	isRuleInUse := func(r int32) bool { return p.ruleInUse[r] }
	for _, u := range p.live {
		c := p.places[u][0]
		if p.inUse[u] && p.isExact(u) && (slices.ContainsFunc(p.within[c], isInUse) || slices.ContainsFunc(p.rulesOf[c], isRuleInUse)) {
			p.splits = append(p.splits, u)
		}
	}
}

func (p *prover) settle(c int32, st status, why cause) {
	p.status[c], p.position[c] = st, int32(len(p.trail))
	p.trail = append(p.trail, event{cause: why, candidate: c, status: st})
	p.work++
}

func (p *prover) place(c int32, why cause) {
	p.settle(c, placed, why)
	for _, u := range p.within[c] {
		p.tallies[u].left--
		p.tallies[u].open--
	}
	for _, u := range p.within[c] {
		if p.tallies[u].left != 0 || !p.inUse[u] {
			continue
		}
		for _, other := range p.places[u] {
			if p.status[other] == open {
				p.remove(other, cause{u, none})
			}
		}
	}
}

func (p *prover) remove(c int32, why cause) {
	p.settle(c, removed, why)
	for _, u := range p.within[c] {
		t := &p.tallies[u]
		t.open--
		switch {
		case t.open > t.left || t.left <= 0 || !p.inUse[u] || !p.isExact(u):
		case t.open == t.left:
			p.singles = append(p.singles, u)
		case p.failure == supposition:
			p.failure = cause{u, none}
		}
	}
	for _, r := range p.rulesOf[c] {
		if p.ruleInUse[r] && !p.isWoken[r] && r != why.rule {
			p.isWoken[r], p.woken = true, append(p.woken, r)
		}
	}
}

func (p *prover) undo(length int) {
	for _, e := range p.trail[length:] {
		p.status[e.candidate] = open
		for _, u := range p.within[e.candidate] {
			p.tallies[u].open++
			if e.status == placed {
				p.tallies[u].left++
			}
		}
	}
	p.trail = p.trail[:length]
}

// suppose places c and plays what follows, breadth first. It reports whether that fails.
func (p *prover) suppose(ctx context.Context, c int32) bool {
	p.failure, p.singles, p.woken = supposition, p.singles[:0], p.woken[:0]
	p.place(c, supposition)
	for single, rule := 0, 0; p.failure == supposition && single+rule < len(p.singles)+len(p.woken); {
		if single == len(p.singles) {
			p.applyRule(ctx, p.woken[rule])
			rule++
			continue
		}
		u := p.singles[single]
		single++
		for _, forced := range p.places[u] {
			if p.status[forced] == open && p.failure == supposition {
				p.place(forced, cause{u, none})
			}
		}
	}
	for _, r := range p.woken {
		p.isWoken[r] = false
	}
	return p.failure != supposition
}

func (p *prover) applyRule(ctx context.Context, r int32) {
	var holds bool
	p.isWoken[r] = false
	p.lost, holds = p.rules[r].filter(ctx, p.status, p.lost[:0], &p.work)
	if !holds {
		p.failure = cause{none, r}
	}
	for _, c := range p.lost {
		p.remove(int32(c), cause{none, r})
	}
}

// refute returns a proof that c is false which meets at most so many failures, or nil.
func (p *prover) refute(ctx context.Context, c, failures int) *proof {
	p.patience = failures
	return p.explore(ctx, int32(c))
}

func (p *prover) explore(ctx context.Context, c int32) *proof {
	start := len(p.trail)
	defer p.undo(start)
	if p.suppose(ctx, c) {
		p.patience--
		return p.trace(&proof{end: p.failure, leaves: 1}, start)
	}
	if p.patience < 2 && start == 0 {
		return p.clearPlaced()
	}
	u := p.chooseSplit()
	if u == none {
		return p.clearPlaced()
	}
	found := &proof{end: cause{u, none}}
	for _, place := range p.places[u] {
		if p.status[place] != open {
			continue
		}
		if p.patience < 1 {
			return nil
		}
		inner := p.explore(ctx, place)
		if inner == nil {
			return nil
		}
		if !inner.events[0].needed {
			return p.trace(&proof{end: inner.end, cases: inner.cases}, start)
		}
		found.cases = append(found.cases, inner)
	}
	return p.trace(found, start)
}

// clearPlaced notes that there is no proof for any candidate that is placed now.
func (p *prover) clearPlaced() *proof {
	for _, e := range p.trail {
		p.isHarmless[e.candidate] = p.isHarmless[e.candidate] || e.status == placed
	}
	return nil
}

// chooseSplit prefers a unit with few places, which has lost some and has had a part in failures.
func (p *prover) chooseSplit() int32 {
	if len(p.splits) == 0 {
		p.findSplits()
	}
	p.work += len(p.splits) / 8
	best, bestScore := int32(none), float32(0)
	for _, u := range p.splits {
		t := p.tallies[u]
		if t.left <= 0 {
			continue
		}
		score := (1 + p.weights[u] + float32(p.root[u].open-t.open)) / float32(t.open*t.open*t.open)
		if score > bestScore {
			best, bestScore = u, score
		}
	}
	return best
}
