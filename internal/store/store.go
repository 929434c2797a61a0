// Package store keeps the domains of a running solver and the trail that undoes them.
//
// Everything in it is a lower bound. Each variable has two sides, x and -x, so
// an upper bound is the lower bound of the other side, and a Boolean is a
// variable in 0..1. A literal is a side and a threshold and needs no memory,
// however wide the domain (the layout of Bit-Monnot's Aries). A value inside the
// bounds is removed through a Boolean that means x = v; see values.go.
//
// Every change is an [Event] on the trail, with its reason. The trail is also
// the queue of changes to propagate and the graph that learning walks.
package store

import (
	"slices"

	"github.com/whittle/whittle/csp"
)

// A Side is a variable (even) or its negation (odd). Variable 0 is the constant
// 0, the model's variables follow, and then the solver's own Booleans.
type Side int32

// A Lit says that a side is at least Min.
type Lit struct {
	Side Side
	Min  int32
}

// The constant literals.
var (
	True  = Lit{0, 0}
	False = Lit{1, 1}
)

// Not returns the opposite literal.
func (l Lit) Not() Lit { return Lit{l.Side ^ 1, 1 - l.Min} }

// An Event is one raised bound.
type Event struct {
	Lit
	Old   int32 // the bound before
	Prev  int32 // the side's previous event, or -1
	Level int32
	Why   Reason
}

// A Cell is an integer that backtracking restores.
type Cell int32

type savedCell struct {
	cell Cell
	old  int64
}

// A level records where the stacks stood when a decision was made.
type level struct{ events, cells, listed int32 }

// A Store is the state of one solver.
type Store struct {
	Lower []int32 // by side
	Facts []int32 // by side: the bound at the root
	Trail []Event
	Head  int // the events before it have been propagated
	Cells []int64

	Work       int64 // events undone and clauses visited: a measure of time that repeats exactly
	Explaining bool  // whether propagators should give reasons
	Conflict   Event // after a failure: the literal that could not be set, and why it had to be

	declared []int32 // by side
	latest   []int32 // by side: its last event, or -1
	links    []link  // by variable
	sets     []valueSet
	levels   []level
	saved    []savedCell
	listed   []Lit // the literals of Listed reasons

	spelt        int // value literals made ahead of need
	sealedVars   int
	sealedSets   int
	initialCells []int64
}

// New returns a store with the domains of the model's variables.
func New(domains []csp.Domain) *Store {
	s := &Store{sets: make([]valueSet, 1)}
	s.reserve(len(domains) + 1)
	s.newVar(0, 0)
	for _, d := range domains {
		side := s.newVar(int32(d.Min()), int32(d.Max()))
		if d.Size() <= int64(d.Max())-int64(d.Min()) {
			s.setOf(side).declareGaps(d)
		}
	}
	return s
}

func (s *Store) reserve(vars int) {
	if cap(s.links)-len(s.links) >= vars {
		return
	}
	vars = max(vars, len(s.links))
	for _, bySide := range []*[]int32{&s.Lower, &s.Facts, &s.declared, &s.latest} {
		*bySide = slices.Grow(*bySide, 2*vars)
	}
	s.links = slices.Grow(s.links, vars)
}

func (s *Store) newVar(lo, hi int32) Side {
	s.Lower = append(s.Lower, lo, -hi)
	s.Facts = append(s.Facts, lo, -hi)
	s.declared = append(s.declared, lo, -hi)
	s.latest = append(s.latest, -1, -1)
	s.links = append(s.links, link{})
	return Side(len(s.Lower) - 2)
}

// NewBool adds a Boolean and returns the literal that it is true.
func (s *Store) NewBool() Lit { return Lit{s.newVar(0, 1), 1} }

// NewCell adds a reversible integer.
func (s *Store) NewCell(v int64) Cell {
	s.Cells = append(s.Cells, v)
	return Cell(len(s.Cells) - 1)
}

// SetCell changes a cell until the current level is undone.
func (s *Store) SetCell(c Cell, v int64) {
	s.saved = append(s.saved, savedCell{c, s.Cells[c]})
	s.Cells[c] = v
}

// IsTrue reports whether the domains imply l.
func (s *Store) IsTrue(l Lit) bool { return s.Lower[l.Side] >= l.Min }

// IsFalse reports whether the domains exclude l.
func (s *Store) IsFalse(l Lit) bool { return s.Lower[l.Side^1] > -l.Min }

// Fixed reports whether a side has one value left.
func (s *Store) Fixed(x Side) bool { return s.Lower[x] == -s.Lower[x^1] }

// Set makes l true. If l is false it records the conflict and returns false.
func (s *Store) Set(l Lit, why Reason) bool {
	old := s.Lower[l.Side]
	if old >= l.Min {
		return true
	}
	if s.IsFalse(l) {
		s.Conflict = Event{Lit: l, Why: why}
		return false
	}
	s.push(l, why)
	if link := s.links[l.Side>>1]; link.set != 0 {
		s.align(l, old, link)
	}
	return true
}

// ExcludeOthers makes each of lits false, apart from chosen, which is the reason.
func (s *Store) ExcludeOthers(lits []Lit, chosen Lit, owner int32) bool {
	lower, why := s.Lower, BecauseOf(chosen, owner)
	for _, l := range lits {
		if lower[l.Side^1] <= -l.Min && l != chosen && !s.Set(l.Not(), why) {
			return false
		}
	}
	return true
}

func (s *Store) push(l Lit, why Reason) {
	n := len(s.Trail)
	if n == cap(s.Trail) {
		s.Trail = slices.Grow(s.Trail, n+64)
	}
	s.Trail = s.Trail[:n+1]
	e := &s.Trail[n]
	e.Lit, e.Old, e.Prev, e.Level, e.Why = l, s.Lower[l.Side], s.latest[l.Side], int32(len(s.levels)), why
	s.Lower[l.Side], s.latest[l.Side] = l.Min, int32(n)
}
