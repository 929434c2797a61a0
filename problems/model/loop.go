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

// size counts the parts of terms that any evaluation of them visits.
func size(terms ...*term) (parts int64) {
	for _, t := range terms {
		parts++
		switch t.shape {
		case conjoined, disjoined, implied:
			parts += size(t.operands[0]) // which may decide
		case comprehension:
		default:
			parts += size(t.operands...)
		}
	}
	return parts
}

// loop calls pass for each combination of the clauses' values. It first counts the
// passes without making them, so that a loop far past the limit is refused at once.
func (rd *reader) loop(clauses []clause, passSize int64, pass func()) {
	if len(clauses) == 0 {
		pass()
		return
	}
	outer, innermost := clauses[:len(clauses)-1], clauses[len(clauses)-1]
	if innermost.filter != nil {
		passSize = size(innermost.filter)
	}
	before, depth := rd.steps, len(rd.bindings)
	rd.run(outer, func() {
		passes := min(rd.domainOf(innermost).size(), maxSteps+1)
		if passes*passSize > int64(maxSteps-rd.steps) {
			rd.bindings = rd.bindings[:depth] // no one pass is at fault
		}
		rd.step(passes*passSize, clauses[0].names[0])
	})
	rd.steps = before
	rd.run(clauses, pass)
}

// countPasses counts those of a statement's loops towards their limit, before any is made.
func (rd *reader) countPasses(clauses []clause) int {
	before, steps := rd.passes, rd.steps
	rd.loop(clauses, 1, func() {
		rd.passes++
		if rd.passes > maxPasses {
			rd.bindings = nil
			clauses[0].names[0].fail("the loops make more than the limit of %d constraints", maxPasses)
		}
	})
	rd.steps = steps
	return rd.passes - before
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
	return over
}

func (rd *reader) bind(c clause, v value) {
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
