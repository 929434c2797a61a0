package cdcl

import (
	"slices"

	"github.com/whittle/whittle/internal/kernel/walk"
)

// When to restart, and when to learn.
//
// Plain search is several times faster per node, so it goes first. Until it has
// a solution it restarts with random values, since one bad early choice can cost
// more than many fresh starts (Gomes, Selman and Kautz). Once failures pile up
// without a solution, learning takes over; it hands back when solutions come
// cheaply again, as they do when counting.
type pace struct {
	drought    int64 // failures since the last solution
	deepest    int   // the deepest level of any failure
	restartAt  int64 // failures
	failures   int64
	restarts   int
	simplifyAt int64 // failures
	stride     int64 // how far below the bound to look for the next solution
	improvised bool  // the last decision was not the user's
}

const (
	restartScale    = 50
	firstPatience   = 20 // failures before learning starts, if there is no solution yet,
	laterPatience   = 60 // or since the last one,
	patiencePerStep = 2  // and so many more per level of depth
	manySolutions   = 16
	cheapSolution   = 30 // failures
)

// choosesFreely reports whether the search may ignore the user's way of branching.
func (s *Search) choosesFreely() bool { return s.Options.FreeSearch || !s.Options.Guided() }

func (s *Search) scheduleRestart() {
	allowed := restartScale * walk.Luby(s.pace.restarts)
	if !s.learning {
		allowed += int64(s.pace.deepest / 4) // a deep descent is dear to repeat
	}
	if s.Options.Restarts != nil {
		allowed = max(s.Options.Restarts(s.pace.restarts), 1)
	}
	s.pace.restartAt = s.pace.failures + min(allowed, 1<<60)
}

// mayForget reports whether a restart below the floor would repeat no solution.
func (s *Search) mayForget() bool { return s.Optimise || s.solutions == 0 }

func (s *Search) restart() {
	if s.mayForget() {
		for _, share := range s.shares[s.root+1:] {
			s.shares[s.root] += share
		}
		s.floor, s.shares = s.root, s.shares[:s.root+1]
	}
	if s.domains.Level() > s.floor {
		s.undo(s.floor)
		s.consistent = true
	}
}

func (s *Search) patience() int64 {
	forDepth := patiencePerStep * int64(min(s.pace.deepest, 2000))
	if s.solutions == 0 {
		return firstPatience + forDepth
	}
	return laterPatience + forDepth
}

func (s *Search) afterFailure() {
	p := &s.pace
	p.failures++
	p.drought++
	if !s.learning && s.Options.Learning == walk.LearningAuto && p.drought > s.patience() {
		s.restart()
		s.setLearning(true)
		p.restarts = 0
		s.scheduleRestart()
	}
	if p.failures < p.restartAt || s.Options.Restarts == nil && !s.choosesFreely() {
		return
	}
	if s.learning || s.mayForget() {
		s.Stats.Restarts++
		s.restart()
		p.restarts++
		p.stride /= 4
	}
	s.scheduleRestart()
}

func (s *Search) afterSolution() {
	p := &s.pace
	cheap := p.drought < cheapSolution
	p.drought = 0
	if !s.Optimise {
		if cheap && s.Options.Learning == walk.LearningAuto && s.solutions > manySolutions {
			s.setLearning(false)
		}
		return
	}
	s.AimAt(slices.Clone(s.Bounds()))
	// Improving by one at a time would never cross a wide domain.
	switch {
	case !s.choosesFreely() && !p.improvised:
		p.stride = 0
	case cheap:
		p.stride = min(4*p.stride+1, 1<<32)
	default:
		p.stride = min(2*p.stride+1, 1<<32)
	}
}
