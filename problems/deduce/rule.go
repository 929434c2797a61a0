package deduce

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/internal/argument"
	"github.com/whittle/whittle/propagate"
)

// A rule is a constraint that is no unit, such as a cage's sum. Unless it narrows itself, it is
// put to package propagate on its own, with the board's pencil marks as assumptions.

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

// A ruleEngine narrows one rule.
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

func (t *Tutor) newRuleEngines(rules []Rule) ([]*ruleEngine, error) {
	engines := make([]*ruleEngine, len(rules))
	for i, rule := range rules {
		var err error
		engines[i], err = t.newRuleEngine(rule)
		if err != nil {
			return nil, err
		}
	}
	return engines, nil
}

func (t *Tutor) newRuleEngine(rule Rule) (*ruleEngine, error) {
	r, m := &ruleEngine{Rule: rule, outcomes: map[string]outcome{}, sets: make([]uint64, len(rule.Cells))}, t.model
	if t.vars == nil {
		m = csp.NewModel()
	}
	if len(r.Cites) == 0 {
		r.Cites = []string{r.Name}
	}
	for _, name := range r.Cites {
		r.cites.Set(t.cited.number(name))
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
