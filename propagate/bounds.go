package propagate

import "github.com/whittle/whittle/internal/store"

// Shorthand for the built-in propagators, which work on the store's own views
// and literals. A bound may be anything within ±2⁶².

// floor and ceiling are the literals that state w's bounds as they stand.
func (s *Store) floor(w store.View) store.Lit {
	return store.Lit{Side: w.Side, Min: s.domains.Lower[w.Side]}
}

func (s *Store) ceiling(w store.View) store.Lit { return s.floor(w.Neg()) }

// cite lists a true literal for the reason being made, unless it always holds.
func (s *Store) cite(l store.Lit) {
	if s.domains.AtLeast(store.View{Side: l.Side}, int64(l.Min)) != store.True {
		s.domains.List(l)
	}
}

// since returns the reason made of true literals.
func (s *Store) since(lits ...store.Lit) Reason {
	if !s.Explaining() {
		return Reason{}
	}
	start := s.domains.Listed()
	for _, l := range lits {
		s.cite(l)
	}
	return s.reasonFrom(start)
}

// explained returns the reason that list cites. It calls list only if someone will read it.
func (s *Store) explained(list func()) Reason {
	if !s.Explaining() {
		return Reason{}
	}
	start := s.domains.Listed()
	list()
	return s.reasonFrom(start)
}

// atLeast makes w ≥ v because of some true literals.
func (s *Store) atLeast(w store.View, v int64, because ...store.Lit) bool {
	return v <= s.domains.Min(w) || s.set(s.domains.AtLeast(w, v), s.since(because...))
}

// atMost makes w ≤ v because of some true literals.
func (s *Store) atMost(w store.View, v int64, because ...store.Lit) bool {
	return v >= s.domains.Max(w) || s.set(s.domains.AtMost(w, v), s.since(because...))
}

// lacks returns a true literal that keeps w from v, a value it does not have.
func (s *Store) lacks(w store.View, v int64) store.Lit { return s.domains.Equals(w, v).Not() }

// isFact reports whether l holds at the root, so that citing it costs a learnt clause nothing.
func (s *Store) isFact(l store.Lit) bool { return s.domains.Facts[l.Side] >= l.Min }

// ceilQuotient divides by a positive number, rounding up.
func ceilQuotient(a, b int64) int64 { return -floorQuotient(-a, b) }
