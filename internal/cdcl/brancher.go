package cdcl

import (
	"fmt"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/presolve"
)

// brancher decides for the general search, from the first source that has a
// decision: the hint, a leap at the objective, the advisor, the user's guidance, beliefs,
// activity, and last the variables that are left.
type brancher struct {
	*walk.Run
	Options *walk.Options // the search's
	model   *presolve.Model
	engine  *engine.Engine
	domains *store.Domains

	// The parts of the search that it goes by:
	tree      *tree
	pace      *pace
	objective *objective
	activity  *activity

	node    walk.Node
	phases  []phase // the user's, then one of every variable
	cursors []cursor
	weights weights
	beliefs beliefs
	creeps  map[store.Side]creep
	hints   int // how many of the hint's literals have been tried
}

// A cursor marks the first variable of the phases that may be open, for a level.
type cursor struct{ phase, index int32 }

func (b *brancher) init(s *Search) {
	*b = brancher{
		Run: s.Run, Options: s.Options, model: s.model, creeps: map[store.Side]creep{},
		tree: &s.tree, pace: &s.pace, objective: &s.objective, activity: &s.learner.activity,
	}
	b.node = walk.NewNode(s.Run, b)
	for _, p := range s.Options.Phases {
		b.phases = append(b.phases, newPhase(s.model, p))
	}
	last := newPhase(s.model, s.Options.LastPhase(s.Problem.Vars))
	if !s.Options.Ordered() { // the views would only repeat their variables
		last.vars = slices.DeleteFunc(store.ViewsOf(s.Problem.Vars), func(x store.View) bool { return s.compiled.Domains.Fixed(x.Side) })
	}
	b.phases = append(b.phases, last)
	b.weights = newWeights(&s.model.Problem)
}

func (b *brancher) use(e *engine.Engine) { b.engine, b.domains, b.beliefs = e, e.Domains, beliefs{} }

func (b *brancher) reset() {
	b.cursors, b.hints = append(b.cursors[:0], cursor{}), 0
	b.weights.reset()
	clear(b.creeps)
}

func (b *brancher) undo(level int) { b.cursors = b.cursors[:min(level+1, len(b.cursors))] }

func (b *brancher) blame(owner int32) {
	if owner != store.NoOwner {
		b.weights.blame(b.model.Constraints[owner].Scope())
	}
}

// choose returns a decision and how many parts it splits the tree into, or 0
// parts if every variable is fixed.
func (b *brancher) choose(advisor func() (store.Lit, bool), byActivity bool) (store.Lit, int64) {
	if l, ok := b.hinted(); ok {
		return l, 2
	}
	if l, ok := b.leap(); ok {
		return l, 2
	}
	if advisor != nil {
		if l, ok := advisor(); ok {
			return b.bisectIfCreeping(l), 2
		}
	}
	follows := !b.Options.FreeSearch || !b.pace.learning || b.pace.restarts%2 == 0 && !byActivity
	if follows && b.Options.Brancher != nil {
		if l, ok := b.ask(); ok {
			return l, 2
		}
	}
	p, open := b.openPhase()
	if p == nil {
		return store.Lit{}, 0
	}
	guided := follows && (p != &b.phases[len(b.phases)-1] || b.Options.Ordered())
	b.pace.unguided = !guided
	if !guided && b.Options.Trace == nil {
		if l, ok := b.engine.Condition(); ok {
			return l, 2
		}
	}
	if !guided && !b.Optimise && b.pace.solutions == 0 && b.Options.Trace == nil {
		if l, ok := b.beliefs.choose(b.engine, b.pace); ok {
			return l, 2
		}
	}
	if b.pace.learning && !guided {
		if l, ok := b.activity.choose(b.domains, b.traceable()); ok {
			if !b.Optimise && b.engine.Excludes(l.Not()) && !b.engine.Excludes(l) {
				l = l.Not() // as with a value, being the one of a group propagates far more than not being it
			}
			return b.bisectIfCreeping(l), 2
		}
	}
	x := b.pickVar(p, open)
	return b.bisectIfCreeping(b.pickValue(p, x)), b.domains.Size(x.Side)
}

// traceable keeps a traced search from deciding on what the model has no name for.
func (b *brancher) traceable() func(store.Side) bool {
	if b.Options.Trace == nil {
		return nil
	}
	return func(x store.Side) bool {
		_, named := b.domains.Literal(store.Lit{Side: x, Min: 1}, b.Problem.Vars)
		return named
	}
}

func (b *brancher) litOf(l csp.Literal) store.Lit { return b.domains.LitOf(b.model.Literal(l)) }

func (b *brancher) open(l csp.Literal) bool {
	l = b.model.Literal(l)
	return !b.domains.Holds(l) && !b.domains.Holds(l.Not())
}

// undecided stands in for a Boolean that presolving replaced by a literal.
var undecided = store.New([]csp.Domain{csp.Range(0, 1)})

// View shows a user's brancher a variable of the model as written.
func (b *brancher) View(x csp.Var) (*store.Domains, store.View) {
	b.domains.Change(1)
	switch view, l := store.Presolved(b.model, x); {
	case l == csp.Literal{} || b.domains.Holds(l.Not()):
		return b.domains, view
	case b.domains.Holds(l):
		return b.domains, store.View{Offset: view.Offset + 1}
	default:
		return undecided, store.View{Side: store.ModelVar(0).Side(), Offset: view.Offset}
	}
}

func (b *brancher) hinted() (store.Lit, bool) {
	for hint := b.Options.Hint; b.hints < len(hint); b.hints++ {
		if b.open(hint[b.hints]) {
			return b.litOf(hint[b.hints]), true
		}
	}
	return store.Lit{}, false
}

// leap asks for a much better solution, while better ones are coming easily.
func (b *brancher) leap() (store.Lit, bool) {
	if b.pace.stride <= 1 || b.domains.Level() > b.tree.root || len(b.objective.Terms) != 1 {
		return store.Lit{}, false
	}
	cost := store.View{Side: b.objective.Terms[0].Side}
	lo, hi := b.domains.Min(cost), b.domains.Max(cost)
	return b.domains.AtMost(cost, max(hi-b.pace.stride, (lo+hi)>>1)), lo < hi
}

func (b *brancher) ask() (store.Lit, bool) {
	l, ok := b.Options.Brancher(&b.node)
	if !ok {
		return store.Lit{}, false
	}
	if err := b.Problem.Owns(l.Var()); err != nil {
		b.Err = fmt.Errorf("the brancher chose %v: %w", l, err)
	} else if !b.open(l) {
		b.Err = fmt.Errorf("the brancher chose %v, which is already decided", l)
	} else {
		b.pace.unguided = false
		return b.litOf(l), true
	}
	return store.Lit{}, true
}

// openPhase returns the first phase with an open variable, and its variables from that one on.
func (b *brancher) openPhase() (*phase, []store.View) {
	for len(b.cursors) <= b.domains.Level() {
		b.cursors = append(b.cursors, b.cursors[len(b.cursors)-1])
	}
	for at := &b.cursors[len(b.cursors)-1]; int(at.phase) < len(b.phases); at.phase, at.index = at.phase+1, 0 {
		for p := &b.phases[at.phase]; int(at.index) < len(p.vars); at.index++ {
			if !b.domains.Fixed(p.vars[at.index].Side) {
				return p, p.vars[at.index:]
			}
		}
	}
	return nil, nil
}
