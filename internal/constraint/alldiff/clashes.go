package alldiff

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint/kind"
)

// Clashes is the violation of an all-different: the pairs of variables that share a value.
type Clashes struct {
	Tally
	Taken  []int // by position
	Exempt int
	pairs  int
}

func (differentKind) NewCounter(values []int, least, greatest int) (kind.Counter, int) {
	return exceptKind{Exempt: csp.NoValue}.NewCounter(values, least, greatest)
}

func (k exceptKind) NewCounter(values []int, least, greatest int) (kind.Counter, int) {
	c := &Clashes{Tally: NewTally(least, greatest, len(values)), Taken: values, Exempt: k.Exempt}
	for position := range values {
		c.enter(position)
	}
	return c, c.pairs
}

func (c *Clashes) enter(position int) {
	if v := c.Taken[position]; v != c.Exempt {
		c.pairs += int(c.Change(v, position, 1).Count)
	}
}

// Move implements [kind.Counter].
func (c *Clashes) Move(position, value int) int {
	if v := c.Taken[position]; v != c.Exempt {
		c.pairs -= int(c.Change(v, position, -1).Count) - 1
	}
	c.Taken[position] = value
	c.enter(position)
	return c.pairs
}

// Shared reports whether the variable at a position clashes with another.
func (c *Clashes) Shared(position int) bool { return c.At(c.Taken[position]).Count > 1 }
