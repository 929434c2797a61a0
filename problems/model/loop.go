package model

// Loops: over a statement, or in a comprehension.

import "slices"

// A binding is a loop's name, and its value in the pass under way.
type binding struct {
	name string
	value
}

// boundText returns what a loop's name stands for, or "" for any other name.
func (rd *reader) boundText(name string) string {
	if i := slices.IndexFunc(rd.bindings, func(b binding) bool { return b.name == name }); i >= 0 {
		return rd.bindings[i].String()
	}
	return ""
}

// loop calls pass for each combination of the clauses' values, to read the body.
func (rd *reader) loop(clauses []clause, body []*term, isStatement bool, pass func()) {
	if len(clauses) > 0 && !rd.isForeseen {
		rd.isForeseen = true
		defer func() { rd.isForeseen = false }()
		rd.foresee(clauses, body, isStatement)
	}
	rd.run(clauses, func() {
		if isStatement && len(clauses) > 0 {
			rd.countPass(clauses[0].names[0])
		}
		pass()
	})
}

func (rd *reader) run(clauses []clause, pass func()) {
	if len(clauses) == 0 {
		pass()
		return
	}
	c, depth := clauses[0], len(rd.bindings)
	over := rd.domainOf(c)
	rd.step(over.size(), c.names[0])
	for i := range over.size() {
		rd.bind(c, over.item(i))
		if c.filter == nil || rd.constant(rd.condition(c.filter), c.filter.start()) == 1 {
			rd.run(clauses[1:], pass)
		}
		rd.bindings = rd.bindings[:depth]
	}
}

// domainOf returns the list that a clause runs over.
func (rd *reader) domainOf(c clause) value {
	for _, name := range c.names {
		if _, isData := rd.dataNamed(name.text); isData || rd.isVariable(name.text) || name.isTruth() {
			name.fail("%v has a meaning already, so a loop needs another name", name)
		}
	}
	over := rd.value(c.over)
	if !over.isList() {
		rd.scalar(over, c.over.start())
		c.over.start().fail("a loop runs over a range such as 1..n, or a list")
	}
	if c.over.shape == brackets && c.over.mark != "{" && len(c.over.operands) == 2 && over.size() == 2 { // as in [1, n]
		from, to := over.item(0), over.item(1)
		if from.form == single && to.form == single && from.expr.kind == number && from.expr.hi+1 < to.expr.lo {
			c.over.fail(rangeOrPair, from.expr.hi, to.expr.lo)
		}
	}
	return over
}

func (rd *reader) bind(c clause, v value) {
	rd.tick()
	if c.splits && (!v.isList() || v.size() != int64(len(c.names))) {
		v.source.start().fail("the loop on line %d takes %d values from each entry, and this has another number", c.names[0].line, len(c.names))
	}
	for i, name := range c.names {
		part := v
		if c.splits {
			part = v.item(int64(i))
		}
		if _, isBound := rd.dataNamed(name.text); isBound {
			name.fail("%v is named twice", name)
		}
		rd.bindings = append(rd.bindings, binding{name.text, part})
	}
}
