package graph

import (
	"github.com/whittle/whittle/internal/base/grow"
	"github.com/whittle/whittle/internal/constraint/kind"
	"github.com/whittle/whittle/internal/model/spec"
)

// Cycles measures how far successors are from one circuit.
type Cycles struct {
	spec.Circuit
	seen []bool
}

func (k circuitKind) NewMeasure() kind.Measure { return &Cycles{Circuit: spec.Circuit(k)} }

// Violations counts the paths that do not close, and the circuits but one.
func (c *Cycles) Violations(next []int) int {
	c.seen = grow.To(c.seen, len(next))
	clear(c.seen)
	open, closed := 0, 0
	for first := range next {
		if c.seen[first] || c.Optional && next[first] == first {
			continue
		}
		stop := first
		for stop >= 0 && stop < len(next) && !c.seen[stop] {
			c.seen[stop], stop = true, next[stop]
		}
		if stop == first {
			closed++
		} else {
			open++
		}
	}
	return open + max(closed-1, 0)
}
