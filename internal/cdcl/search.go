// Package cdcl searches on the general engine, and learns from its failures.
package cdcl

import (
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/presolve"
)

// A Search is the general search: decide a literal, propagate, and on a failure or a
// solution go back. It runs that loop, and each of its parts keeps its own state.
type Search struct {
	*walk.Run
	Options *walk.Options // the run's, or a strategy's
	// Advisor, if set, is asked for each decision first.
	Advisor func() (store.Lit, bool)
	// Relaxation, if set, runs at each fixpoint. It may set literals, and reports false on a conflict.
	Relaxation func() bool
	// Share, if set, receives the short clauses that hold for any search of the model.
	Share func(lits []store.Lit, lbd int)
	// ByActivity has a free search that learns leave out the user's guidance.
	ByActivity bool

	model         *presolve.Model
	compiled      *engine.Engine
	compiledSides int
	engine        *engine.Engine // the compiled one, or one made for this run
	domains       *store.Domains

	tree      tree
	pace      pace
	brancher  brancher
	learner   learner
	prober    prober
	objective objective
	assumed   assumed

	simplifyAt int64 // failures
	consistent bool  // false after a failure that is yet to be handled
	refuted    bool  // nothing is left to search
	atSolution bool
}

func (s *Search) use(e *engine.Engine) {
	s.engine, s.domains = e, e.Domains
	s.brancher.use(e)
	s.learner.use(e)
	s.explainIfRead()
}

// Start implements [walk.Walker].
func (s *Search) Start() { s.start(s.Assume) }

// start begins afresh, with some literals as facts.
func (s *Search) start(facts []csp.Literal) {
	s.tree.reroot(0)
	s.pace, s.assumed, s.objective = newPace(s.Options, s.Optimise), assumed{}, objective{ceiling: walk.NoBound}
	s.simplifyAt, s.atSolution, s.refuted = 0, false, false
	s.use(s.compiled)
	s.brancher.reset()
	s.prober = prober{began: s.Work()}
	s.consistent = s.engine.Restart(s.Stop)
	for _, l := range facts {
		s.consistent = s.consistent && s.domains.Set(s.LitOf(l), given)
	}
	if s.Optimise {
		s.consistent = s.consistent && s.engine.Propagate()
		s.objective = newObjective(s.engine, &s.model.Costs[0])
	}
}

// Engine returns the engine, which stays the same when optimising.
func (s *Search) Engine() *engine.Engine { return s.engine }

var given = store.Because(store.Given, store.NoOwner, 0, 0)

// LitOf translates a literal of the model as written.
func (s *Search) LitOf(l csp.Literal) store.Lit { return s.brancher.litOf(l) }

func (s *Search) explainIfRead() { s.domains.Explaining = s.pace.learning || s.Options.Trace != nil }

// Next implements [walk.Walker].
func (s *Search) Next() walk.Outcome { return s.NextWithin(math.MaxInt64) }

// NextWithin also pauses after about so much work.
func (s *Search) NextWithin(budget int64) walk.Outcome {
	if s.atSolution && !s.Optimise && !s.leaveSolution() {
		return walk.Exhausted
	}
	if s.Optimise {
		s.Tighten(s.Bound)
	}
	outcome := s.Solve(nil, budget)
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
	if !slices.Equal(assumptions, s.assumed.lits) {
		s.keepAssumed(commonPrefix(assumptions, s.assumed.lits))
		s.assumed.lits = append(s.assumed.lits[:0], assumptions...)
	}
	s.atSolution = false
	for began := s.Work(); !s.refuted; {
		s.consistent = s.consistent && s.engine.Propagate() && s.objective.impose(s.engine) && (s.Relaxation == nil || s.Relaxation())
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
		if s.assumed.pending(s.domains) {
			if !s.assumed.decide(s.domains, &s.learner) {
				return walk.Exhausted
			}
			continue
		}
		decision, parts := s.brancher.choose(s.Advisor, s.ByActivity)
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
	if !s.pace.learning {
		s.tree.raiseFloor(parts)
	}
	s.traceLiteral(walk.Decided, l)
}

// recover goes on from a failure. It reports false if nothing is left to search.
func (s *Search) recover() bool {
	s.Stats.Failures++
	s.traceFailure()
	s.brancher.blame(s.domains.Conflict.Why.Owner())
	level := s.domains.Level()
	s.pace.fail(level)
	if s.pace.learning && level > s.tree.floor() {
		level = s.learner.gather(s.tree.root)
	}
	if level > s.tree.floor() {
		lits, backTo, lbd := s.learner.analyse(level, s.Stop)
		if lits == nil { // the failure stands, and the caller pauses
			return true
		}
		s.Stats.Learnt++
		s.assert(lits, backTo, lbd)
	} else if !s.refute(level) {
		return false
	}
	if s.pace.learningIsDue() {
		s.restart()
		s.pace.startLearning()
		s.explainIfRead()
	}
	if s.pace.takeRestart() {
		s.Stats.Restarts++
		s.restart()
	}
	return true
}

func (s *Search) restart() { s.restartFrom(0) }

// restartFrom takes back the decisions above a level, as far as the floor allows.
func (s *Search) restartFrom(level int) {
	if s.pace.mayForget() {
		s.tree.collapse()
	}
	level = max(level, s.tree.floor())
	if s.domains.Level() > level {
		s.undo(level)
		s.consistent = true
	}
}

// AtRoot takes back every decision and reaches the fixpoint, so that rows, clauses
// and facts can be added. It reports false if nothing is left to search, or if stopped.
func (s *Search) AtRoot() bool {
	s.restart()
	s.consistent = s.consistent && !s.refuted && s.engine.Propagate() && s.objective.impose(s.engine)
	return s.consistent
}

// Require makes l true at the current root, which the search is at.
func (s *Search) Require(l store.Lit) { s.consistent = s.consistent && s.domains.Set(l, given) }

// refute gives up the decision of a level, at most the floor, for its opposite.
func (s *Search) refute(level int) bool {
	if level <= s.tree.root {
		return false
	}
	opposite := s.domains.Decision(level).Not()
	s.undo(level - 1)
	s.tree.finish(level)
	s.consistent = s.domains.Set(opposite, store.Because(store.Path, store.NoOwner, 0, 0))
	s.traceLiteral(walk.Removed, opposite)
	return true
}

// assert jumps back to where a new clause has one literal left, and sets it.
func (s *Search) assert(lits []store.Lit, level, lbd int) {
	s.undo(max(level, s.tree.floor()))
	if len(lits) == 1 {
		s.consistent = s.domains.Set(lits[0], given)
		s.traceLiteral(walk.Removed, lits[0])
		return
	}
	clauses := s.engine.Clauses
	s.consistent = s.domains.Set(lits[0], clauses.Learn(lits, lbd))
	s.offer(lits, lbd)
	if clauses.Full() {
		clauses.Reduce()
	}
}

func (s *Search) undo(level int) {
	if level >= s.domains.Level() {
		return
	}
	if s.pace.learning {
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
	s.pace.solve()
	s.explainIfRead()
	if s.Optimise {
		s.AimAt(slices.Clone(s.Bounds()))
	}
}

// announce checks and traces a solution, and reports whether it may be handed out.
func (s *Search) announce() bool {
	if s.Options.Trace == nil && (s.Yield == nil || s.pace.solutions > 1 && !s.Optimise) {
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
	for s.tree.floor() < level {
		s.tree.raiseFloor(2)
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

// Failures returns how many this search has had since its start.
func (s *Search) Failures() int64 { return s.pace.failures }

// Progress implements [walk.Walker].
func (s *Search) Progress() float64 { return s.tree.progress() }

// Work returns a measure of the time taken so far, which repeats exactly.
func (s *Search) Work() int64 { return s.domains.Work() }
