package deduce

// Arithmetic applies one rule on its own, and tells which pencil marks it needed.

import (
	"context"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/csp"
)

// arithmetic finds the first of the rules that removes something, for Arithmetic among
// the clues and otherwise among those derived.
func (t *Tutor) arithmetic(ctx context.Context, rules []*ruleEngine, technique Technique) (move, bool, error) {
	for _, r := range rules {
		if r.Derived == (technique == Arithmetic) {
			continue
		}
		left := r.countLeft(t.board.status)
		if left == r.quietAt {
			continue
		}
		switch lost, holds, err := r.narrow(ctx, t.board.status, nil, new(int)); {
		case err != nil:
			return move{}, false, err
		case !holds:
			return move{}, false, ErrNoSolution
		case lost != nil:
			return move{technique: technique, remove: lost, rule: r}, true, nil
		}
		r.quietAt = left
	}
	return move{}, false, nil
}

func (t *Tutor) bounds(ctx context.Context) (move, bool, error) {
	var left []Candidate
	for c, st := range t.board.status {
		if st != removed {
			left = append(left, t.candidates[c])
		}
	}
	rule, ok := t.derive(left)
	if !ok {
		return move{}, false, nil
	}
	derived, err := t.newRuleEngines([]Rule{rule})
	if err != nil {
		return move{}, false, err
	}
	return t.arithmetic(ctx, derived, Bounds)
}

// telling returns the rule's cells whose pencil marks a move rests on, as positions in Cells.
func (t *Tutor) telling(ctx context.Context, m move) (cells bitset.BitSet) {
	r := m.rule
	if r.narrower == nil {
		narrowing, _ := r.runEngine(ctx, t.board.status) // it has run before, and the tutor heeds ctx
		for _, inference := range narrowing.Inferences {
			for _, fact := range inference.Because {
				i := slices.IndexFunc(r.digits, func(x csp.Var) bool { return x.Index() == fact.Var().Index() })
				if i >= 0 && inference.Constraint != nil && fact.Var().Index() != inference.Literal.Var().Index() {
					cells.Set(uint(i))
				}
			}
		}
		return cells
	}
	board := slices.Clone(t.board.status)
	for i, cell := range r.Cells {
		setAll(board, t.inCell[cell], open)
		lost, _, _ := r.narrow(ctx, board, nil, new(int))
		if slices.ContainsFunc(m.remove, func(c int) bool { return !slices.Contains(lost, c) }) {
			cells.Set(uint(i))
			for _, c := range t.inCell[cell] {
				board[c] = t.board.status[c]
			}
		}
	}
	return cells
}

// tellArithmetic states the rule, and what is known of the cells that matter.
func (t *Tutor) tellArithmetic(ctx context.Context, m move) string {
	cited := t.telling(ctx, m)
	var facts []string
	for i, cell := range m.rule.Cells {
		var left, gone []int
		for _, c := range t.inCell[cell] {
			if t.board.status[c] == removed {
				gone = append(gone, c)
			} else {
				left = append(left, c)
			}
		}
		switch {
		case !cited.Test(uint(i)) || gone == nil:
		case len(gone) < len(left):
			facts = append(facts, t.cellName(cell)+" is not "+t.digits(gone, "or"))
		default:
			facts = append(facts, t.cellName(cell)+" is "+t.digits(left, "or"))
		}
	}
	return strings.Join(append([]string{t.statement(m.rule)}, facts...), "; ") + "."
}
