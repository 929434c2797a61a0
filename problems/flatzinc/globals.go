package flatzinc

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/flatzinc/internal/syntax"
)

// globals are the predicates that take no control: the remaining builtins, and
// those that the solver library declares.
var globals = map[string]predicate{
	"int_times":     {3, times},
	"int_abs":       {2, magnitude},
	"int_div":       arithmetic(csp.Div, interval.divided, wideQuotient),
	"int_mod":       arithmetic(csp.Mod, interval.remainder, wideRemainder),
	"int_pow":       arithmetic(csp.Power, interval.raised, nil),
	"int_pow_fixed": arithmetic(csp.Power, interval.raised, nil),

	"int_max": {3, func(d *decoder) rule { return extremum(d, csp.Ge, d.integer(0), d.integer(1), d.integer(2)) }},
	"int_min": {3, func(d *decoder) rule { return extremum(d, csp.Le, d.integer(0), d.integer(1), d.integer(2)) }},

	"array_int_maximum": {2, func(d *decoder) rule { return extremum(d, csp.Ge, append(d.integers(1), d.integer(0))...) }},
	"array_int_minimum": {2, func(d *decoder) rule { return extremum(d, csp.Le, append(d.integers(1), d.integer(0))...) }},

	"array_int_element":                 {3, element},
	"array_bool_element":                {3, element},
	"array_var_int_element":             {3, elementVar},
	"array_var_bool_element":            {3, elementVar},
	"array_var_int_element_nonshifted":  {3, elementVar},
	"array_var_bool_element_nonshifted": {3, elementVar},

	"whittle_all_different":        {1, allDifferent},
	"whittle_all_different_except": {2, allDifferentExcept},
	"whittle_bin_packing":          {4, binPacking},
	"whittle_cardinality":          {3, cardinality},
	"whittle_circuit":              tour(csp.Circuit),
	"whittle_subcircuit":           tour(csp.Subcircuit),
	"whittle_cumulative":           {4, cumulative},
	"whittle_no_overlap":           {2, noOverlap},
	"whittle_optional_cumulative":  {5, optionalCumulative},
	"whittle_optional_no_overlap":  {3, optionalNoOverlap},
	"whittle_one_of":               wholeAndParts(csp.Task.OneOf),
	"whittle_spans":                wholeAndParts(csp.Task.Spans),
	"whittle_rectangles":           {4, rectangles},
	"whittle_inverse":              {4, inverse},
	"whittle_lex_less":             lex(csp.LexLess),
	"whittle_lex_less_equal":       lex(csp.LexLessEqual),
	"whittle_regular":              {6, regular},
	"whittle_table":                {2, table},
}

func over(terms []term, build func(vars []csp.Var) csp.Constraint) rule {
	return rule{form: global, terms: terms, build: build}
}

// overPair is over for a constraint that takes two lists.
func overPair(a, b []term, constraint func(a, b []csp.Var) csp.Constraint) rule {
	n := len(a)
	return over(join(a, b), func(v []csp.Var) csp.Constraint { return constraint(v[:n], v[n:]) })
}

func allDifferent(d *decoder) rule {
	constraint := csp.AllDifferent
	switch d.source.Strength {
	case syntax.BoundsStrength:
		constraint = csp.AllDifferentBounds
	case syntax.DomainStrength:
		constraint = csp.AllDifferentDomain
	}
	return over(d.integers(0), func(v []csp.Var) csp.Constraint { return constraint(v...) })
}

func allDifferentExcept(d *decoder) rule {
	exempt := values([]int64{d.number(1)})[0]
	return over(d.integers(0), func(v []csp.Var) csp.Constraint { return csp.AllDifferentExcept(exempt, v...) })
}

func cardinality(d *decoder) rule {
	counted, cover, counts := d.integers(0), values(d.numbers(1)), d.integers(2)
	d.within(0, int64(len(counted)), counts...)
	return overPair(counted, counts, func(counted, counts []csp.Var) csp.Constraint {
		return csp.Cardinality(counted, cover, counts)
	})
}

// binPacking takes the items' bins, the number of the first bin, the sizes and the loads.
func binPacking(d *decoder) rule {
	bins, first, sizes, loads := d.integers(0), d.number(1), d.numbers(2), d.integers(3)
	d.require(len(sizes) == len(bins) && !slices.ContainsFunc(sizes, func(size int64) bool { return size < 0 || !inRange(size) }), 2, "a size for each item, from 0 to 2147483647")
	d.within(first, first+int64(len(loads))-1, bins...)
	var total int64
	for i := range min(len(bins), len(sizes)) {
		bins[i], total = bins[i].plus(-first), total+sizes[i]
	}
	d.within(0, total, loads...)
	return overPair(bins, loads, func(bins, loads []csp.Var) csp.Constraint { return csp.BinPacking(bins, values(sizes), loads) })
}

// positions reads an array of positions that count from the next argument, and makes them count from 0.
func (d *decoder) positions(i int) []term {
	terms, first := d.integers(i), d.number(i+1)
	d.within(first, first+int64(len(terms))-1, terms...)
	for j, t := range terms {
		terms[j] = t.plus(-first)
	}
	return terms
}

func tour(constraint func(next ...csp.Var) csp.Constraint) predicate {
	return predicate{2, func(d *decoder) rule {
		return over(d.positions(0), func(v []csp.Var) csp.Constraint { return constraint(v...) })
	}}
}

func inverse(d *decoder) rule { return overPair(d.positions(0), d.positions(2), csp.Inverse) }

func lex(constraint func(a, b []csp.Var) csp.Constraint) predicate {
	return predicate{2, func(d *decoder) rule { return overPair(d.integers(0), d.integers(1), constraint) }}
}

// table takes the variables, then the rows one after another.
func table(d *decoder) rule {
	terms, cells := d.integers(0), d.numbers(1)
	d.require(len(terms) > 0 && len(cells)%len(terms) == 0, 1, "whole rows")
	return over(terms, func(v []csp.Var) csp.Constraint { return csp.Table(v, possibleRows(v, cells)) })
}

// possibleRows returns those within the domains. Models pass one large table many times, and each use needs a few of its rows.
func possibleRows(vars []csp.Var, cells []int64) [][]int {
	domains := make([]csp.Domain, len(vars))
	for i, x := range vars {
		domains[i] = x.Domain()
	}
	var starts []int
rows:
	for start := 0; start < len(cells); start += len(vars) {
		for i, d := range domains {
			if v := cells[start+i]; !inRange(v) || !d.Contains(int(v)) {
				continue rows
			}
		}
		starts = append(starts, start)
	}
	rows := make([][]int, len(starts))
	for i, start := range starts {
		rows[i] = values(cells[start:][:len(vars)])
	}
	return rows
}

// regular takes the variables, the first and the last symbol, the next state for
// each state and symbol (0 to reject), the first state and the accepting ones.
func regular(d *decoder) rule {
	terms, first, last, next := d.integers(0), d.number(1), d.number(2), d.numbers(3)
	start, accepting := d.number(4), d.set(5)
	symbols := last - first + 1
	if !d.require(inRange(first) && inRange(last) && symbols > 0 && int64(len(next))%symbols == 0, 3, "a whole row for each state") {
		return rule{}
	}
	states := int64(len(next)) / symbols
	d.require(1 <= start && start <= states, 4, "a state")
	d.require(!slices.ContainsFunc(next, func(to int64) bool { return to < 0 || to > states }), 3, "states or 0")
	d.within(first, last, terms...)
	return over(terms, func(v []csp.Var) csp.Constraint {
		a := csp.Automaton{Start: int(start), Accepting: slices.Collect(domainOf(accepting).Intersect(csp.Range(1, int(states))).All())}
		for i, to := range next {
			if to != 0 {
				a.Transitions = append(a.Transitions, csp.Transition{From: i/int(symbols) + 1, Value: int(first) + i%int(symbols), To: int(to)})
			}
		}
		return csp.Regular(v, a)
	})
}
