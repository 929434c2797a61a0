package portfolio

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/walk"
)

// A stage is the goroutines of one stage of a [Parallel]. Each sends its solutions and
// then its verdict down one channel, so no verdict overtakes a solution. Only the
// coordinator sets the shared bound, so no search ends on a bound whose solution is lost.
type stage struct {
	task      walk.Run // a copy of the coordinator's, with the stage's own stop flag
	newWalker walk.Maker
	tallies   []tally
	parts     [][]csp.Literal // nil in a race

	taken     atomic.Int64 // parts
	remaining atomic.Int64 // parts, or 1 in a race
	working   atomic.Int64 // goroutines
	nodes     atomic.Int64 // what the node limit leaves to hand out
	bound     atomic.Int64

	reports chan report
	quit    chan struct{}
	tick    *time.Ticker
	running sync.WaitGroup
	crash   atomic.Pointer[crash]
}

// A tally is where a worker leaves its figures for the coordinator.
type tally struct {
	sync.Mutex
	done, current walk.Stats // of the finished parts, and of the search in hand
	parts         int
	fraction      float64 // of the search in hand
}

// A report is a worker's message to the coordinator. An empty one only wakes it.
type report struct {
	solutions      int
	values         []int // of each solution in turn
	proved         int64 // with the strategies, as in the worker's run
	finder, prover string
	exhausted      bool // the whole tree, not only a part
	err            error
}

// A crash is the value of a worker's panic, or nil for [runtime.Goexit].
type crash struct{ value any }

const (
	valuesPerReport = 1 << 13
	pollInterval    = 10 * time.Millisecond
)

func newStage(r *walk.Run, newWalker walk.Maker, size int) *stage {
	s := &stage{
		task: *r, newWalker: newWalker, tallies: make([]tally, size),
		reports: make(chan report, size), quit: make(chan struct{}), tick: time.NewTicker(pollInterval),
	}
	s.task.Stop = new(atomic.Bool)
	s.working.Store(int64(size))
	s.nodes.Store(r.Options.NodeLimit - r.Stats.Nodes)
	s.bound.Store(r.Bound)
	return s
}

// race has each worker search the whole tree. The first goes on from where it is.
func (p *Parallel) race() *stage {
	r, workers := p.Run, p.racers
	s := newStage(r, p.newWalker, len(workers))
	s.remaining.Store(1)
	s.tallies[0].current = workers[0].run.Stats
	for i := range workers {
		shared := p.pool
		s.launch(&workers[i], diversified(r, i), func(w *worker) {
			if i > 0 {
				w.join(shared, i)
				w.follow(&s.task, s.task.Assume)
			}
			s.search(w, &s.tallies[i])
		})
	}
	return s
}

// share has the workers search the parts between them.
func (p *Parallel) share(parts [][]csp.Literal) *stage {
	r, workers := p.Run, p.sharers
	s := newStage(r, p.newWalker, len(workers))
	s.parts = parts
	s.remaining.Store(int64(len(parts)))
	for i := range workers {
		s.launch(&workers[i], alone(*r.Options), func(w *worker) {
			for next := s.taken.Add(1); next <= int64(len(parts)); next = s.taken.Add(1) {
				w.follow(&s.task, slices.Concat(s.task.Assume, parts[next-1]))
				if !s.search(w, &s.tallies[i]) {
					return
				}
			}
		})
	}
	return s
}

func (s *stage) racing() bool { return s.parts == nil }

// launch starts a goroutine that compiles its worker, if it has none, and works.
func (s *stage) launch(slot **worker, options walk.Options, work func(*worker)) {
	s.running.Add(1)
	go func() {
		defer s.running.Done()
		returned := false
		defer func() {
			if !returned {
				s.crash.CompareAndSwap(nil, &crash{recover()})
				s.send(report{err: walk.ErrStopped})
			}
		}()
		var err error
		if *slot == nil && !s.task.Stop.Load() {
			*slot, err = newWorker(&s.task, options, s.newWalker)
		}
		if err != nil {
			s.send(report{err: err})
		} else if *slot != nil {
			work(*slot)
		}
		if s.working.Add(-1) == 0 && s.remaining.Load() > 0 && s.task.Options.NodeLimit > 0 {
			s.send(report{err: walk.ErrNodeLimit})
		}
		returned = true
	}()
}

// search takes w to the end of its tree, and reports whether it got there.
func (s *stage) search(w *worker, t *tally) bool {
	r := &w.run
	for {
		allowed := s.allowNodes()
		r.PauseAt = r.Stats.Nodes + allowed
		proved := r.Proved
		result, news := s.stretch(w)
		if s.task.Options.NodeLimit > 0 {
			s.nodes.Add(r.PauseAt - r.Stats.Nodes)
		}
		news.err = r.Err
		over := result == walk.Exhausted && !r.Stopped()
		t.record(w, over)
		enough := r.Limit > 0 && r.Stats.Solutions >= r.Limit
		if news.solutions > 0 || news.err != nil || enough || r.Proved > proved {
			s.send(news)
		}
		if over && s.remaining.Add(-1) == 0 {
			s.send(report{exhausted: true})
		}
		if over || enough || r.Stopped() || s.task.Stop.Load() || allowed == 0 && result == walk.Paused {
			return over && !s.task.Stop.Load()
		}
	}
}

// allowNodes returns how many nodes a worker may try before it asks again.
func (s *stage) allowNodes() int64 {
	want := int64(walk.NodesPerTurn)
	if s.task.Optimise {
		want = nodesPerLap
	}
	for s.task.Options.NodeLimit > 0 {
		left := s.nodes.Load()
		if allowed := max(min(want, left), 0); s.nodes.CompareAndSwap(left, left-allowed) {
			return allowed
		}
	}
	return want
}

// stretch walks until the next pause, or until there is news that cannot wait.
func (s *stage) stretch(w *worker) (walk.Outcome, report) {
	r := &w.run
	r.Bound = min(r.Bound, s.bound.Load())
	var news report
	for {
		result := w.walker.Next()
		news.proved, news.finder, news.prover = r.Proved, r.Finder, r.Prover
		if result != walk.Solved {
			return result, news
		}
		r.Stats.Solutions++
		if r.Yield != nil {
			at := len(news.values)
			news.values = append(news.values, make([]int, len(r.Problem.Vars))...)
			news.solutions++
			w.walker.Values(news.values[at:])
			if r.Optimise {
				r.Bound = r.Cost.Of(news.values[at:]) - 1
			}
			if s.racing() || r.Optimise || r.Stats.Solutions == 1 || len(news.values) >= valuesPerReport {
				return walk.Solved, news
			}
		}
		if r.Stats.Solutions == r.Limit {
			return walk.Solved, news
		}
	}
}

func (t *tally) record(w *worker, over bool) {
	fraction := w.walker.Progress()
	t.Lock()
	defer t.Unlock()
	t.current, t.fraction = w.run.Stats, fraction
	if over {
		t.done, t.current, t.parts, t.fraction = t.done.Plus(t.current), walk.Stats{}, t.parts+1, 0
	}
}

// total returns the stage's work, and the fraction of the tree that is done.
func (s *stage) total() (work walk.Stats, fraction float64) {
	var most int64
	for i := range s.tallies {
		t := &s.tallies[i]
		t.Lock()
		stats, parts := t.done.Plus(t.current), float64(t.parts)+t.fraction
		t.Unlock()
		work, most = work.Plus(stats), max(most, stats.Solutions)
		if s.racing() {
			work.Solutions, fraction = most, max(fraction, parts) // racers find the same solutions
		} else {
			fraction += parts / float64(len(s.parts))
		}
	}
	return work, min(fraction, 1)
}

func (s *stage) send(news report) {
	select {
	case s.reports <- news:
	case <-s.quit:
	}
}

// await returns the next report, or an empty one if none comes soon.
func (s *stage) await() report {
	select {
	case news := <-s.reports:
		return news
	case <-s.tick.C:
		return report{}
	}
}

// halt stops the goroutines and waits for them.
func (s *stage) halt() {
	s.task.Stop.Store(true)
	close(s.quit)
	s.tick.Stop()
	s.running.Wait()
}

func (s *stage) passOnPanic() {
	switch crashed := s.crash.Load(); {
	case crashed == nil:
	case crashed.value == nil:
		runtime.Goexit()
	default:
		panic(crashed.value)
	}
}
