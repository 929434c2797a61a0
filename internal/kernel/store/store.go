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
	"github.com/whittle/whittle/internal/base/work"
)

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

// Domains is the state of one solver.
type Domains struct {
	Lower Bounds
	Facts Bounds // as they stand at the root
	Trail []Event
	Head  int // the events before it have been propagated
	Cells []int64

	work.Meter // of all that runs on these domains

	Explaining bool  // whether propagators should give reasons
	Conflict   Event // after a failure: the literal that could not be set, and why it had to be

	declared Bounds
	latest   []int32 // by side: its last event, or -1
	links    []link  // by variable
	sets     []valueSet
	levels   []level
	saved    []savedCell
	listed   []Lit // the literals of Listed reasons

	spent        Bytes
	sealedVars   int
	sealedSets   int
	initialCells []int64
}

// New returns a store with the domains of the model's variables.
func New(domains []csp.Domain) *Domains {
	d := &Domains{sets: make([]valueSet, 1)}
	d.reserve(len(domains) + 1)
	d.NewVar(0, 0)
	for _, declared := range domains {
		side := d.NewVar(int32(declared.Min()), int32(declared.Max()))
		if declared.Size() <= int64(declared.Max())-int64(declared.Min()) {
			d.setOf(side).declareGaps(declared)
		}
	}
	return d
}

func (d *Domains) reserve(vars int) {
	if cap(d.links)-len(d.links) >= vars {
		return
	}
	vars = max(vars, len(d.links))
	for _, bounds := range []*Bounds{&d.Lower, &d.Facts, &d.declared} {
		*bounds = slices.Grow(*bounds, 2*vars)
	}
	d.latest, d.links = slices.Grow(d.latest, 2*vars), slices.Grow(d.links, vars)
}

// NewVar adds a variable, and returns its positive side.
func (d *Domains) NewVar(lo, hi int32) Side {
	d.Lower = append(d.Lower, lo, -hi)
	d.Facts = append(d.Facts, lo, -hi)
	d.declared = append(d.declared, lo, -hi)
	d.latest = append(d.latest, -1, -1)
	d.links = append(d.links, link{})
	return Side(len(d.Lower) - 2)
}

// NewBool adds a Boolean and returns the literal that it is true.
func (d *Domains) NewBool() Lit { return Lit{d.NewVar(0, 1), 1} }

// NewCell adds a reversible integer.
func (d *Domains) NewCell(v int64) Cell {
	d.Cells = append(d.Cells, v)
	return Cell(len(d.Cells) - 1)
}

// SetCell changes a cell until the current level is undone.
func (d *Domains) SetCell(c Cell, v int64) {
	d.saved = append(d.saved, savedCell{c, d.Cells[c]})
	d.Cells[c] = v
}

// IsTrue reports whether the domains imply l.
func (d *Domains) IsTrue(l Lit) bool { return d.Lower[l.Side] >= l.Min }

// IsFalse reports whether the domains exclude l.
func (d *Domains) IsFalse(l Lit) bool { return d.Lower[l.Side^1] > -l.Min }

// Fixed reports whether a side has one value left.
func (d *Domains) Fixed(x Side) bool { return d.Lower[x] == -d.Lower[x^1] }

// Set makes l true. If l is false it records the conflict and returns false.
func (d *Domains) Set(l Lit, why Reason) bool {
	old := d.Lower[l.Side]
	if old >= l.Min {
		return true
	}
	if d.IsFalse(l) {
		d.Conflict = Event{Lit: l, Why: why}
		return false
	}
	d.push(l, why)
	if link := d.links[l.Side>>1]; link.set != 0 {
		d.align(l, old, link)
	}
	return true
}

// ExcludeOthers makes each of lits false, apart from chosen, which is the reason.
func (d *Domains) ExcludeOthers(lits []Lit, chosen Lit, owner int32) bool {
	lower, why := d.Lower, BecauseOf(chosen, owner)
	for _, l := range lits {
		if lower[l.Side^1] <= -l.Min && l != chosen && !d.Set(l.Not(), why) {
			return false
		}
	}
	return true
}

func (d *Domains) push(l Lit, why Reason) {
	n := len(d.Trail)
	if n == cap(d.Trail) {
		d.Trail = slices.Grow(d.Trail, n+64)
	}
	d.Trail = d.Trail[:n+1]
	e := &d.Trail[n]
	e.Lit, e.Old, e.Prev, e.Level, e.Why = l, d.Lower[l.Side], d.latest[l.Side], int32(len(d.levels)), why
	d.Lower[l.Side], d.latest[l.Side] = l.Min, int32(n)
}
