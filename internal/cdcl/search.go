// Package cdcl searches on the general engine, and learns from its failures.
package cdcl

import (
	"math"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/presolve"
)

// A Search is the general search: decide a literal, propagate, and on a failure or a
// solution go back.
//
// The levels up to the floor are searched depth first: once all below a decision
// is done, it is undone and its opposite is set in its place. That never visits
// a solution twice and needs no memory of them. The levels above the floor belong
// to learning, which may jump back or restart as far as the floor (Gebser and
// others). Plain search keeps the floor at the deepest level, so the two are one
// loop, and learning can be switched on and off as the search goes.
type Search struct {
	*walk.Run
	Options *walk.Options // the run's, or a strategy's
	// Advisor, if set, is asked for each decision first.
	Advisor func() (store.Lit, bool)
	// Relaxation, if set, runs at each fixpoint. It may set literals, and reports false on a conflict.
	Relaxation func() bool
	// Share, if set, receives the short clauses that hold for any search of the model.
	Share func(lits []store.Lit)

	model         *presolve.Model
	compiled      *engine.Engine
	compiledSides int
	engine        *engine.Engine // the compiled one, or one made for this run
	domains       *store.Domains
	brancher      brancher
	learner       learner
	pace          pace
	objective     objective
	assumed       assumed

	solutions  int64 // that this walker has found
	root       int   // the level that nothing goes back on: 1 inside a neighbourhood
	floor      int
	shares     []float64 // by level up to the floor: its part of the tree that is still to do
	learning   bool
	consistent bool // false after a failure that is yet to be handled
	refuted    bool // nothing is left to search
	atSolution bool
}

func (s *Search) use(e *engine.Engine) {
	s.engine, s.domains = e, e.Domains
	s.brancher.node = walk.NewNode(s.Run, &s.brancher)
	s.brancher.beliefs = beliefs{}
	s.learner.use(e)
}

// Start implements [walk.Walker].
func (s *Search) Start() {
	s.root, s.floor, s.shares, s.atSolution, s.refuted = 0, 0, append(s.shares[:0], 1), false, false
	s.pace, s.solutions, s.assumed, s.learner.root = pace{}, 0, assumed{}, 0
	s.use(s.compiled)
	s.brancher.reset()
	s.setLearning(s.Options.Learning == walk.LearningOn || s.Options.Learning == walk.LearningAuto && s.Optimise)
	s.consistent = s.engine.Restart(s.Stop)
	for _, l := range s.Assume {
		s.consistent = s.consistent && s.domains.Set(s.LitOf(l), given)
	}
	s.startObjective()
	s.scheduleRestart()
}

// Engine returns the engine, which stays the same when optimising.
func (s *Search) Engine() *engine.Engine { return s.engine }

var given = store.Because(store.Given, store.NoOwner, 0, 0)

// LitOf translates a literal of the model as written.
func (s *Search) LitOf(l csp.Literal) store.Lit { return s.domains.LitOf(s.model.Literal(l)) }

func (s *Search) setLearning(on bool) {
	s.learning, s.domains.Explaining = on, on || s.Options.Trace != nil
}

// Next implements [walk.Walker].
func (s *Search) Next() walk.Outcome {
	if s.atSolution && !s.Optimise && !s.leaveSolution() {
		return walk.Exhausted
	}
	if s.Optimise {
		s.Tighten(s.Bound)
	}
	outcome := s.Solve(nil, math.MaxInt64)
	if s.Optimise && !s.Stopped() {
		s.Proved = max(s.Proved, s.LeastCost())
	}
	if outcome == walk.Solved && !s.announce() {
		return walk.Paused
	}
	return outcome
}

// Solve searches under assumptions, which become its first decisions, for about so
// much work. If they are the same as before, it goes on from where it was. When it
// is exhausted, [Search.Core] says which assumptions are to blame. It keeps its
// clauses whatever happens. Assumptions need learning.
func (s *Search) Solve(assumptions []store.Lit, budget int64) walk.Outcome {
	s.assume(assumptions)
	s.atSolution = false
	for began := s.Work(); !s.refuted; {
		s.consistent = s.consistent && s.engine.Propagate() && s.imposeCeiling() && (s.Relaxation == nil || s.Relaxation())
		if s.Err == nil {
			s.Err = s.engine.Err()
		}
		if s.Stopped() {
			return walk.Paused
		}
		if !s.consistent {
			s.refuted = !s.recover()
			continue
		}
		if s.domains.Head < len(s.domains.Trail) || s.simplifyIfDue() {
			continue
		}
		if l, pending := s.nextAssumption(); pending {
			if s.domains.IsFalse(l) {
				s.findCore(l)
				return walk.Exhausted
			}
			s.decideAssumption(l)
			continue
		}
		decision, parts := s.brancher.choose()
		if parts == 0 && s.Err == nil {
			s.reachSolution()
			return walk.Solved
		}
		if s.Due() || s.Work()-began >= budget {
			return walk.Paused
		}
		s.decide(decision, parts)
	}
	s.assumed.core = s.assumed.core[:0]
	return walk.Exhausted
}

// decide tries a literal that stands for one of so many parts of the tree.
func (s *Search) decide(l store.Lit, parts int64) {
	s.Stats.Nodes++
	s.domains.Decide(l)
	if !s.learning {
		s.raiseFloor(parts)
	}
	s.traceLiteral(walk.Decided, l)
}

func (s *Search) raiseFloor(parts int64) {
	share := s.shares[s.floor] / float64(parts)
	s.shares[s.floor] -= share
	s.shares = append(s.shares, share)
	s.floor++
}

// recover goes on from a failure. It reports false if nothing is left to search.
func (s *Search) recover() bool {
	s.Stats.Failures++
	s.traceFailure()
	s.brancher.blame(s.domains.Conflict.Why.Owner())
	level := s.domains.Level()
	s.pace.deepest = max(s.pace.deepest, level)
	if s.learning && level > s.floor {
		level = s.learner.gather()
	}
	if level > s.floor {
		s.Stats.Learnt++
		s.assert(s.learner.analyse(level))
	} else if !s.refute(level) {
		return false
	}
	s.afterFailure()
	return true
}

// refute gives up the decision of a level, at most the floor, for its opposite.
func (s *Search) refute(level int) bool {
	if level <= s.root {
		return false
	}
	opposite := s.domains.Decision(level).Not()
	s.undo(level - 1)
	s.floor, s.shares = level-1, s.shares[:level]
	s.consistent = s.domains.Set(opposite, store.Because(store.Path, store.NoOwner, 0, 0))
	s.traceLiteral(walk.Removed, opposite)
	return true
}

// assert jumps back to where a new clause has one literal left, and sets it.
func (s *Search) assert(lits []store.Lit, level, lbd int) {
	s.undo(max(level, s.floor))
	if len(lits) == 1 {
		s.consistent = s.domains.Set(lits[0], given)
		s.traceLiteral(walk.Removed, lits[0])
		return
	}
	clauses := s.engine.Clauses
	s.consistent = s.domains.Set(lits[0], clauses.Learn(lits, lbd))
	s.offer(lits, lbd)
	if clauses.Full() && s.root == 0 {
		clauses.Reduce()
	}
}

func (s *Search) undo(level int) {
	if level >= s.domains.Level() {
		return
	}
	if s.learning {
		s.learner.activity.release(s.domains, level)
	}
	s.domains.Undo(level)
	s.brancher.undo(level)
	s.assumed.undo(level)
	if s.Options.Trace != nil {
		s.Emit(walk.Event{Kind: walk.Backtracked, Depth: level})
	}
}

func (s *Search) reachSolution() {
	s.atSolution = true
	s.solutions++
	s.afterSolution()
}

// announce checks and traces a solution, and reports whether it may be handed out.
func (s *Search) announce() bool {
	if s.Options.Trace == nil && (s.Yield == nil || s.solutions > 1 && !s.Optimise) {
		return true
	}
	solution := s.SolutionOf(s)
	s.Verify(solution)
	if s.Err != nil {
		return false
	}
	if s.Options.Trace != nil {
		s.Emit(walk.Event{Kind: walk.Found, Depth: s.domains.Level(), Solution: solution})
	}
	return true
}

// leaveSolution makes sure that the solution is not reached again.
func (s *Search) leaveSolution() bool {
	level := s.domains.Level()
	for s.floor < level {
		s.raiseFloor(2)
	}
	return s.refute(level)
}

// Values implements [walk.Walker].
func (s *Search) Values(into []int) {
	for i := range into {
		into[i] = s.domains.Lower.Value(i)
	}
	s.model.Restore(into)
}

// Progress implements [walk.Walker].
func (s *Search) Progress() float64 {
	done := 1.0
	for _, share := range s.shares {
		done -= share
	}
	return max(done, 0)
}

// Work returns a measure of the time taken so far, which repeats exactly.
func (s *Search) Work() int64 { return s.domains.Work() }
