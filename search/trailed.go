package search

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/bridge"
	"github.com/whittle/whittle/internal/clause"
	"github.com/whittle/whittle/internal/store"
)

// The general search: decide a literal, propagate, and on a failure or a
// solution go back.
//
// The levels up to the floor are searched depth first: once all below a decision
// is done, it is undone and its opposite is set in its place. That never visits
// a solution twice and needs no memory of them. The levels above the floor belong
// to learning, which may jump back or restart as far as the floor (Gebser and
// others). Plain search keeps the floor at the deepest level, so the two are one
// loop, and learning can be switched on and off as the search goes.
type trailed struct {
	*run
	compiled bridge.Engine
	engine   bridge.Engine // the compiled one, or one made for this run
	domains  *store.Store
	brancher brancher
	learner  learner
	pace     pace

	solutions  int64 // that this walker has found
	floor      int
	shares     []float64 // by level up to the floor: its part of the tree that is still to do
	learning   bool
	consistent bool // false after a failure that is yet to be handled
	atSolution bool
	imposed    int64 // the bound that the search has taken up
}

// maxBlocked is the number of solutions that learning excludes by a clause each,
// which leaves it free to restart. Proving uniqueness needs one.
const maxBlocked = 16

func newTrailed(r *run) (*trailed, error) {
	engine, err := bridge.NewEngine(*r.problem, nil)
	if err != nil {
		return nil, err
	}
	t := &trailed{run: r, compiled: engine}
	t.brancher.init(t)
	t.use(engine)
	t.observe()
	return t, nil
}

func (t *trailed) use(engine bridge.Engine) {
	t.engine, t.domains = engine, engine.Domains()
	t.brancher.node.domains = t.domains
	t.learner.use(engine)
}

func (t *trailed) start() {
	t.floor, t.shares, t.atSolution, t.imposed = 0, append(t.shares[:0], 1), false, noBound
	t.pace, t.solutions = pace{}, 0
	t.use(t.compiled)
	t.brancher.reset()
	t.setLearning(t.options.Learning == LearningOn || t.options.Learning == LearningAuto && t.optimise)
	t.consistent = t.engine.Restart(t.stop)
	for _, l := range t.assume {
		t.consistent = t.consistent && t.domains.Set(t.domains.LitOf(l), given)
	}
	t.scheduleRestart()
}

var given = store.Because(store.Given, store.NoOwner, 0, 0)

func (t *trailed) setLearning(on bool) {
	t.learning, t.domains.Explaining = on, on || t.options.Trace != nil
}

func (t *trailed) next() outcome {
	if t.atSolution && !t.leaveSolution() {
		return exhausted
	}
	for {
		if t.bound < t.imposed && t.learning && t.consistent {
			t.restart()
		}
		t.consistent = t.consistent && t.imposeBound() && t.engine.Propagate()
		if t.err == nil {
			t.err = t.engine.Err()
		}
		if t.stopped() {
			return paused
		}
		if !t.consistent {
			if !t.recover() {
				return exhausted
			}
			continue
		}
		if t.simplifyIfDue() {
			continue
		}
		decision, parts := t.brancher.choose()
		if parts == 0 && t.err == nil {
			return t.reachSolution()
		}
		if t.due() {
			return paused
		}
		t.decide(decision, parts)
	}
}

func (t *trailed) imposeBound() bool {
	if t.imposed = t.bound; t.bound == noBound {
		return true
	}
	return t.domains.Set(t.domains.AtMost(store.ViewOf(t.cost), t.bound), given)
}

// decide tries a literal that stands for one of so many parts of the tree.
func (t *trailed) decide(l store.Lit, parts int64) {
	t.stats.Nodes++
	t.domains.Decide(l)
	if !t.learning {
		t.raiseFloor(parts)
	}
	t.traceLiteral(Decided, l)
}

func (t *trailed) raiseFloor(parts int64) {
	share := t.shares[t.floor] / float64(parts)
	t.shares[t.floor] -= share
	t.shares = append(t.shares, share)
	t.floor++
}

// recover goes on from a failure. It reports false if nothing is left to search.
func (t *trailed) recover() bool {
	t.stats.Failures++
	t.traceFailure()
	t.brancher.blame(t.domains.Conflict.Why.Owner())
	level := t.domains.Level()
	t.pace.deepest = max(t.pace.deepest, level)
	if t.learning && level > t.floor {
		level = t.learner.gather()
	}
	if level > t.floor {
		t.stats.Learnt++
		t.assert(t.learner.analyse(level))
	} else if !t.refute(level) {
		return false
	}
	t.afterFailure()
	return true
}

// refute gives up the decision of a level, at most the floor, for its opposite.
func (t *trailed) refute(level int) bool {
	if level == 0 {
		return false
	}
	opposite := t.domains.Decision(level).Not()
	t.undo(level - 1)
	t.floor, t.shares = level-1, t.shares[:level]
	t.consistent = t.domains.Set(opposite, store.Because(store.Path, store.NoOwner, 0, 0))
	t.traceLiteral(Removed, opposite)
	return true
}

// assert jumps back to where a new clause has one literal left, and sets it.
func (t *trailed) assert(lits []store.Lit, level, grade int) {
	t.undo(max(level, t.floor))
	if len(lits) == 1 {
		t.consistent = t.domains.Set(lits[0], given)
		t.traceLiteral(Removed, lits[0])
		return
	}
	clauses := t.engine.Clauses()
	t.consistent = t.domains.Set(lits[0], clauses.Learn(lits, grade))
	if clauses.Full() {
		clauses.Reduce()
	}
}

func (t *trailed) undo(level int) {
	if level >= t.domains.Level() {
		return
	}
	if t.learning {
		t.learner.activity.release(t.domains, level)
	}
	t.domains.Undo(level)
	t.brancher.undo(level)
	if t.options.Trace != nil {
		t.emit(Event{Kind: Backtracked, Depth: level})
	}
}

func (t *trailed) reachSolution() outcome {
	t.atSolution = true
	t.solutions++
	if t.options.Trace != nil || t.yield != nil && (t.solutions == 1 || t.optimise) {
		solution := t.solutionOf(t)
		if t.verify(solution); t.err != nil {
			return paused
		}
		if t.options.Trace != nil {
			t.emit(Event{Kind: Found, Depth: t.domains.Level(), Solution: solution})
		}
	}
	return found
}

// leaveSolution makes sure that the solution is not reached again.
func (t *trailed) leaveSolution() bool {
	t.atSolution = false
	level := t.domains.Level()
	if t.afterSolution(); t.optimise {
		return true // the new bound excludes it
	}
	if level > t.floor && t.solutions <= maxBlocked && t.learning {
		lits := make([]store.Lit, 0, level)
		for at := level; at > 0; at-- {
			lits = append(lits, t.domains.Decision(at).Not())
		}
		if lits = weakestPerSide(lits); len(lits) > 1 {
			t.assert(lits, level-1, clause.Keep)
			return true
		}
	}
	for t.floor < level {
		t.raiseFloor(2)
	}
	return t.refute(level)
}

// weakestPerSide keeps the first literal on each side, which for negated
// decisions, latest first, the others imply.
func weakestPerSide(lits []store.Lit) []store.Lit {
	seen := map[store.Side]bool{}
	return slices.DeleteFunc(lits, func(l store.Lit) bool {
		repeated := seen[l.Side]
		seen[l.Side] = true
		return repeated
	})
}

func (t *trailed) values(into []int) {
	for i := range into {
		into[i] = int(t.domains.Lower[2*i+2])
	}
}

func (t *trailed) progress() float64 {
	done := 1.0
	for _, share := range t.shares {
		done -= share
	}
	return max(done, 0)
}

func (t *trailed) observe() {
	if t.options.Trace != nil {
		t.engine.Observe(func(in bridge.Inference) {
			t.emit(Event{Kind: Removed, Depth: t.domains.Level(), Literal: in.Literal, Constraint: in.Constraint, Because: in.Because})
		})
	}
}

func (t *trailed) traceLiteral(kind EventKind, l store.Lit) {
	if t.options.Trace == nil {
		return
	}
	if literal, named := t.domains.Literal(l, t.problem.Vars); named {
		t.emit(Event{Kind: kind, Depth: t.domains.Level(), Literal: literal})
	}
}

func (t *trailed) traceFailure() {
	if t.options.Trace == nil {
		return
	}
	failure := t.engine.Failure()
	e := Event{Kind: Failed, Depth: t.domains.Level(), Constraint: failure.Constraint, Because: failure.Because}
	if failure.Literal != (csp.Literal{}) {
		e.Because = append(e.Because, failure.Literal.Not())
	}
	t.emit(e)
}
