package lns

import (
	"cmp"
	"math"
	"slices"

	"github.com/whittle/whittle/internal/kernel/store"
)

// A diver makes the first decisions in a neighbourhood. It rests after some failures,
// or after a solution unless it goes by the cost, and activity takes over.
type diver struct {
	*chooser
	kind      diveKind
	sides     []store.Side // to decide, in order
	next      int          // those before it are fixed, unless the search has gone back
	failures  int64        // of the run, at the last decision
	restAfter int64
}

type diveKind int

const (
	cheapestFirst  diveKind = iota // each term of the cost as low as it goes (after Fages and Prud'homme)
	atRandom                       // the freed variables, with any values
	towardsCurrent                 // no decisions: activity keeps near the solution, and must beat it
	diveKinds
)

const diveFailures = 30

func (v *diver) start(kind diveKind) {
	d := v.domains
	v.kind, v.sides, v.next, v.restAfter = kind, v.sides[:0], 0, v.run.Stats.Failures+diveFailures
	switch kind {
	case cheapestFirst:
		v.listTerms()
	case atRandom:
		for _, x := range v.freed {
			if side := x.Side(); !d.Fixed(side) {
				v.sides = append(v.sides, side)
			}
		}
		v.random.Shuffle(len(v.sides), func(i, j int) { v.sides[i], v.sides[j] = v.sides[j], v.sides[i] })
	}
}

// listTerms lists the open terms in a random order that tends to put the heavy ones first.
func (v *diver) listTerms() {
	type ranked struct {
		side store.Side
		rank float64
	}
	var terms []ranked
	hardestFirst := v.random.IntN(2) == 0
	for _, t := range v.cost.Terms {
		if !v.domains.Fixed(t.Side) {
			rank := v.random.ExpFloat64() / float64(t.Coef)
			if hardestFirst {
				rank /= math.Pow(math.Abs(float64(v.domains.Lower[t.Side]))+1, 2)
			}
			terms = append(terms, ranked{t.Side, rank})
		}
	}
	slices.SortFunc(terms, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	for _, t := range terms {
		v.sides = append(v.sides, t.side)
	}
	v.domains.Read(len(v.cost.Terms))
	v.domains.Build(len(terms))
}

func (v *diver) solved() {
	v.next = 0
	if v.kind != cheapestFirst {
		v.rest()
	}
}

func (v *diver) rest() { v.sides = v.sides[:0] }

func (v *diver) advise() (store.Lit, bool) {
	d := v.domains
	if failures := v.run.Stats.Failures; failures != v.failures {
		v.failures, v.next = failures, 0
		if failures > v.restAfter {
			v.rest()
		}
	}
	for v.next < len(v.sides) && d.Fixed(v.sides[v.next]) {
		v.next++
	}
	if v.next >= len(v.sides) {
		return store.Lit{}, false
	}
	x := store.View{Side: v.sides[v.next]}
	value := d.Min(x)
	if v.kind == atRandom && d.Encoded(x.Side) {
		for range v.random.Int64N(d.Size(x.Side)) {
			value = d.Next(x, value)
		}
		return d.Equals(x, value), true
	}
	if v.kind == atRandom && d.Size(x.Side) == 2 && v.random.IntN(2) == 0 {
		return d.AtLeast(x, value+1), true
	}
	if width := d.Max(x) - value; v.kind == cheapestFirst && !d.Encoded(x.Side) && width > 8 {
		value += width / 4 // its least value would fail, and the next, and the next
	}
	return d.AtMost(x, value), true
}
