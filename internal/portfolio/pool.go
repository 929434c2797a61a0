package portfolio

import (
	"math"
	"slices"
	"sync"

	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
)

// A pool is what the strategies of one call share, on every worker: the incumbent,
// the proved bound, the bounds at the root, and short clauses. All but the incumbent
// hold only for solutions that are better than it.
type pool struct {
	sync.Mutex
	standing
	facts    store.Bounds
	clauses  []sharedClause
	learnt   int // of those
	numbered int // clauses, in all
}

type standing struct {
	incumbent      store.Bounds // never changed, only replaced
	cost, proved   int64
	finder, prover string
}

// ceiling returns the greatest cost that is still wanted, within a run's bound.
func (s standing) ceiling(bound int64) int64 {
	if s.incumbent == nil {
		return bound
	}
	return min(bound, s.cost-1)
}

type sharedClause struct {
	lits        []store.Lit
	lbd, number int
	from        *cdcl.Search // nil for a rule of dominance
}

const (
	maxSharedClauses = 1 << 16
	nothingBetter    = math.MaxInt64 // as the proved bound
)

func newPool() *pool { return &pool{standing: standing{cost: walk.NoBound, proved: math.MinInt64}} }

func (p *pool) look() standing {
	p.Lock()
	defer p.Unlock()
	return p.standing
}

// offer makes a solution the incumbent, if it is better, or as good and has more of the engine's variables. It keeps the slice.
func (p *pool) offer(solution store.Bounds, cost int64, finder string) {
	p.Lock()
	defer p.Unlock()
	if cost < p.cost {
		p.incumbent, p.cost, p.finder = solution, cost, finder
	} else if cost == p.cost && len(solution) > len(p.incumbent) {
		p.incumbent = solution
	}
}

// offerSolved offers the solution at which a search stands.
func (p *pool) offerSolved(s *cdcl.Search, finder string) {
	p.offer(slices.Clone(s.Bounds()), s.Objective().Least(s.Bounds()), finder)
}

func (p *pool) prove(bound int64, prover string) {
	p.Lock()
	defer p.Unlock()
	if bound > p.proved {
		p.proved, p.prover = bound, prover
	}
}

// share adds a clause. The older half of the learnt ones make room for it, if need be.
func (p *pool) share(lits []store.Lit, lbd int, from *cdcl.Search) {
	p.Lock()
	defer p.Unlock()
	if p.learnt == maxSharedClauses {
		p.clauses = slices.DeleteFunc(p.clauses, func(c sharedClause) bool {
			isOld := c.from != nil && p.learnt > maxSharedClauses/2
			if isOld {
				p.learnt--
			}
			return isOld
		})
	}
	if from != nil {
		p.learnt++
	}
	p.clauses, p.numbered = append(p.clauses, sharedClause{slices.Clone(lits), lbd, p.numbered, from}), p.numbered+1
}

// exchange trades facts with a search at its root, and gives it the clauses from a
// number on. It returns the next number.
func (p *pool) exchange(s *cdcl.Search, from int) int {
	clauses, next := p.tradeFacts(s, from)
	for _, c := range clauses {
		if c.from != s && !s.Stopped() {
			s.Import(c.lits, c.lbd)
		}
	}
	return next
}

// tradeFacts is the part of an exchange that holds the lock.
func (p *pool) tradeFacts(s *cdcl.Search, from int) (clauses []sharedClause, next int) {
	p.Lock()
	defer p.Unlock()
	own := s.Bounds()
	if p.facts == nil {
		p.facts = slices.Clone(own)
	}
	for side, bound := range own {
		if p.facts[side] > bound {
			s.Require(store.Lit{Side: store.Side(side), Min: p.facts[side]})
		} else {
			p.facts[side] = bound
		}
	}
	first, _ := slices.BinarySearchFunc(p.clauses, from, func(c sharedClause, number int) int { return c.number - number })
	return slices.Clone(p.clauses[first:]), p.numbered
}
