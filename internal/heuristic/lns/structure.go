package lns

import (
	"cmp"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// A structure is what the ways of freeing variables know of the model.
type structure struct {
	cost     engine.Expr   // with the variables that only name sums replaced by those
	scopes   [][]store.Var // by constraint: its open variables, each once
	uses     [][]int       // by variable: its constraints
	defined  bitset.BitSet // the variables that are functions of others
	numeric  bitset.BitSet // those that are reasoned on by their bounds, such as times
	circuits [][]store.View
	packings []spec.Packing[store.View]
	costRows map[store.Var]costRow // by a variable that indexes an array of constants
}

type costRow struct {
	index  store.View
	values []int
}

func number(x csp.Var) store.Var { return store.ModelVar(x.Index()) }

func newStructure(t heuristic.Task) *structure {
	m, d := t.Model, t.Root.Engine().Domains
	st := &structure{cost: t.Terms, uses: make([][]int, len(m.Vars)+1), costRows: map[store.Var]costRow{}}
	var parts []csp.Constraint
	for _, c := range m.Constraints {
		parts = snapshot.Conjuncts(c, parts)
	}
	for _, c := range parts {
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
	st.readGlobals(parts)
	if terms := t.Root.Objective().Terms; len(terms) == 1 {
		st.defined.Set(uint(terms[0].Side.Var()))
	}
	return st
}

func (st *structure) read(d *store.Domains, c csp.Constraint) {
	scope, id := c.Scope(), len(st.scopes)
	var open []store.Var
	for _, v := range scope {
		if x := number(v); !d.Fixed(x.Side()) && (len(st.uses[x]) == 0 || st.uses[x][len(st.uses[x])-1] != id) {
			open, st.uses[x] = append(open, x), append(st.uses[x], id)
		}
	}
	st.scopes = append(st.scopes, open)
	for _, x := range resultsOf(c) {
		st.defined.Set(uint(number(x)))
	}
}

// readGlobals finds the constraints that have neighbourhoods of their own.
func (st *structure) readGlobals(parts []csp.Constraint) {
	for c := range snapshot.Stated[spec.Circuit](parts) {
		st.addCircuit(c.Scope())
	}
	for c := range snapshot.Stated[spec.Routes](parts) {
		st.addCircuit(spec.FleetOf(c.Scope()).Next)
	}
	for c, s := range snapshot.Stated[spec.BinPacking](parts) {
		st.packings = append(st.packings, spec.PackingOf(s, store.ViewsOf(c.Scope())))
	}
	for c, s := range snapshot.Stated[spec.Element](parts) {
		index := spec.LookupOf(c.Scope()).Index
		st.costRows[number(index)] = costRow{store.ViewOf(index), s.Values}
	}
}

func (st *structure) addCircuit(next []csp.Var) {
	if len(next) > 0 {
		st.circuits = append(st.circuits, store.ViewsOf(next))
	}
}

// conditionOf returns the Boolean under which an implication's consequence holds.
func conditionOf(c csp.Constraint) (b store.Var, ok bool) {
	if s, isLogic := spec.Of(c).(spec.Logic); isLogic && s.Connective == spec.Implies {
		if l, isLiteral := spec.Of(s.Parts[0]).(csp.Literal); isLiteral && l.Var().Domain().Size() == 2 {
			return number(l.Var()), true
		}
	}
	return 0, false
}

// onlyExcuses reports whether a Boolean is in nothing but logic, as one that half-reifies a constraint is.
func (st *structure) onlyExcuses(b store.Var, parts []csp.Constraint) bool {
	const few = 8
	return len(st.uses[b]) <= few && !slices.ContainsFunc(st.uses[b], func(id int) bool {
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
