package evaluator

import (
	"cmp"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/spec"
)

// The cases of a variable are the floors and ceilings that it has under a list's choices.
type cases struct {
	x                csp.Var
	floors, ceilings []use
	choices          int
}

// findCases lets a variable follow a list's choice, if the cases give it both floors and ceilings. That is how
// a task comes to last as long as the option that it takes. The option's length has the same rules
// among its cases, so they go to the variable with the most choices, or else to the widest.
func (p *plan) findCases(vars []csp.Var) {
	// An equation that has only one variable to define keeps it.
	isForced, sumsChoices := map[int]bool{}, map[int]bool{}
	isDriven := func(x csp.Var) bool { return p.roles[x.Index()].kind == driven }
	for r := range p.rules {
		if _, places := p.solvable(r); len(places) == 1 {
			x := p.rules[r].scope[places[0]].Index()
			isForced[x], sumsChoices[x] = true, sumsChoices[x] || slices.ContainsFunc(p.rules[r].scope, isDriven)
		}
	}
	var found []cases
	for _, x := range vars {
		c := p.casesOf(x, func(b int) bool { return p.roles[b].kind == driven })
		if c.choices == 0 { // as the end of a task that is present if one of its options is
			c = p.casesOf(x, func(b int) bool { return sumsChoices[b] })
		}
		if c.choices > 0 && !isForced[x.Index()] {
			found = append(found, c)
		}
	}
	slices.SortStableFunc(found, func(a, b cases) int {
		return cmp.Or(cmp.Compare(b.choices, a.choices), cmp.Compare(p.size(b.x), p.size(a.x)), cmp.Compare(b.x.Index(), a.x.Index()))
	})
	taken := map[int]bool{} // by rule
	isTaken := func(u use) bool { return taken[u.rule] }
	for _, c := range found {
		floors, ceilings := slices.DeleteFunc(c.floors, isTaken), slices.DeleteFunc(c.ceilings, isTaken)
		if len(floors) == 0 || len(ceilings) == 0 {
			continue
		}
		p.roles[c.x.Index()] = role{kind: floored, view: c.x, floors: floors}
		for _, u := range slices.Concat(floors, ceilings) {
			taken[u.rule] = true
		}
	}
}

func (p *plan) casesOf(x csp.Var, isChoice func(variable int) bool) cases {
	c := cases{x: x}
	if p.roles[x.Index()].kind != searched || p.size(x) == 1 {
		return c
	}
	var choices [][2]int // a Boolean, and its value while the case binds
	for _, u := range p.uses[x.Index()] {
		logic, _ := spec.Of(p.rules[u.rule].Constraint).(spec.Logic)
		if len(logic.Parts) != 2 || !p.isFree(x, u.rule) {
			continue
		}
		parts := alternatives(p.rules[u.rule].Constraint)
		if len(parts) != 2 {
			continue
		}
		unless, isLiteral := spec.Of(parts[1-u.part]).(csp.Literal)
		if !isLiteral || !isChoice(unless.Var().Index()) || p.size(unless.Var()) != 2 {
			continue
		}
		choice := [2]int{unless.Var().Index(), int(indicator(p.holdsAtLeast(unless) != isNegated(unless.Var())))}
		if _, ok := p.holdsUp(x, u); ok {
			c.floors, choices = append(c.floors, u), append(choices, choice)
		}
		if _, ok := p.holdsUp(x.Neg(), u); ok {
			c.ceilings, choices = append(c.ceilings, u), append(choices, choice)
		}
	}
	slices.SortFunc(choices, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
	c.choices = len(slices.Compact(choices))
	return c
}
