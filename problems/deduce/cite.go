package deduce

// This file finds the clues and units that a move follows from, given the pencil marks.

import (
	"cmp"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/problems/internal/argument"
)

const maxCited = argument.MaxCited

// citations numbers the names of clues and units.
type citations struct {
	names   []string
	numbers map[string]uint
	ofUnit  []int32 // or none, for a cell
}

func (c *citations) number(name string) uint {
	n, ok := c.numbers[name]
	if !ok {
		n = uint(len(c.names))
		c.numbers[name], c.names = n, append(c.names, name)
	}
	return n
}

func (c *citations) cite(set *bitset.BitSet, u int32) {
	if c.ofUnit[u] != none {
		set.Set(uint(c.ofUnit[u]))
	}
}

func newCitations(units []Unit) *citations {
	c := &citations{numbers: map[string]uint{}, ofUnit: make([]int32, len(units))}
	last, number := "", int32(none)
	for u, unit := range units {
		if name := cmp.Or(unit.Clue, unit.Name); name == "" {
			last, number = "", none
		} else if name != last {
			last, number = name, int32(c.number(name))
		}
		c.ofUnit[u] = number
	}
	return c
}

func (c *citations) ofUnits(lists ...[]int32) *bitset.BitSet {
	set := new(bitset.BitSet)
	for _, units := range lists {
		for _, u := range units {
			c.cite(set, u)
		}
	}
	return set
}

func (t *Tutor) cites(m move) *bitset.BitSet {
	if m.proof != nil {
		return &m.proof.cites
	}
	set := t.cited.ofUnits(m.base, m.cover)
	if m.rule != nil {
		set.InPlaceUnion(&m.rule.cites)
	}
	return set
}

// link cites and returns a unit that has room for only one of a and b, if possible one that adds nothing to the set.
func (c *citations) link(s *state, a, b int, set *bitset.BitSet) int32 {
	found := int32(none)
	for _, u := range s.unitsOf[a] {
		if s.tallies[u].left != 1 || !slices.Contains(s.unitsOf[b], u) {
			continue
		}
		if c.ofUnit[u] == none || set.Test(uint(c.ofUnit[u])) {
			return u
		}
		if found == none {
			found = u
		}
	}
	c.cite(set, found)
	return found
}
