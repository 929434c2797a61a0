package evaluator

import (
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
	"github.com/whittle/whittle/internal/model/structure"
)

// A plan says which variables follow others instead of being searched. A result
// follows its function, a Boolean what it reifies, and the widest variable of an
// equation the rest. A variable that only inequalities hold up lies on the highest
// of those floors, and so does a slack on its equation. None of that loses the optimum,
// though floors in a cycle may hold each other up for a while.
type plan struct {
	domains []csp.Domain
	rules   []rule
	roles   []role  // by variable
	uses    [][]use // by variable
	pulls   []pull  // by variable: the cost's
	known   map[int]pull
}

type rule struct {
	csp.Constraint
	scope   []csp.Var
	defines int // a variable, or none
}

const none = -1

type role struct {
	kind   roleKind
	view   csp.Var // of the variable: what is defined, or kept low
	by     use
	floors []use
	rest   int64 // for a slack: the value at which the equation's other one would rest
}

type roleKind uint8

const (
	searched roleKind = iota
	shaped            // searched, by its constraint's own moves
	driven            // set by a list
	result
	slackOf
	floored
)

// A use is a place in a rule: in an alternative of it, if it is a disjunction.
type use struct {
	rule, part, position int
	pull                 pull
}

// A pull is the ways in which a variable may have to move for something's sake.
type pull uint8

const (
	up pull = 1 << iota
	down
	both = up | down
)

func (p pull) reversedIf(reversed bool) pull {
	if reversed {
		return p>>1 | p&up<<1
	}
	return p
}

func isNegated(x csp.Var) bool {
	negated, _ := x.View()
	return negated
}

// newPlan returns nil if it is stopped.
func newPlan(p *snapshot.Problem, constraints []csp.Constraint, drives func(x int) bool, stop *atomic.Bool) *plan {
	n := len(p.Vars)
	pl := &plan{domains: p.Domains, roles: make([]role, n), uses: make([][]use, n), pulls: make([]pull, n), known: map[int]pull{}}
	pl.rules = make([]rule, 0, len(constraints))
	for _, c := range constraints {
		if cancel.Stopped(stop) {
			return nil
		}
		pl.add(c)
	}
	for x := range pl.roles {
		if drives != nil && drives(x) {
			pl.roles[x].kind = driven
		}
	}
	if len(p.Costs) > 0 {
		for i, x := range p.Costs[0].Vars {
			pl.pulls[x.Index()] |= down.reversedIf(p.Costs[0].Coefs[i] < 0 != isNegated(x))
		}
	}
	for r := range pl.rules {
		pl.findResult(r)
	}
	pl.findCases(p.Vars)
	for _, pass := range []func(int){pl.solveEquation, pl.findSlack} {
		for r := range pl.rules {
			pass(r)
		}
	}
	for _, x := range slices.Backward(p.Vars) {
		pl.findFloors(x)
		pl.findFloors(x.Neg())
	}
	return pl
}

func (p *plan) add(c csp.Constraint) {
	scope := c.Scope()
	if claimsScope(spec.Of(c)) {
		for _, x := range scope {
			p.roles[x.Index()].kind = shaped
		}
	}
	for i, part := range alternatives(c) {
		for j, x := range part.Scope() {
			p.uses[x.Index()] = append(p.uses[x.Index()], use{len(p.rules), i, j, p.pullOf(part, j, x)})
		}
	}
	p.rules = append(p.rules, rule{c, scope, none})
}

// alternatives returns constraints of which c asks for at least one.
func alternatives(c csp.Constraint) []csp.Constraint {
	l, ok := spec.Of(c).(spec.Logic)
	if !ok || l.Connective != spec.Or && l.Connective != spec.Implies {
		return []csp.Constraint{c}
	}
	parts := make([]csp.Constraint, len(l.Parts))
	for i, part := range l.Parts {
		parts[i] = part.(csp.Constraint)
	}
	if l.Connective == spec.Or {
		return parts
	}
	if condition, ok := spec.Of(parts[0]).(csp.Literal); ok {
		return append([]csp.Constraint{condition.Not()}, alternatives(parts[1])...)
	}
	return []csp.Constraint{csp.Not(parts[0]), parts[1]}
}

// inequality reads c as a sum that is at least a constant.
func (p *plan) inequality(c csp.Constraint) (l spec.Linear, sign int64, ok bool) {
	switch s := spec.Of(c).(type) {
	case spec.Linear:
		l = s
	case csp.Literal:
		l = spec.Linear{Coefs: justOne, Op: spec.Op(s.Op()), Constant: int64(s.Value())}
		bounds := p.bounds(s.Var())
		switch {
		case l.Op == spec.Eq && l.Constant == bounds.lo:
			l.Op = spec.Le
		case l.Op == spec.Eq && l.Constant == bounds.hi:
			l.Op = spec.Ge
		case l.Op == spec.Ne && l.Constant == bounds.lo:
			l.Op, l.Constant = spec.Ge, bounds.lo+1
		case l.Op == spec.Ne && l.Constant == bounds.hi:
			l.Op, l.Constant = spec.Le, bounds.hi-1
		}
	}
	if l.Op == spec.Le {
		return l, -1, true
	}
	return l, 1, l.Op == spec.Ge
}

// holdsUp reports whether a use of a view gives it a floor: an inequality that pulls it up, or an
// equation, that defines nothing else. Multiplied by the sign, that is a sum that is at least a constant.
func (p *plan) holdsUp(x csp.Var, u use) (sign int64, ok bool) {
	r := &p.rules[u.rule]
	if r.defines != none && r.defines != x.Index() {
		return 0, false
	}
	part := alternatives(r.Constraint)[u.part]
	l, sign, isInequality := p.inequality(part)
	if l.Coefs == nil || !isInequality && l.Op != spec.Eq || l.Coefs[u.position] == 0 {
		return 0, false
	}
	rising := l.Coefs[u.position] > 0 == (isNegated(x) == isNegated(part.Scope()[u.position]))
	wanted := 2*indicator(rising) - 1
	return wanted, !isInequality || sign == wanted
}

var justOne = []int64{1}

func (p *plan) pullOf(c csp.Constraint, position int, x csp.Var) pull {
	l, sign, ok := p.inequality(c)
	if !ok || l.Coefs[position] == 0 {
		return both
	}
	return up.reversedIf(sign*l.Coefs[position] < 0 != isNegated(x))
}

func (p *plan) bounds(x csp.Var) span {
	lo, hi := snapshot.Bounds(x, p.domains)
	return span{int64(lo), int64(hi)}
}

func (p *plan) size(x csp.Var) int64 { return p.domains[x.Index()].Size() }

// isFree reports whether x is still searched, and is in the rule only once.
func (p *plan) isFree(x csp.Var, r int) bool {
	uses := p.uses[x.Index()]
	first, _ := slices.BinarySearchFunc(uses, r, func(u use, r int) int { return u.rule - r })
	return p.roles[x.Index()].kind == searched && p.size(x) > 1 && (first+1 == len(uses) || uses[first+1].rule != r)
}

func (p *plan) define(x csp.Var, by use) {
	p.roles[x.Index()], p.rules[by.rule].defines = role{kind: result, view: x, by: by}, x.Index()
}

func (p *plan) findResult(r int) {
	s, scope := spec.Of(p.rules[r].Constraint), p.rules[r].scope
	if _, isFunction := s.(spec.Functional); isFunction && p.isFree(scope[len(scope)-1], r) {
		p.define(scope[len(scope)-1], use{rule: r})
	}
	logic, _ := s.(spec.Logic)
	for i, b := range structure.Reifiers(logic) {
		if p.size(b.Var()) == 2 && p.isFree(b.Var(), r) && p.holdsAtLeast(b) != p.holdsAtGreatest(b) {
			p.define(b.Var(), use{rule: r, part: i})
			return
		}
	}
}

func (p *plan) holdsAtLeast(l csp.Literal) bool    { return l.Holds([]int{int(p.bounds(l.Var()).lo)}) }
func (p *plan) holdsAtGreatest(l csp.Literal) bool { return l.Holds([]int{int(p.bounds(l.Var()).hi)}) }

// solvable lists the places of the variables that an equation could define.
func (p *plan) solvable(r int) (l spec.Linear, places []int) {
	l, ok := spec.Of(p.rules[r].Constraint).(spec.Linear)
	if !ok || l.Op != spec.Eq {
		return l, nil
	}
	for i, x := range p.rules[r].scope {
		if max(l.Coefs[i], -l.Coefs[i]) == 1 && p.isFree(x, r) {
			places = append(places, i)
		}
	}
	return l, places
}

func (p *plan) solveEquation(r int) {
	_, places := p.solvable(r)
	scope, best := p.rules[r].scope, none
	for _, i := range places {
		if x := scope[i]; best == none || p.size(x) > p.size(scope[best]) || p.size(x) == p.size(scope[best]) && x.Index() > scope[best].Index() {
			best = i
		}
	}
	if best != none && (p.size(scope[best]) > 2 || len(places) == 1) {
		p.define(scope[best], use{rule: r, position: best})
	}
}

// findSlack looks for a second variable in an equation that cancels the one which it
// defines, as a shortfall does an excess. Only one of the two need leave its best bound.
func (p *plan) findSlack(r int) {
	l, places := p.solvable(r)
	if len(places) == 0 || p.rules[r].defines == none {
		return
	}
	termPull := func(i int) pull {
		x := p.rules[r].scope[i]
		if bounds := p.bounds(x); p.size(x) <= bounds.hi-bounds.lo {
			return both
		}
		return p.pullOn(x.Index(), func(u use) bool { return u.rule != r }).reversedIf(l.Coefs[i] < 0 != isNegated(x))
	}
	defined := p.roles[p.rules[r].defines]
	own := termPull(defined.by.position)
	if own != up && own != down {
		return
	}
	for _, i := range places {
		if termPull(i) == own.reversedIf(true) {
			x, bounds := p.rules[r].scope[i], p.bounds(defined.view)
			rest := bounds.lo
			if own.reversedIf(l.Coefs[defined.by.position] < 0) == up {
				rest = bounds.hi
			}
			p.roles[x.Index()] = role{kind: slackOf, view: x, by: use{rule: r, position: i}, rest: rest}
			return
		}
	}
}

// pullOn returns the pull on a variable of the cost and of some of its uses. An
// equation passes on the pull on the variable that it defines.
func (p *plan) pullOn(x int, counts func(use) bool) pull {
	total := p.pulls[x]
	for _, u := range p.uses[x] {
		if total == both {
			break
		}
		if !counts(u) {
			continue
		}
		r := &p.rules[u.rule]
		if l, ok := spec.Of(r.Constraint).(spec.Linear); ok && l.Op == spec.Eq && r.defines != none && r.defines != x {
			total |= p.pullOnRest(u.rule, l).reversedIf(l.Coefs[u.position] < 0 != isNegated(r.scope[u.position]))
		} else {
			total |= u.pull
		}
	}
	return total
}

// pullOnRest returns the pull on the sum of an equation's terms but the one that it defines.
func (p *plan) pullOnRest(r int, l spec.Linear) pull {
	if known, ok := p.known[r]; ok {
		return known
	}
	p.known[r] = both // in case of a cycle
	defined := p.roles[p.rules[r].defines]
	x, at := defined.view, defined.by.position
	total := p.pullOn(x.Index(), func(u use) bool { return u.rule != r }).reversedIf(l.Coefs[at] > 0 != isNegated(x))
	var rest, allowed span
	for i, y := range p.rules[r].scope {
		bounds := p.bounds(y)
		a, b := l.Coefs[i]*bounds.lo, l.Coefs[i]*bounds.hi
		if i == at {
			allowed = span{l.Constant - max(a, b), l.Constant - min(a, b)}
		} else {
			rest = span{rest.lo + min(a, b), rest.hi + max(a, b)}
		}
	}
	if rest.lo < allowed.lo {
		total |= up
	}
	if rest.hi > allowed.hi {
		total |= down
	}
	if p.size(x) <= allowed.hi-allowed.lo {
		total = both
	}
	p.known[r] = total
	return total
}

// findFloors lets a view lie as low as its inequalities allow, if nothing else pulls it up.
// A Boolean does so only for one disjunction, as when it implies a constraint.
func (p *plan) findFloors(x csp.Var) {
	rising, bounds := up.reversedIf(isNegated(x)), p.bounds(x)
	if p.roles[x.Index()].kind != searched || p.size(x) <= bounds.hi-bounds.lo || p.pullOn(x.Index(), func(u use) bool { return u.pull == both })&rising != 0 {
		return
	}
	var floors []use
	for _, u := range p.uses[x.Index()] {
		if u.pull != rising {
			continue
		}
		_, isLogic := spec.Of(p.rules[u.rule].Constraint).(spec.Logic)
		if p.rules[u.rule].defines != none || !p.isFree(x, u.rule) || p.size(x) == 2 && (len(floors) > 0 || !isLogic) {
			return
		}
		floors = append(floors, u)
	}
	for _, u := range floors {
		p.rules[u.rule].defines = x.Index()
	}
	if len(floors) > 0 {
		p.roles[x.Index()] = role{kind: floored, view: x, floors: floors}
	}
}
