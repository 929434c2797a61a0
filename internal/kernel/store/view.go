package store

import (
	"iter"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/presolve"
)

// A View is a side plus a constant: the store's form of a csp.Var.
type View struct {
	Side   Side
	Offset int32
}

// ViewOf translates a variable of the model.
func ViewOf(x csp.Var) View {
	negated, offset := x.View()
	w := View{ModelVar(x.Index()).Side(), int32(offset)}
	if negated {
		w.Side = w.Side.Neg()
	}
	return w
}

// Neg returns the view -w.
func (w View) Neg() View { return View{w.Side ^ 1, -w.Offset} }

// Min returns the least value that w has left.
func (d *Domains) Min(w View) int64 { return int64(d.Lower[w.Side]) + int64(w.Offset) }

// Max returns the greatest value that w has left.
func (d *Domains) Max(w View) int64 { return int64(w.Offset) - int64(d.Lower[w.Side^1]) }

// unview returns the value of w's variable at which w is v, a value within its bounds.
func unview(w View, v int64) int32 { return sign(w.Side) * int32(v-int64(w.Offset)) }

// Contains reports whether w has v left.
func (d *Domains) Contains(w View, v int64) bool {
	if v < d.Min(w) || v > d.Max(w) {
		return false
	}
	link := d.links[w.Side>>1]
	if link.set <= 0 {
		return true
	}
	if link.isDirect() {
		return d.Lower[link.lacks(unview(w, v))] < 0
	}
	set, value := &d.sets[link.set], unview(w, v)
	if is := set.find(value); is != 0 {
		return d.Lower[is^1] < 0
	}
	return !set.encoded && set.nearest(value, 1) == value
}

// Next returns the least value above v that w has left; v is below its maximum.
func (d *Domains) Next(w View, v int64) int64 {
	v = max(v+1, d.Min(w))
	if link := d.links[w.Side>>1]; link.set > 0 {
		return int64(sign(w.Side)*d.firstLeft(link, unview(w, v), sign(w.Side))) + int64(w.Offset)
	}
	return v
}

// Values yields what w has left, ascending. Its domain may shrink meanwhile.
func (d *Domains) Values(w View, yield func(int) bool) {
	for v := d.Min(w); yield(int(v)) && v < d.Max(w); {
		v = d.Next(w, v)
	}
}

// AtLeast returns the literal w ≥ v.
func (d *Domains) AtLeast(w View, v int64) Lit {
	v -= int64(w.Offset)
	switch {
	case v <= int64(d.declared[w.Side]):
		return True
	case v > -int64(d.declared[w.Side^1]):
		return False
	}
	return Lit{w.Side, int32(v)}
}

// AtMost returns the literal w ≤ v.
func (d *Domains) AtMost(w View, v int64) Lit { return d.AtLeast(w.Neg(), -v) }

// Existing returns the literal w = v, if there is one without making a Boolean.
func (d *Domains) Existing(w View, v int64) (Lit, bool) {
	from, upTo := d.AtLeast(w, v), d.AtMost(w, v)
	if from == False || upTo == False {
		return False, true
	}
	if link := d.links[w.Side>>1]; link.set > 0 {
		if link.isDirect() {
			return Lit{link.lacks(unview(w, v)) ^ 1, 1}, true
		}
		set, value := &d.sets[link.set], unview(w, v)
		if is := set.find(value); is != 0 {
			return Lit{is, 1}, true
		}
		if set.encoded || set.nearest(value, 1) != value {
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
func (d *Domains) Equals(w View, v int64) Lit {
	if l, ok := d.Existing(w, v); ok {
		return l
	}
	switch {
	case v < d.Min(w):
		return d.AtMost(w, v)
	case v > d.Max(w):
		return d.AtLeast(w, v)
	case d.Fixed(w.Side):
		return True
	}
	set, value := d.setOf(w.Side), unview(w, v)
	made := d.newValueBool(w.Side, value)
	d.spent += BoolBytes
	set.sparse = slices.Insert(set.sparse, set.rank(value), made)
	return made.lit()
}

// LitOf translates a literal of the model, in the manner of [Domains.Equals].
func (d *Domains) LitOf(l csp.Literal) Lit {
	w, v := ViewOf(l.Var()), int64(l.Value())
	switch l.Op() {
	case csp.Eq:
		return d.Equals(w, v)
	case csp.Ne:
		return d.Equals(w, v).Not()
	case csp.Le:
		return d.AtMost(w, v)
	default:
		return d.AtLeast(w, v)
	}
}

// Holds reports whether the domains imply a literal of the model.
func (d *Domains) Holds(l csp.Literal) bool {
	w, v := ViewOf(l.Var()), int64(l.Value())
	switch l.Op() {
	case csp.Eq:
		return d.Min(w) == v && d.Max(w) == v
	case csp.Ne:
		return !d.Contains(w, v)
	case csp.Le:
		return d.Max(w) <= v
	default:
		return d.Min(w) >= v
	}
}

// Literal translates l back. The model's variables are vars. It reports false
// for a literal on the constant or on a Boolean that has no name in the model.
func (d *Domains) Literal(l Lit, vars []csp.Var) (csp.Literal, bool) {
	if x, value, ok := d.Meaning(l.Side); ok {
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
	case l.Min == -d.declared[l.Side^1]:
		return x.Eq(value), true
	case l.Side&1 == 1:
		return x.Le(value), true
	}
	return x.Ge(value), true
}

// Domain returns what a variable of the model, not a view, has left.
func (d *Domains) Domain(x csp.Var) csp.Domain {
	side := ViewOf(x).Side
	lo, hi := d.Lower[side], -d.Lower[side^1]
	var runs []csp.Domain
	if d.links[side>>1].set > 0 {
		for _, v := range d.setOf(side).between(lo, hi) {
			if d.IsTrue(v.not()) {
				runs, lo = append(runs, csp.Range(int(lo), int(v.value)-1)), v.value+1
			}
		}
	}
	return csp.Union(append(runs, csp.Range(int(lo), int(hi)))...).Intersect(x.Domain())
}

// ViewsOf translates variables of the model.
func ViewsOf(vars []csp.Var) []View {
	views := make([]View, len(vars))
	for i, x := range vars {
		views[i] = ViewOf(x)
	}
	return views
}

// Negated returns the negation of each view.
func Negated(views []View) []View {
	negated := make([]View, len(views))
	for i, w := range views {
		negated[i] = w.Neg()
	}
	return negated
}

// Within yields the values that x has left in lo..hi, ascending.
func (d *Domains) Within(x View, lo, hi int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for v := max(lo, d.Min(x)) - 1; v < d.Max(x); {
			v = d.Next(x, v)
			if v > hi || !yield(v) {
				return
			}
		}
	}
}

// Left yields the values that x has left, ascending.
func (d *Domains) Left(x View) iter.Seq[int64] {
	return d.Within(x, -csp.MaxValue, csp.MaxValue)
}

// Holes yields the values between x's bounds that have been removed, each with the literal that says so.
func (d *Domains) Holes(x View) iter.Seq2[int64, Lit] {
	return func(yield func(int64, Lit) bool) {
		if d.links[x.Side>>1].set <= 0 {
			return
		}
		for _, v := range d.setOf(x.Side).between(d.Lower[x.Side&^1], -d.Lower[x.Side|1]) {
			if d.IsTrue(v.not()) && !yield(int64(sign(x.Side)*v.value)+int64(x.Offset), v.not()) {
				return
			}
		}
	}
}

// Presolved translates a variable of the model as written, as [presolve.Model.View] describes.
func Presolved(m *presolve.Model, x csp.Var) (w View, plusOneIf csp.Literal) {
	view, plusOneIf := m.View(x)
	if plusOneIf == (csp.Literal{}) {
		w = ViewOf(view.Var)
	}
	w.Offset = view.Offset
	return w, plusOneIf
}

// Booleans yields those of a variable's values that are left and have one, ascending.
func (d *Domains) Booleans(x Side) iter.Seq2[int64, Lit] {
	return func(yield func(int64, Lit) bool) {
		if d.links[x>>1].set <= 0 {
			return
		}
		for _, v := range d.setOf(x).between(d.Lower[x&^1], -d.Lower[x|1]) {
			if !d.IsTrue(v.not()) && !yield(int64(v.value), v.lit()) {
				return
			}
		}
	}
}

// Losses returns a number that rises whenever a variable loses a value, and only then.
func (d *Domains) Losses(x Side) int64 {
	losses := int64(d.Lower[x]) + int64(d.Lower[x^1])
	if set := d.links[x>>1].set; set > 0 {
		losses += int64(d.sets[set].removed)
	}
	return losses
}
