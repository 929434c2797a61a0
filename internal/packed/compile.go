package packed

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
	"github.com/whittle/whittle/internal/model/structure"
)

// Stating a model as lanes. Masks hold the constraints that only forbid values or
// pairs of values, or ask for exactly one of some: all-different, sums of Booleans
// up to one, and anything at all on one or two variables, whose test is tabulated.
// All the relations between two variables thus merge into one mask per value. The rest
// are left to quotas and filters. The budgets keep the masks in cache and compiling to milliseconds.
const (
	maxAtoms      = 1 << 12
	maxMaskBlocks = 1 << 17
	maxTabulated  = 1 << 21 // tests
	maxScopeTotal = 1 << 20

	tightShare = 0.4 // of two variables' pairs of values, forbidden
)

// eachPart calls visit for the constraints, looking into conjunctions, while it returns true.
func eachPart(constraints []csp.Constraint, visit func(csp.Constraint) bool) bool {
	var parts []csp.Constraint
	for _, c := range constraints {
		parts = snapshot.Conjuncts(c, parts[:0])
		for _, part := range parts {
			if !visit(part) {
				return false
			}
		}
	}
	return true
}

// Fits reports whether a problem is small, and made of the right constraints, to be
// worth trying [New] under the options. It calls no constraint's test.
func Fits(p snapshot.Problem, options *walk.Options) bool {
	if !packable(options) || len(p.Vars) > maxAtoms {
		return false
	}
	var atoms, tests, scopes int64
	var wide census
	var choice structure.Choice
	for _, d := range p.Domains {
		size := d.Size()
		atoms += size
		if size == 0 || size > maxWidth {
			return false
		}
	}
	return atoms > 0 && atoms <= maxAtoms && eachPart(p.Constraints, func(c csp.Constraint) bool {
		scope := c.Scope()
		scopes += int64(len(scope))
		if scopes > maxScopeTotal {
			return false
		}
		switch s := spec.Of(c).(type) {
		case spec.AllDifferent:
			return true
		case spec.Linear:
			if choice.Read(s, scope, p.Domains) {
				return true
			}
		default:
			if options.Custom.Has(s) {
				return false
			}
		}
		x, y, ok := openPair(p, scope)
		tuples := p.Domains[x].Size() * p.Domains[y].Size()
		if !ok {
			tuples, ok = wide.admit(p, c)
		}
		tests += tuples * int64(1+len(scope)/4)
		return ok && tests <= maxTabulated
	}) && wide.pays(len(p.Vars))
}

// A census counts the constraints that need filters.
type census struct {
	filters, tested int
	counts          int // of Booleans, among those
	terms, booleans int // in their scopes
}

// admit reports whether a constraint may be small enough for a filter,
// and how many of its tuples must be tested to make one.
func (n *census) admit(p snapshot.Problem, c csp.Constraint) (tuples int64, ok bool) {
	n.filters++
	for _, x := range c.Scope() {
		size := p.Domains[x.Index()].Size()
		if size == 2 {
			n.booleans++
		}
		if size >= 2 {
			n.terms++
		}
	}
	switch spec.Of(c).(type) {
	case spec.Linear:
		if isCount(c, c.Scope(), p.Domains) {
			n.counts++
			return 0, true
		}
		return 0, len(c.Scope()) <= maxTerms
	case spec.Sequential:
		return 0, true
	}
	n.tested++
	tuples = 1
	for _, x := range distinctVars(&p, c.Scope()) {
		tuples = min(tuples*p.Domains[x.Index()].Size(), maxTestedTuples+1)
	}
	return tuples, tuples <= maxTestedTuples
}

// pays reports whether filters are likely to beat the general engine. They are not in a model that is
// mostly logic or Booleans: there a lane holds no more than a literal, and learning is at its best.
// Only quotas are quick enough to make up for that, in a small model.
func (n *census) pays(vars int) bool {
	return n.filters <= maxFilters && n.tested <= vars && (2*n.booleans <= n.terms || n.counts == n.filters && vars <= maxCounted)
}

// openPair returns the variables of a scope that have several values, if there
// are at most two. With fewer, they are one and the same.
func openPair(p snapshot.Problem, scope []csp.Var) (x, y int, ok bool) {
	x, y = -1, -1
	for _, v := range scope {
		switch i := v.Index(); {
		case i == x || i == y || p.Domains[i].Size() == 1:
		case x < 0:
			x = i
		case y < 0:
			y = i
		default:
			return 0, 0, false
		}
	}
	x = max(x, 0)
	if y < 0 {
		y = x
	}
	return x, y, true
}

type coverBuilder struct {
	snapshot.Problem
	cover
	stop   *atomic.Bool
	shared setList // the lanes that are not one variable's
	set    []int32
	choice structure.Choice // scratch
	marks  []int32          // by atom: the last set that it was in
	sets   int32
}

// newCover states a problem as lanes, or returns nil if it cannot or stop was set.
// If everyLane, each variable gets a lane of its own.
func newCover(p snapshot.Problem, everyLane bool, stop *atomic.Bool) *cover {
	b := &coverBuilder{Problem: p, stop: stop}
	b.First, b.Atoms = make([]int32, 0, len(p.Domains)+1), make([]atom, 0, 2*len(p.Domains))
	for i, d := range p.Domains {
		b.First = append(b.First, int32(len(b.Atoms)))
		for v := range d.All() {
			b.Atoms = append(b.Atoms, atom{Var: int32(i), Value: int32(v)})
		}
	}
	b.First, b.marks = append(b.First, int32(len(b.Atoms))), make([]int32, len(b.Atoms))
	if !eachPart(p.Constraints, b.add) {
		return nil
	}
	if len(b.Links) > 2*maxFilters {
		b.Links = nil
	}
	b.addLanes(everyLane || b.needsMoreThanMasks())
	if !b.needsMoreThanMasks() { // filters want the variables' lanes together
		b.sortLanes()
	}
	if b.Blocks()*len(b.Atoms) > maxMaskBlocks || b.Quotas.Len() > maxQuotas {
		return nil
	}
	return &b.cover
}

// valueOf returns the value of a view when an atom of its variable is chosen.
func (b *coverBuilder) valueOf(x csp.Var, atom int32) int {
	return snapshot.Through(x, int(b.Atoms[atom].Value))
}

func (b *coverBuilder) atomsOf(x int) (first, end int32) { return b.First[x], b.First[x+1] }

func (b *coverBuilder) add(c csp.Constraint) bool {
	scope := c.Scope()
	switch s := spec.Of(c).(type) {
	case spec.AllDifferent:
		if len(scope) > 2 && s.Strength != spec.SinglesStrength {
			b.Wide = append(b.Wide, c)
		}
		return b.addAllDifferent(scope)
	case spec.Linear:
		if b.choice.Read(s, scope, b.Domains) {
			for _, l := range b.choice.Literals {
				atom, _ := b.atomsOf(l.Var().Index()) // of two
				if b.valueOf(l.Var(), atom) != l.Value() {
					atom++
				}
				b.set = append(b.set, atom)
			}
			return b.addSet(b.choice.Exact)
		}
	}
	x, y, ok := openPair(b.Problem, scope)
	switch {
	case ok:
		return b.tabulate(c, scope, x, y)
	case isCount(c, scope, b.Domains):
		b.addCount(spec.Of(c).(spec.Linear), scope)
	default:
		b.Wide = append(b.Wide, c)
	}
	return true
}

// addSet allows at most one of the gathered atoms, or exactly one. It gives up
// on a set that names an atom twice or needs one of none.
func (b *coverBuilder) addSet(exactly bool) bool {
	set := b.set
	b.set = set[:0]
	b.sets++
	for _, a := range set {
		if b.marks[a] == b.sets {
			return false
		}
		b.marks[a] = b.sets
	}
	switch {
	case exactly && len(set) <= maxWidth:
		b.shared.Add(set...)
	case exactly:
		b.addQuota(set, len(set)-1)
		b.Groups.Add(set...)
	case len(set) > 1:
		b.Groups.Add(set...)
	}
	return len(set) > 0 || !exactly
}

func (b *coverBuilder) addAllDifferent(scope []csp.Var) bool {
	type place struct{ value, atom int32 }
	var places []place
	for _, x := range scope {
		for a, end := b.atomsOf(x.Index()); a < end; a++ {
			places = append(places, place{int32(b.valueOf(x, a)), a})
		}
	}
	slices.SortFunc(places, func(p, q place) int { return cmp.Or(cmp.Compare(p.value, q.value), cmp.Compare(p.atom, q.atom)) })
	ends := func(i int) bool { return i+1 == len(places) || places[i+1].value != places[i].value }
	values := 0
	for i := range places {
		if ends(i) {
			values++
		}
	}
	for i, p := range places {
		b.set = append(b.set, p.atom)
		if ends(i) && !b.addSet(values == len(scope)) {
			return false
		}
	}
	return values >= len(scope)
}

// tabulate records the values and pairs of values that fail a constraint's test.
func (b *coverBuilder) tabulate(c csp.Constraint, scope []csp.Var, x, y int) bool {
	values, forbidden := make([]int, len(scope)), int32(0)
	for a, endX := b.atomsOf(x); a < endX; a++ {
		first, end := b.atomsOf(y)
		if x == y {
			first, end = a, a+1
		}
		conflicts := int32(0)
		for partner := first; partner < end; partner++ {
			for i, v := range scope {
				switch v.Index() {
				case x:
					values[i] = b.valueOf(v, a)
				case y:
					values[i] = b.valueOf(v, partner)
				default:
					values[i] = b.valueOf(v, b.First[v.Index()])
				}
			}
			if cancel.Stopped(b.stop) {
				return false
			}
			if !c.Holds(values) {
				conflicts++
				if x != y {
					b.Groups.Add(a, partner)
				}
			}
		}
		if conflicts == end-first {
			b.Banned = append(b.Banned, a)
		}
		forbidden += conflicts
	}
	sizeX, sizeY := b.Domains[x].Size(), b.Domains[y].Size()
	tight := float64(forbidden) >= tightShare*float64(sizeX*sizeY)
	if x != y && min(sizeX, sizeY) > 2 && (tight || int64(forbidden) > min(sizeX, sizeY)) {
		b.Links = append(b.Links, link{int32(min(x, y)), int32(max(x, y)), tight})
	}
	return true
}
