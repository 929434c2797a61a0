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
	c.Exact = sum.Op == spec.Eq
	return (c.Exact || sum.Op == spec.Le) && c.readAtMost(1, sum, scope, domains) ||
		(c.Exact || sum.Op == spec.Ge) && c.readAtMost(-1, sum, scope, domains)
}

// readAtMost reads sign·terms ≤ sign·constant, in which each open term must be able to rise by just the slack.
func (c *Choice) readAtMost(sign int64, sum spec.Linear, scope []csp.Var, domains []csp.Domain) bool {
	c.Literals = c.Literals[:0]
	slack, rise := sign*sum.Constant, int64(0)
	var taken csp.Literal // one that always holds
	for i, x := range scope {
		lo, hi := snapshot.Bounds(x, domains)
		coef := sign * sum.Coefs[i]
		slack -= min(coef*int64(lo), coef*int64(hi))
		if lo == hi {
			taken = x.Ge(lo)
		}
		if lo == hi || coef == 0 {
			continue
		}
		if hi-1 != lo || rise != 0 && rise != max(coef, -coef) {
			return false
		}
		high := x.Ge(hi)
		if coef < 0 {
			high = x.Le(lo)
		}
		c.Literals, rise = append(c.Literals, high), max(coef, -coef)
	}
	if slack == 0 && taken != (csp.Literal{}) { // the choice has been made
		c.Literals, slack = append(c.Literals, taken), rise
	}
	return rise > 0 && slack == rise
}
