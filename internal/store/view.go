package store

import (
	"slices"

	"github.com/whittle/whittle/csp"
)

// A View is a side plus a constant: the store's form of a csp.Var.
type View struct {
	Side   Side
	Offset int32
}

// ViewOf translates a variable of the model.
func ViewOf(x csp.Var) View {
	negated, offset := x.View()
	w := View{Side(2*x.Index() + 2), int32(offset)}
	if negated {
		w.Side++
	}
	return w
}

// Neg returns the view -w.
func (w View) Neg() View { return View{w.Side ^ 1, -w.Offset} }

// Min returns the least value that w has left.
func (s *Store) Min(w View) int64 { return int64(s.Lower[w.Side]) + int64(w.Offset) }

// Max returns the greatest value that w has left.
func (s *Store) Max(w View) int64 { return int64(w.Offset) - int64(s.Lower[w.Side^1]) }

// unview returns the value of w's variable at which w is v, a value within its bounds.
func unview(w View, v int64) int32 { return sign(w.Side) * int32(v-int64(w.Offset)) }

// Contains reports whether w has v left.
func (s *Store) Contains(w View, v int64) bool {
	if v < s.Min(w) || v > s.Max(w) {
		return false
	}
	index := s.links[w.Side>>1].set
	if index <= 0 {
		return true
	}
	set, value := &s.sets[index], unview(w, v)
	if is := set.find(value); is != 0 {
		return s.Lower[is^1] < 0
	}
	return !set.spelt && set.nearest(value, 1) == value
}

// Next returns the least value above v that w has left; v is below its maximum.
func (s *Store) Next(w View, v int64) int64 {
	v = max(v+1, s.Min(w))
	if index := s.links[w.Side>>1].set; index > 0 {
		return int64(sign(w.Side)*s.firstLeft(&s.sets[index], unview(w, v), sign(w.Side))) + int64(w.Offset)
	}
	return v
}

// Values yields what w has left, ascending. Its domain may shrink meanwhile.
func (s *Store) Values(w View, yield func(int) bool) {
	for v := s.Min(w); yield(int(v)) && v < s.Max(w); {
		v = s.Next(w, v)
	}
}

// AtLeast returns the literal w ≥ v.
func (s *Store) AtLeast(w View, v int64) Lit {
	switch v -= int64(w.Offset); {
	case v <= int64(s.declared[w.Side]):
		return True
	case v > -int64(s.declared[w.Side^1]):
		return False
	}
	return Lit{w.Side, int32(v)}
}

// AtMost returns the literal w ≤ v.
func (s *Store) AtMost(w View, v int64) Lit { return s.AtLeast(w.Neg(), -v) }

// Existing returns the literal w = v, if there is one without making a Boolean.
func (s *Store) Existing(w View, v int64) (Lit, bool) {
	from, upTo := s.AtLeast(w, v), s.AtMost(w, v)
	if from == False || upTo == False {
		return False, true
	}
	if index := s.links[w.Side>>1].set; index > 0 {
		set, value := &s.sets[index], unview(w, v)
		if is := set.find(value); is != 0 {
			return Lit{is, 1}, true
		}
		if set.spelt || set.nearest(value, 1) != value {
			return False, true
		}
	}
	if from == True {
		return upTo, true
	}
	return from, upTo == True
}

// Equals returns a literal for w = v. While v is one of several values left, it
// means exactly that, and its Boolean is made if need be. Otherwise it may be
// only a literal with the same truth from here down.
func (s *Store) Equals(w View, v int64) Lit {
	if l, ok := s.Existing(w, v); ok {
		return l
	}
	switch {
	case v < s.Min(w):
		return s.AtMost(w, v)
	case v > s.Max(w):
		return s.AtLeast(w, v)
	case s.Fixed(w.Side):
		return True
	}
	set, value := s.setOf(w.Side), unview(w, v)
	made := s.newValueBool(w.Side, value)
	set.sparse = slices.Insert(set.sparse, set.rank(value), made)
	return made.lit()
}

// LitOf translates a literal of the model, in the manner of [Store.Equals].
func (s *Store) LitOf(l csp.Literal) Lit {
	w, v := ViewOf(l.Var()), int64(l.Value())
	switch l.Op() {
	case csp.Eq:
		return s.Equals(w, v)
	case csp.Ne:
		return s.Equals(w, v).Not()
	case csp.Le:
		return s.AtMost(w, v)
	default:
		return s.AtLeast(w, v)
	}
}

// Holds reports whether the domains imply a literal of the model.
func (s *Store) Holds(l csp.Literal) bool {
	w, v := ViewOf(l.Var()), int64(l.Value())
	switch l.Op() {
	case csp.Eq:
		return s.Min(w) == v && s.Max(w) == v
	case csp.Ne:
		return !s.Contains(w, v)
	case csp.Le:
		return s.Max(w) <= v
	default:
		return s.Min(w) >= v
	}
}

// Literal translates l back. The model's variables are vars. It reports false
// for a literal on the constant or on a Boolean that has no name in the model.
func (s *Store) Literal(l Lit, vars []csp.Var) (csp.Literal, bool) {
	if x, value, ok := s.Meaning(l.Side); ok {
		if l.Side&1 == 1 {
			return vars[x>>1-1].Ne(int(value)), true
		}
		return vars[x>>1-1].Eq(int(value)), true
	}
	index := int(l.Side>>1) - 1
	if index < 0 || index >= len(vars) {
		return csp.Literal{}, false
	}
	x, value := vars[index], int(sign(l.Side)*l.Min)
	switch {
	case l.Min == -s.declared[l.Side^1]:
		return x.Eq(value), true
	case l.Side&1 == 1:
		return x.Le(value), true
	}
	return x.Ge(value), true
}

// Domain returns what a variable of the model, not a view, has left.
func (s *Store) Domain(x csp.Var) csp.Domain {
	side := ViewOf(x).Side
	lo, hi := s.Lower[side], -s.Lower[side^1]
	var runs []csp.Domain
	if s.links[side>>1].set > 0 {
		for _, v := range s.setOf(side).between(lo, hi) {
			if s.IsTrue(v.not()) {
				runs, lo = append(runs, csp.Range(int(lo), int(v.value)-1)), v.value+1
			}
		}
	}
	return csp.Union(append(runs, csp.Range(int(lo), int(hi)))...).Intersect(x.Domain())
}
