package store

// A Kind tells how to turn a [Reason] into literals.
type Kind uint8

// The kinds, with what A and B hold. The last four are explained by the engine.
const (
	Decided    Kind = iota // nothing implies it
	Given                  // true for the whole run
	Path                   // the decisions so far
	Single                 // one literal: A and B
	Listed                 // the listed literals from A up to B
	Aligned                // as Single, between a variable and its value Booleans
	Skipped                // a bound moved past removed values
	Pinned                 // a value Boolean follows from both bounds
	FromScope              // the domains of propagator A's variables
	Deferred               // propagator A works it out from its note B
	FromRow                // linear row A, for its term B
	FromClause             // clause A
)

// NoOwner marks a reason that no constraint of the model gave.
const NoOwner = -1

// A Reason says why an event happened. Most are never looked at, so it only
// records enough to work the literals out later.
type Reason struct {
	tag  int32 // owner<<4 | kind
	A, B int32
}

// Because makes a reason. The owner is the position of a constraint in the model.
func Because(kind Kind, owner, a, b int32) Reason { return Reason{owner<<4 | int32(kind), a, b} }

// BecauseOf makes the reason that is one literal.
func BecauseOf(l Lit, owner int32) Reason { return Because(Single, owner, int32(l.Side), l.Min) }

// Kind returns the reason's kind.
func (r Reason) Kind() Kind { return Kind(r.tag & 15) }

// Owner returns the position of the constraint behind the reason, or NoOwner.
func (r Reason) Owner() int32 { return r.tag >> 4 }

// Listed returns the number of listed literals: where the next one will go.
func (d *Domains) Listed() int32 { return int32(len(d.listed)) }

// List appends a literal for a Listed reason.
func (d *Domains) List(l Lit) { d.listed = append(d.listed, l) }

// Note lists numbers in place of literals, for a Deferred reason, and returns the position of the first.
func (d *Domains) Note(numbers ...int64) int32 {
	start := d.Listed()
	for _, n := range numbers {
		d.List(Pack(n))
	}
	return start
}

// Noted returns a number that [Domains.Note] listed.
func (d *Domains) Noted(at int32) int64 { return d.listed[at].Unpack() }

// Relist appends again the listed literals from start up to end.
func (d *Domains) Relist(start, end int32) { d.listed = append(d.listed, d.listed[start:end]...) }

// Unlist drops the listed literals from a position on.
func (d *Domains) Unlist(from int32) { d.listed = d.listed[:from] }

// Explain appends literals that were true before e and imply need, which is
// e's literal or a weaker one. It knows the kinds before FromScope.
func (d *Domains) Explain(e *Event, need Lit, out []Lit) []Lit {
	switch why := e.Why; why.Kind() {
	case Single, Aligned:
		out = append(out, Lit{Side(why.A), why.B})
	case Listed:
		out = append(out, d.listed[why.A:why.B]...)
	case Path:
		for level := 1; level <= int(e.Level); level++ {
			out = append(out, d.Decision(level))
		}
	case Skipped:
		out = append(out, Lit{e.Side, e.Old})
		lo, hi := unsigned(e.Side, e.Old, need.Min-1)
		for _, v := range d.setOf(e.Side).between(lo, hi) {
			out = append(out, v.not())
		}
	case Pinned:
		out = d.explainPinned(d.links[e.Side>>1], out)
	}
	return out
}

// explainPinned gives both bounds or, if those only followed removed values, the
// removals themselves, which make more general clauses.
func (d *Domains) explainPinned(link link, out []Lit) []Lit {
	set := &d.sets[-link.set]
	skipped := func(x Side) bool { return d.latest[x] < 0 || d.Trail[d.latest[x]].Why.Kind() == Skipped }
	if !set.encoded || !skipped(set.x) || !skipped(set.x^1) {
		return append(out, Lit{set.x, link.value}, Lit{set.x ^ 1, -link.value})
	}
	for _, v := range set.sparse {
		if v.value != link.value {
			out = append(out, v.not())
		}
	}
	return out
}

// DomainBefore appends the literals that describe a variable's domain just
// before the event at a position.
func (d *Domains) DomainBefore(x Side, position int, out []Lit) []Lit {
	x &^= 1
	lo, hi := d.LowerBefore(x, position), -d.LowerBefore(x^1, position)
	if d.links[x>>1].set > 0 {
		for _, v := range d.setOf(x).between(lo, hi) {
			if lo == hi && d.LowerBefore(v.is, position) == 1 {
				return append(out, v.lit())
			}
			if d.LowerBefore(v.is^1, position) == 0 {
				out = append(out, v.not())
			}
		}
	}
	return append(out, Lit{x, lo}, Lit{x ^ 1, -hi})
}

// Displacer returns the literal x = v, if the event at a position removed another of x's values because of it.
func (d *Domains) Displacer(position int) (is Lit, ok bool) {
	if position < 0 || d.Trail[position].Why.Kind() != Aligned {
		return is, false
	}
	why := d.Trail[position].Why
	return Lit{Side(why.A), why.B}, d.links[why.A>>1].set < 0
}
