package propagatetest

import (
	"fmt"
	"math/rand/v2"

	"github.com/whittle/whittle/csp"
)

// A Case is one random instance being made.
type Case struct {
	Model *csp.Model // for constants, and variables with domains of your choice
	Rand  *rand.Rand // for the constraint's parameters

	made                  []csp.Var
	holes, views, repeats bool
}

func newCase(r *rand.Rand) *Case {
	return &Case{Model: csp.NewModel(), Rand: r, holes: r.IntN(2) == 0, views: r.IntN(2) == 0, repeats: r.IntN(4) == 0}
}

// Var returns a variable with some of the values lo..hi, and at most 65. In some
// cases it has holes, is a view, or is a variable given before. If the range has
// room for them, it often has 63, 64 or 65 values, the edge of a machine word.
func (c *Case) Var(lo, hi int) csp.Var {
	r := c.Rand
	if lo > hi || lo < -csp.MaxValue || hi > csp.MaxValue {
		return c.Model.IntVar("x", csp.Range(lo, hi))
	}
	if c.repeats && len(c.made) > 0 && r.IntN(3) == 0 {
		x := c.made[r.IntN(len(c.made))]
		if c.views {
			x = []csp.Var{x, x.Neg(), x.Plus(1), x.Neg().Plus(1)}[r.IntN(4)]
		}
		if c.Model.Owns(x) == nil && x.Domain().Min() >= lo && x.Domain().Max() <= hi {
			return x
		}
	}
	values, sign, offset := c.values(int64(lo), int64(hi)), 1, 0
	if inner := csp.MaxValue - 3; c.views && lo >= -inner && hi <= inner {
		sign, offset = 1-2*r.IntN(2), r.IntN(7)-3
	}
	for i, v := range values {
		values[i] = sign * (v - offset)
	}
	x := c.Model.IntVar(fmt.Sprint("x", len(c.made)), csp.Values(values...))
	if sign < 0 {
		x = x.Neg()
	}
	c.made = append(c.made, x.Plus(offset))
	return x.Plus(offset)
}

// Vars returns n results of [Case.Var].
func (c *Case) Vars(n, lo, hi int) []csp.Var {
	var vars []csp.Var
	for range n {
		vars = append(vars, c.Var(lo, hi))
	}
	return vars
}

func (c *Case) values(lo, hi int64) []int {
	const word = 64
	r, room := c.Rand, hi-lo+1
	size := min(room, word+1)
	switch {
	case r.IntN(4) == 0:
		size = 1 + r.Int64N(size)
	case size > word:
		size -= r.Int64N(3)
	case c.holes:
		size -= r.Int64N(size/2 + 1)
	}
	width := size
	if c.holes {
		width = min(room, 2*size)
	}
	first := lo + r.Int64N(room-width+1)
	values := r.Perm(int(width))[:size]
	for i := range values {
		values[i] += int(first)
	}
	return values
}
