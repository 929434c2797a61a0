package deduce

// This file finds the clues and units that a move follows from, given the pencil marks.

import (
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

func (c *citations) citeRule(r *ruleEngine) {
	for _, name := range r.Cites {
		r.cites.Set(c.number(name))
	}
}

// index prepares what only steps in words and the techniques above [Hard] need.
func (t *Tutor) index() error {
	if t.cited != nil {
		return nil
	}
	var further []*ruleEngine
	if t.findFurther != nil {
		for _, rule := range t.findFurther() {
			r, err := t.newRuleEngine(rule)
			if err != nil {
				return err
			}
			further = append(further, r)
		}
	}
	c := &citations{numbers: map[string]uint{}, ofUnit: slices.Repeat([]int32{none}, len(t.units))}
	for u, unit := range t.units {
		if unit.Clue != "" {
			c.ofUnit[u] = int32(c.number(unit.Clue))
		} else if unit.Name != "" {
			c.ofUnit[u] = int32(c.number(unit.Name))
		}
	}
	for _, r := range slices.Concat(t.rules, further) {
		c.citeRule(r)
	}
	t.cited, t.further = c, further
	t.prover.layout, t.prover.citations, t.chains.citations = t.layout, c, c
	return nil
}

func (t *Tutor) cites(m move) *bitset.BitSet {
	if m.proof != nil {
		return &m.proof.cites
	}
	set := new(bitset.BitSet)
	for _, u := range slices.Concat(m.base, m.cover) {
		t.cited.cite(set, u)
	}
	if m.rule != nil {
		set.InPlaceUnion(&m.rule.cites)
	}
	return set
}

// crowding returns the units through which each candidate that is locked out would crowd the base unit.
func (t *Tutor) crowding(m move) (units []int32) {
	b, cited := t.board, t.cites(move{base: m.base})
	places := b.appendOpen(nil, m.base[0])
	for _, c := range m.remove {
		if b.tallies[m.base[0]].left == 1 {
			for _, place := range places {
				units = append(units, t.cited.link(b, c, place, cited))
			}
			continue
		}
		marks := map[int32]int32{} // by unit: how many it could be given
		for _, place := range append(slices.DeleteFunc(slices.Clone(places), func(p int) bool { return p == c }), c) {
			for _, u := range t.unitsOf[place] {
				marks[u]++
				if marks[u] == b.tallies[u].left+1 {
					units = append(units, u)
				}
			}
		}
	}
	return units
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
