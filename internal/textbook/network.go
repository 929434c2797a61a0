// Package textbook keeps the books of the textbook algorithms: domains, checks, and
// what an observer is told. A variable is its index.
//
// It is a constraint network (Montanari; Mackworth). All the constraints on the same
// two variables make one pair of arcs, and an all-different is a ≠ on each pair
// of its variables. Any other constraint stays whole, with an arc for each of its
// variables. Building it costs the square of each all-different's size.
package textbook

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/base/ring"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// maxPairTests keeps a network under about 400 MB. It allows 1,672 queens.
const maxPairTests = 1 << 22

// An Arc says that each value of X needs a supporting value of Y, or tuple of a wider constraint.
type Arc struct {
	X, Y         int
	reverse      int32
	first, after int32 // its tests
	relation     int32 // if it is wide, its constraint among the others
	failures     int32
	queued       bool
}

// nobody is the Y of a wide arc.
const nobody = -1

// A pairTest is one constraint on a pair of variables with values a and b, in
// input order. It is a - sign·b ≠ k, or if sign is 0, relation number k.
type pairTest struct {
	k           int64
	sign, owner int32
}

// A relation is a constraint known only by its test.
type relation struct {
	test       spec.Spec
	scope      []csp.Var
	vars       []int // distinct and ascending
	owner      int32
	unassigned int
	failures   int64
	firstArc   int32
	mayWait    bool  // its declared domains have too many tuples
	deferredIn int64 // the last round in which the observer heard that its arcs wait
}

// A Network is a problem as the textbook algorithms see it. Once it has
// [Network.Halted], its loops end at once and their results mean nothing.
type Network struct {
	snapshot.Problem
	Cause func() error // tells why it was stopped, if set

	arcs        []Arc // by X, then Y; after them, the wide ones
	pairArcs    int
	firstArc    []int32
	tests       []pairTest
	binary      []relation
	others      []relation
	othersOf    [][]int32 // by variable
	unary       []ownedPart
	permutation []csp.Var

	domainTrail
	values    []int // by variable: its assigned value, or the one being tested
	checks    int64
	stop      *atomic.Bool
	err       error
	observer  func(Step) bool
	dismissed bool       // by the observer
	agenda    ring.Queue // of arcs
	round     int64      // counts the runs of AC-3

	arguments, culprits []int
	earlier             []*Arc
}

// A Handle is what propagate.Network is made of.
type Handle = struct{ network *Network }

// Handle returns a handle on n.
func (n *Network) Handle() Handle { return Handle{n} }

// Of returns the network behind a handle.
func Of(h Handle) *Network { return h.network }

// An ownedPart is a conjunct of the model's constraint at position owner.
type ownedPart struct {
	csp.Constraint
	owner int32
}

type laterTest struct {
	y int32
	pairTest
}

// New compiles a problem. Once stop is set, it gives up with [cancel.Err].
func New(p snapshot.Problem, stop *atomic.Bool) (*Network, error) {
	vars := len(p.Vars)
	n := &Network{Problem: p, othersOf: make([][]int32, vars), values: make([]int, vars), stop: stop}
	var parts []ownedPart
	var pairs int64
	for i, c := range p.Constraints {
		for _, part := range snapshot.Conjuncts(c, nil) {
			parts = append(parts, ownedPart{part, int32(i)})
			if _, ok := spec.Of(part).(spec.AllDifferent); ok {
				size := int64(len(part.Scope()))
				pairs += size * (size - 1) / 2
				if pairs > maxPairTests {
					return nil, fmt.Errorf("constraint %s: the textbook algorithms take at most %d pairs of variables from all-different constraints", csp.Describe(c), maxPairTests)
				}
			}
		}
	}
	later := make([][]laterTest, vars)
	n.tests = make([]pairTest, 0, pairs)
	for _, part := range parts {
		if n.Halted() {
			break
		}
		if _, _, ok := snapshot.Permitted(part.Constraint); ok {
			n.unary = append(n.unary, part)
		} else if _, ok := spec.Of(part.Constraint).(spec.AllDifferent); ok {
			n.addAllDifferent(part, later)
		} else {
			n.addRelation(part, later)
		}
	}
	n.layOutArcs(later)
	n.addWideArcs()
	if n.Halted() {
		return nil, cancel.Err
	}
	n.agenda = ring.New(len(n.arcs))
	return n, nil
}

func (n *Network) addAllDifferent(part ownedPart, later [][]laterTest) {
	scope := slices.Clone(part.Scope())
	slices.SortStableFunc(scope, func(x, y csp.Var) int { return cmp.Compare(x.Index(), y.Index()) })
	covers := len(scope) == len(n.Vars) && n.permutation == nil
	for i, x := range scope {
		if n.Halted() {
			return
		}
		covers = covers && x.Index() == i
		xSign, xOffset := signAndOffset(x)
		later[x.Index()] = slices.Grow(later[x.Index()], len(scope)-i-1)
		for _, y := range scope[i+1:] {
			if x.Index() == y.Index() {
				n.addRelation(ownedPart{csp.NotEqual(x, y), part.owner}, later)
				continue
			}
			ySign, yOffset := signAndOffset(y)
			test := pairTest{xSign * (yOffset - xOffset), int32(xSign * ySign), part.owner}
			later[x.Index()] = append(later[x.Index()], laterTest{int32(y.Index()), test})
		}
	}
	if covers {
		domains := make([]csp.Domain, len(scope))
		for i, x := range scope {
			domains[i] = x.Domain()
		}
		if csp.Union(domains...).Size() == int64(len(scope)) {
			n.permutation = scope
		}
	}
}

func signAndOffset(x csp.Var) (sign, offset int64) {
	negated, k := x.View()
	if negated {
		return -1, int64(k)
	}
	return 1, int64(k)
}

func (n *Network) addRelation(part ownedPart, later [][]laterTest) {
	r := relation{test: spec.Of(part.Constraint), scope: part.Scope(), owner: part.owner}
	for _, x := range r.scope {
		r.vars = append(r.vars, x.Index())
	}
	slices.Sort(r.vars)
	r.vars = slices.Compact(r.vars)
	if len(r.vars) == 2 {
		test := pairTest{k: int64(len(n.binary)), owner: part.owner}
		later[r.vars[0]] = append(later[r.vars[0]], laterTest{int32(r.vars[1]), test})
		n.binary = append(n.binary, r)
		return
	}
	for _, x := range r.vars {
		n.othersOf[x] = append(n.othersOf[x], int32(len(n.others)))
	}
	n.others = append(n.others, r)
}

// layOutArcs merges the tests that each variable has with each later one.
func (n *Network) layOutArcs(later [][]laterTest) {
	var pairs []Arc
	next := make([]int32, len(later)+2)
	for x, tests := range later {
		if n.Halted() {
			return
		}
		slices.SortStableFunc(tests, func(a, b laterTest) int { return cmp.Compare(a.y, b.y) })
		for i, t := range tests {
			if i == 0 || t.y != tests[i-1].y {
				pairs = append(pairs, Arc{X: x, Y: int(t.y), first: int32(len(n.tests))})
				next[x+2]++
				next[t.y+2]++
			}
			n.tests = append(n.tests, t.pairTest)
			pairs[len(pairs)-1].after = int32(len(n.tests))
		}
		later[x] = nil
	}
	for i := 2; i < len(next); i++ {
		next[i] += next[i-1]
	}
	n.arcs = make([]Arc, 2*len(pairs))
	for _, p := range pairs {
		forth, back := next[p.X+1], next[p.Y+1]
		next[p.X+1], next[p.Y+1] = forth+1, back+1
		n.arcs[forth] = Arc{X: p.X, Y: p.Y, reverse: back, first: p.first, after: p.after}
		n.arcs[back] = Arc{X: p.Y, Y: p.X, reverse: forth, first: p.first, after: p.after}
	}
	n.firstArc = next
}

// arcsOf returns the arcs from x, in the input order of their other ends.
func (n *Network) arcsOf(x int) []Arc { return n.arcs[n.firstArc[x]:n.firstArc[x+1]] }

func (n *Network) holds(r *relation) bool {
	n.arguments = n.arguments[:0]
	for _, x := range r.scope {
		n.arguments = append(n.arguments, snapshot.Through(x, n.values[x.Index()]))
	}
	return r.test.Holds(n.arguments)
}

// Check tests one pair of values on an arc.
func (n *Network) Check(on *Arc, a, b int) bool {
	n.checks++
	return n.clash(on, a, b) == noOwner
}

// clash returns the position of the first constraint that forbids a pair of values.
func (n *Network) clash(on *Arc, a, b int) (owner int32) {
	x, y := on.X, on.Y
	if x > y {
		x, y, a, b = y, x, b, a
	}
	for _, t := range n.tests[on.first:on.after] {
		if t.sign == 0 {
			n.values[x], n.values[y] = a, b
			if !n.holds(&n.binary[t.k]) {
				return t.owner
			}
		} else if int64(a)-int64(t.sign)*int64(b) == t.k {
			return t.owner
		}
	}
	return noOwner
}

// Err returns the limit, if any, that halted the network.
func (n *Network) Err() error { return n.err }

// Checks counts the tests made since [Network.Restart].
func (n *Network) Checks() int64 { return n.checks }

// Permutation returns, by variable, the views in an all-different that has every
// variable and as many values, or nil.
func (n *Network) Permutation() []csp.Var { return n.permutation }

// Halted reports whether the work was stopped, dismissed or has met a limit.
func (n *Network) Halted() bool { return cancel.Stopped(n.stop) || n.err != nil || n.dismissed }
