package portfolio

import (
	"slices"

	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
)

// A hinted walker first searches with all of the hint assumed, before anything else may find
// a solution. That takes one propagation, where deciding each literal would take as many
// as there are literals. If it finds nothing soon, the hint is left to the brancher.
type hinted struct {
	general
	run  *walk.Run
	main *cdcl.Search // the general walker's

	trying     bool
	began      int64 // work
	solution   []int // that the hint led to
	atSolution bool
	other      []int
}

// A hint is tried for so many nodes a literal, which are for the variables that it
// leaves out, and in any case for so much work.
const (
	nodesPerHinted = 8
	leastHintWork  = 10 * turnWork
)

func (h *hinted) Start() {
	r := h.run
	h.trying, h.solution, h.atSolution = r.Yield != nil, nil, false
	assumed := r.Assume
	if h.trying {
		r.Assume = slices.Concat(assumed, r.Options.Hint)
	}
	h.general.Start()
	r.Assume, h.began = assumed, h.main.Work()
}

func (h *hinted) Next() walk.Outcome {
	if h.trying {
		return h.try()
	}
	h.atSolution = false
	for {
		outcome := h.general.Next()
		if outcome != walk.Solved || h.solution == nil || h.run.Optimise {
			return outcome
		}
		h.general.Values(h.other)
		if !slices.Equal(h.other, h.solution) {
			return outcome
		}
	}
}

func (h *hinted) try() walk.Outcome {
	r := h.run
	outcome := h.main.Solve(nil, turnWork)
	patient := r.Stats.Nodes <= nodesPerHinted*int64(len(r.Options.Hint)) || h.main.Work()-h.began <= leastHintWork
	if r.Stopped() || outcome == walk.Paused && patient {
		return walk.Paused
	}
	h.trying = false
	if outcome != walk.Solved {
		h.general.Start()
		return walk.Paused
	}
	var bounds store.Bounds
	if r.Optimise {
		bounds = slices.Clone(h.main.Bounds())
	}
	h.solution, h.other = r.ValuesOf(h.main), make([]int, len(r.Problem.Vars))
	r.Verify(r.SolutionOf(h.main))
	h.general.Start()
	if r.Optimise { // even above the run's bound, it is a start
		h.AimAt(bounds)
	}
	if r.Err != nil || r.Optimise && r.Cost.Of(h.solution) > r.Bound {
		return walk.Paused
	}
	h.atSolution = true
	return walk.Solved
}

func (h *hinted) Values(into []int) {
	if h.atSolution {
		copy(into, h.solution)
		return
	}
	h.general.Values(into)
}
