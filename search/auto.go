package search

import (
	"slices"

	"github.com/whittle/whittle/internal/bridge"
)

// The default algorithm. A model that fits in a few words starts on the packed
// search, which is by far the fastest per node but learns nothing. If failures
// pile up there without solutions, the general search joins in, and the two take
// turns until one finishes. Each is complete by itself, so the first solutions are
// remembered and not reported twice; after that many, the finder goes on alone.
// Turns are counted in work, not seconds, so that runs repeat exactly.
type auto struct {
	*run
	fits    bool
	packed  *packed
	general *trailed

	current    walker
	joined     bool  // the general search has been started
	settled    bool  // no more turns are taken
	turnEnds   int64 // nodes, for the packed search; the general one goes from pause to pause
	workBefore int64
	seen       [][]int
	seenSize   int
}

const (
	packedLead = 20_000 // nodes, and as many again for each solution
	// The general search gets less time while the packed tree looks smaller than
	// smallTree nodes, and more while it looks larger than hugeTree.
	smallTree = 1e8
	hugeTree  = 1e11
)

func newAuto(r *run) (walker, error) {
	if !packable(r.options) || !bridge.Coverable(*r.problem) {
		return newTrailed(r)
	}
	return &auto{run: r, fits: true}, nil
}

func (a *auto) start() {
	a.current, a.joined, a.seenSize, a.settled = nil, false, 0, true
	if a.packed == nil && a.fits && !a.optimise {
		a.packed = newPacked(a.run)
		a.fits = a.packed != nil || a.stopped()
	}
	if a.packed == nil || a.optimise {
		a.useGeneral()
		return
	}
	a.current, a.turnEnds, a.settled = a.packed, packedLead, false
	a.packed.start()
}

func (a *auto) useGeneral() {
	if a.general == nil {
		general, err := newTrailed(a.run)
		if a.general = general; err != nil {
			a.err = err
			return
		}
	}
	if a.current = a.general; !a.joined {
		a.joined = true
		a.general.start()
	}
}

func (a *auto) next() outcome {
	for a.err == nil {
		result := a.current.next()
		if result == found && !a.isNew() {
			continue
		}
		if result == paused && !a.settled {
			a.changeTurnIfDue()
		}
		return result
	}
	return paused
}

func (a *auto) changeTurnIfDue() {
	if a.current == walker(a.packed) {
		if a.stats.Nodes >= a.turnEnds {
			if a.useGeneral(); a.err == nil {
				a.workBefore = a.general.domains.Work
			}
		}
		return
	}
	// A packed node takes about this much of the general search's work.
	nodes := (a.general.domains.Work - a.workBefore) / int64(10+len(a.packed.layout.Start))
	switch tree := float64(a.packed.misses) / a.packed.progress(); {
	case tree < smallTree:
		nodes *= 8
	case tree > hugeTree:
		nodes /= 4
	}
	a.current, a.turnEnds = a.packed, a.stats.Nodes+nodes
}

// isNew reports whether the current solution has not been reported.
func (a *auto) isNew() bool {
	if a.settled && (a.seenSize == 0 || !a.joined) {
		return true
	}
	if a.seenSize == len(a.seen) {
		a.seen = append(a.seen, make([]int, len(a.problem.Vars)))
	}
	values := a.seen[a.seenSize]
	a.current.values(values)
	if a.joined && slices.ContainsFunc(a.seen[:a.seenSize], func(seen []int) bool { return slices.Equal(seen, values) }) {
		return false
	}
	if !a.settled {
		a.seenSize++
		a.turnEnds += packedLead
		a.settled = a.seenSize == maxBlocked
	}
	return true
}

func (a *auto) values(into []int) {
	if !a.settled {
		copy(into, a.seen[a.seenSize-1])
		return
	}
	a.current.values(into)
}

func (a *auto) progress() float64 {
	if !a.settled {
		return a.packed.progress()
	}
	return a.current.progress()
}
