package portfolio

import (
	"cmp"
	"math"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/ledger"
	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/presolve"
)

// The portfolio on one worker. No one way to optimise is best for long, so the
// [strategies] take turns around a [pool], and those that pay get more of them. The first
// is the general search, which has a lead; the others compile the model for
// themselves at their first turns, which an easy model never reaches.
type turns struct {
	*walk.Run
	model     *presolve.Model
	main      *cdcl.Search
	compiling int64       // the work of making an engine
	sides     int         // of one,
	bytes     store.Bytes // and what it takes of the budget

	membership
	opening opening

	pool     *pool
	terms    engine.Expr  // the cost, with the variables that only name sums replaced by those
	implied  []csp.Domain // at the root, whatever the cost; nil until the first turn
	refused  int          // proposals
	engines  int
	started  []strategy // by entry; nil until its first turn
	ledger   ledger.Ledger
	current  int   // the entry whose turn it is
	left     int64 // work, in that turn
	reported store.Bounds
}

const (
	turnWork = 200_000
	// maxCopiedSides limits the size of all the engines of a worker together.
	maxCopiedSides = 1 << 23
)

func (t *turns) Start() {
	t.main.Share, t.main.ByActivity = nil, t.Optimise && t.place%2 == 1
	t.main.Start()
	t.engines = 1
	t.startOpening()
	if !t.Optimise {
		return
	}
	t.pool, t.implied, t.started = cmp.Or(t.shared, newPool()), nil, make([]strategy, len(strategies))
	t.ledger = ledger.Ledger{Bonus: 6, Patience: 10 * turnWork}
	t.ledger.Open(ledger.Terms{Weight: strategies[0].weights[t.role()], Steady: true})
	for _, e := range strategies[1:] { // each pays for its engine beforehand, which is the first one's lead
		terms := ledger.Terms{Weight: e.weights[t.role()], Debt: 2 * t.compiling}
		if e.isList {
			terms.Debt = 0
		}
		t.ledger.Open(terms)
	}
	t.current, t.left = t.ledger.Next(), turnWork
}

func (t *turns) Next() walk.Outcome {
	if !t.Optimise {
		return t.satisfy()
	}
	for worked := false; ; worked = true {
		now := t.pool.look()
		if proved := min(now.proved, now.cost); proved != nothingBetter {
			t.Proved = max(t.Proved, proved)
		}
		t.Finder, t.Prover = now.finder, now.prover
		switch {
		case now.incumbent != nil && now.cost <= t.Bound && t.Err == nil:
			return t.report(now.incumbent)
		case t.Stopped():
			return walk.Paused
		case now.proved == nothingBetter || now.proved > t.Bound:
			return walk.Exhausted
		case worked || t.Due():
			return walk.Paused
		}
		t.work(now)
	}
}

func (t *turns) report(solution store.Bounds) walk.Outcome {
	t.reported = solution
	t.Verify(t.SolutionOf(t))
	if t.Err != nil {
		return walk.Paused
	}
	return walk.Solved
}

// work gives the strategy whose turn it is one stretch.
func (t *turns) work(before standing) {
	e, s := &strategies[t.current], &t.started[t.current]
	if *s == nil {
		var err error
		*s, err = e.start(t)
		t.Err = cmp.Or(t.Err, err)
	}
	useful, spent := false, int64(0)
	if *s != nil && t.Err == nil {
		began := (*s).Work()
		useful = (*s).run(t.left)
		spent = (*s).Work() - began + 1
	}
	if !useful {
		t.ledger.SetWeight(t.current, 0)
		*s = nil
	}
	if r, ok := (*s).(*relaxed); ok {
		t.ledger.SetWeight(t.current, e.weights[t.role()]*r.promise(t.pool.look()))
	}
	t.left -= spent
	effort := float64(spent) / max(t.ledger.Work()+float64(spent), 1)
	t.ledger.Charge(t.current, spent, gain(before, t.pool.look(), e.name, effort))
	if t.left <= 0 || !useful {
		t.current, t.left = t.ledger.Next(), turnWork
	}
}

// gain returns the share of the gap that a strategy has closed. A rise of the bound counts only if it is at least
// effort, the stretch's share of all the work so far. A slower one would creep on, and keep the turns from the others.
func gain(before, after standing, name string, effort float64) float64 {
	switch {
	case after.incumbent == nil || after.proved == nothingBetter:
		return 0
	case before.incumbent == nil || before.proved == math.MinInt64:
		return 0.01
	}
	gap, closed := float64(max(before.cost-before.proved, 1)), 0.0
	if after.finder == name {
		closed += float64(before.cost-after.cost) / gap
	}
	if risen := float64(after.proved-before.proved) / gap; after.prover == name && risen >= effort {
		closed += risen
	}
	return closed
}

// ceiling returns the greatest cost that is still wanted.
func (t *turns) ceiling() int64 { return t.pool.look().ceiling(t.Bound) }

// another returns a further search of the model, with no guidance from the user.
// It is nil if there is no memory for one.
func (t *turns) another() (*cdcl.Search, error) {
	t.engines++
	const spared = 2 // engines that the budget does not limit: even the largest models need neighbourhoods
	if t.engines*t.sides > maxCopiedSides || t.engines > spared && int64(t.engines)*t.bytes > store.Budget {
		return nil, nil
	}
	s, err := cdcl.NewOn(t.Run, t.model, &walk.Options{Learning: walk.LearningOn})
	if err != nil {
		return nil, err
	}
	s.Start()
	if !s.AtRoot() {
		return nil, nil
	}
	return s, nil
}

func (t *turns) Values(into []int) {
	if !t.Optimise && !t.opening.atProposal {
		t.main.Values(into)
		return
	}
	for i := range into {
		into[i] = t.reported.Value(i)
	}
	t.model.Restore(into)
}

func (t *turns) AimAt(solution store.Bounds) {
	t.pool.offer(solution, t.main.Objective().Least(solution), strategies[0].name)
}

func (t *turns) Progress() float64 { return t.main.Progress() }
func (t *turns) Work() int64       { return t.main.Work() + t.opening.spent }
