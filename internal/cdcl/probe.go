package cdcl

import "github.com/whittle/whittle/internal/kernel/store"

// Probing (Savelsbergh). At the root, each half of a variable's domain is tried in turn, with propagation.
// If one fails the other holds, and a bound that follows from both holds too. It keeps every solution.
type prober struct {
	next         store.Var // it goes round the variables, from one time to the next
	began, spent int64     // work
	bounds       []store.Lit
}

const workPerProbing = 20

// probe goes once round the variables at most, and within its share of the search's work.
func (s *Search) probe() {
	p, d := &s.prober, s.domains
	began := s.Work()
	until := began + (began-p.began)/workPerProbing - p.spent
	for range d.Lower.Vars() {
		if s.Work() >= until || !s.consistent || s.Stopped() {
			break
		}
		p.next = (p.next + 1) % store.Var(d.Lower.Vars())
		if x := (store.View{Side: p.next.Side()}); !d.Fixed(x.Side) {
			for _, l := range s.eitherWay(d.AtMost(x, (d.Min(x)+d.Max(x))>>1)) {
				s.Require(l)
			}
			s.consistent = s.consistent && s.engine.Propagate()
		}
	}
	p.spent += s.Work() - began
}

// eitherWay returns new bounds that hold whether or not an open literal does.
func (s *Search) eitherWay(l store.Lit) []store.Lit {
	d, bounds := s.domains, s.prober.bounds[:0]
	defer d.Undo(0)
	if !s.suppose(l) {
		return s.unlessStopped(l.Not())
	}
	for _, e := range d.Trail {
		if e.Min == d.Lower[e.Side] {
			bounds = append(bounds, e.Lit)
		}
	}
	s.prober.bounds = bounds
	d.Undo(0)
	if !s.suppose(l.Not()) {
		return s.unlessStopped(l)
	}
	common := bounds[:0]
	for _, b := range bounds {
		if least := min(b.Min, d.Lower[b.Side]); least > d.Facts[b.Side] {
			common = append(common, store.Lit{Side: b.Side, Min: least})
		}
	}
	return common
}

func (s *Search) suppose(l store.Lit) bool {
	s.domains.Decide(l)
	return s.engine.Propagate()
}

// unlessStopped returns what a failure has shown, which is nothing if propagation only gave up.
func (s *Search) unlessStopped(l store.Lit) []store.Lit {
	if s.Stopped() || s.engine.Err() != nil {
		return nil
	}
	return []store.Lit{l}
}
