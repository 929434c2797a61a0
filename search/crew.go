package search

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/whittle/whittle/csp"
)

// A crew is the goroutines of one stage of a [team]. Each sends its solutions and
// then its verdict down one channel, so no verdict overtakes a solution. Only the
// team sets the shared bound, so no search ends on a bound whose solution is lost.
type crew struct {
	task  run // a copy of the team's, with the crew's own stop flag
	desks []desk
	parts [][]csp.Literal // nil in a race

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

// A desk is where a worker leaves its figures for the team.
type desk struct {
	sync.Mutex
	done, current Stats // of the finished parts, and of the search in hand
	parts         int
	fraction      float64 // of the search in hand
}

// A report is a worker's message to the team. An empty one only wakes it.
type report struct {
	solutions int
	values    []int // of each solution in turn
	exhausted bool  // the whole tree, not only a part
	err       error
}

// A crash is the value of a worker's panic, or nil for [runtime.Goexit].
type crash struct{ value any }

const (
	valuesPerReport = 1 << 13
	pollInterval    = 10 * time.Millisecond
)

func newCrew(r *run, size int) *crew {
	c := &crew{
		task: *r, desks: make([]desk, size),
		reports: make(chan report, size), quit: make(chan struct{}), tick: time.NewTicker(pollInterval),
	}
	c.task.stop = new(atomic.Bool)
	c.working.Store(int64(size))
	c.nodes.Store(r.options.NodeLimit - r.stats.Nodes)
	c.bound.Store(r.bound)
	return c
}

// race has each solver search the whole tree. The first goes on from where it is.
func race(r *run, solvers []*Solver) *crew {
	c := newCrew(r, len(solvers))
	c.remaining.Store(1)
	c.desks[0].current = solvers[0].run.stats
	for i := range solvers {
		c.employ(&solvers[i], r.options.rival(i, r.problem.Objective != (csp.Var{})), func(s *Solver) {
			if i > 0 {
				s.follow(&c.task, c.task.assume)
			}
			c.search(s, &c.desks[i])
		})
	}
	return c
}

// share has the solvers search the parts between them.
func share(r *run, solvers []*Solver, parts [][]csp.Literal) *crew {
	c := newCrew(r, len(solvers))
	c.parts = parts
	c.remaining.Store(int64(len(parts)))
	for i := range solvers {
		c.employ(&solvers[i], r.options.alone(), func(s *Solver) {
			for next := c.taken.Add(1); next <= int64(len(parts)); next = c.taken.Add(1) {
				s.follow(&c.task, slices.Concat(c.task.assume, parts[next-1]))
				if !c.search(s, &c.desks[i]) {
					return
				}
			}
		})
	}
	return c
}

func (c *crew) racing() bool { return c.parts == nil }

// employ starts a goroutine that compiles its solver, if it has none, and works.
func (c *crew) employ(solver **Solver, options Options, work func(*Solver)) {
	c.running.Add(1)
	go func() {
		defer c.running.Done()
		returned := false
		defer func() {
			if !returned {
				c.crash.CompareAndSwap(nil, &crash{recover()})
				c.send(report{err: ErrStopped})
			}
		}()
		var err error
		if *solver == nil && !c.task.stop.Load() {
			*solver, err = newSolver(*c.task.problem, options)
		}
		if err != nil {
			c.send(report{err: err})
		} else if *solver != nil {
			work(*solver)
		}
		if c.working.Add(-1) == 0 && c.remaining.Load() > 0 && c.task.options.NodeLimit > 0 {
			c.send(report{err: ErrNodeLimit})
		}
		returned = true
	}()
}

// search takes s to the end of its tree, and reports whether it got there.
func (c *crew) search(s *Solver, m *desk) bool {
	r := &s.run
	for {
		allowed := c.allowNodes()
		r.pauseAt = r.stats.Nodes + allowed
		result, news := c.stretch(s)
		if c.task.options.NodeLimit > 0 {
			c.nodes.Add(r.pauseAt - r.stats.Nodes)
		}
		news.err = r.err
		over := result == exhausted && !r.stopped()
		m.record(s, over)
		enough := r.limit > 0 && r.stats.Solutions >= r.limit
		if news.solutions > 0 || news.err != nil || enough {
			c.send(news)
		}
		if over && c.remaining.Add(-1) == 0 {
			c.send(report{exhausted: true})
		}
		if over || enough || r.stopped() || c.task.stop.Load() || allowed == 0 && result == paused {
			return over && !c.task.stop.Load()
		}
	}
}

// allowNodes returns how many nodes a worker may try before it asks again.
func (c *crew) allowNodes() int64 {
	want := int64(nodesPerTurn)
	if c.task.optimise {
		want = nodesPerLap
	}
	for c.task.options.NodeLimit > 0 {
		left := c.nodes.Load()
		if allowed := max(min(want, left), 0); c.nodes.CompareAndSwap(left, left-allowed) {
			return allowed
		}
	}
	return want
}

// stretch walks until the next pause, or until there is news that cannot wait.
func (c *crew) stretch(s *Solver) (outcome, report) {
	r := &s.run
	r.bound = min(r.bound, c.bound.Load())
	var news report
	for {
		result := s.walker.next()
		if result != found {
			return result, news
		}
		r.stats.Solutions++
		if r.yield != nil {
			at := len(news.values)
			news.values = append(news.values, make([]int, len(r.problem.Vars))...)
			news.solutions++
			s.walker.values(news.values[at:])
			if r.optimise {
				r.bound = int64(csp.NewSolution(r.problem.Model, news.values[at:]).Value(r.cost)) - 1
			}
			if c.racing() || r.optimise || r.stats.Solutions == 1 || len(news.values) >= valuesPerReport {
				return found, news
			}
		}
		if r.stats.Solutions == r.limit {
			return found, news
		}
	}
}

func (m *desk) record(s *Solver, over bool) {
	fraction := s.walker.progress()
	m.Lock()
	defer m.Unlock()
	if m.current, m.fraction = s.run.stats, fraction; over {
		m.done, m.current, m.parts, m.fraction = m.done.plus(m.current), Stats{}, m.parts+1, 0
	}
}

// total returns the crew's work, and the fraction of the tree that is done.
func (c *crew) total() (work Stats, fraction float64) {
	var most int64
	for i := range c.desks {
		m := &c.desks[i]
		m.Lock()
		stats, parts := m.done.plus(m.current), float64(m.parts)+m.fraction
		m.Unlock()
		work, most = work.plus(stats), max(most, stats.Solutions)
		if c.racing() {
			work.Solutions, fraction = most, max(fraction, parts) // racers find the same solutions
		} else {
			fraction += parts / float64(len(c.parts))
		}
	}
	return work, min(fraction, 1)
}

func (c *crew) send(news report) {
	select {
	case c.reports <- news:
	case <-c.quit:
	}
}

// await returns the next report, or an empty one if none comes soon.
func (c *crew) await() report {
	select {
	case news := <-c.reports:
		return news
	case <-c.tick.C:
		return report{}
	}
}

// dismiss stops the goroutines and waits for them.
func (c *crew) dismiss() {
	c.task.stop.Store(true)
	close(c.quit)
	c.tick.Stop()
	c.running.Wait()
}

func (c *crew) passOnPanic() {
	switch crashed := c.crash.Load(); {
	case crashed == nil:
	case crashed.value == nil:
		runtime.Goexit()
	default:
		panic(crashed.value)
	}
}
