package cdcl

import (
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
)

// A Kept search is a walker that goes on learning from one call to the next. It does not optimise.
//
// A call's assumptions are its first decisions, so all that is learnt on the way to the first
// solution holds without them. Further solutions are listed in a neighbourhood, whose clauses go
// with the call. A model can only gain constraints, so when it has changed, the clauses that can
// be said in its own terms are carried over to the new engine.
type Kept struct {
	*Search
	// Aim, if set, takes the place of the hint.
	Aim []csp.Literal

	run     *walk.Run
	options walk.Options
	assume  []csp.Literal // of the last call
	lits    []store.Lit   // a gate, and then those
	sound   bool          // no propagation was given up halfway

	freshSides int // after the last refresh, with the Booleans that the kept clauses name
}

// maxAddedSides limits the Booleans that calls leave behind, for values that they named.
const maxAddedSides = 1 << 10

// NewKept returns a search of whatever problem a run has at each call.
func NewKept(r *walk.Run) *Kept { return &Kept{run: r} }

// Refresh brings the engine up to date with the run's problem.
func (k *Kept) Refresh() error {
	current := k.Search != nil && !k.model.Stale()
	if current && k.sound && len(k.domains.Lower) < 2*k.freshSides+maxAddedSides {
		return nil
	}
	known := k.knowledge()
	if !current {
		model, err := Presolve(k.run)
		if err != nil {
			return err
		}
		k.options = *k.run.Options
		k.options.Learning = walk.LearningOn
		s, err := NewOn(k.run, model, &k.options)
		if err != nil {
			return err
		}
		k.Search = s
	}
	k.sound = false
	k.start(nil)
	for _, c := range known {
		lits := make([]store.Lit, len(c.literals))
		for i, l := range c.literals {
			lits[i] = k.LitOf(l)
		}
		k.learn(lits, c.lbd)
	}
	k.assume, k.lits, k.sound = nil, []store.Lit{k.domains.NewBool()}, !k.Stopped()
	k.freshSides = len(k.domains.Lower)
	return nil
}

// A namedClause is in the terms of the model as written.
type namedClause struct {
	literals []csp.Literal
	lbd      int
}

// knowledge returns the facts and the learnt clauses that the model has names for.
func (k *Kept) knowledge() (known []namedClause) {
	if k.Search == nil {
		return nil
	}
	k.Leave()
	k.undo(0)
	add := func(lits []store.Lit, lbd int) bool {
		if literals, named := k.name(lits); named {
			known = append(known, namedClause{literals, lbd})
		}
		return true
	}
	for side, bound := range k.domains.Lower {
		if fact := k.domains.AtLeast(store.View{Side: store.Side(side)}, int64(bound)); fact != store.True {
			add([]store.Lit{fact}, 1)
		}
	}
	k.engine.Clauses.Learnt(add)
	return known
}

// name translates literals, if the model has names for them all.
func (s *Search) name(lits []store.Lit) (literals []csp.Literal, named bool) {
	for _, l := range lits {
		literal, named := s.domains.Literal(l, s.model.Vars)
		if !named {
			return nil, false
		}
		literals = append(literals, literal)
	}
	return literals, true
}

// Start implements [walk.Walker].
func (k *Kept) Start() {
	if err := k.Refresh(); err != nil {
		k.run.Err = err
		return
	}
	k.engine.Obey(k.Stop)
	k.Leave()
	k.pace.solutions, k.brancher.hints, k.atSolution = 0, 0, false
	k.options.Hint = k.run.Options.Hint
	if k.Aim != nil {
		k.options.Hint = k.Aim
	}
	// A literal's translation may rest on the assumptions before it, and on no other decision.
	same := commonPrefix(k.assume, k.Assume)
	k.assume, k.lits = append(k.assume[:same], k.Assume[same:]...), k.lits[:1+same]
	k.keepAssumed(len(k.lits))
	for _, l := range k.assume[same:] {
		k.lits = append(k.lits, k.LitOf(l))
	}
	k.assumed.lits = slices.Clone(k.lits)
}

// Next implements [walk.Walker].
func (k *Kept) Next() walk.Outcome {
	if k.run.Stopped() {
		return walk.Paused
	}
	if k.atSolution {
		if k.tree.root == 0 {
			k.confine(len(k.assumed.decided))
		}
		if !k.leaveSolution() {
			return walk.Exhausted
		}
	}
	k.sound = false
	outcome := k.Solve(k.lits, math.MaxInt64)
	k.sound = !k.Stopped()
	if outcome == walk.Solved && !k.announce() {
		return walk.Paused
	}
	return outcome
}
