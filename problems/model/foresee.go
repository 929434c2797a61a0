package model

// Sizing a loop before it is written out, so that one past the limits is refused at once.

import "slices"

// A survey goes through loops and adds up the size of their bodies, which it does not evaluate.
type survey struct {
	*reader
	at token // the outermost loop's first name

	skipsFilters bool // it enters no innermost loop that has one, since testing takes long
	hasSkipped   bool
}

// foresee fails if a loop would pass a limit. Each pass of a statement's is a constraint.
func (rd *reader) foresee(clauses []clause, body []*term, isStatement bool) {
	s := survey{reader: rd, at: clauses[0].names[0]}
	used, outer := rd.usage, rd.bindings
	for _, skips := range []bool{true, false} {
		s.skipsFilters = skips
		mistake := attempt(func() {
			s.enter(clauses, func() {
				if isStatement {
					s.countPass(s.at)
				}
				s.add(body)
			})
		})
		rd.bindings = outer // no one pass is at fault
		// Reading will find any other mistake, unless a condition guards against it.
		if mistake != nil && rd.isPastALimit() {
			panic(mistake)
		}
		rd.usage = used
		if !s.hasSkipped {
			return
		}
	}
}

func (s *survey) enter(clauses []clause, pass func()) {
	outer, innermost := clauses[:len(clauses)-1], clauses[len(clauses)-1]
	if !s.skipsFilters || innermost.filter == nil {
		s.run(clauses, pass)
		return
	}
	s.hasSkipped = true
	s.run(outer, func() {
		s.step(min(s.domainOf(innermost).size(), maxSteps+1)*(1+parts(innermost.filter)), s.at)
	})
}

// parts counts those of a term that any evaluation of it visits.
func parts(t *term) int64 {
	operands, count := t.operands, int64(1)
	if t.shape == conjoined || t.shape == disjoined || t.shape == implied {
		operands = operands[:1] // which may decide
	}
	for _, operand := range operands {
		count += parts(operand)
	}
	return count
}

// add spends what terms come to, once their loops and lists are written out.
func (s *survey) add(terms []*term) {
	for _, t := range terms {
		switch {
		case t.shape == comprehension:
			s.enter(t.clauses, func() { s.add(t.operands) })
		case t.shape == powerOf: // which is a product of copies
			for range min(max(t.operands[1].digits(), 1), maxNesting) {
				s.spend(1, s.at)
				s.add(t.operands[:1])
			}
		case t.shape == call && functionOf(t) == "length":
			s.spend(1, s.at)
		default:
			s.spend(int(s.reach(t)), s.at)
			s.add(t.operands)
		}
	}
}

// reach returns the number of entries that a list, a slice or a variable index takes in, or 1 for any other term.
func (s *survey) reach(t *term) int64 {
	if !t.isName() && t.shape != indexing {
		return 1
	}
	array, _ := s.dataNamed(t.text)
	entries := int64(1)
	for i := 0; i < len(t.operands) || array.form == list; i++ {
		width := array.size()
		switch {
		case i >= len(t.operands):
		case t.operands[i].shape == ranged:
			width = s.value(t.operands[i]).size()
		case !s.namesVariable(t.operands[i]):
			width = 1
		}
		entries = min(entries*min(width, maxNodes+1), maxNodes+1)
		if len(array.items) == 0 {
			array = value{}
		} else {
			array = array.items[0]
		}
	}
	return max(entries, 1)
}

// namesVariable reports whether a term has a variable, or an entry of an array of them.
func (s *survey) namesVariable(t *term) bool {
	v, isData := s.dataNamed(t.text)
	for t.shape == indexing && len(v.items) > 0 {
		v = v.items[0]
	}
	isOne := t.isName() && !isData && s.isVariable(t.text) || t.shape == indexing && v.form == symbol && s.isVariable(v.name)
	return isOne || slices.ContainsFunc(t.operands, s.namesVariable)
}
