package deduce

// This file finds the variant's rules that a move rests on, just before it is applied.

import "slices"

// variantUnits returns the units of a variant that the argument names, or that it needs to
// rule out a candidate which no plain unit does.
func (t *Tutor) variantUnits(m move) []int32 {
	if !t.isVariant {
		return nil
	}
	b, units := t.board, slices.Concat(m.base, m.cover)
	// blame adds one of a candidate's units that pass a test, unless a plain one does.
	blame := func(c int, test func(u int32) bool) {
		able := slices.DeleteFunc(slices.Clone(t.unitsOf[c]), func(u int32) bool { return !test(u) })
		if len(able) > 0 && !slices.ContainsFunc(able, func(u int32) bool { return t.units[u].Kind == "" }) {
			units = append(units, able[0])
		}
	}
	switch m.technique {
	case Single:
		for _, c := range t.units[m.base[0]].Members {
			blame(c, func(u int32) bool { return b.status[c] == removed && b.tallies[u].left == 0 })
		}
	case Locked:
		for _, place := range b.appendOpen(nil, m.base[0]) {
			for _, c := range m.remove {
				blame(c, func(u int32) bool { return slices.Contains(t.unitsOf[place], u) })
			}
		}
	}
	return slices.DeleteFunc(units, func(u int32) bool { return t.units[u].Kind == "" })
}

// kinds names the rules of a move and of its variant units.
func (t *Tutor) kinds(m move, units []int32) []string {
	var kinds []string
	for _, r := range append(m.rules, m.rule) {
		if r != nil && r.Kind != "" {
			kinds = append(kinds, r.Kind)
		}
	}
	for _, u := range units {
		kinds = append(kinds, t.units[u].Kind)
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

// quote returns a sentence, after a space, that states the rules and the units' rules, or nothing.
func (t *Tutor) quote(rules []*ruleEngine, units []int32) string {
	var clauses []string
	for _, r := range rules {
		if r.Name != r.Cites[0] && !slices.Contains(clauses, r.Name) {
			clauses = append(clauses, r.Name)
		}
	}
	for _, u := range units {
		if clause := t.units[u].Sentence; clause != "" && !slices.Contains(clauses, clause) {
			clauses = append(clauses, clause)
		}
	}
	if clauses == nil {
		return ""
	}
	return " Remember that " + list(clauses, "and that") + "."
}
