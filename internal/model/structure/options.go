package structure

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// What the Booleans of a sum stand for. An item takes at most one of its options: a variable
// one of its values, or a [Choice] one of its literals. An option is the literal x = v on
// a variable that is no view. A Boolean is any variable with two neighbouring values.

// A state is a Boolean at one of its values: twice its index, plus 1 for the greater.
type state int32

func (s state) opposite() state { return s ^ 1 }

// A meaning is what follows from a state: that an option is taken, or that it is not.
type meaning struct {
	option csp.Literal
	taken  bool
}

func (m meaning) isKnown() bool { return m.option != csp.Literal{} }

// An ownedChoice is a choice with the position of its constraint.
type ownedChoice struct {
	Choice
	owner int
}

type optionIndex struct {
	*snapshot.Problem
	same     []state   // by state: an earlier one that is equivalent, or itself
	meanings []meaning // by state that is its own root
	items    []int     // by variable: itself, or len(Vars) plus the position of its choice
	choices  []ownedChoice
}

// A conjunct is part of the constraint at a position.
type conjunct struct {
	csp.Constraint
	owner int
}

func newOptionIndex(p *snapshot.Problem, conjuncts []conjunct) *optionIndex {
	n := len(p.Vars)
	o := &optionIndex{Problem: p, same: make([]state, 2*n), meanings: make([]meaning, 2*n), items: make([]int, n)}
	for x := range n {
		o.same[2*x], o.same[2*x+1], o.items[x] = state(2*x), state(2*x+1), x
	}
	var equivalences, implications [][2]csp.Literal
	for _, c := range conjuncts {
		a, b, connective := o.link(c)
		switch {
		case c.owner < p.Optional:
		case connective == spec.Implies:
			implications = append(implications, [2]csp.Literal{a, b})
		case connective == spec.Iff && !o.unite(a, b):
			equivalences = append(equivalences, [2]csp.Literal{a, b}, [2]csp.Literal{b, a})
		}
	}
	for _, pair := range append(equivalences, implications...) {
		o.noteImplication(pair[0], pair[1])
		o.noteImplication(pair[1].Not(), pair[0].Not())
	}
	for _, exact := range [...]bool{true, false} {
		for _, c := range conjuncts {
			var choice Choice
			sum, isSum := spec.Of(c.Constraint).(spec.Linear)
			if isSum && (sum.Op == spec.Eq) == exact && choice.Read(sum, c.Scope(), p.Domains) {
				o.noteChoice(ownedChoice{choice, c.owner})
			}
		}
	}
	return o
}

// link reads a constraint as a connective between two literals. It returns Or for any other.
func (o *optionIndex) link(c conjunct) (a, b csp.Literal, connective spec.Connective) {
	switch s := spec.Of(c.Constraint).(type) {
	case spec.Logic:
		if s.Connective == spec.Implies || s.Connective == spec.Iff {
			a, isFirst := o.asLiteral(s.Parts[0].(csp.Constraint))
			b, isSecond := o.asLiteral(s.Parts[1].(csp.Constraint))
			if isFirst && isSecond {
				return a, b, s.Connective
			}
		}
	case spec.Linear:
		if x, y, ok := equated(s, c.Scope()); ok && o.isBoolean(x) && o.Model.Owns(y) == nil {
			_, high := snapshot.Bounds(x, o.Domains)
			return x.Eq(high), y.Eq(high), spec.Iff
		}
	}
	return a, b, spec.Or
}

func (o *optionIndex) asLiteral(c csp.Constraint) (l csp.Literal, ok bool) {
	switch s := spec.Of(c).(type) {
	case csp.Literal:
		return s, true
	case spec.In:
		set := s.Set.(csp.Domain)
		return c.Scope()[0].Eq(set.Min()), set.Size() == 1
	case spec.Linear:
		if s.Op == spec.Eq || s.Op == spec.Ne {
			return o.solved(s, c.Scope())
		}
	}
	return l, false
}

// solved reads an equation, or its opposite, that has only one open variable.
func (o *optionIndex) solved(sum spec.Linear, scope []csp.Var) (l csp.Literal, ok bool) {
	var open csp.Var
	value := sum.Constant
	for i, x := range scope {
		switch lo, hi := snapshot.Bounds(x, o.Domains); {
		case lo == hi:
			value -= sum.Coefs[i] * int64(lo)
		case open != csp.Var{} || max(sum.Coefs[i], -sum.Coefs[i]) != 1:
			return l, false
		case sum.Coefs[i] < 0:
			open = x.Neg()
		default:
			open = x
		}
	}
	l = open.Eq(int(value))
	if sum.Op == spec.Ne {
		l = l.Not()
	}
	return l, open != csp.Var{} && max(value, -value) <= csp.MaxValue
}

func (o *optionIndex) isBoolean(x csp.Var) bool {
	d := o.Domains[x.Index()]
	return int64(d.Max())-int64(d.Min()) == 1
}

// stateOf returns the root of the state in which a literal on a Boolean holds.
func (o *optionIndex) stateOf(l csp.Literal) (s state, ok bool) {
	x, d := l.Var(), o.Domains[l.Var().Index()]
	holds := func(v int) bool { return spec.Op(l.Op()).Holds(int64(snapshot.Through(x, v)), int64(l.Value())) }
	if !o.isBoolean(x) || holds(d.Min()) == holds(d.Max()) {
		return 0, false
	}
	s = state(2 * x.Index())
	if holds(d.Max()) {
		s = s.opposite()
	}
	for o.same[s] != s {
		o.same[s] = o.same[o.same[s]]
		s = o.same[s]
	}
	return s, true
}

// literal returns a state as an option of its own Boolean.
func (o *optionIndex) literal(s state) csp.Literal {
	return o.Vars[s/2].Eq(o.Domains[s/2].Min() + int(s%2))
}

// unite makes one state of two equivalent literals, and reports false unless both are on Booleans.
func (o *optionIndex) unite(a, b csp.Literal) bool {
	s, isFirst := o.stateOf(a)
	t, isSecond := o.stateOf(b)
	if isFirst && isSecond && s/2 != t/2 {
		root, other := min(s, t), max(s, t)
		o.same[other], o.same[other.opposite()] = root, root.opposite()
	}
	return isFirst && isSecond
}

// option returns x = v as an option, if x can be v.
func (o *optionIndex) option(x csp.Var, v int) (option csp.Literal, ok bool) {
	if lo, hi := snapshot.Bounds(x, o.Domains); v < lo || v > hi {
		return option, false
	}
	negated, offset := x.View()
	v -= offset
	if negated {
		v = -v
	}
	return o.Vars[x.Index()].Eq(v), o.Domains[x.Index()].Contains(v)
}

func (o *optionIndex) noteImplication(when, then csp.Literal) {
	s, isState := o.stateOf(when)
	option, isOption := o.option(then.Var(), then.Value())
	if isState && isOption && then.Op() <= csp.Ne && !o.isBoolean(then.Var()) && !o.meanings[s].isKnown() {
		o.meanings[s] = meaning{option, then.Op() == csp.Eq}
	}
}

// noteChoice makes an item of a choice whose Booleans mean nothing else.
func (o *optionIndex) noteChoice(c ownedChoice) {
	var states []state
	for _, l := range c.Literals {
		s, ok := o.stateOf(l)
		if !ok || o.meanings[s].isKnown() || o.meanings[s.opposite()].isKnown() {
			return
		}
		states = append(states, s)
	}
	slices.Sort(states)
	if len(slices.CompactFunc(states, func(s, t state) bool { return s/2 == t/2 })) < len(c.Literals) {
		return
	}
	for i, s := range states {
		c.Literals[i], o.items[s/2] = o.literal(s), len(o.Vars)+len(o.choices)
		o.meanings[s], o.meanings[s.opposite()] = meaning{c.Literals[i], true}, meaning{c.Literals[i], false}
	}
	o.choices = append(o.choices, c)
}

func (o *optionIndex) itemOf(option csp.Literal) int { return o.items[option.Var().Index()] }

func (o *optionIndex) isInChoice(x csp.Var) bool { return o.items[x.Index()] >= len(o.Vars) }
