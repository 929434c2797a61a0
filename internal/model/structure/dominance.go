package structure

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// Dominance (Gamrath and others). The cost and each constraint are read as rows: sums that it never hurts to
// lower. A variable whose rise lowers no row can take its least value. If raising one Boolean and lowering
// another raises no row, the second need be high only when the first is. Each such change lowers the rows'
// total, or else prefers the earlier variable, so some best solution obeys all the rules at once.

// An entry is a variable's coefficient in a row.
type entry struct {
	row  int
	coef int64
}

type matrix struct {
	domains  []csp.Domain
	columns  [][]entry // by variable, and then by row
	rows     [][]int   // their Booleans
	pinned   []bool    // by variable: no rule may move it, since any change may hurt, or a rule has fixed it
	compared int       // entries
}

const (
	maxCompared   = 1 << 24 // entries, in all
	maxPairs      = 1 << 15 // more would crowd out a search's learnt clauses
	maxDominators = 8       // of a Boolean
)

// Dominance returns clauses of one or two literals that one best solution meets, though others may not.
// It returns none once it has stopped.
func Dominance(p *snapshot.Problem, stopped func() bool) (clauses [][]csp.Literal) {
	m := readMatrix(p, stopped)
	if stopped() {
		return nil
	}
	for x, column := range m.columns {
		switch d := p.Domains[x]; {
		case d.Size() <= 1 || m.pinned[x]:
		case !slices.ContainsFunc(column, func(e entry) bool { return e.coef < 0 }):
			clauses = append(clauses, []csp.Literal{p.Vars[x].Le(d.Min())})
		case !slices.ContainsFunc(column, func(e entry) bool { return e.coef > 0 }):
			clauses = append(clauses, []csp.Literal{p.Vars[x].Ge(d.Max())})
		default:
			continue
		}
		m.pinned[x] = true
	}
	isHigh := func(x int) csp.Literal { return p.Vars[x].Ge(p.Domains[x].Max()) }
	fixings := len(clauses)
	for worse := range m.columns {
		if len(clauses)-fixings >= maxPairs || m.pinned[worse] || !m.isBoolean(worse) {
			continue
		}
		found := 0
		for _, better := range m.rivals(worse) {
			m.compared++
			if m.compared > maxCompared || found == maxDominators {
				break
			}
			if !m.pinned[better] && m.dominates(better, worse) {
				clauses, found = append(clauses, []csp.Literal{isHigh(worse).Not(), isHigh(better)}), found+1
			}
		}
	}
	return clauses
}

func (m *matrix) isBoolean(x int) bool { return m.domains[x].Min()+1 == m.domains[x].Max() }

// rivals returns the Booleans of the shortest row that x lowers, since any that dominates it must lower that too.
func (m *matrix) rivals(x int) (shortest []int) {
	for _, e := range m.columns[x] {
		if row := m.rows[e.row]; e.coef < 0 && (shortest == nil || len(row) < len(shortest)) {
			shortest = row
		}
	}
	return shortest
}

func (m *matrix) dominates(better, worse int) bool {
	a, b, strictly := m.columns[better], m.columns[worse], false
	for ; len(a)+len(b) > 0; m.compared++ {
		var rise int64
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].row < b[0].row:
			rise, a = a[0].coef, a[1:]
		case len(a) == 0 || b[0].row < a[0].row:
			rise, b = -b[0].coef, b[1:]
		default:
			rise, a, b = a[0].coef-b[0].coef, a[1:], b[1:]
		}
		if rise > 0 {
			return false
		}
		strictly = strictly || rise < 0
	}
	return strictly || better < worse
}

func readMatrix(p *snapshot.Problem, stopped func() bool) *matrix {
	m, cost := &matrix{domains: p.Domains, columns: make([][]entry, len(p.Vars)), pinned: make([]bool, len(p.Vars))}, p.Costs[0]
	m.addRow(cost.Vars, cost.Coefs, 1)
	var conjuncts []csp.Constraint
	for _, c := range p.Constraints {
		conjuncts = snapshot.Conjuncts(c, conjuncts)
	}
	definition, sign := m.definitionOf(cost, conjuncts)
	for i, c := range conjuncts {
		switch {
		case stopped():
			return m
		case i == definition:
			m.addRow(c.Scope(), spec.Of(c).(spec.Linear).Coefs, sign)
			m.pinned[cost.Vars[0].Index()] = true
		default:
			m.read(c, 1, 0)
		}
	}
	return m
}

// definitionOf finds the equation, if any, that only gives the cost's one variable the value of a sum, however
// low. That variable can then follow the others down, so the equation counts as one row, with the sign returned.
func (m *matrix) definitionOf(cost snapshot.Cost, conjuncts []csp.Constraint) (at int, sign int64) {
	if len(cost.Vars) != 1 || cost.Coefs[0] == 0 {
		return -1, 0
	}
	total := cost.Vars[0]
	isTotal := func(x csp.Var) bool { return x.Index() == total.Index() }
	mentions := func(c csp.Constraint) bool { return slices.ContainsFunc(c.Scope(), isTotal) }
	at = slices.IndexFunc(conjuncts, mentions)
	if at < 0 || slices.ContainsFunc(conjuncts[at+1:], mentions) {
		return -1, 0
	}
	equation, isLinear := spec.Of(conjuncts[at]).(spec.Linear)
	if !isLinear || equation.Op != spec.Eq {
		return -1, 0
	}
	scope, falls := conjuncts[at].Scope(), slope(total, max(min(cost.Coefs[0], 1), -1))
	for i, x := range scope {
		if isTotal(x) {
			sign -= slope(x, equation.Coefs[i]) * falls
		}
	}
	if d := m.domains[total.Index()]; max(sign, -sign) != 1 || d.Size() <= int64(d.Max())-int64(d.Min()) {
		return -1, 0
	}
	excess := -sign * equation.Constant // of the row, with the cost and the sum both at their least
	for i, x := range scope {
		d, coef := snapshot.Seen(x, m.domains[x.Index()]), sign*equation.Coefs[i]
		value := d.Min()
		if isTotal(x) && slope(x, falls) < 0 || !isTotal(x) && coef < 0 {
			value = d.Max()
		}
		excess += coef * int64(value)
	}
	if excess < 0 {
		return -1, 0
	}
	return at, sign
}

// slope returns how much a multiple of a view rises with the variable behind it.
func slope(x csp.Var, coef int64) int64 {
	if negated, _ := x.View(); negated {
		return -coef
	}
	return coef
}

func (m *matrix) addRow(vars []csp.Var, coefs []int64, sign int64) {
	row := len(m.rows)
	m.rows = append(m.rows, nil)
	for i, view := range vars {
		x, coef := view.Index(), slope(view, sign*coefs[i])
		if last := len(m.columns[x]) - 1; last >= 0 && m.columns[x][last].row == row {
			m.columns[x][last].coef += coef
		} else if m.domains[x].Size() > 1 {
			m.columns[x] = append(m.columns[x], entry{row, coef})
			if m.isBoolean(x) {
				m.rows[row] = append(m.rows[row], x)
			}
		}
	}
}

// read adds the rows that keep a constraint true or, for a negative sign, false.
func (m *matrix) read(c csp.Constraint, sign int64, depth int) {
	const maxDepth = 3 // parts may be shared, and then are dear to read again
	switch s := spec.Of(c).(type) {
	case csp.Literal:
		if coef := m.harm(s); coef != 0 {
			m.addRow(c.Scope(), []int64{coef}, sign)
			return
		}
	case spec.Linear:
		if s.Op != spec.Ge {
			m.addRow(c.Scope(), s.Coefs, sign)
		}
		if s.Op != spec.Le {
			m.addRow(c.Scope(), s.Coefs, -sign)
		}
		return
	case spec.Logic:
		if depth < maxDepth && s.Connective != spec.Xor && s.Connective != spec.Iff {
			m.readParts(s, sign, depth)
			return
		}
	}
	for _, x := range c.Scope() {
		m.pinned[x.Index()] = true
	}
}

// readParts makes one row of the Booleans among the parts, since only their count matters.
func (m *matrix) readParts(s spec.Logic, sign int64, depth int) {
	var booleans []csp.Var
	var coefs []int64
	for i, part := range s.Parts {
		own := sign
		if s.Connective == spec.Not || s.Connective == spec.Implies && i == 0 {
			own = -sign
		}
		if l, isLiteral := part.(csp.Literal); isLiteral && m.isBoolean(l.Var().Index()) {
			booleans, coefs = append(booleans, l.Var()), append(coefs, own*m.harm(l))
		} else {
			m.read(part.(csp.Constraint), own, depth+1)
		}
	}
	m.addRow(booleans, coefs, 1)
}

// harm returns 1 if only a rise can make a literal false, -1 if only a fall can, and otherwise 0. For a Boolean
// it is how far a rise lowers the literal's truth.
func (m *matrix) harm(l csp.Literal) int64 {
	if x := l.Var(); m.isBoolean(x.Index()) {
		low := snapshot.Seen(x, m.domains[x.Index()]).Min()
		truth := func(v int) int64 {
			if l.Holds([]int{v}) {
				return 1
			}
			return 0
		}
		return truth(low) - truth(low+1)
	}
	return [...]int64{csp.Le: 1, csp.Ge: -1}[l.Op()]
}
