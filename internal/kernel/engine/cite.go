package engine

import "github.com/whittle/whittle/internal/kernel/store"

// Shorthand for the built-in propagators, which work on the store's own views
// and literals. A bound may be anything within ±2⁶².

// Floor returns the literal that states w's least value.
func (s *Context) Floor(w store.View) store.Lit {
	return store.Lit{Side: w.Side, Min: s.Domains.Lower[w.Side]}
}

// Ceiling returns the literal that states w's greatest value.
func (s *Context) Ceiling(w store.View) store.Lit { return s.Floor(w.Neg()) }

// Cite lists a true literal for the reason being made, unless it always holds.
func (s *Context) Cite(l store.Lit) {
	if s.Domains.AtLeast(store.View{Side: l.Side}, int64(l.Min)) != store.True {
		s.Domains.List(l)
	}
}

// Since returns the reason made of true literals.
func (s *Context) Since(lits ...store.Lit) Reason {
	if !s.Explaining() {
		return Reason{}
	}
	start := s.Domains.Listed()
	for _, l := range lits {
		s.Cite(l)
	}
	return s.ReasonFrom(start)
}

// Explained returns the reason that list cites. It calls list at once, unless explaining is off.
func (s *Context) Explained(list func()) Reason {
	if !s.Explaining() {
		return Reason{}
	}
	start := s.Domains.Listed()
	list()
	return s.ReasonFrom(start)
}

// AtLeast makes w ≥ v because of some true literals.
func (s *Context) AtLeast(w store.View, v int64, because ...store.Lit) bool {
	return v <= s.Domains.Min(w) || s.Set(s.Domains.AtLeast(w, v), s.Since(because...))
}

// AtMost makes w ≤ v because of some true literals.
func (s *Context) AtMost(w store.View, v int64, because ...store.Lit) bool {
	return v >= s.Domains.Max(w) || s.Set(s.Domains.AtMost(w, v), s.Since(because...))
}

// Lacks returns a true literal that keeps w from v, a value it does not have.
func (s *Context) Lacks(w store.View, v int64) store.Lit { return s.Domains.Equals(w, v).Not() }

// IsFact reports whether l holds at the root, so that citing it costs a learnt clause nothing.
func (s *Context) IsFact(l store.Lit) bool { return s.Domains.Facts[l.Side] >= l.Min }

// CeilQuotient divides by a positive number, rounding up.
func CeilQuotient(a, b int64) int64 { return -FloorQuotient(-a, b) }

// Within keeps w in lo..hi, because of the bounds of a and b.
func (s *Context) Within(w store.View, lo, hi int64, a, b store.View) bool {
	because := [...]store.Lit{s.Floor(a), s.Ceiling(a), s.Floor(b), s.Ceiling(b)}
	return s.AtLeast(w, lo, because[:]...) && s.AtMost(w, hi, because[:]...)
}

// CiteEither cites one of two literals, at least one of which is true.
func (s *Context) CiteEither(a, b store.Lit) {
	if !s.Domains.IsTrue(a) || s.IsFact(b) {
		a = b
	}
	s.Cite(a)
}
