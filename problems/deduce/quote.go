package deduce

// This file finds the variant's rules that a move rests on, just before it is applied.

import "slices"

// variantUnits returns the units of a variant that the argument names, or that a single needs to
// rule out a candidate which no plain unit does.
func (t *Tutor) variantUnits(m move) []int32 {
	if !t.isVariant {
		return nil
	}
	b, units := t.board, slices.Concat(m.base, m.cover)
	isPlain := func(u int32) bool { return t.units[u].Kind == "" }
	if m.technique == Single {
		for _, c := range t.units[m.base[0]].Members {
			full := slices.DeleteFunc(slices.Clone(t.unitsOf[c]), func(u int32) bool { return b.tallies[u].left > 0 })
			if b.status[c] == removed && len(full) > 0 && !slices.ContainsFunc(full, isPlain) {
				units = append(units, full[0])
			}
		}
	}
	return slices.DeleteFunc(units, isPlain)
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
