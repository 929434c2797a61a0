package evaluator

import (
	"github.com/whittle/whittle/internal/constraint"
	"github.com/whittle/whittle/internal/constraint/alldiff"
	"github.com/whittle/whittle/internal/constraint/kind"
	"github.com/whittle/whittle/internal/constraint/table"
	"github.com/whittle/whittle/internal/model/spec"
)

// A shape is a constraint that brings moves which keep it satisfied.
type shape interface {
	// arrange tries to satisfy it from nothing.
	arrange()
	// move gives the argument at a position a value, and changes others to suit.
	// If it reports false, the caller takes back whatever it has changed.
	move(position int, value int64) bool
	place() *part
}

// A part is a constraint's place in a search.
type part struct {
	*Evaluator
	node int32
	args []expr
}

func (p *part) place() *part { return p }

// claimsScope reports whether a constraint's variables are for its own moves alone, so that nothing may define them.
func claimsScope(s spec.Spec) bool {
	_, isMeasured := constraint.KindOf(s).(kind.Measured)
	return isMeasured
}

// addMoves adds the shape that goes with a measure.
func (c *compiler) addMoves(own part, m kind.Measure) {
	if a, ok := m.(*table.Automaton); ok {
		c.shapes = append(c.shapes, c.newWord(own, a))
	}
}

func (c *compiler) addSwaps(own part, counter kind.Counter) {
	if clashes, ok := counter.(*alldiff.Clashes); ok {
		c.shapes = append(c.shapes, &group{own, clashes})
	}
}

// A group is an all-different. Its move is a swap.
type group struct {
	part
	clashes *alldiff.Clashes
}

func (g *group) arrange() {
	for i := range g.args {
		for tries := 8; tries > 0 && g.clashes.Shared(i); tries-- {
			if free, found := g.clashes.Unused(g.random); found {
				g.assign(&g.args[i], int64(free))
			}
		}
	}
}

func (g *group) move(position int, value int64) bool {
	holder, vacated := g.clashes.At(int(value)), g.clashes.Taken[position]
	if holder.Count == 1 && !g.clashes.Shared(position) {
		g.assign(&g.args[holder.Who], int64(vacated))
	}
	return g.assign(&g.args[position], value)
}
