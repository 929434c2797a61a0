package snapshot

import (
	"iter"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/spec"
)

// Conjuncts appends the parts of c that must all hold, looking through names and And.
// Those of a large And that is used twice come once.
func Conjuncts(c csp.Constraint, out []csp.Constraint) []csp.Constraint {
	var seen map[*spec.Spec]bool
	var add func(c csp.Constraint)
	add = func(c csp.Constraint) {
		and, ok := spec.Of(c).(spec.Logic)
		if !ok || and.Connective != spec.And {
			out = append(out, c)
			return
		}
		if and.Size >= spec.WorthSharing {
			if seen[&and.Parts[0]] {
				return
			}
			if seen == nil {
				seen = map[*spec.Spec]bool{}
			}
			seen[&and.Parts[0]] = true
		}
		for _, part := range and.Parts {
			add(part.(csp.Constraint))
		}
	}
	add(c)
	return out
}

// Permitted tells, for a literal or an In, which values of the variable behind
// its view it allows. It reports false for any other constraint.
func Permitted(c csp.Constraint) (variable int, values csp.Domain, ok bool) {
	var runs []csp.Domain
	add := func(lo, hi int64) {
		negated, offset := c.Scope()[0].View()
		lo, hi = lo-int64(offset), hi-int64(offset)
		if negated {
			lo, hi = -hi, -lo
		}
		lo, hi = max(lo, -csp.MaxValue), min(hi, csp.MaxValue)
		if lo <= hi {
			runs = append(runs, csp.Range(int(lo), int(hi)))
		}
	}
	switch s := spec.Of(c).(type) {
	case spec.In:
		for lo, hi := range s.Set.Ranges() {
			add(int64(lo), int64(hi))
		}
	case csp.Literal:
		switch v := int64(s.Value()); s.Op() {
		case csp.Eq:
			add(v, v)
		case csp.Ne:
			add(-csp.MaxValue, v-1)
			add(v+1, csp.MaxValue)
		case csp.Le:
			add(-csp.MaxValue, v)
		case csp.Ge:
			add(v, csp.MaxValue)
		}
	default:
		return 0, csp.Domain{}, false
	}
	return c.Scope()[0].Index(), csp.Union(runs...), true
}

// Through returns the value of the view x when the variable behind it is v.
func Through(x csp.Var, v int) int {
	negated, offset := x.View()
	if negated {
		return offset - v
	}
	return offset + v
}

// Seen returns the values of the view x when those of the variable behind it are d.
func Seen(x csp.Var, d csp.Domain) csp.Domain {
	if negated, offset := x.View(); !negated && offset == 0 {
		return d
	}
	var runs []csp.Domain
	for lo, hi := range d.Ranges() {
		a, b := Through(x, lo), Through(x, hi)
		runs = append(runs, csp.Range(min(a, b), max(a, b)))
	}
	return csp.Union(runs...)
}

// Behind undoes [Through].
func Behind(x csp.Var, v int) int {
	negated, offset := x.View()
	if negated {
		return offset - v
	}
	return v - offset
}

// Stated yields the conjuncts of one kind, with their specs.
func Stated[S spec.Spec](constraints []csp.Constraint) iter.Seq2[csp.Constraint, S] {
	return func(yield func(csp.Constraint, S) bool) {
		var parts []csp.Constraint
		for _, c := range constraints {
			parts = Conjuncts(c, parts[:0])
			for _, part := range parts {
				if s, ok := spec.Of(part).(S); ok && !yield(part, s) {
					return
				}
			}
		}
	}
}

// Bounds returns the least and the greatest value of a view, from the domains by variable.
func Bounds(x csp.Var, domains []csp.Domain) (least, greatest int) {
	d := domains[x.Index()]
	negated, offset := x.View()
	if negated {
		return offset - d.Max(), offset - d.Min()
	}
	return offset + d.Min(), offset + d.Max()
}

// Hull is [Bounds] for all of a scope.
func Hull(scope []csp.Var, domains []csp.Domain) (least, greatest int) {
	least, greatest = csp.MaxValue, -csp.MaxValue
	for _, x := range scope {
		lo, hi := Bounds(x, domains)
		least, greatest = min(least, lo), max(greatest, hi)
	}
	return least, greatest
}
