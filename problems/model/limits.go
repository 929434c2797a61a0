package model

// What ends a reading early: the limits on a text, and its context.

import (
	"context"
	"runtime"
)

const (
	maxBytes     = 4 << 20
	maxNesting   = 100 // of brackets
	maxDepth     = 300 // of operations
	maxVariables = 1_000_000
	maxEntries   = 1_000_000  // that a loop or a range puts in a list
	maxPasses    = 250_000    // of the loops around statements
	maxSweep     = 10_000     // values of one override
	maxSteps     = 20_000_000 // of reading: each is a term evaluated or an entry taken from a list
	maxNodes     = 4_000_000
	maxTotal     = 1 << 59 // of the magnitudes in a sum, which keeps arithmetic exact
)

const (
	tooDeep  = "operations may nest %d deep, and no deeper"
	tooLarge = "the model has more than the limit of %d operations and listed values"
	tooLong  = "a list may have %d entries, and no more"
	tooMany  = "a model may have %d variables, and no more"
)

// usage is how much of its limits a reading has taken.
type usage struct {
	nodes, passes int
	steps         int64
}

func (u usage) isPastALimit() bool {
	return u.nodes > maxNodes || u.passes > maxPasses || u.steps > maxSteps
}

// spend counts towards the limit on the model's size, since a short text can stand for much.
func (rd *reader) spend(nodes int, at token) {
	rd.tick()
	rd.nodes += nodes
	if rd.nodes > maxNodes {
		at.fail(tooLarge, maxNodes)
	}
}

// step counts towards the limit on the work of reading, which loops spend even if they add nothing.
func (rd *reader) step(steps int64, at token) {
	rd.tick()
	rd.steps += min(steps, maxSteps+1)
	if rd.steps > maxSteps {
		at.fail("the loops and lists here would take more than the limit of %d steps", maxSteps)
	}
}

func (rd *reader) countPass(at token) {
	rd.passes++
	if rd.passes > maxPasses {
		at.fail("the loops make more than the limit of %d constraints", maxPasses)
	}
}

// A watch ends a reading with its context.
type watch struct {
	ctx   context.Context
	ticks uint
}

// tick is for each small piece of work. Once the context has ended, it unwinds to [watch.during].
func (w *watch) tick() {
	const ticksPerLook = 1 << 10
	w.ticks++
	if w.ticks%ticksPerLook != 1 {
		return
	}
	if runtime.GOARCH == "wasm" { // it has one thread, so nothing else could end the context
		runtime.Gosched()
	}
	if w.ctx.Err() != nil {
		panic(w)
	}
}

// during returns the context's error if that cuts the work short.
func (w *watch) during(work func()) error {
	if catch[*watch](work) != nil {
		return w.ctx.Err()
	}
	return nil
}
