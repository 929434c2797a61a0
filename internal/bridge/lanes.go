package bridge

import (
	"sync/atomic"

	"github.com/whittle/whittle/internal/lanes"
)

// Coverable reports whether a problem is small, and made of the right
// constraints, to be worth trying NewCover. It calls no constraint's test.
var Coverable func(Problem) bool

// NewCover states a coverable problem as lanes, or returns nil if it cannot or
// stop was set. If everyLane, each variable gets a lane of its own.
var NewCover func(p Problem, everyLane bool, stop *atomic.Bool) *lanes.Cover

// Choose writes to into what follows when the atom at a bit of from is chosen, or,
// if the bit is -1, what follows from it as it is. It returns the guard bit of a
// lane that is left empty, or -1. The two states may be the same.
var Choose func(l *lanes.Layout, into, from []lanes.Block, bit int32) (emptied int32)

// Sharpen propagates a state further than Choose, at many times the cost, and answers as it does.
var Sharpen func(l *lanes.Layout, state []lanes.Block) (emptied int32)
