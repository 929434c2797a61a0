package search

import (
	"context"
	"encoding/binary"
	"sync/atomic"
	"time"

	"github.com/whittle/whittle/csp"
)

// Several workers, in up to three stages.
//
// The first worker searches alone, on the caller's goroutine, which is all that
// most calls need. After a few milliseconds the others join it in a race: each
// searches the whole tree in its own way, they share the best bound, and the
// first to finish has the answer (a portfolio; Gomes and Selman). A race keeps
// what learning has learnt, so it suits a tree with few solutions. Once solutions
// prove plentiful, the tree is cut into many more parts than there are workers,
// and each takes the next part when it is free (Régin, Rezgui and Malapert).
//
// To its solver a team is one walker, so solutions, progress and panics all
// arrive on the caller's goroutine.
type team struct {
	*run
	// Solvers are compiled when first needed, and kept for later calls. The first
	// of each list is the same one, with the user's options.
	racers, sharers []*Solver

	began    time.Time
	crew     *crew // nil while the first worker is alone
	earlier  Stats // the work of the crew that came before
	inbox    report
	solution []int
	told     map[string]struct{} // solutions that were yielded, and that a worker may find again
	key      []byte
}

const (
	maxWorkers     = 1024
	plentiful      = 32 // solutions
	partsPerWorker = 128
	nodesPerLap    = 128 // between looks at the clock or the shared bound
)

// headStart is how long the first worker is alone. Tests shorten it.
var headStart = 4 * time.Millisecond

func newTeam(r *run) (*team, error) {
	first, err := newSolver(*r.problem, r.options.alone())
	if err != nil {
		return nil, err
	}
	size := min(r.options.Workers, maxWorkers)
	t := &team{
		run: r, racers: make([]*Solver, size), sharers: make([]*Solver, size),
		solution: make([]int, len(r.problem.Vars)), told: map[string]struct{}{},
	}
	t.racers[0], t.sharers[0] = first, first
	return t, nil
}

// alone returns the options of one worker among several.
func (o Options) alone() Options {
	o.Workers, o.NodeLimit, o.Progress = 1, 0, nil
	return o
}

// rival returns the options of a racer other than the first. It may depart from
// the user's way of branching, but not from a choice about learning.
func (o Options) rival(place int, optimising bool) Options {
	o = o.alone()
	o.Seed += uint64(place) * 0x9e3779b97f4a7c15
	style := place
	if !optimising && (o.FreeSearch || !o.guided()) {
		style++ // the first racer is learning by now, so plain search differs from it most
	}
	o.FreeSearch = true
	learning := LearningOn
	switch style % 4 {
	case 1: // take turns between advice and activity
		if !o.guided() {
			o.VarOrder = DomWDeg
		}
	case 2:
		learning = LearningOff
	case 3:
		o.Brancher, o.Phases, o.VarOrder, o.ValueOrder = nil, nil, DefaultVarOrder, DefaultValueOrder
		o.Restarts = Luby(int64(10 * place))
	case 0:
		o.Brancher, o.Phases, o.VarOrder, o.ValueOrder = nil, nil, DomWDeg, RandomValue
	}
	if o.Learning == LearningAuto {
		o.Learning = learning
	}
	return o
}

// attend readies the team for a call, and returns what must follow it.
func (t *team) attend(ctx context.Context) (finish func()) {
	if ctx.Done() == nil {
		t.stop = new(atomic.Bool) // the run's is shared with other calls
	}
	return func() {
		t.stop.Store(true) // the first racer watches this flag, not its crew's
		t.disband()
	}
}

func (t *team) start() {
	t.began, t.earlier, t.inbox = time.Now(), Stats{}, report{}
	clear(t.told)
	t.racers[0].follow(t.run, t.assume)
}

// follow starts a worker's search for what the team's run asks, under assume.
func (s *Solver) follow(team *run, assume []csp.Literal) {
	r := &s.run
	*r = run{problem: r.problem, options: r.options, query: team.query, stop: team.stop, cost: team.cost, bound: team.bound}
	r.assume = assume
	r.random.Seed(r.options.Seed, 0x9e3779b97f4a7c15)
	s.walker.start()
}

func (t *team) next() outcome {
	for t.crew == nil && time.Since(t.began) < headStart {
		if result := t.nextAlone(); result != paused || t.due() {
			return result
		}
	}
	if t.shouldDivide() && (t.crew == nil || t.crew.racing()) {
		t.disband()
		parts := divide(t.run, partsPerWorker*len(t.sharers))
		if t.stopped() {
			return paused
		}
		t.earlier, t.inbox = t.stats, report{}
		t.crew = share(t.run, t.sharers, parts)
	} else if t.crew == nil {
		t.crew = race(t.run, t.racers)
	}
	return t.nextFromCrew()
}

func (t *team) nextAlone() outcome {
	first := t.racers[0]
	r := &first.run
	r.bound, r.pauseAt = t.bound, min(t.pauseAt, r.stats.Nodes+nodesPerLap)
	result := first.walker.next()
	t.stats, t.err = r.stats, r.err
	if result == found {
		r.stats.Solutions++
		if t.yield != nil {
			first.walker.values(t.solution)
			t.isNews()
		}
	}
	return result
}

// shouldDivide reports whether parts of the tree would serve better than a race.
func (t *team) shouldDivide() bool {
	switch {
	case t.options.Algorithm != Auto: // its racers would all do the same
		return true
	case t.optimise || t.limit > 0 && t.limit <= plentiful:
		return false
	}
	return t.stats.Solutions >= plentiful || t.options.Learning == LearningOff
}

func (t *team) nextFromCrew() outcome {
	t.crew.bound.Store(t.bound)
	for {
		for t.inbox.solutions > 0 {
			t.inbox.solutions--
			t.inbox.values = t.inbox.values[copy(t.solution, t.inbox.values):]
			if t.isNews() {
				return found
			}
		}
		if t.inbox.exhausted || t.inbox.err != nil {
			break
		}
		t.inbox = t.crew.await()
		if t.takeStock(); t.yield == nil && t.limit > 0 && t.stats.Solutions >= t.limit {
			t.stats.Solutions = t.limit - 1 // the solver counts the last one
			return found
		}
		if t.inbox.solutions == 0 && !t.inbox.exhausted && t.inbox.err == nil {
			return paused
		}
	}
	if t.err = t.inbox.err; t.err != nil {
		return paused
	}
	return exhausted
}

// isNews reports whether the caller has yet to see the solution, or one as good.
func (t *team) isNews() bool {
	if t.optimise {
		return int64(csp.NewSolution(t.problem.Model, t.solution).Value(t.cost)) <= t.bound
	}
	divided := t.crew != nil && !t.crew.racing()
	if divided && len(t.told) == 0 {
		return true
	}
	t.key = t.key[:0]
	for _, v := range t.solution {
		t.key = binary.AppendVarint(t.key, int64(v))
	}
	_, told := t.told[string(t.key)]
	if divided {
		delete(t.told, string(t.key)) // it lies in one part only
	} else if !told {
		t.told[string(t.key)] = struct{}{}
	}
	return !told
}

// takeStock brings the run's figures up to date. Solutions that are yielded are
// counted by the solver.
func (t *team) takeStock() {
	work, _ := t.crew.total()
	solutions := t.stats.Solutions
	if t.yield == nil {
		solutions = max(solutions, work.Solutions)
	}
	t.stats = t.earlier.plus(work)
	t.stats.Solutions = solutions
}

// disband ends the workers' goroutines, and passes on a panic of theirs.
func (t *team) disband() {
	c := t.crew
	if c == nil {
		return
	}
	c.dismiss()
	solutions, elapsed := t.stats.Solutions, t.stats.Time
	t.takeStock()
	t.stats.Solutions, t.stats.Time, t.crew = solutions, elapsed, nil
	c.passOnPanic()
}

func (t *team) values(into []int) { copy(into, t.solution) }

func (t *team) progress() float64 {
	if t.crew == nil {
		return t.racers[0].walker.progress()
	}
	_, fraction := t.crew.total()
	return fraction
}

func (s Stats) plus(other Stats) Stats {
	s.Nodes += other.Nodes
	s.Checks += other.Checks
	s.Failures += other.Failures
	s.Solutions += other.Solutions
	s.Restarts += other.Restarts
	s.Learnt += other.Learnt
	return s
}
