package arithmetic

import (
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Lexicographic order (Frisch, Hnich, Kiziltan, Miguel and Walsh). Only the first
// position that is not yet known to be a tie matters: there a ≤ b, and a < b if
// what follows could not save a tie. This keeps the domains consistent, in O(n) a call.

type lexOrder struct {
	a, b   []store.View
	strict bool
	tied   store.Cell // the positions before it are fixed and equal
}

type lexKind spec.Lex

func (k lexKind) Post(g engine.Posting, v []store.View) {
	lists := spec.HalvesOf(v)
	a, b := lists.First, lists.Second
	p := &lexOrder{strict: k.Strict, tied: g.Domains.NewCell(0)}
	for i := range a {
		if a[i] != b[i] {
			p.a, p.b = append(p.a, a[i]), append(p.b, b[i])
		}
	}
	g.Add(p, engine.OnBounds, engine.Cheap).CountsItsWork()
}

func (p *lexOrder) Propagate(s *engine.Context) bool {
	d, i := s.Domains, int(s.Int(p.tied))
	for i < len(p.a) && d.Fixed(p.a[i].Side) && d.Fixed(p.b[i].Side) && d.Min(p.a[i]) == d.Min(p.b[i]) {
		i++
	}
	d.Read(2 * (i - int(s.Int(p.tied)) + 1))
	s.SetInt(p.tied, int64(i))
	if i == len(p.a) {
		return !p.strict || s.Fail(s.Explained(func() { p.citeNoLess(s, 0, i) }))
	}
	a, b := p.a[i], p.b[i]
	if d.Max(a) < d.Max(b) && d.Min(a) < d.Min(b) {
		return true
	}
	gap, end := p.gapAt(d, i)
	d.Read(2 * (end - i))
	// Each half is a lower bound: of b from a, and of -a from -b.
	for _, pair := range [...][2]store.View{{a, b}, {b.Neg(), a.Neg()}} {
		from, to := pair[0], pair[1]
		if least := d.Min(from) + gap; least > d.Min(to) && !s.Set(d.AtLeast(to, least), s.Explained(func() {
			s.Cite(s.Floor(from))
			p.citeNoLess(s, 0, i)
			p.citeNoLess(s, i+1, end)
		})) {
			return false
		}
	}
	return true
}

// gapAt returns 1 if the positions after i, up to end, could not save a tie there, and else 0.
func (p *lexOrder) gapAt(d *store.Domains, i int) (gap int64, end int) {
	next := i + 1
	for next < len(p.a) && d.Min(p.a[next]) == d.Max(p.b[next]) {
		next++
	}
	if next == len(p.a) && p.strict || next < len(p.a) && d.Min(p.a[next]) > d.Max(p.b[next]) {
		return 1, min(next+1, len(p.a))
	}
	return 0, i + 1
}

// Laws implements [engine.Linearisable].
func (p *lexOrder) Laws(d *store.Domains) []engine.Law {
	i := int(d.Cells[p.tied])
	if i == len(p.a) {
		return nil
	}
	gap, end := p.gapAt(d, i)
	var given []store.Lit
	for j := range end {
		if j != i {
			given = append(given, d.AtLeast(p.a[j], d.Min(p.a[j])), d.AtMost(p.b[j], d.Max(p.b[j])))
		}
	}
	return []engine.Law{engine.Scaled(1, p.b[i], 1, p.a[i], gap, given...), engine.Scaled(1, p.a[i].Neg(), 1, p.b[i].Neg(), gap, given...)}
}

// citeNoLess cites the bounds that keep a from being less than b at some positions.
func (p *lexOrder) citeNoLess(s *engine.Context, from, to int) {
	for i := from; i < to; i++ {
		s.Cite(s.Floor(p.a[i]))
		s.Cite(s.Ceiling(p.b[i]))
	}
}
