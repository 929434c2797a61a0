package deduce

// Arithmetic: a rule that is no unit, such as a cage's sum, is put to package
// propagate on its own, with the board's pencil marks as assumptions. The step
// reports the engine's inferences and the facts that it gives for them.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/propagate"
)

// A Rule is a constraint on the digits of some cells.
type Rule struct {
	// Name states the rule as a clause: "the cage at r1c1 adds up to 17".
	Name  string
	Cells []int
	// Constraint returns the rule over one variable for each of Cells.
	Constraint func(digits []csp.Var) csp.Constraint
	// Derived marks a rule that a player must first work out from others.
	// Using it is the technique [Total], and otherwise [Arithmetic].
	Derived bool
}

// A ruleEngine narrows one rule.
type ruleEngine struct {
	Rule
	engine     *propagate.Engine
	digits     []csp.Var
	candidates []int         // of the rule's cells
	gone       []csp.Literal // by position in candidates: that it is removed
	assumed    []csp.Literal
	spent      []csp.Literal // assumptions under which it is known to remove nothing
	tried      bool
}

func (l *layout) newRuleEngine(rule Rule) (*ruleEngine, error) {
	r, m := &ruleEngine{Rule: rule}, csp.NewModel()
	for _, cell := range rule.Cells {
		if cell < 0 || cell >= len(l.inCell) || len(l.inCell[cell]) == 0 {
			return nil, fmt.Errorf("the rule that %s has a cell with no candidates", rule.Name)
		}
		x := m.IntVar(l.cellName(cell), csp.Values(l.valuesOf(l.inCell[cell])...))
		r.digits = append(r.digits, x)
		for _, c := range l.inCell[cell] {
			r.candidates, r.gone = append(r.candidates, c), append(r.gone, x.Ne(l.candidates[c].Value))
		}
	}
	if rule.Constraint == nil {
		return nil, fmt.Errorf("the rule that %s has no constraint", rule.Name)
	}
	m.Add(rule.Constraint(slices.Clone(r.digits)))
	var err error
	r.engine, err = propagate.NewEngine(m)
	return r, err
}

// assume notes the pencil marks of the rule's cells, and reports whether the
// rule may have something to say about them.
func (r *ruleEngine) assume(s *state) bool {
	r.assumed = r.assumed[:0]
	for i, c := range r.candidates {
		if s.status[c] == removed {
			r.assumed = append(r.assumed, r.gone[i])
		}
	}
	return !r.tried || !slices.Equal(r.assumed, r.spent)
}

// arithmetic finds the first rule, derived or not, that removes something.
func (t *Tutor) arithmetic(ctx context.Context, derived bool) (move, bool, error) {
	for _, r := range t.rules {
		if r.Derived != derived || !r.assume(t.board) {
			continue
		}
		narrowing, err := r.engine.Narrow(ctx, r.assumed...)
		if err != nil {
			return move{}, false, err
		}
		if narrowing.Failure != nil {
			return move{}, false, ErrNoSolution
		}
		m := move{technique: Arithmetic, rule: r, inferences: narrowing.Inferences}
		if derived {
			m.technique = Total
		}
		for i, c := range r.candidates {
			if t.board.status[c] == open && !narrowing.Domain(r.gone[i].Var()).Contains(r.gone[i].Value()) {
				m.remove = append(m.remove, c)
			}
		}
		if m.remove != nil {
			return m, true, nil
		}
		r.spent, r.tried = append(r.spent[:0], r.assumed...), true
	}
	return move{}, false, nil
}

// brokenRule returns a rule that the marks made on the scratch board break.
func (t *Tutor) brokenRule(ctx context.Context) *ruleEngine {
	isNew := func(c int) bool { return t.scratch.status[c] == placed && t.board.status[c] == open }
	for _, r := range t.rules {
		if slices.ContainsFunc(r.candidates, isNew) && r.assume(t.scratch) {
			if narrowing, err := r.engine.Narrow(ctx, r.assumed...); err == nil && narrowing.Failure != nil {
				return r
			}
		}
	}
	return nil
}

// tellArithmetic states the rule, and what is known of the cells that the
// engine's reasons mention.
func (t *Tutor) tellArithmetic(m move) string {
	cited := map[int]bool{}
	for _, inference := range m.inferences {
		for _, fact := range inference.Because {
			if inference.Constraint != nil && fact.Var() != inference.Literal.Var() {
				cited[fact.Var().Index()] = true
			}
		}
	}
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
		case !cited[i] || gone == nil:
		case len(gone) < len(left):
			facts = append(facts, t.cellName(cell)+" is not "+t.digits(gone, "or"))
		default:
			facts = append(facts, t.cellName(cell)+" is "+t.digits(left, "or"))
		}
	}
	if facts == nil {
		return m.rule.Name + "."
	}
	return m.rule.Name + "; " + strings.Join(facts, "; ") + "."
}
