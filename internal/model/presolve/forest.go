package presolve

import (
	"iter"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/csp"
)

// Variables that are one another shifted or negated, in a union-find forest.

const (
	// maxViewed bounds variables that become views of each other, so that offsets stay in range.
	maxViewed = csp.MaxValue / 2
	// maxRuns bounds the domains that a rule may copy, which keeps the time linear.
	maxRuns = 256
)

type presolver struct {
	parent  []term        // each variable in terms of another, or of itself at a root
	domains []csp.Domain  // of the roots
	pinned  bitset.BitSet // the variables that must stay roots
	aliases int
	changed bool
	refuted bool
}

// root returns t, which is no constant, in terms of a root.
func (p *presolver) root(t term) term {
	for p.parent[t.id].id != t.id {
		up := p.parent[t.id]
		up = up.of(p.parent[up.id]) // halves the path
		p.parent[t.id], t = up, t.of(up)
	}
	return t
}

// resolve returns t as a constant, or in terms of a root that is not fixed.
func (p *presolver) resolve(t term) term {
	if t.isConstant() {
		return t
	}
	t = p.root(t)
	if d := p.domains[t.id]; d.Min() == d.Max() {
		return t.of(constant(int64(d.Min())))
	}
	return t
}

// bounds returns the least and the greatest value of a resolved term.
func (p *presolver) bounds(t term) (lo, hi int64) {
	if t.isConstant() {
		return t.offset, t.offset
	}
	d := p.domains[t.id]
	a, b := t.of(constant(int64(d.Min()))).offset, t.of(constant(int64(d.Max()))).offset
	return min(a, b), max(a, b)
}

// behind returns the values of t's variable for which t is in set.
func behind(t term, set []span) csp.Domain {
	moved := make([]span, len(set))
	for i, r := range set {
		lo, hi := r.lo-t.offset, r.hi-t.offset
		if t.negated {
			lo, hi = -hi, -lo
		}
		moved[i] = span{lo, hi}
	}
	return domainOf(moved)
}

func spansOf(ranges iter.Seq2[int, int]) (set []span) {
	for lo, hi := range ranges {
		set = append(set, span{int64(lo), int64(hi)})
	}
	return set
}

func (p *presolver) isRagged(t term) bool {
	runs := 0
	for range p.domains[t.id].Ranges() {
		runs++
		if runs > maxRuns {
			return true
		}
	}
	return false
}

func (p *presolver) narrow(id int32, to csp.Domain) {
	p.domains[id], p.changed = p.domains[id].Intersect(to), true
	p.refuted = p.refuted || p.domains[id].Size() == 0
}

// unify makes two terms equal, and reports whether it could.
func (p *presolver) unify(a, b term) bool {
	a, b = p.resolve(a), p.resolve(b)
	if a.id < b.id {
		a, b = b, a // the earlier variable, or the constant, stays
	}
	if !b.isConstant() && p.isPinned(a) {
		a, b = b, a
	}
	if a.isConstant() || a.id == b.id && a.negated == b.negated {
		p.refuted = p.refuted || a.offset != b.offset
		return true
	}
	value := b.plus(-a.offset) // of a's variable
	if a.negated {
		value = value.neg()
	}
	switch {
	case b.isConstant():
		p.narrow(a.id, domainOf([]span{{value.offset, value.offset}}))
	case a.id == b.id || p.isPinned(a) || p.isRagged(b) || value != (term{id: b.id}) && (p.isHuge(a) || p.isHuge(b)):
		return false
	default:
		p.narrow(b.id, behind(value, spansOf(p.domains[a.id].Ranges())))
		p.parent[a.id] = value
		p.aliases++
	}
	return true
}

func (p *presolver) isPinned(t term) bool { return p.pinned.Test(uint(t.id)) }

func (p *presolver) isHuge(t term) bool {
	return p.domains[t.id].Min() < -maxViewed || p.domains[t.id].Max() > maxViewed
}

// domainOf returns the part of a set that lies in the range of values.
func domainOf(set []span) csp.Domain {
	parts := make([]csp.Domain, 0, 1)
	for _, r := range set {
		if lo, hi := max(r.lo, -csp.MaxValue), min(r.hi, csp.MaxValue); lo <= hi {
			parts = append(parts, csp.Range(int(lo), int(hi)))
		}
	}
	return csp.Union(parts...)
}
