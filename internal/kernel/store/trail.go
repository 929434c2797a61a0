package store

import (
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// Level returns the number of decisions in force.
func (d *Domains) Level() int { return len(d.levels) }

// Start returns the position of a level's first event, which is its decision.
func (d *Domains) Start(level int) int {
	if level == 0 {
		return 0
	}
	return int(d.levels[level-1].events)
}

// Decision returns the literal that opened a level, counted from 1.
func (d *Domains) Decision(level int) Lit { return d.Trail[d.Start(level)].Lit }

// Decide opens a level with l, which must be undecided, at a fixpoint.
func (d *Domains) Decide(l Lit) {
	if len(d.levels) == 0 {
		d.Compact()
	}
	d.levels = append(d.levels, level{int32(len(d.Trail)), int32(len(d.saved)), int32(len(d.listed))})
	d.Set(l, Because(Decided, NoOwner, 0, 0))
}

// Undo takes back every level above the given one.
func (d *Domains) Undo(level int) {
	if level >= len(d.levels) {
		return
	}
	to := d.levels[level]
	d.Change(len(d.Trail) - int(to.events))
	for i := len(d.Trail) - 1; i >= int(to.events); i-- {
		e := &d.Trail[i]
		d.Lower[e.Side], d.latest[e.Side] = e.Old, e.Prev
		if link := d.links[e.Side>>1]; link.set < 0 && e.Side.Negated() {
			set := &d.sets[-link.set]
			set.removed, set.gone = set.removed-1, set.gone&^bitOf(link.value)
		}
	}
	for i := len(d.saved) - 1; i >= int(to.cells); i-- {
		d.Cells[d.saved[i].cell] = d.saved[i].old
	}
	d.Trail, d.Head = d.Trail[:to.events], int(to.events)
	d.saved, d.listed, d.levels = d.saved[:to.cells], d.listed[:to.listed], d.levels[:level]
}

// Compact shortens the current level, all of whose events must have been
// propagated. Root events become facts. Deeper ones merge into one per side,
// explained by the decisions, so that bounds which creep towards each other
// over a wide domain take no more memory as they go.
func (d *Domains) Compact() {
	if len(d.levels) == 0 {
		for _, e := range d.Trail {
			d.Facts[e.Side], d.latest[e.Side] = e.Min, -1
		}
		d.Trail, d.Head, d.saved, d.listed = d.Trail[:0], 0, d.saved[:0], d.listed[:0]
		return
	}
	top := d.levels[len(d.levels)-1]
	kept := d.Trail[:top.events+1]
	for _, e := range d.Trail[top.events+1:] {
		if e.Prev <= top.events {
			e.Min, e.Why = d.Lower[e.Side], Because(Path, NoOwner, 0, 0)
			d.latest[e.Side] = int32(len(kept))
			kept = append(kept, e)
		}
	}
	d.Trail, d.Head, d.listed = kept, len(kept), d.listed[:top.listed]

	seen, saved := bitset.New(uint(len(d.Cells))), d.saved[:top.cells]
	for _, c := range d.saved[top.cells:] {
		if !seen.Test(uint(c.cell)) {
			seen.Set(uint(c.cell))
			saved = append(saved, c)
		}
	}
	d.saved = saved
}

// Seal marks the state that [Domains.Reset] returns to. No domain has changed yet.
func (d *Domains) Seal() {
	d.sealedVars, d.sealedSets, d.initialCells = len(d.links), len(d.sets), slices.Clone(d.Cells)
}

// Reset returns to the declared domains and forgets the Booleans made since Seal.
func (d *Domains) Reset() {
	d.Undo(0)
	d.Compact()
	for _, set := range d.sets[d.sealedSets:] {
		d.links[set.x>>1] = link{}
	}
	sides := 2 * d.sealedVars
	d.sets, d.links = d.sets[:d.sealedSets], d.links[:d.sealedVars]
	for i := range d.sets {
		set := &d.sets[i]
		set.removed, set.gone = 0, set.gaps
		set.sparse = slices.DeleteFunc(set.sparse, func(v valueBool) bool { return int(v.is) >= sides })
	}
	d.declared, d.latest = d.declared[:sides], d.latest[:sides]
	d.Lower, d.Facts = append(d.Lower[:0], d.declared...), append(d.Facts[:0], d.declared...)
	d.Cells = append(d.Cells[:0], d.initialCells...)
}

// Cause returns the position of the event that made l true, or -1 for a fact.
func (d *Domains) Cause(l Lit) int {
	if d.Facts[l.Side] >= l.Min {
		return -1
	}
	at := d.latest[l.Side]
	for d.Trail[at].Old >= l.Min {
		at = d.Trail[at].Prev
	}
	return int(at)
}

// LevelOf returns the level at which l became true.
func (d *Domains) LevelOf(l Lit) int {
	if at := d.Cause(l); at >= 0 {
		return int(d.Trail[at].Level)
	}
	return 0
}

// Latest returns the position of a side's last event, or -1.
func (d *Domains) Latest(x Side) int { return int(d.latest[x]) }

// LowerBefore returns a side's bound just before the event at a position.
func (d *Domains) LowerBefore(x Side, position int) int32 {
	bound := d.Lower[x]
	for at := d.latest[x]; int(at) >= position; at = d.Trail[at].Prev {
		bound = d.Trail[at].Old
	}
	return bound
}

// MinBefore returns w's least value just before the event at a position.
func (d *Domains) MinBefore(w View, position int) int64 {
	return int64(d.LowerBefore(w.Side, position)) + int64(w.Offset)
}

// MaxBefore returns w's greatest value just before the event at a position.
func (d *Domains) MaxBefore(w View, position int) int64 { return -d.MinBefore(w.Neg(), position) }

// WasTrue reports whether l held just before the event at a position.
func (d *Domains) WasTrue(l Lit, position int) bool {
	return d.IsTrue(l) && d.LowerBefore(l.Side, position) >= l.Min
}

// LackedBefore returns a literal that kept w from v just before the event at a position, if any did.
func (d *Domains) LackedBefore(w View, v int64, position int) (l Lit, lacked bool) {
	if is, exists := d.Existing(w, v); exists {
		return is.Not(), d.WasTrue(is.Not(), position)
	}
	if above := d.AtLeast(w, v+1); d.WasTrue(above, position) {
		return above, true
	}
	below := d.AtMost(w, v-1)
	return below, d.WasTrue(below, position)
}

// AsAtRoot shows the root's bounds to a function that only reads them, from below the root. Sizes stay as they are.
func (d *Domains) AsAtRoot(read func()) {
	lower := d.Lower
	d.Lower = d.Facts
	read()
	d.Lower = lower
}
