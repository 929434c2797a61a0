package portfolio

import (
	"cmp"
	"math"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/presolve"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// A structure is what the strategies read off the constraints' kinds and scopes. A
// variable is its number in the engine, which is its side halved.
type structure struct {
	cost     engine.Expr   // with the variables that only name sums replaced by those
	scopes   [][]int32     // by constraint: its open variables, each once
	uses     [][]int32     // by variable: its constraints
	defined  bitset.BitSet // the variables that are functions of others
	numeric  bitset.BitSet // those that are reasoned on by their bounds, such as times
	circuits [][]store.View
	packings []spec.Packing[store.View]
	costRows map[int32]costRow // by a variable that indexes an array of constants
}

type costRow struct {
	index  store.View
	values []int
}

func number(x csp.Var) int32 { return int32(x.Index() + 1) }

func newStructure(m *presolve.Model, s *cdcl.Search) *structure {
	d := s.Engine().Domains
	st := &structure{uses: make([][]int32, len(m.Vars)+1), costRows: map[int32]costRow{}}
	var parts, sums []csp.Constraint
	for _, c := range m.Constraints {
		parts = snapshot.Conjuncts(c, parts)
	}
	for _, c := range parts {
		if l, ok := spec.Of(c).(spec.Linear); ok && l.Op == spec.Eq {
			sums = append(sums, c)
		}
		st.read(d, c)
	}
	for _, x := range m.Vars {
		if side := store.ViewOf(x).Side; !d.Encoded(side) && d.Size(side) > 2 {
			st.numeric.Set(uint(number(x)))
		}
	}
	for _, c := range parts {
		if b, ok := conditionOf(c); ok && st.onlyExcuses(b, parts) {
			st.defined.Set(uint(b))
		}
	}
	st.cost = expand(d, s.Objective(), sums)
	if terms := s.Objective().Terms; len(terms) == 1 {
		st.defined.Set(uint(terms[0].Side.Var()))
	}
	return st
}

func (st *structure) read(d *store.Domains, c csp.Constraint) {
	scope, id := c.Scope(), int32(len(st.scopes))
	var open []int32
	for _, v := range scope {
		if x := number(v); !d.Fixed(store.Var(x).Side()) && (len(st.uses[x]) == 0 || st.uses[x][len(st.uses[x])-1] != id) {
			open, st.uses[x] = append(open, x), append(st.uses[x], id)
		}
	}
	st.scopes = append(st.scopes, open)
	for _, x := range resultsOf(c) {
		st.defined.Set(uint(number(x)))
	}
	switch s := spec.Of(c).(type) {
	case spec.Circuit:
		st.addCircuit(scope)
	case spec.BinPacking:
		st.packings = append(st.packings, spec.PackingOf(s, store.ViewsOf(scope)))
	case spec.Routes:
		st.addCircuit(spec.FleetOf(scope).Next)
	case spec.Element:
		index := spec.LookupOf(scope).Index
		st.costRows[number(index)] = costRow{store.ViewOf(index), s.Values}
	}
}

func (st *structure) addCircuit(next []csp.Var) {
	if len(next) > 0 {
		st.circuits = append(st.circuits, store.ViewsOf(next))
	}
}

// conditionOf returns the Boolean under which an implication's consequence holds.
func conditionOf(c csp.Constraint) (b int32, ok bool) {
	if s, isLogic := spec.Of(c).(spec.Logic); isLogic && s.Connective == spec.Implies {
		if l, isLiteral := spec.Of(s.Parts[0]).(csp.Literal); isLiteral && l.Var().Domain().Size() == 2 {
			return number(l.Var()), true
		}
	}
	return 0, false
}

// onlyExcuses reports whether a Boolean is in nothing but logic, as one that half-reifies a constraint is.
func (st *structure) onlyExcuses(b int32, parts []csp.Constraint) bool {
	const few = 8
	return len(st.uses[b]) <= few && !slices.ContainsFunc(st.uses[b], func(id int32) bool {
		_, isLogic := spec.Of(parts[id]).(spec.Logic)
		return !isLogic
	})
}

// resultsOf returns the variables that a constraint seems to be there to define.
func resultsOf(c csp.Constraint) []csp.Var {
	scope := c.Scope()
	switch s := spec.Of(c).(type) {
	case spec.Times, spec.Div, spec.Mod, spec.Abs, spec.Power, spec.Max, spec.Min, spec.Element, spec.ElementVar:
		return scope[len(scope)-1:]
	case spec.Cardinality:
		return spec.CountsOf(s, scope).Counts
	case spec.BinPacking:
		return spec.PackingOf(s, scope).Loads
	case spec.Routes:
		return scope[len(spec.FleetOf(scope).Next):]
	case spec.Along:
		return spec.QuantityOf(scope).At
	case spec.Inverse:
		return spec.HalvesOf(scope).Second
	case spec.Logic:
		if s.Connective == spec.Iff {
			for _, part := range s.Parts {
				if l, ok := spec.Of(part).(csp.Literal); ok && l.Var().Domain().Size() == 2 {
					return l.Scope()
				}
			}
		}
	case spec.Linear:
		if s.Op == spec.Eq && len(scope) > 0 {
			last := slices.MaxFunc(scope, func(x, y csp.Var) int { return cmp.Compare(x.Index(), y.Index()) })
			if last.Domain().Size() > 2 {
				return []csp.Var{last}
			}
		}
	}
	return nil
}

// expand replaces each term that an equation defines by the rest of that equation,
// unless the cost's least value would fall.
func expand(d *store.Domains, cost engine.Expr, equations []csp.Constraint) engine.Expr {
	const depth = 6
	definitions := map[store.Side][]int{} // by even side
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
