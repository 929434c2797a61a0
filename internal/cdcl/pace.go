package cdcl

import (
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
	options    *walk.Options
	optimising bool
	learning   bool
	modes      modes

	solutions     int64
	failures      int64
	sinceSolution int64 // failures
	deepest       int   // the deepest level of any failure
	restarts      int
	restartAt     int64 // failures
	stride        int64 // how far below the bound to look for the next solution
	unguided      bool  // the last decision was not the user's
}

const (
	restartScale    = 50
	firstPatience   = 20 // failures before learning starts, if there is no solution yet,
	laterPatience   = 60 // or since the last one,
	patiencePerStep = 2  // and so many more per level of depth
	manySolutions   = 16
	cheapSolution   = 30 // failures
)

func newPace(options *walk.Options, optimising bool) pace {
	p := pace{options: options, optimising: optimising}
	p.learning = options.Learning == walk.LearningOn || options.Learning == walk.LearningAuto && optimising
	p.scheduleRestart()
	return p
}

// choosesFreely reports whether the search may ignore the user's way of branching.
func (p *pace) choosesFreely() bool { return p.options.FreeSearch || !p.options.Guided() }

// mayForget reports whether a restart below the floor would repeat no solution.
func (p *pace) mayForget() bool { return p.optimising || p.solutions == 0 }

// shuffles reports whether the search is restarting with random choices.
func (p *pace) shuffles() bool { return !p.learning && p.restarts > 0 && p.choosesFreely() }

// hasModes reports whether the restarts are those of a long search.
func (p *pace) hasModes() bool { return p.learning && p.modes.isLong() && p.options.Restarts == nil }

func (p *pace) scheduleRestart() {
	allowed := restartScale * walk.Luby(p.restarts)
	switch {
	case p.options.Restarts != nil:
		allowed = max(p.options.Restarts(p.restarts), 1)
	case !p.learning:
		allowed += int64(p.deepest / 4) // a deep descent is dear to repeat
	case p.hasModes():
		allowed = p.modes.allowed()
	}
	p.restartAt = p.failures + min(allowed, 1<<60)
}

// fail counts a failure at a level.
func (p *pace) fail(level int) {
	p.failures++
	p.sinceSolution++
	p.deepest = max(p.deepest, level)
}

// learningIsDue reports whether plain search has had its chance.
func (p *pace) learningIsDue() bool {
	patience := int64(firstPatience)
	if p.solutions > 0 {
		patience = laterPatience
	}
	patience += patiencePerStep * int64(min(p.deepest, 2000))
	return !p.learning && p.options.Learning == walk.LearningAuto && p.sinceSolution > patience
}

func (p *pace) startLearning() {
	p.learning, p.restarts = true, 0
	p.scheduleRestart()
}

// beginShort leaves the modes of a long search, since the next question may be easy.
func (p *pace) beginShort() {
	wasLong := p.hasModes()
	p.modes = modes{}
	if wasLong {
		p.scheduleRestart()
	}
}

// takeRestart reports whether to restart now, and schedules the next.
func (p *pace) takeRestart() bool {
	if p.failures < p.restartAt || p.options.Restarts == nil && !p.choosesFreely() || p.hasModes() && !p.modes.takeRestart() {
		return false
	}
	allowed := p.learning || p.mayForget()
	if allowed {
		p.restarts++
		p.stride /= 4
	}
	p.scheduleRestart()
	return allowed
}

// solve counts a solution.
func (p *pace) solve() {
	cheap := p.sinceSolution < cheapSolution
	p.solutions, p.sinceSolution = p.solutions+1, 0
	switch {
	case !p.optimising:
		if cheap && p.options.Learning == walk.LearningAuto && p.solutions > manySolutions {
			p.learning = false
		}
	case !p.choosesFreely() && !p.unguided:
		p.stride = 0
	case cheap: // improving by one at a time would never cross a wide domain
		p.stride = min(4*p.stride+1, 1<<32)
	default:
		p.stride = min(2*p.stride+1, 1<<32)
	}
}
