package model

import "slices"

// What the commas of a statement part: the lists round an "in", or conditions.

// isCondition reports whether a term is plainly no mere value.
func (t *term) isCondition() bool {
	return t.shape >= compared || t.shape == call && slices.Contains([]string{"alldifferent", "all", "any"}, functionOf(t))
}

// splitAtIn takes apart a statement such as "A, B in 1, 2", which parses as three terms.
func splitAtIn(terms []*term) (subjects []*term, in token, values []*term) {
	i := slices.IndexFunc(terms, (*term).isMembership)
	if i < 0 || slices.ContainsFunc(terms[:i], (*term).isCondition) || slices.ContainsFunc(terms[i+1:], (*term).isCondition) {
		return nil, token{}, nil
	}
	return append(terms[:i:i], terms[i].operands[0]), terms[i].token, slices.Concat(terms[i].operands[1:], terms[i+1:])
}

// checkCommas refuses a statement whose commas can be read in two ways.
func (t tree) checkCommas() {
	terms := t.terms
	if _, in, _ := splitAtIn(terms); len(terms) == 1 || in.mark != "" {
		return
	}
	isValue := func(t *term) bool { return t.shape == atom || t.shape == ranged }
	isImplication := func(t *term) bool { return t.shape >= implied }
	switch {
	case slices.ContainsFunc(terms, isImplication):
		t.failIfJoined(terms[len(terms)-1].start())
		terms[1].start().fail(`the comma before this is unclear beside an implication: use "and", or another line`)
	case slices.ContainsFunc(terms, (*term).isMembership) && slices.ContainsFunc(terms, isValue):
		t.failIfJoined(terms[len(terms)-1].start())
		terms[0].start().fail(`a list needs a line of its own, or braces as in "A in {1, 2}"`)
	case terms[0].isName() || terms[0].shape == indexing:
		terms[0].fail(`a list of names needs "in" and their values; a comparison takes one name at a time`)
	}
}

// failIfJoined blames a comma at the end of an earlier line, if there is one.
func (s statement) failIfJoined(at token) {
	if comma, ok := s.commaThatJoins(at); ok {
		comma.fail(trailingComma)
	}
}

// commaThatJoins returns the last comma before a place that ends a line outside all brackets.
func (s statement) commaThatJoins(before token) (comma token, ok bool) {
	brackets := 0
	for i, t := range s.tokens[:len(s.tokens)-1] {
		brackets += t.nesting()
		if t.mark == "," && brackets == 0 && t.line < s.tokens[i+1].line && t.line < before.line {
			comma, ok = t, true
		}
	}
	return comma, ok
}

const trailingComma = "this line ends in a comma, which joins it to the next: remove the comma"
