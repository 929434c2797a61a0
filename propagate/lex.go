package propagate

import "github.com/whittle/whittle/internal/store"

// Lexicographic order (Frisch, Hnich, Kiziltan, Miguel and Walsh). Only the first
// position that is not yet known to be a tie matters: there a ≤ b, and a < b if
// what follows could not save a tie. This keeps the domains consistent, in O(n) a call.

type lexOrder struct {
	a, b   []store.View
	strict bool
	tied   Int // the positions before it are fixed and equal
}

func (g global) lex(a, b []store.View, strict bool) {
	p := &lexOrder{strict: strict, tied: Int{g.domains.NewCell(0)}}
	for i := range a {
		if a[i] != b[i] {
			p.a, p.b = append(p.a, a[i]), append(p.b, b[i])
		}
	}
	g.add(p, OnBounds, cheapQueue)
}

func (p *lexOrder) Propagate(s *Store) bool {
	d, i := s.domains, int(s.Int(p.tied))
	for i < len(p.a) && d.Fixed(p.a[i].Side) && d.Fixed(p.b[i].Side) && d.Min(p.a[i]) == d.Min(p.b[i]) {
		i++
	}
	s.SetInt(p.tied, int64(i))
	if i == len(p.a) {
		return !p.strict || s.Fail(s.explained(func() { p.citeNoLess(s, 0, i) }))
	}
	a, b := p.a[i], p.b[i]
	if d.Max(a) < d.Max(b) && d.Min(a) < d.Min(b) {
		return true
	}
	next := i + 1
	for next < len(p.a) && d.Min(p.a[next]) == d.Max(p.b[next]) {
		next++
	}
	var gap int64
	if next == len(p.a) && p.strict || next < len(p.a) && d.Min(p.a[next]) > d.Max(p.b[next]) {
		gap = 1
	}
	// Each half is a lower bound: of b from a, and of -a from -b.
	for _, pair := range [...][2]store.View{{a, b}, {b.Neg(), a.Neg()}} {
		from, to := pair[0], pair[1]
		if least := d.Min(from) + gap; least > d.Min(to) && !s.set(d.AtLeast(to, least), s.explained(func() {
			s.cite(s.floor(from))
			if p.citeNoLess(s, 0, i); gap == 1 {
				p.citeNoLess(s, i+1, min(next+1, len(p.a)))
			}
		})) {
			return false
		}
	}
	return true
}

// citeNoLess cites the bounds that keep a from being less than b at some positions.
func (p *lexOrder) citeNoLess(s *Store, from, to int) {
	for i := from; i < to; i++ {
		s.cite(s.floor(p.a[i]))
		s.cite(s.ceiling(p.b[i]))
	}
}
