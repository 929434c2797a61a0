package deduce

// This file puts chains and proofs into words.

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

func (t *Tutor) tellChain(m move) string {
	var text strings.Builder
	first, last := m.chain[0], m.chain[len(m.chain)-1]
	fmt.Fprintf(&text, "%s: if there is no %s, then", t.chainName(m), strings.TrimPrefix(t.name(first), "a "))
	for i, u := range m.base {
		if i > 0 {
			fmt.Fprintf(&text, ", which rules out %s, so", t.name(m.chain[2*i]))
		}
		text.WriteString(" " + t.mustHave(u, m.chain[2*i+1]))
	}
	if first == last {
		fmt.Fprintf(&text, ". So there is %s after all.", t.name(first))
	} else {
		fmt.Fprintf(&text, ". So there is %s or %s, and either rules out the following.", t.name(first), t.name(last))
	}
	return text.String()
}

// chainName returns what players call a chain.
func (t *Tutor) chainName(m move) string {
	var shape string // of the strong links: V within a cell, L between a digit's places
	for _, u := range m.base {
		if t.isCell(u) {
			shape += "V"
		} else {
			shape += "L"
		}
	}
	values := t.valuesOf(m.chain)
	switch families := t.units[m.base[0]].Family + " " + t.units[m.base[len(m.base)-1]].Family; {
	case m.technique == Colouring:
		return "colouring"
	case values[0] == 0:
		return m.technique.String()
	case shape == "LL" && len(values) == 1 && (families == "row row" || families == "column column"):
		return "skyscraper"
	case shape == "LL" && len(values) == 1 && (families == "row column" || families == "column row"):
		return "two-string kite"
	case shape == "LL" && len(values) == 1:
		return "turbot fish"
	case len(values) == 1:
		return "X-chain"
	case shape == "VVV" && len(values) == 3:
		return "XY-wing"
	case shape == "VLV" && len(values) == 2:
		return "W-wing"
	case (shape == "VLL" || shape == "LLV") && len(values) == 2:
		return "M-wing"
	case shape == "LVL":
		return "S-wing"
	case shape == "LLL":
		return "L-wing"
	case !strings.Contains(shape, "L"):
		return "XY-chain"
	case len(shape) == wingLinks:
		return "hybrid wing"
	}
	return "alternating chain"
}

// mustHave says that a unit forces a candidate.
func (t *Tutor) mustHave(u int32, c int) string {
	if t.isCell(u) {
		return t.unitName(u) + " must be " + t.digits([]int{c}, "")
	}
	return t.unitName(u) + " must have " + t.name(c)
}

// A narrator tells a proof.
type narrator struct {
	*Tutor
	text  strings.Builder
	units []int32       // that it has used
	rules []*ruleEngine // likewise
}

// tell writes what follows from a supposition, and marks it on the reader's board.
func (n *narrator) tell(ctx context.Context, p *proof, number string, board []status) {
	var clauses []string
	var narrowed []int // by the rule that is being applied
	for i, e := range p.events {
		c := int(e.candidate)
		switch {
		case !e.needed && i > 0:
		case e.rule != none:
			narrowed = append(narrowed, c)
		case e.status == removed:
			n.units, board[c] = append(n.units, e.unit), removed
		default:
			setAll(board, n.inCell[n.candidates[c].Cell], removed)
			board[c] = placed
			if e.cause != supposition {
				n.units, clauses = append(n.units, e.unit), append(clauses, n.mustHave(e.unit, c))
			}
		}
		if narrowed != nil && (i+1 == len(p.events) || p.events[i+1].cause != e.cause) {
			clauses, narrowed = append(clauses, n.narrowing(ctx, e.rule, narrowed, board)), nil
		}
	}
	if p.cases == nil {
		clauses = append(clauses, n.failure(p.end))
	}
	if last := len(clauses) - 1; last > 0 {
		fmt.Fprintf(&n.text, " Then %s, and then %s.", strings.Join(clauses[:last], ", then "), clauses[last])
	} else if last == 0 {
		fmt.Fprintf(&n.text, " Then %s.", clauses[0])
	}
	if p.cases == nil {
		return
	}
	u := p.end.unit
	n.units = append(n.units, u)
	if n.isCell(u) {
		fmt.Fprintf(&n.text, " Now %s is %s.", n.unitName(u), n.digits(supposedIn(p.cases), "or"))
	} else {
		fmt.Fprintf(&n.text, " Now %s needs %s in %s.", n.unitName(u), n.noun(n.digit(u)), n.places(supposedIn(p.cases), "or"))
	}
	for i, inner := range p.cases {
		number := fmt.Sprint(number, i+1)
		fmt.Fprintf(&n.text, " Case %s: %s.", number, n.name(inner.supposed()))
		n.tell(ctx, inner, number+".", slices.Clone(board))
	}
}

func supposedIn(cases []*proof) (candidates []int) {
	for _, inner := range cases {
		candidates = append(candidates, inner.supposed())
	}
	return candidates
}

// narrowing says what a rule leaves in the cells where the proof needs a removal. A reader sees
// all that it removes there, needed or not.
func (n *narrator) narrowing(ctx context.Context, rule int32, needed []int, board []status) string {
	cells := n.cellsOf(needed)
	if r := n.prover.rules[rule]; r.table != nil {
		lost, _ := r.filter(ctx, board, nil, new(int))
		setAll(board, slices.DeleteFunc(lost, func(c int) bool { return !slices.Contains(cells, n.candidates[c].Cell) }), removed)
	}
	setAll(board, needed, removed)
	return n.ruleName(rule) + " leaves " + list(each(cells, func(cell int) string {
		left := slices.DeleteFunc(slices.Clone(n.inCell[cell]), func(c int) bool { return board[c] == removed })
		if len(left) == 0 {
			return "nothing for " + n.cellName(cell)
		}
		return n.digits(left, "or") + " for " + n.cellName(cell)
	}), "and")
}

// ruleName is how a proof refers to a rule. It is stated once, afterwards.
func (n *narrator) ruleName(rule int32) string {
	r := n.prover.rules[rule]
	n.rules = append(n.rules, r)
	if r.Derived {
		return "the sum over " + list(each(r.Cells, n.cellName), "and")
	}
	return n.clueName(r.Cites[0])
}

func (n *narrator) failure(why cause) string {
	if why.rule != none {
		return n.ruleName(why.rule) + " cannot hold"
	}
	u := why.unit
	n.units = append(n.units, u)
	switch {
	case n.vars != nil:
		return n.unitName(u) + " has no value left"
	case n.isCell(u):
		return n.unitName(u) + " has no digit left"
	}
	return n.unitName(u) + " has no room for " + n.needs(u)
}

// tellProof also gives the move the units and rules that the proof uses.
func (t *Tutor) tellProof(ctx context.Context, m *move) string {
	n := narrator{Tutor: t}
	if m.proof.cases != nil {
		names := each(members(&m.proof.cites), func(i int) string { return t.clueName(t.cited.names[i]) })
		fmt.Fprintf(&n.text, "Look at %s. ", list(names, "and"))
	}
	fmt.Fprintf(&n.text, "Suppose %s.", t.name(m.proof.supposed()))
	n.tell(ctx, m.proof, "", slices.Clone(t.board.status))
	m.cover, m.rules = n.units, n.rules
	return n.text.String()
}
