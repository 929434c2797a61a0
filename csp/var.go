package csp

import (
	"fmt"
	"math"
	"slices"

	"github.com/whittle/whittle/internal/model/inner"
)

// A Var is an integer variable of a model, or a view of one: its value with
// the sign changed, a constant added, or both. Vars are comparable.
type Var struct {
	model  *Model
	signed int32 // twice the index, plus one if negated
	offset int32 // overflowed once Plus has left the range of values
}

const overflowed = math.MinInt32

// Plus returns the view x + k. Its values, and the constants added to the
// variable so far, must lie within ±[MaxValue].
func (x Var) Plus(k int) Var {
	sum := int64(x.offset) + int64(k)
	if x.offset == overflowed || !inRange(sum) {
		sum = overflowed
	}
	x.offset = int32(sum)
	return x
}

// Neg returns the view -x.
func (x Var) Neg() Var { return Var{x.model, x.signed ^ 1, -x.offset} }

// Index returns the position in [Model.Vars] of the variable behind x.
func (x Var) Index() int { return int(x.signed >> 1) }

// View tells how x is derived from the variable behind it: that variable's
// value, negated or not, plus offset.
func (x Var) View() (negated bool, offset int) { return x.signed&1 == 1, int(x.offset) }

func (x Var) base() Var { return Var{model: x.model, signed: x.signed &^ 1} }

// valueAt returns the value of x when the variable behind it is v.
func (x Var) valueAt(v int) int64 {
	if x.signed&1 == 1 {
		return int64(x.offset) - int64(v)
	}
	return int64(x.offset) + int64(v)
}

func (x Var) declared() Domain {
	if x.model == nil {
		return Domain{}
	}
	return x.model.groupOf(x).domain
}

// bounds returns the least and greatest value that x was declared with.
func (x Var) bounds() (lo, hi int64) {
	d := x.declared()
	a, b := x.valueAt(d.Min()), x.valueAt(d.Max())
	return min(a, b), max(a, b)
}

// Domain returns the values that x was declared with, as seen through the view.
func (x Var) Domain() Domain {
	d := x.declared()
	if x == x.base() {
		return d
	}
	runs := make([]run, len(d.runs))
	for i, r := range d.runs {
		a, b := int(x.valueAt(r.lo)), int(x.valueAt(r.hi))
		runs[i] = run{min(a, b), max(a, b)}
	}
	if negated, _ := x.View(); negated {
		slices.Reverse(runs)
	}
	return Domain{runs}
}

// String returns the variable's name, in a form such as q[3] or -x+2.
func (x Var) String() string {
	if x.model == nil {
		return "<zero Var>"
	}
	g := x.model.groupOf(x)
	name := g.name
	if g.indexed {
		name = fmt.Sprintf("%s[%d]", name, x.Index()-g.first)
	}
	negated, offset := x.View()
	if negated {
		name = "-" + name
	}
	if offset != 0 && offset != overflowed {
		name += fmt.Sprintf("%+d", offset)
	}
	return name
}

// Label returns v as a person should read it: for a variable made by
// [TypedVar] the Go value that v stands for, otherwise the number.
func (x Var) Label(v int) string {
	if x.model != nil && x == x.base() && x.model.groupOf(x).typed && v >= 0 && v < len(inner.Of(x.model).Options) {
		return fmt.Sprint(inner.Of(x.model).Options[v])
	}
	return fmt.Sprint(v)
}
