package portfolio

import (
	"github.com/whittle/whittle/internal/base/grow"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/packed"
)

// The default algorithm. A model that fits in a few words starts on the packed
// search, which is by far the fastest per node but learns nothing. If failures
// pile up there without solutions, the general search joins in, and the two take
// turns until one finishes. Each is complete by itself, so the first solutions are
// remembered and not reported twice; after that many, the finder goes on alone.
type auto struct {
	*walk.Run
	membership
	fits    bool
	packed  *packed.Search
	general general

	current    walk.Walker
	joined     bool  // the general search has been started
	settled    bool  // no more turns are taken
	turnEnds   int64 // in the packed search's work; the general one's puts it off
	workBefore int64
	seen       seen
	solution   []int
}

const (
	maxRemembered = 16      // solutions
	packedLead    = 500_000 // work, and as much again for each solution
	generalLap    = 256     // nodes between looks at whose turn it is, unless the packed engine has only counts
	// The general search gets less time while the packed tree looks like less work
	// than smallTree, and more while it looks like more than hugeTree.
	smallTree = 5e9
	hugeTree  = 5e12
	underWay  = 0.1 // of a small tree, past which the general search can save little
	// A search with filters restarts at first, and learns where to branch, so
	// the size of its tree means little before this much work.
	filterTrial = 10_000_000
)

// NewAuto compiles a run's problem for one worker.
func NewAuto(r *walk.Run) (walk.Walker, error) {
	if !packed.Fits(*r.Problem, r.Options) {
		return newGeneral(r)
	}
	return &auto{Run: r, fits: true}, nil
}

func (a *auto) Start() {
	a.current, a.joined, a.settled = nil, false, true
	a.seen.clear()
	if a.packed == nil && a.fits && !a.Optimise {
		a.packed = packed.New(a.Run)
		a.fits = a.packed != nil || a.Stopped()
	}
	if a.packed == nil || a.Optimise {
		a.useGeneral()
		return
	}
	a.current, a.turnEnds, a.settled = a.packed, packedLead, false
	a.packed.Start()
}

func (a *auto) useGeneral() {
	if a.general == nil {
		general, err := newGeneral(a.Run)
		a.general = general
		if err != nil {
			a.Err = err
			return
		}
	}
	a.current = a.general
	if !a.joined {
		a.joined = true
		if t, ok := a.general.(*turns); ok {
			t.membership = a.membership
		}
		a.general.Start()
	}
}

func (a *auto) Next() walk.Outcome {
	for a.Err == nil {
		pauseAt := a.PauseAt
		// A pause sends the general search another way. Among counts it is often the winner, so it keeps the way that it takes alone.
		if !a.settled && a.current == walk.Walker(a.general) && !a.packed.OnlyCounts() {
			a.PauseAt = min(pauseAt, a.Stats.Nodes+generalLap)
		}
		result := a.current.Next()
		a.PauseAt = pauseAt
		if result == walk.Solved && !a.isNew() {
			continue
		}
		if result == walk.Paused && !a.settled {
			a.changeTurnIfDue()
		}
		return result
	}
	return walk.Paused
}

func (a *auto) changeTurnIfDue() {
	if a.current == walk.Walker(a.general) {
		a.turnEnds += a.packedShare(a.general.Work() - a.workBefore)
	}
	if a.packed.Work() < a.turnEnds {
		a.current = a.packed
		return
	}
	a.useGeneral()
	if a.Err == nil {
		a.workBefore = a.general.Work()
	}
}

// packedShare returns the work that the packed search may do for some of the general one's.
func (a *auto) packedShare(work int64) int64 {
	switch tree := float64(a.packed.Work()) / a.packed.Progress(); {
	case tree <= hugeTree && a.packed.OnlyCounts(): // where learning may be far ahead, however small the tree
		return work
	case tree < smallTree && a.packed.Progress() > underWay:
		return work * 32
	case tree < smallTree || a.packed.Filtering() && a.packed.Work() < filterTrial:
		return work * 8
	case tree > hugeTree:
		return work / 4
	}
	return work
}

// isNew reports whether the current solution has not been reported.
func (a *auto) isNew() bool {
	if a.settled && (a.seen.size == 0 || !a.joined) {
		return true
	}
	a.solution = grow.To(a.solution, len(a.Problem.Vars))
	a.current.Values(a.solution)
	if a.joined && a.seen.has(a.solution) {
		return false
	}
	if !a.settled {
		a.seen.add(a.solution)
		a.turnEnds += packedLead
		a.settled = a.seen.size == maxRemembered
	}
	return true
}

func (a *auto) Values(into []int) {
	if !a.settled {
		copy(into, a.solution)
		return
	}
	a.current.Values(into)
}

func (a *auto) Progress() float64 {
	if a.current == nil { // compiling was cancelled
		return 0
	}
	if !a.settled {
		return a.packed.Progress()
	}
	return a.current.Progress()
}
