package deduce

// Arithmetic: a rule that is no unit, such as a cage's sum, is put to package
// propagate on its own, with the board's pencil marks as assumptions. The step
// reports the engine's inferences and the facts that it gives for them.

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/internal/argument"
	"github.com/whittle/whittle/propagate"
)

// A Rule is a constraint on the digits of some cells.
type Rule struct {
	// Name states the rule as a clause: "the cage at r1c1 adds up to 17".
	Name string
	// Kind, if set, is the name that the rule shares with others like it, such as "cage".
	Kind  string
	Cells []int
	// Constraint returns the rule over one variable for each of Cells.
	Constraint func(digits []csp.Var) csp.Constraint
	// Derived marks a rule that a player must first work out from others.
	// Using it is the technique [Total], and otherwise [Arithmetic].
	Derived bool
	// Cites names the clues and units that the rule follows from, its own clue first.
	// The default is Name.
	Cites []string
}

// A ruleEngine narrows one rule, in the quickest way that it has: see table.go.
type ruleEngine struct {
	Rule
	cites      bitset.BitSet
	constraint csp.Constraint
	digits     []csp.Var
	candidates []int // of the rule's cells, cell by cell
	cellOf     []int // by position in candidates: the position in Cells
	values     []int // likewise, the digit
	// How many candidates it had left when it last removed none of them, and none of its neighbours.
	quietAt, combinedAt int

	narrower argument.Narrower
	sets     []uint64

	compile  func() (*propagate.Engine, error)
	key      []byte             // a bit for each candidate that is removed
	outcomes map[string]outcome // by key

	table *table
}

// An outcome is what narrowing a rule came to.
type outcome struct {
	lost  []int
	fails bool
}

// maxOutcomes bounds a rule's memory of them.
const maxOutcomes = 4096

func (t *Tutor) newRuleEngine(rule Rule) (*ruleEngine, error) {
	r, m := &ruleEngine{Rule: rule, outcomes: map[string]outcome{}, sets: make([]uint64, len(rule.Cells))}, t.model
	if t.vars == nil {
		m = csp.NewModel()
	}
	if len(r.Cites) == 0 {
		r.Cites = []string{r.Name}
	}
	for i, cell := range rule.Cells {
		if cell < 0 || cell >= len(t.inCell) || len(t.inCell[cell]) == 0 {
			return nil, fmt.Errorf("the rule that %s has a cell with no candidates", rule.Name)
		}
		if t.vars == nil {
			r.digits = append(r.digits, m.IntVar(t.cellName(cell), csp.Values(t.valuesOf(t.inCell[cell])...)))
		} else {
			r.digits = append(r.digits, t.vars[cell])
		}
		for _, c := range t.inCell[cell] {
			r.candidates, r.cellOf, r.values = append(r.candidates, c), append(r.cellOf, i), append(r.values, t.candidates[c].Value)
		}
	}
	if rule.Constraint == nil {
		return nil, fmt.Errorf("the rule that %s has no constraint", rule.Name)
	}
	r.constraint = rule.Constraint(slices.Clone(r.digits))
	r.narrower, _ = r.constraint.(argument.Narrower)
	if t.vars == nil && r.narrower == nil {
		m.Add(r.constraint)
	}
	r.compile = sync.OnceValues(func() (*propagate.Engine, error) { return propagate.NewEngineOf(m, r.constraint) })
	return r, m.Err()
}

// runEngine assumes the pencil marks of the rule's cells.
func (r *ruleEngine) runEngine(ctx context.Context, board []status) (propagate.Narrowing, error) {
	engine, err := r.compile()
	if err != nil {
		return propagate.Narrowing{}, err
	}
	var assumed []csp.Literal
	for i, c := range r.candidates {
		if board[c] == removed {
			assumed = append(assumed, r.digits[r.cellOf[i]].Ne(r.values[i]))
		}
	}
	return engine.Narrow(ctx, assumed...)
}

// askEngine returns what the engine makes of the pencil marks, or made of them before.
func (r *ruleEngine) askEngine(ctx context.Context, board []status, work *int) (outcome, error) {
	const engineWork = 60 // for each candidate
	r.key = append(r.key[:0], make([]byte, len(r.candidates)/8+1)...)
	for i, c := range r.candidates {
		if board[c] == removed {
			r.key[i/8] |= 1 << (i % 8)
		}
	}
	*work += len(r.candidates) / 4
	result, ok := r.outcomes[string(r.key)]
	if ok {
		return result, nil
	}
	*work += engineWork * len(r.candidates)
	n, err := r.runEngine(ctx, board)
	if err != nil {
		return result, err
	}
	result.fails = n.Failure != nil
	var domain csp.Domain
	for i := 0; i < len(r.candidates) && !result.fails; i++ {
		if i == 0 || r.cellOf[i] != r.cellOf[i-1] {
			domain = n.Domain(r.digits[r.cellOf[i]])
		}
		if c := r.candidates[i]; board[c] != removed && !domain.Contains(r.values[i]) {
			result.lost = append(result.lost, c)
		}
	}
	if len(r.outcomes) == maxOutcomes {
		clear(r.outcomes)
	}
	r.outcomes[string(r.key)] = result
	return result, nil
}

// narrow appends the candidates that the rule removes without a table, or reports that it cannot hold.
func (r *ruleEngine) narrow(ctx context.Context, board []status, lost []int, work *int) (_ []int, holds bool, err error) {
	if r.narrower == nil {
		result, err := r.askEngine(ctx, board, work)
		return append(lost, result.lost...), !result.fails, err
	}
	clear(r.sets)
	for i, c := range r.candidates {
		if board[c] != removed {
			r.sets[r.cellOf[i]] |= 1 << (r.values[i] & 63)
		}
	}
	*work += 5 * len(r.Cells)
	if slices.Contains(r.sets, 0) || !r.narrower.Narrow(r.sets) {
		return lost, false, nil
	}
	for i, c := range r.candidates {
		if board[c] == open && r.sets[r.cellOf[i]]>>(r.values[i]&63)&1 == 0 {
			lost = append(lost, c)
		}
	}
	return lost, true, nil
}

func (r *ruleEngine) countLeft(board []status) (left int) {
	for _, c := range r.candidates {
		if board[c] != removed {
			left++
		}
	}
	return left
}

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
	r, err := t.newRuleEngine(rule)
	if err != nil {
		return move{}, false, err
	}
	t.cited.citeRule(r)
	return t.arithmetic(ctx, []*ruleEngine{r}, Bounds)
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
