package portfolio

import (
	"math"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// expand replaces each term that an equation defines by the rest of that equation,
// unless the cost's least value would fall.
func expand(d *store.Domains, cost engine.Expr, constraints []csp.Constraint) engine.Expr {
	const depth = 6
	var equations []csp.Constraint
	for c, l := range snapshot.Stated[spec.Linear](constraints) {
		if l.Op == spec.Eq {
			equations = append(equations, c)
		}
	}
	definitions := map[store.Side][]int{} // by positive side
	for i, c := range equations {
		for j, x := range c.Scope() {
			if coef, side := spec.Of(c).(spec.Linear).Coefs[j], store.ViewOf(x).Side.Positive(); max(coef, -coef) == 1 && d.Size(side) > 2 {
				definitions[side] = append(definitions[side], i)
			}
		}
	}
	var used bitset.BitSet
	for range depth {
		next, before, size := engine.Expr{Constant: cost.Constant}, used.Count(), math.Abs(float64(cost.Constant))
		for _, t := range cost.Terms {
			best, by := engine.Expr{Terms: []engine.Term{{Coef: 1, Side: t.Side}}}, -1
			for _, i := range definitions[t.Side.Positive()] {
				if used.Test(uint(i)) {
					continue
				}
				if rest, ok := solveFor(d, equations[i], t); ok && len(rest.Terms) >= len(best.Terms) && (len(cost.Terms) == 1 || rest.Least(d.Lower) >= int64(d.Lower[t.Side])) {
					best, by = rest, i
				}
			}
			if by >= 0 {
				used.Set(uint(by))
			}
			size += float64(t.Coef) * magnitude(d, best)
			next.Constant += t.Coef * best.Constant
			for _, part := range best.Terms {
				next.Terms = append(next.Terms, engine.Term{Coef: t.Coef * part.Coef, Side: part.Side})
			}
		}
		if used.Count() == before || size > maxMagnitude {
			break
		}
		cost = next.Merged()
	}
	return cost
}

const maxMagnitude = 1 << 60

// magnitude bounds every partial sum, near enough.
func magnitude(d *store.Domains, s engine.Expr) float64 {
	total := math.Abs(float64(s.Constant))
	for _, t := range s.Terms {
		total += float64(t.Coef) * max(math.Abs(float64(d.Lower[t.Side])), math.Abs(float64(d.Lower[t.Side.Neg()])), 1)
	}
	return total
}

// solveFor returns what an equation makes a term's side equal to.
func solveFor(d *store.Domains, equation csp.Constraint, t engine.Term) (engine.Expr, bool) {
	l := spec.Of(equation).(spec.Linear)
	zero := engine.NewExpr(d, l.Coefs, equation.Scope(), -l.Constant)
	at := slices.IndexFunc(zero.Terms, func(own engine.Term) bool { return own.Side.Var() == t.Side.Var() })
	if at < 0 || zero.Terms[at].Coef != 1 {
		return zero, false
	}
	negate := zero.Terms[at].Side == t.Side
	zero.Terms = slices.Delete(zero.Terms, at, at+1)
	if negate {
		zero.Constant = -zero.Constant
		for i := range zero.Terms {
			zero.Terms[i].Side = zero.Terms[i].Side.Neg()
		}
	}
	return zero, true
}
