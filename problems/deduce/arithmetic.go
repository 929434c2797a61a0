package deduce

// Arithmetic: a rule that is no unit, such as a cage's sum, is put to package
// propagate on its own, with the board's pencil marks as assumptions. The step
// reports the engine's inferences and the facts that it gives for them.

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/csp"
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

// A ruleEngine narrows one rule.
type ruleEngine struct {
	Rule
	cites      bitset.BitSet
	constraint csp.Constraint
	compile    func() (*propagate.Engine, error)
	digits     []csp.Var
	candidates []int         // of the rule's cells
	cellOf     []int         // by position in candidates: the position in Cells
	gone       []csp.Literal // and that it is removed
	assumed    []csp.Literal
	removed    bitset.BitSet      // the same, as positions in candidates
	key        []byte             // and its words
	outcomes   map[string]outcome // by key
	table      *table
	tried      int // ways to fill the cells, when the table was made
}

// An outcome is what narrowing a rule came to.
type outcome struct {
	lost  []int
	fails bool
}

// maxOutcomes bounds a rule's memory of them.
const maxOutcomes = 4096

func (t *Tutor) newRuleEngine(rule Rule) (*ruleEngine, error) {
	r, m := &ruleEngine{Rule: rule, outcomes: map[string]outcome{}}, t.model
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
		var x csp.Var
		if t.vars == nil {
			x = m.IntVar(t.cellName(cell), csp.Values(t.valuesOf(t.inCell[cell])...))
		} else {
			x = t.vars[cell]
		}
		r.digits = append(r.digits, x)
		for _, c := range t.inCell[cell] {
			r.candidates, r.gone = append(r.candidates, c), append(r.gone, x.Ne(t.candidates[c].Value))
			r.cellOf = append(r.cellOf, i)
		}
	}
	if rule.Constraint == nil {
		return nil, fmt.Errorf("the rule that %s has no constraint", rule.Name)
	}
	r.removed = *bitset.New(uint(len(r.candidates)))
	r.constraint = rule.Constraint(slices.Clone(r.digits))
	if t.vars == nil {
		m.Add(r.constraint)
	}
	r.compile = sync.OnceValues(func() (*propagate.Engine, error) { return propagate.NewEngineOf(m, r.constraint) })
	return r, m.Err()
}

// assume notes the pencil marks of the rule's cells, and returns what came of
// the same ones before.
func (r *ruleEngine) assume(board []status) (known outcome, ok bool) {
	r.assumed, r.key = r.assumed[:0], r.key[:0]
	r.removed.ClearAll()
	for i, c := range r.candidates {
		if board[c] == removed {
			r.assumed = append(r.assumed, r.gone[i])
			r.removed.Set(uint(i))
		}
	}
	for _, word := range r.removed.Words() {
		r.key = binary.LittleEndian.AppendUint64(r.key, word)
	}
	known, ok = r.outcomes[string(r.key)]
	return known, ok
}

// narrow runs the engine on what was last assumed.
func (r *ruleEngine) narrow(ctx context.Context) (n propagate.Narrowing, result outcome, err error) {
	engine, err := r.compile()
	if err == nil {
		n, err = engine.Narrow(ctx, r.assumed...)
	}
	if err != nil {
		return n, result, err
	}
	result.fails = n.Failure != nil
	if !result.fails {
		var domain csp.Domain
		for i, gone := range r.gone {
			if i == 0 || gone.Var() != r.gone[i-1].Var() {
				domain = n.Domain(gone.Var())
			}
			if !r.removed.Test(uint(i)) && !domain.Contains(gone.Value()) {
				result.lost = append(result.lost, r.candidates[i])
			}
		}
	}
	if len(r.outcomes) == maxOutcomes {
		clear(r.outcomes)
	}
	r.outcomes[string(r.key)] = result
	return n, result, nil
}

// arithmetic finds the first of the rules that removes something, for Arithmetic among
// the clues and otherwise among those derived.
func (t *Tutor) arithmetic(ctx context.Context, rules []*ruleEngine, technique Technique) (move, bool, error) {
	for _, r := range rules {
		if r.Derived == (technique == Arithmetic) {
			continue
		}
		if known, ok := r.assume(t.board.status); ok && known.lost == nil && !known.fails {
			continue
		}
		narrowing, result, err := r.narrow(ctx)
		switch {
		case err != nil:
			return move{}, false, err
		case result.fails:
			return move{}, false, ErrNoSolution
		case result.lost != nil:
			return move{technique: technique, remove: result.lost, rule: r, inferences: narrowing.Inferences}, true, nil
		}
	}
	return move{}, false, nil
}

// tellArithmetic states the rule, and what is known of the cells that the
// engine's reasons mention.
func (t *Tutor) tellArithmetic(m move) string {
	var cited bitset.BitSet
	for _, inference := range m.inferences {
		for _, fact := range inference.Because {
			if inference.Constraint != nil && fact.Var().Index() != inference.Literal.Var().Index() {
				cited.Set(uint(fact.Var().Index()))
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
		case !cited.Test(uint(m.rule.digits[i].Index())) || gone == nil:
		case len(gone) < len(left):
			facts = append(facts, t.cellName(cell)+" is not "+t.digits(gone, "or"))
		default:
			facts = append(facts, t.cellName(cell)+" is "+t.digits(left, "or"))
		}
	}
	return strings.Join(append([]string{t.statement(m.rule)}, facts...), "; ") + "."
}
