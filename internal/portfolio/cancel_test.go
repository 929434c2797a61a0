package portfolio

import (
	"math"
	"runtime/metrics"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/kernel/walk/walktest"
)

// The cancellation is noticed if no stretch between two readings of the flag is long,
// and heeded if few readings and little work follow it. Until a step has made its
// meter, all that can be counted is what it allocates.
const (
	longestStretch   = 1_000_000 // work, which is some 50 ms
	mostLateReadings = 50
	bytesPerWork     = 32
)

// watch runs a step, and cancels it at a reading, or never for 0. It returns the number of readings.
func watch(t *testing.T, name string, r *walk.Run, cancelAt int, work func() int64, step func()) (readings int) {
	t.Helper()
	allocated := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	effort := func() int64 {
		metrics.Read(allocated)
		return work() + int64(allocated[0].Value.Uint64())/bytesPerWork
	}
	last, longest := effort(), int64(0)
	cancel.Observer = func() {
		readings++
		if !r.Stop.Load() {
			now := effort()
			last, longest = now, max(longest, now-last)
		}
		if readings == cancelAt {
			r.Stop.Store(true)
		}
	}
	defer func() { cancel.Observer = nil }()
	step()
	assert.LessOrEqual(t, max(longest, effort()-last), int64(longestStretch), name)
	if cancelAt > 0 {
		assert.LessOrEqual(t, readings-cancelAt, mostLateReadings, name)
	}
	r.Stop.Store(false)
	return readings
}

func noWork() int64 { return 0 }

// cancelThroughout runs a step whole, and then cancels it at its middle and near its end.
func cancelThroughout(t *testing.T, name string, r *walk.Run, work func() int64, step func()) {
	t.Helper()
	readings := watch(t, name, r, 0, work, step)
	assert.Positive(t, readings, name)
	for _, at := range []int{1 + readings/2, readings - readings/20} {
		watch(t, name, r, at, work, step)
	}
}

func TestEveryStepAndStrategyHeedsCancellation(t *testing.T) {
	ran := map[string]bool{}
	for name, n := range map[string]int{"knapsack": 10_000, "bins": 2000, "rectangles": 1000, "tasks": 300, "routes": 200} {
		t.Run(name, func(t *testing.T) {
			r := walktest.NewRun(t, LargeModels[name](n), walk.Options{})
			r.Begin(walk.Query{Optimise: true}, r.Stop)
			r.PauseAt = math.MaxInt64
			w, err := newGeneral(r)
			require.NoError(t, err)
			p := w.(*turns)
			cancelThroughout(t, "presolving", r, noWork, func() { _, _ = cdcl.Presolve(r) })
			cancelThroughout(t, "compiling", r, noWork, func() { _, _ = cdcl.NewOn(r, p.model, r.Options) })
			cancelThroughout(t, "the root", r, p.Work, p.Start)
			p.Start()
			// The last make first solutions, so the others have an incumbent to start from.
			for i := len(strategies) - 1; i >= 0; i-- {
				ran[strategies[i].name] = cancelStrategy(t, p, &strategies[i]) || ran[strategies[i].name]
			}
			cancelStrategy(t, p, &strategies[len(strategies)-1])
		})
	}
	for _, e := range strategies {
		require.True(t, ran[e.name], "no large model suits %s", e.name)
	}
}

// cancelStrategy reports false if the strategy has nothing to do.
func cancelStrategy(t *testing.T, p *turns, e *entry) bool {
	s, err := e.start(p)
	require.NoError(t, err)
	if s == nil {
		return false
	}
	if e != &strategies[0] { // which takes over the general search as it is
		cancelThroughout(t, "starting "+e.name, p.Run, noWork, func() { _, _ = e.start(p) })
	}
	useful := true
	takeTurns := func() {
		for range 3 {
			for end := s.Work() + turnWork; useful && s.Work() < end && p.pool.look().proved != nothingBetter && !p.Stopped(); {
				useful = s.run(end - s.Work())
			}
		}
	}
	watch(t, e.name, p.Run, 0, s.Work, takeTurns)
	watch(t, e.name, p.Run, 5, s.Work, takeTurns)
	return true
}
