package portfolio

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/walk"
)

// A worker is a walker with a run of its own.
type worker struct {
	run    walk.Run
	walker walk.Walker
}

func newWorker(task *walk.Run, options walk.Options, newWalker walk.Maker) (*worker, error) {
	w := &worker{run: walk.Run{Problem: task.Problem, Options: &options, Stop: task.Stop}}
	walker, err := newWalker(&w.run)
	if err != nil {
		return nil, err
	}
	w.walker = walker
	return w, nil
}

// alone returns the options of one worker among several.
func alone(o walk.Options) walk.Options {
	o.NodeLimit = 0
	return o
}

// diversified returns the options of a racer other than the first. It may depart from
// the user's way of branching, but not from a choice about learning.
func diversified(r *walk.Run, place int) walk.Options {
	o, optimising := alone(*r.Options), len(r.Problem.Costs) > 0
	o.Seed += uint64(place) * 0x9e3779b97f4a7c15
	if takesTurns(r) { // they differ in their strategies, and must presolve alike
		return o
	}
	style := place
	if !optimising && (o.FreeSearch || !o.Guided()) {
		style++ // the first racer is learning by now, so plain search differs from it most
	}
	o.FreeSearch = true
	learning := walk.LearningOn
	switch style % 4 {
	case 1: // take turns between advice and activity
		if !o.Guided() {
			o.VarOrder = walk.DomWDeg
		}
	case 2:
		learning = walk.LearningOff
	case 3:
		o.Brancher, o.Phases, o.VarOrder, o.ValueOrder = nil, nil, walk.DefaultVarOrder, walk.DefaultValueOrder
		o.Restarts = func(n int) int64 { return 10 * int64(place) * walk.Luby(n) }
	case 0:
		o.Brancher, o.Phases, o.VarOrder, o.ValueOrder = nil, nil, walk.DomWDeg, walk.RandomValue
	}
	if o.Learning == walk.LearningAuto {
		o.Learning = learning
	}
	return o
}

// A membership is a walker's place among several workers. It is empty for one that is alone.
type membership struct {
	shared *pool
	place  int
}

func (m *membership) join(as membership) { *m = as }

// role returns which of a strategy's [weights] applies.
func (m *membership) role() int {
	if m.shared == nil {
		return 0
	}
	return 1 + m.place%2
}

// join gives a worker that takes turns the pool of all, and its place among them.
func (w *worker) join(shared *pool, place int) {
	walker := w.walker
	if h, ok := walker.(*hinted); ok {
		walker = h.general
	}
	if m, ok := walker.(interface{ join(membership) }); ok {
		m.join(membership{shared, place})
	}
}

// followsHint reports whether the worker is on its way from a hint to a first solution, which no other may overtake.
func (w *worker) followsHint() bool {
	if h, ok := w.walker.(*hinted); ok {
		return h.trying
	}
	const patience = 1 << 16 // nodes of a textbook algorithm, besides one for each variable
	r := &w.run
	return len(r.Options.Hint) > 0 && r.Stats.Solutions == 0 && r.Stats.Nodes < patience+int64(len(r.Problem.Vars))
}

// follow starts a worker's search for what the coordinator's run asks, under assume.
func (w *worker) follow(task *walk.Run, assume []csp.Literal) {
	w.run.Begin(task.Query, task.Stop)
	w.run.Assume, w.run.Bound = assume, task.Bound
	w.walker.Start()
}
