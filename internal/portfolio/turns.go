package portfolio

import (
	"cmp"
	"math"

	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/presolve"
	"github.com/whittle/whittle/internal/model/spec"
)

// The portfolio on one worker. No one way to optimise is best for long, so several
// strategies take turns around a [pool], and those that pay get more of them. Turns
// are counted in work, not seconds, so that runs repeat exactly. The first strategy
// is the general search, which has a lead; the others compile the model for
// themselves at their first turns, which an easy model never reaches.
type turns struct {
	*walk.Run
	model     *presolve.Model
	main      *cdcl.Search
	compiling int64 // the work of making an engine

	seat
	opening opening

	pool       *pool
	structure  *structure // read when first needed
	strategies []strategy // by kind; nil until its first turn
	ledger     ledger
	current    int   // the kind whose turn it is
	left       int64 // work, in that turn
	reported   []int32
}

// A seat is a walker's place among several workers. It is empty for one that is alone.
type seat struct {
	shared *pool
	place  int
}

func (s *seat) take(shared *pool, place int) { *s = seat{shared, place} }

// A strategy works on the pool: it offers solutions and proves bounds.
type strategy interface {
	// run goes on for about so much work, or until the run is due a pause. It reports
	// false if the strategy can be of no more use.
	run(budget int64) bool
	Work() int64
}

// A kind is a strategy and its weights: on one worker, and on the even and the odd ones of several.
type kind struct {
	name    string
	weights [3]float64
	make    func(t *turns, name string) (strategy, error)
}

var kinds = []kind{
	{"search", [3]float64{3, 3, 0}, newMain},
	{"neighbourhoods", [3]float64{2, 0, 3}, newLNS},
	{"relaxation", [3]float64{1, 0.5, 0.5}, newRelaxed},
	{"cores", [3]float64{1, 1, 0}, newCores},
	{"violations", [3]float64{3, 0, 2}, newRepairer},
	{"routes", [3]float64{40, 10, 40}, newRouter},
	{"bins", [3]float64{6, 1, 6}, newPacker},
	{"sequences", [3]float64{12, 2, 12}, sequencing[spec.NoOverlap](newTabuSearch)},
	{"dispatch", [3]float64{40, 0, 40}, newDispatching},
	{"skyline", [3]float64{6, 1, 6}, sequencing[spec.Rectangles](newSkyline)},
}

const (
	turnWork = 200_000
	// maxCopiedSides limits the size of all the engines of a worker together.
	maxCopiedSides = 1 << 23
)

// general is a walker for any model.
type general interface {
	walk.Walker
	Work() int64
	// AimAt has an optimising search start from a solution.
	AimAt(solution store.Bounds)
}

// newGeneral returns the portfolio if the options leave the choices to the solver.
func newGeneral(r *walk.Run) (general, error) {
	model, err := cdcl.Presolve(r)
	if err != nil {
		return nil, err
	}
	main, err := cdcl.NewOn(r, model, r.Options)
	if err != nil {
		return nil, err
	}
	var g general = main
	if takesTurns(r) {
		g = &turns{Run: r, model: model, main: main, compiling: main.Work()}
	}
	if len(r.Options.Hint) > 0 && r.Options.Trace == nil {
		g = &hinted{general: g, run: r, main: main}
	}
	return g, nil
}

func takesTurns(r *walk.Run) bool {
	o := r.Options
	return o.Trace == nil && (len(o.Neighbourhoods) > 0 || leavesChoices(o)) && o.Learning != walk.LearningOff
}

func leavesChoices(o *walk.Options) bool { return (o.FreeSearch || !o.Guided()) && o.Restarts == nil }

func (t *turns) Start() {
	t.main.Share = nil
	t.main.Start()
	t.startOpening()
	if !t.Optimise {
		return
	}
	t.pool, t.structure, t.strategies = cmp.Or(t.shared, newPool()), nil, make([]strategy, len(kinds))
	t.ledger, t.current, t.left = ledger{bonus: 6, patience: 10 * turnWork}, 0, turnWork
	role := 0
	if t.shared != nil {
		role = 1 + t.place%2
	}
	for i, k := range kinds {
		// Each pays for its engine beforehand, which is the first one's lead.
		a := account{weight: k.weights[role], steady: i == 0}
		if i > 0 && a.weight > 0 {
			a.pass = float64(2*t.compiling) / a.weight
		}
		t.ledger.accounts = append(t.ledger.accounts, a)
	}
	t.current = t.ledger.next()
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

func (t *turns) report(solution []int32) walk.Outcome {
	t.reported = solution
	t.Verify(t.SolutionOf(t))
	if t.Err != nil {
		return walk.Paused
	}
	return walk.Solved
}

// work gives the strategy whose turn it is one stretch.
func (t *turns) work(before standing) {
	k, s := &kinds[t.current], &t.strategies[t.current]
	if *s == nil {
		*s, t.Err = k.make(t, k.name)
	}
	useful, spent := false, int64(0)
	if *s != nil && t.Err == nil {
		began := (*s).Work()
		useful = (*s).run(t.left)
		spent = (*s).Work() - began + 1
	}
	if !useful {
		t.ledger.accounts[t.current].weight, *s = 0, nil
	}
	t.left -= spent
	effort := float64(spent) / max(t.ledger.work+float64(spent), 1)
	t.ledger.charge(t.current, spent, gain(before, t.pool.look(), k.name, effort))
	if t.left <= 0 || !useful {
		t.current, t.left = t.ledger.next(), turnWork
	}
	if t.current < 0 { // a worker whose strategies have all retired
		t.current, t.ledger.accounts[0].weight = 0, 1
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
func (t *turns) ceiling() int64 {
	if now := t.pool.look(); now.incumbent != nil {
		return min(t.Bound, now.cost-1)
	}
	return t.Bound
}

// another returns a further search of the model, with no guidance from the user.
// It is nil if there is no memory for one.
func (t *turns) another() (*cdcl.Search, error) {
	engines := 2
	for _, s := range t.strategies[1:] {
		if s != nil {
			engines++
		}
	}
	if engines*len(t.main.Bounds()) > maxCopiedSides {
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
	if t.structure == nil {
		t.structure = newStructure(t.model, s)
	}
	return s, nil
}

func (t *turns) Values(into []int) {
	if !t.Optimise {
		t.main.Values(into)
		return
	}
	for i := range into {
		into[i] = int(t.reported[store.ModelVar(i).Side()])
	}
	t.model.Restore(into)
}

func (t *turns) AimAt(solution store.Bounds) {
	t.pool.offer(solution, t.main.Objective().Least(solution), kinds[0].name)
}

func (t *turns) Progress() float64 { return t.main.Progress() }
func (t *turns) Work() int64       { return t.main.Work() + t.opening.spent }
