package portfolio

import (
	"context"
	"time"

	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/kernel/walk"
)

// Parallel is several workers, in up to three stages.
//
// The first worker searches alone, on the caller's goroutine, which is all that
// most calls need. After a few milliseconds the others join it in a race: each
// searches the whole tree in its own way, they share the best bound, and the
// first to finish has the answer (a portfolio; Gomes and Selman). A race keeps
// what learning has learnt, so it suits a tree with few solutions. Once solutions
// prove plentiful, the tree is cut into many more parts than there are workers,
// and each takes the next part when it is free (Régin, Rezgui and Malapert).
//
// To its solver it is one walker, so solutions, progress and panics all
// arrive on the caller's goroutine, the coordinator.
type Parallel struct {
	*walk.Run
	newWalker walk.Maker
	diverse   bool
	// Workers are compiled when first needed, and kept for later calls. The first
	// of each list is the same one, with the user's options.
	racers, sharers []*worker

	pool     *pool // when optimising by turns
	began    time.Time
	stage    *stage     // nil while the first worker is alone
	earlier  walk.Stats // the work of the stage that came before
	inbox    report
	solution []int
	told     seen // solutions that were yielded, and that a worker may find again
}

const (
	maxWorkers     = 1024
	plentiful      = 32 // solutions
	partsPerWorker = 128
	nodesPerLap    = 128 // between looks at the clock or the shared bound
)

// HeadStart is how long the first worker is alone. Tests shorten it.
var HeadStart = 4 * time.Millisecond

// NewParallel compiles the first of so many workers. They race only if they can be
// diverse, which the textbook algorithms cannot.
func NewParallel(r *walk.Run, workers int, newWalker walk.Maker, diverse bool) (*Parallel, error) {
	first, err := newWorker(r, alone(*r.Options), newWalker)
	if err != nil {
		return nil, err
	}
	size := min(workers, maxWorkers)
	p := &Parallel{
		Run: r, newWalker: newWalker, diverse: diverse, racers: make([]*worker, size), sharers: make([]*worker, size),
		solution: make([]int, len(r.Problem.Vars)),
	}
	p.racers[0], p.sharers[0] = first, first
	return p, nil
}

// Attend readies p for a call, and returns what must follow it.
func (p *Parallel) Attend(ctx context.Context) (finish func()) {
	stop, release := cancel.Own(ctx)
	p.Stop = stop
	return func() {
		release()
		stop.Store(true) // the first racer watches this flag, not its stage's
		p.endStage()
	}
}

// Start implements [walk.Walker].
func (p *Parallel) Start() {
	p.began, p.earlier, p.inbox = time.Now(), walk.Stats{}, report{}
	p.told.clear()
	p.pool = nil
	if p.Optimise && p.diverse && takesTurns(p.Run) {
		p.pool = newPool()
	}
	p.racers[0].join(p.pool, 0)
	p.racers[0].follow(p.Run, p.Assume)
}

// Next implements [walk.Walker].
func (p *Parallel) Next() walk.Outcome {
	for p.stage == nil && (time.Since(p.began) < HeadStart || p.racers[0].followsHint()) {
		if result := p.nextAlone(); result != walk.Paused || p.Due() {
			return result
		}
	}
	if p.shouldDivide() && (p.stage == nil || p.stage.racing()) {
		p.endStage()
		parts := divide(p.Run, partsPerWorker*len(p.sharers))
		if p.Stopped() {
			return walk.Paused
		}
		p.earlier, p.inbox = p.Stats, report{}
		p.stage = p.share(parts)
	} else if p.stage == nil {
		p.stage = p.race()
	}
	return p.nextFromStage()
}

func (p *Parallel) nextAlone() walk.Outcome {
	first := p.racers[0]
	r := &first.run
	r.Bound, r.PauseAt = p.Bound, min(p.PauseAt, r.Stats.Nodes+nodesPerLap)
	result := first.walker.Next()
	p.Stats, p.Err, p.Proved, p.Finder, p.Prover = r.Stats, r.Err, r.Proved, r.Finder, r.Prover
	if result == walk.Solved {
		r.Stats.Solutions++
		if p.Yield != nil {
			first.walker.Values(p.solution)
			p.isNews()
		}
	}
	return result
}

// shouldDivide reports whether parts of the tree would serve better than a race.
func (p *Parallel) shouldDivide() bool {
	switch {
	case !p.diverse: // its racers would all do the same
		return true
	case p.Optimise || p.Limit > 0 && p.Limit <= plentiful:
		return false
	}
	return p.Stats.Solutions >= plentiful || p.Options.Learning == walk.LearningOff
}

func (p *Parallel) nextFromStage() walk.Outcome {
	p.stage.bound.Store(p.Bound)
	for {
		for p.inbox.solutions > 0 {
			p.inbox.solutions--
			p.inbox.values = p.inbox.values[copy(p.solution, p.inbox.values):]
			if p.isNews() {
				return walk.Solved
			}
		}
		if p.inbox.exhausted || p.inbox.err != nil {
			break
		}
		p.inbox = p.stage.await()
		if p.Optimise && p.stage.racing() && p.inbox.prover != "" {
			p.Proved, p.Finder, p.Prover = max(p.Proved, p.inbox.proved), p.inbox.finder, p.inbox.prover
		}
		p.takeStock()
		if p.Yield == nil && p.Limit > 0 && p.Stats.Solutions >= p.Limit {
			p.Stats.Solutions = p.Limit - 1 // the solver counts the last one
			return walk.Solved
		}
		if p.inbox.solutions == 0 && !p.inbox.exhausted && p.inbox.err == nil {
			return walk.Paused
		}
	}
	p.Err = p.inbox.err
	if p.Err != nil {
		return walk.Paused
	}
	return walk.Exhausted
}

// isNews reports whether the caller has yet to see the solution, or one as good.
func (p *Parallel) isNews() bool {
	if p.Optimise {
		return p.Cost.Of(p.solution) <= p.Bound
	}
	if p.stage != nil && p.told.has(p.solution) {
		return false
	}
	if p.stage == nil || p.stage.racing() { // the parts have no solution in common
		p.told.add(p.solution)
	}
	return true
}

// takeStock brings the run's figures up to date. Solutions that are yielded are
// counted by the solver.
func (p *Parallel) takeStock() {
	work, _ := p.stage.total()
	solutions := p.Stats.Solutions
	if p.Yield == nil {
		solutions = max(solutions, work.Solutions)
	}
	p.Stats = p.earlier.Plus(work)
	p.Stats.Solutions = solutions
}

// endStage ends the workers' goroutines, and passes on a panic of theirs.
func (p *Parallel) endStage() {
	s := p.stage
	if s == nil {
		return
	}
	s.halt()
	solutions, elapsed := p.Stats.Solutions, p.Stats.Time
	p.takeStock()
	p.Stats.Solutions, p.Stats.Time, p.stage = solutions, elapsed, nil
	s.passOnPanic()
}

// Values implements [walk.Walker].
func (p *Parallel) Values(into []int) { copy(into, p.solution) }

// Progress implements [walk.Walker].
func (p *Parallel) Progress() float64 {
	if p.stage == nil {
		return p.racers[0].walker.Progress()
	}
	_, fraction := p.stage.total()
	return fraction
}
