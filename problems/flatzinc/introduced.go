package flatzinc

// The variables that MiniZinc introduced are no part of the user's problem. Most follow from the
// user's, and so add no solutions. The rest, such as the Booleans of half-reification, are auxiliary.

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/flatzinc/internal/syntax"
)

// ownVars tells, by variable, whether it is the user's: declared as such, or printed.
func ownVars(file *syntax.File) []bool {
	own := make([]bool, len(file.Vars))
	for id, x := range file.Vars {
		own[id] = !x.Introduced
	}
	for _, out := range file.Outputs {
		for _, e := range out.Values {
			if e.Kind == syntax.Var {
				own[e.N] = true
			}
		}
	}
	return own
}

// determined returns the variables that surely follow from some. It takes linear time.
func determined(from []bool, rules []rule) []bool {
	known := slices.Clone(from)
	if !slices.Contains(known, false) {
		return known
	}
	isOpen := func(t term) bool { return !t.isConstant() && !known[t.id] }
	open, uses := make([]int32, len(rules)), make([][]int32, len(known))
	var ready []int32
	for i := range rules {
		r := &rules[i]
		for _, t := range append(slices.Clip(r.terms), r.control) {
			if isOpen(t) {
				open[i], uses[t.id] = open[i]+1, append(uses[t.id], int32(i))
			}
		}
		if open[i] == 1 {
			ready = append(ready, int32(i))
		}
	}
	for len(ready) > 0 {
		r := &rules[ready[0]]
		ready = ready[1:]
		t, follows := r.control, !r.half
		if place := slices.IndexFunc(r.terms, isOpen); place >= 0 {
			t, follows = r.terms[place], r.control == always && r.determines(place)
		}
		if !follows || !isOpen(t) {
			continue
		}
		known[t.id] = true
		for _, i := range uses[t.id] {
			open[i]--
			if open[i] == 1 {
				ready = append(ready, i)
			}
		}
	}
	return known
}

// determines reports whether the other terms leave one value for the term at a place.
func (r *rule) determines(place int) bool {
	return r.form == odd || r.form == linear && r.op == csp.Eq && r.coefs[place] != 0 || r.result != nil && place == len(r.terms)-1
}

// hideIntroduced marks as auxiliary all that may not follow from the user's variables.
func (b *builder) hideIntroduced(own, known []bool) {
	if !slices.Contains(known, false) {
		return
	}
	var shown []csp.Var
	for id, x := range b.vars {
		switch t := (term{id: int32(id)}); {
		case b.isWide(t) && own[id]:
			shown = append(shown, b.inDigits(b.file.Vars[id].Name, b.sumOf(t), digitBase).vars...)
		case !b.isWide(t) && known[id]:
			shown = append(shown, x)
		}
	}
	hideAllBut(b.model, shown)
}

func hideAllBut(m *csp.Model, shown []csp.Var) {
	vars := m.Vars()
	isShown := make([]bool, len(vars))
	for _, x := range shown {
		isShown[x.Index()] = true
	}
	m.MarkAuxiliary(slices.DeleteFunc(vars, func(x csp.Var) bool { return isShown[x.Index()] || x.Domain().Size() == 1 })...)
}

// HideUnprinted makes one solution of all that [Problem.Format] prints alike, as MiniZinc expects of a solver.
func (p *Problem) HideUnprinted() { hideAllBut(p.Model, p.outputs) }
