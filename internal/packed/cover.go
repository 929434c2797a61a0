// Package packed is the bit-parallel engine. It holds a small problem's whole state in a few machine words.
//
// An atom is a variable taking a value. A lane is a set of atoms of which exactly
// one is chosen: the values of a variable, or the places of a value that must be
// used. Lanes lie side by side in 64-bit words, a bit for each atom that is still
// possible and above them a sentinel bit that is set until the lane has its choice:
//
//	… g 0 1 1 0 1 | g 1 0 0 1 | g 0 1 1
//
// An atom has a bit in each of its lanes. Choosing it is one AND with a mask made
// beforehand, and one subtraction looks at every lane of a word, the sentinels
// catching the borrows. Search copies the state instead of keeping a trail.
//
// Counts of Booleans are quotas. Sums, tables, automata and other constraints on several
// variables are filters, which read their variables' lanes as bit sets and remove atoms.
package packed

import (
	"slices"

	"github.com/whittle/whittle/csp"
)

// maxWidth is the most atoms that a lane can hold.
const maxWidth = 63

// noAtom is the atom of a value that is not in the domain.
const noAtom = -1

// An atom is a variable, by its index, taking a value.
type atom struct{ Var, Value int32 }

// A setList is a list of sets of atoms.
type setList struct {
	atoms []int32
	ends  []int32
}

// Add appends a copy of a set.
func (s *setList) Add(atoms ...int32) {
	if cap(s.atoms)-len(s.atoms) < len(atoms) { // in far fewer steps than append would take
		s.atoms, s.ends = slices.Grow(s.atoms, max(len(s.atoms), 512)), slices.Grow(s.ends, 128)
	}
	s.atoms = append(s.atoms, atoms...)
	s.ends = append(s.ends, int32(len(s.atoms)))
}

// Len returns the number of sets.
func (s *setList) Len() int { return len(s.ends) }

// At returns the i-th set.
func (s *setList) At(i int) []int32 {
	if i == 0 {
		return s.atoms[:s.ends[0]]
	}
	return s.atoms[s.ends[i-1]:s.ends[i]]
}

// Members returns the atoms of all the sets, one set after another.
func (s *setList) Members() []int32 { return s.atoms }

// Transposed returns, for each number below size, the indices of the sets that hold it.
func (s *setList) Transposed(size int) setList {
	t := setList{make([]int32, len(s.atoms)), make([]int32, size+1)}
	for _, a := range s.atoms {
		t.ends[a+1]++
	}
	for a := range size {
		t.ends[a+1] += t.ends[a]
	}
	for i := range s.Len() {
		for _, a := range s.At(i) {
			t.atoms[t.ends[a]] = int32(i)
			t.ends[a]++
		}
	}
	t.ends = t.ends[:size]
	return t
}

// A cover is a problem stated as a choice of atoms, which is Knuth's exact cover.
type cover struct {
	Atoms  []atom  // by variable, then value
	First  []int32 // variable i has Atoms[First[i]:First[i+1]]
	Lanes  setList // exactly one of each is chosen
	Groups setList // at most one of each
	Banned []int32 // never chosen
	Quotas setList // all of each but a few are chosen; if there are any, every variable has a lane
	Spare  []int32 // by quota: how few

	// What filters are made from:
	Wide  []csp.Constraint // those that the sets cannot state; then every variable has a lane
	Links []link           // these are implied by the groups

	// LaneOf gives each variable's own lane. A variable of two values has none, -1,
	// if other lanes decide one of its atoms and nothing else mentions the other.
	// That other is then its default.
	LaneOf   []int32
	Defaults []int32 // those atoms, ascending
}

// A link is two variables, the lower first, with more conflicts between them than ≠ has.
type link struct {
	X, Y  int32
	Tight bool // a large share of their pairs of values conflict
}

func (c *cover) needsMoreThanMasks() bool { return len(c.Wide)+c.Quotas.Len() > 0 }

// Find returns the atom of a variable and a value, or noAtom.
func (c *cover) Find(variable int, value int64) int32 {
	first, end := c.First[variable], c.First[variable+1]
	if guess := int64(first) + value - int64(c.Atoms[first].Value); guess >= int64(first) && guess < int64(end) &&
		int64(c.Atoms[guess].Value) == value {
		return int32(guess)
	}
	for a := first; a < end; a++ {
		if int64(c.Atoms[a].Value) == value {
			return a
		}
	}
	return noAtom
}

// other returns the other atom of a variable of two values.
func (c *cover) other(atom int32) int32 { return 2*c.First[c.Atoms[atom].Var] + 1 - atom }
