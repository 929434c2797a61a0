package engine

import (
	"cmp"
	"math"
	"slices"

	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Lemmas, by Fourier–Motzkin elimination. A term of an inequality is replaced by
// the law behind its bound, again and again. When a variable turns up twice, a
// cycle has closed, and the sum says something that bounds alone cannot see: from
// x + y < z and z < x + y, that 0 < 0. A lemma outlives backtracking, so it also
// serves a search that learns no clauses. They are few, and nothing watches them:
// each is read at every fixpoint, until it has long been idle.

// A lemma is terms ≤ constant, whenever the given literals are true.
type lemma struct {
	Sum
	given []store.Lit
	idle  int // readings since it last changed anything
}

const (
	maxLemmas = 32
	maxIdle   = 1 << 12
)

// sumCycle adds up the cycle that x's bound comes from. It reports false on a conflict.
func (s *study) sumCycle(x store.Side) bool {
	d := s.Domains
	var law *Law
	for met := map[store.Side]bool{}; ; {
		law = s.behind(d.Latest(x))
		if law == nil || len(law.Floors) > 1 || len(law.Floors[0].Terms) == 0 {
			return true
		}
		if met[x] {
			break
		}
		met[x], x = true, slices.MaxFunc(law.Floors[0].Terms, s.byRecency).Side
	}
	first := law.sum()
	l, closed := s.eliminate(lemma{Sum: s.tidy(first.Terms, first.Constant), given: law.Given}, x)
	stuck := func(y store.Side) int64 {
		if y == x.Neg() {
			return -s.lower(x)
		}
		return s.lower(y)
	}
	return !closed || !l.overflows(stuck) || s.apply(s.keep(l))
}

// sumOverflow draws a lemma from a row that cannot hold, and reports whether there was one.
func (s *study) sumOverflow(r *row) bool {
	s.budget -= len(r.terms)
	l, closed := s.eliminate(lemma{Sum: s.tidy(slices.Clone(r.terms), r.limit), given: []store.Lit{r.guard}}, 0)
	if closed {
		s.keep(l)
	}
	return closed
}

// eliminate replaces the wide terms of l, each once and the latest first, and
// returns the last sum in which a cycle closed. Unless the pivot is 0, only cycles
// through it count. If it is, l overflows, and no step may change that.
func (s *study) eliminate(l lemma, pivot store.Side) (best lemma, closed bool) {
	done := map[store.Side]bool{pivot: true, pivot.Neg(): true}
	l.given = slices.Clip(l.given)
	for s.budget > 0 {
		open := slices.DeleteFunc(slices.Clone(l.Terms), func(t Term) bool { return done[t.Side] || !s.isWide(t.Side) })
		if len(open) == 0 {
			break
		}
		t := slices.MaxFunc(open, s.byRecency)
		done[t.Side] = true
		s.budget -= len(l.Terms)
		sum, law := s.replace(l.Sum, t, pivot == 0)
		if law == nil {
			continue
		}
		closes := slices.ContainsFunc(law.Floors[0].Terms, func(u Term) bool {
			return s.isWide(u.Side) && (u.Side.Var() == pivot.Var() || pivot == 0 && l.has(u.Side))
		})
		l.Sum, l.given = sum, append(l.given, law.Given...)
		if closes {
			best, closed = l, true
			if len(l.Terms) <= 1 {
				break
			}
		}
	}
	return best, closed
}

// replace takes t out of a sum by the law behind its bound. If the sum must go on
// overflowing, any other law that sees to that will do, since a fact has no event.
func (s *study) replace(sum Sum, t Term, overflowing bool) (Sum, *Law) {
	try := func(law *Law) (Sum, bool) {
		if law == nil || len(law.Floors) > 1 {
			return Sum{}, false
		}
		total, ok := s.add(sum, law.Coef, law.sum(), t.Coef)
		return total, ok && (!overflowing || total.overflows(s.lower))
	}
	law := s.behind(s.Domains.Latest(t.Side))
	if total, ok := try(law); ok {
		return total, law
	}
	if overflowing {
		for law := range s.laws(t.Side) {
			if total, ok := try(law); ok {
				return total, law
			}
			if s.budget <= 0 {
				break
			}
		}
	}
	return Sum{}, nil
}

func (s *study) byRecency(a, b Term) int {
	return cmp.Compare(s.Domains.Latest(a.Side), s.Domains.Latest(b.Side))
}

// add returns m·a + n·b, or false if its sums might not fit 64 bits.
func (s *study) add(a Sum, m int64, b Sum, n int64) (Sum, bool) {
	s.budget -= len(a.Terms) + len(b.Terms)
	common := GCD(m, n)
	m, n = m/common, n/common
	if float64(m)*s.magnitude(a)+float64(n)*s.magnitude(b) >= 1<<61 {
		return Sum{}, false
	}
	terms := slices.Concat(a.Terms, b.Terms)
	for i := range terms {
		if i < len(a.Terms) {
			terms[i].Coef *= m
		} else {
			terms[i].Coef *= n
		}
	}
	return s.tidy(terms, m*a.Constant+n*b.Constant), true
}

func (s *study) magnitude(sum Sum) float64 {
	total, facts := math.Abs(float64(sum.Constant)), s.Domains.Facts
	for _, t := range sum.Terms {
		total += float64(t.Coef) * float64(max(-facts[t.Side], -facts[t.Side.Neg()], 1))
	}
	return total
}

// tidy puts terms ≤ limit in normal form. It changes the slice.
func (s *study) tidy(terms []Term, limit int64) Sum {
	open, facts := terms[:0], s.Domains.Facts
	for _, t := range terms {
		if facts[t.Side] == -facts[t.Side.Neg()] {
			limit -= t.Coef * int64(facts[t.Side])
		} else {
			open = append(open, t)
		}
	}
	return Sum{Expr{Terms: open}.Merged().Terms, spec.Le, limit}.reduced()
}

func (s Sum) has(x store.Side) bool {
	_, found := slices.BinarySearchFunc(s.Terms, x.Var(), func(t Term, x store.Var) int { return cmp.Compare(t.Side.Var(), x) })
	return found
}

func (s Sum) slack(bound func(store.Side) int64) int64 {
	return -Expr{s.Terms, -s.Constant}.at(bound)
}

func (s Sum) overflows(bound func(store.Side) int64) bool { return s.slack(bound) < 0 }

// keep adds a lemma, in place of the oldest if there is no room.
func (e *Engine) keep(l lemma) *lemma {
	l.given = e.withoutFacts(slices.Clone(l.given))
	e.lemmas = append(e.lemmas[max(len(e.lemmas)+1-maxLemmas, 0):], l)
	return &e.lemmas[len(e.lemmas)-1]
}

// withoutFacts keeps the strongest of the literals on each side, unless it holds at the root.
func (e *Engine) withoutFacts(lits []store.Lit) []store.Lit {
	lits = slices.DeleteFunc(lits, e.context.IsFact)
	slices.SortFunc(lits, func(a, b store.Lit) int { return cmp.Or(cmp.Compare(a.Side, b.Side), cmp.Compare(b.Min, a.Min)) })
	return slices.CompactFunc(lits, func(a, b store.Lit) bool { return a.Side == b.Side })
}

// applyLemmas reports false on a conflict.
func (e *Engine) applyLemmas() bool {
	e.lemmas = slices.DeleteFunc(e.lemmas, func(l lemma) bool { return l.idle > maxIdle })
	for i := range e.lemmas {
		if !e.apply(&e.lemmas[i]) {
			return false
		}
	}
	return true
}

// apply propagates a lemma as a row is propagated. It reports false on a conflict.
func (e *Engine) apply(l *lemma) bool {
	d, doubted := e.Domains, store.True
	l.idle++
	for _, g := range l.given {
		if !d.IsTrue(g) {
			if doubted != store.True || d.IsFalse(g) {
				return true
			}
			doubted = g
		}
	}
	infer := func(conclusion store.Lit, pruned int) bool {
		because := slices.DeleteFunc(slices.Clone(l.given), func(g store.Lit) bool { return g == doubted })
		for i, t := range l.Terms {
			if i != pruned {
				because = append(because, store.Lit{Side: t.Side, Min: d.Lower[t.Side]})
			}
		}
		l.idle = 0
		return d.Set(conclusion, e.listed(because))
	}
	slack := l.slack(e.lower)
	if slack < 0 {
		return infer(doubted.Not(), wholeRow)
	}
	for i, t := range l.Terms {
		if doubted == store.True && t.span(d) > slack {
			infer(store.Lit{Side: t.Side.Neg(), Min: int32(-e.lower(t.Side) - slack/t.Coef)}, i) // the least value stays
		}
	}
	return true
}

// listed returns a reason that is no one constraint's.
func (e *Engine) listed(lits []store.Lit) store.Reason {
	start := e.Domains.Listed()
	for _, l := range lits {
		e.Domains.List(l)
	}
	return store.Because(store.Listed, store.NoOwner, start, e.Domains.Listed())
}
