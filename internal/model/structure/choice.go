package structure

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// A Choice is literals of which at most one holds, or exactly one.
type Choice struct {
	Literals []csp.Literal
	Exact    bool
}

// Read reports whether a sum of variables with two neighbouring values states a choice,
// under the domains by variable. It reuses the choice's memory.
func (c *Choice) Read(sum spec.Linear, scope []csp.Var, domains []csp.Domain) bool {
	if sum.Op == spec.Ne {
		return false
	}
	// Each open term can move by the same step. So one of them may, if that is all the room there is.
	var least, most, step int64
	c.Literals, c.Exact = c.Literals[:0], sum.Op == spec.Eq
	var fixed csp.Var
	for i, x := range scope {
		lo, hi := snapshot.Bounds(x, domains)
		coef := sum.Coefs[i]
		a, b := coef*int64(lo), coef*int64(hi)
		least, most = least+min(a, b), most+max(a, b)
		switch {
		case lo == hi:
			fixed = x
		case coef == 0:
		case hi-1 != lo || step != 0 && step != max(coef, -coef):
			return false
		case coef > 0:
			c.Literals, step = append(c.Literals, x.Ge(hi)), coef
		default:
			c.Literals, step = append(c.Literals, x.Le(lo)), -coef
		}
	}
	isRoom := func(room int64) bool { return step > 0 && (room == step || room == 0 && fixed != csp.Var{}) }
	room := sum.Constant - least
	if sum.Op == spec.Ge || !isRoom(room) {
		room = most - sum.Constant
		if sum.Op == spec.Le || !isRoom(room) {
			return false
		}
		for i, l := range c.Literals {
			c.Literals[i] = l.Not()
		}
	}
	if room == 0 { // the choice has been made
		value, _ := snapshot.Bounds(fixed, domains)
		c.Literals = append(c.Literals, fixed.Ge(value))
	}
	return true
}
