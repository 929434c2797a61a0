package propagate

// The constraint network (Montanari; Mackworth). All the constraints on the same
// two variables make one pair of arcs, and an all-different is a ≠ on each pair
// of its variables. Any other constraint stays whole. Building it costs the
// square of each all-different's size.

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/bridge"
	"github.com/whittle/whittle/internal/spec"
)

func init() {
	bridge.NewNetwork = func(p bridge.Problem) (bridge.Network, error) { return newNetwork(p) }
}

// maxPairTests keeps a network under about 400 MB. It allows 1,672 queens.
const maxPairTests = 1 << 22

// An arc says that each value of x needs a supporting value of y.
type arc struct {
	x, y         int32
	reverse      int32
	first, after int32 // its tests
	failures     int32
	queued       bool
}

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
	filtered   bool // before search
}

type network struct {
	bridge.Problem
	arcs        []arc // by x, then y
	firstArc    []int32
	tests       []pairTest
	binary      []relation
	others      []relation
	othersOf    [][]int32 // by variable
	unary       []ownedPart
	permutation []csp.Var

	runDomains
	values    []int // by variable: its assigned value, or the one being tested
	checks    int64
	stop      *atomic.Bool
	err       error
	observer  func(bridge.Step) bool
	dismissed bool  // by the observer
	agenda    queue // of arcs

	arguments, culprits []int
	earlier             []*arc
	blamed              []int32
}

// An ownedPart is a conjunct of the model's constraint at position owner.
type ownedPart struct {
	csp.Constraint
	owner int32
}

type laterTest struct {
	y int32
	pairTest
}

func newNetwork(p bridge.Problem) (*network, error) {
	vars := len(p.Vars)
	n := &network{Problem: p, othersOf: make([][]int32, vars), values: make([]int, vars)}
	var parts []ownedPart
	var pairs int64
	for i, c := range p.Constraints {
		for _, part := range bridge.Conjuncts(c, nil) {
			parts = append(parts, ownedPart{part, int32(i)})
			if _, ok := spec.Of(part).(spec.AllDifferent); ok {
				size := int64(len(part.Scope()))
				if pairs += size * (size - 1) / 2; pairs > maxPairTests {
					return nil, fmt.Errorf("constraint %s: the textbook algorithms take at most %d pairs of variables from all-different constraints", csp.Describe(c), maxPairTests)
				}
			}
		}
	}
	later := make([][]laterTest, vars)
	n.tests = make([]pairTest, 0, pairs)
	for _, part := range parts {
		if _, _, ok := bridge.Permitted(part.Constraint); ok {
			n.unary = append(n.unary, part)
		} else if _, ok := spec.Of(part.Constraint).(spec.AllDifferent); ok {
			n.addAllDifferent(part, later)
		} else {
			n.addRelation(part, later)
		}
	}
	n.layOutArcs(later)
	n.agenda = newQueue(len(n.arcs))
	return n, nil
}

func (n *network) addAllDifferent(part ownedPart, later [][]laterTest) {
	scope := slices.Clone(part.Scope())
	slices.SortStableFunc(scope, func(x, y csp.Var) int { return cmp.Compare(x.Index(), y.Index()) })
	covers := len(scope) == len(n.Vars) && n.permutation == nil
	for i, x := range scope {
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

func (n *network) addRelation(part ownedPart, later [][]laterTest) {
	r := relation{test: spec.Of(part.Constraint), scope: part.Scope(), owner: part.owner}
	for _, x := range r.scope {
		r.vars = append(r.vars, x.Index())
	}
	slices.Sort(r.vars)
	if r.vars = slices.Compact(r.vars); len(r.vars) == 2 {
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
func (n *network) layOutArcs(later [][]laterTest) {
	var pairs []arc
	next := make([]int32, len(later)+2)
	for x, tests := range later {
		slices.SortStableFunc(tests, func(a, b laterTest) int { return cmp.Compare(a.y, b.y) })
		for i, t := range tests {
			if i == 0 || t.y != tests[i-1].y {
				pairs = append(pairs, arc{x: int32(x), y: t.y, first: int32(len(n.tests))})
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
	n.arcs = make([]arc, 2*len(pairs))
	for _, p := range pairs {
		forth, back := next[p.x+1], next[p.y+1]
		next[p.x+1], next[p.y+1] = forth+1, back+1
		n.arcs[forth] = arc{x: p.x, y: p.y, reverse: back, first: p.first, after: p.after}
		n.arcs[back] = arc{x: p.y, y: p.x, reverse: forth, first: p.first, after: p.after}
	}
	n.firstArc = next
}

// arcsOf returns the arcs from x, in the input order of their other ends.
func (n *network) arcsOf(x int) []arc { return n.arcs[n.firstArc[x]:n.firstArc[x+1]] }

// check tests one pair of values on an arc. If they clash, it tells by whose constraint.
func (n *network) check(on *arc, a, b int) (owner int32, ok bool) {
	n.checks++
	x, y := on.x, on.y
	if x > y {
		x, y, a, b = y, x, b, a
	}
	for _, t := range n.tests[on.first:on.after] {
		if t.sign == 0 {
			if n.values[x], n.values[y] = a, b; !n.holds(&n.binary[t.k]) {
				return t.owner, false
			}
		} else if int64(a)-int64(t.sign)*int64(b) == t.k {
			return t.owner, false
		}
	}
	return 0, true
}

func (n *network) holds(r *relation) bool {
	n.arguments = n.arguments[:0]
	for _, x := range r.scope {
		n.arguments = append(n.arguments, bridge.Through(x, n.values[x.Index()]))
	}
	return r.test.Holds(n.arguments)
}

func (n *network) Err() error             { return n.err }
func (n *network) Checks() int64          { return n.checks }
func (n *network) Permutation() []csp.Var { return n.permutation }
func (n *network) halted() bool           { return n.stop.Load() || n.err != nil || n.dismissed }
