package search

import (
	"context"
	"errors"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// The split that never changes: forward checking (Haralick and Elliott), breadth
// first, with variables and values in input order. Machines that share a count
// must agree on it, so it uses no propagator, only these rules:
//
//   - Literals, In constraints and assumptions narrow the domains first. A variable
//     left with one value has that value from the start.
//   - A value of an all-different is tested against the others that are set, and a
//     sum against the bounds of the variables that are not. Any other constraint is
//     tested once all its variables are set.
//   - Auxiliary variables get no value, or parts would share solutions.
//   - A node is dropped if it leaves a neighbour of its variable no value.
//
// It expands at most a fixed multiple of n nodes. Any change to the rules or to
// the constants below changes users' shards.
const (
	maxSplitParts      = 1 << 20
	maxSplitDepth      = 256
	expansionsPerPart  = 16
	maxSplitLookAhead  = 4096 // the values of a neighbour
	minSplitValueLimit = 64   // a domain with more values than this and n is cut into ranges
)

// Split cuts the search for m's solutions under the assumptions into about n
// parts, for sharing a count between machines or saving it as it goes. A part is
// a list of further assumptions, and each solution satisfies exactly one part.
// There are fewer parts, or none, if the tree is small. n is at most 2²⁰.
//
// The parts and their order depend only on the arguments: they are the same on
// every machine and in every release. They come from forward checking in input
// order, so declare first the variables that matter most.
func Split(ctx context.Context, m *csp.Model, n int, assume ...csp.Literal) ([][]csp.Literal, error) {
	problem, err := snapshot.Take(m)
	if err != nil {
		return nil, err
	}
	if n < 1 || n > maxSplitParts {
		return nil, errors.New("the number of parts must be from 1 to 1,048,576")
	}
	if err := problem.OwnsAll("assumption", assume); err != nil {
		return nil, err
	}
	s := newSplitter(&problem, assume)
	if slices.ContainsFunc(s.domains, func(d csp.Domain) bool { return d.Size() == 0 }) {
		return nil, nil
	}
	var ranges [][]csp.Literal
	queue := []*prefix{nil}
	for effort := expansionsPerPart * n; effort > 0 && len(queue) > 0 && len(queue)+len(ranges) < n; effort-- {
		node := queue[0]
		if node.length() == min(len(s.open), maxSplitDepth) {
			break
		}
		if x := s.open[node.length()]; s.domains[x].Size() > int64(max(n, minSplitValueLimit)) {
			ranges = s.appendRanges(ranges, node, x, (n-len(ranges)+len(queue)-1)/len(queue))
			queue = queue[1:]
		} else {
			queue = s.appendChildren(ctx, queue[1:], node, x)
		}
		if ctx.Err() != nil {
			return nil, cancel.Why(ctx)
		}
	}
	parts := make([][]csp.Literal, 0, len(queue)+len(ranges))
	for _, node := range queue {
		parts = append(parts, s.decisions(node))
	}
	return append(parts, ranges...), nil
}

// A prefix gives values to the first open variables. The root is nil.
type prefix struct {
	parent       *prefix
	depth, value int
}

func (p *prefix) length() int {
	if p == nil {
		return 0
	}
	return p.depth
}

type splitter struct {
	vars    []csp.Var
	domains []csp.Domain
	open    []int          // the variables with a choice of values
	values  []int          // csp.NoValue if not set
	uses    [][]occurrence // by variable
	scratch []int
}

// An occurrence is a place in a constraint's scope.
type occurrence struct {
	constraint csp.Constraint
	spec       spec.Spec
	scope      []csp.Var
	place      int
}

func newSplitter(p *snapshot.Problem, assume []csp.Literal) *splitter {
	s := &splitter{vars: p.Vars, uses: make([][]occurrence, len(p.Vars))}
	for _, x := range p.Vars {
		s.domains = append(s.domains, x.Domain())
	}
	var conjuncts []csp.Constraint
	for _, c := range p.Constraints {
		conjuncts = snapshot.Conjuncts(c, conjuncts)
	}
	for _, l := range assume {
		conjuncts = append(conjuncts, l)
	}
	for _, c := range conjuncts {
		if x, values, ok := snapshot.Permitted(c); ok {
			s.domains[x] = s.domains[x].Intersect(values)
			continue
		}
		scope := c.Scope()
		for place, x := range scope {
			s.uses[x.Index()] = append(s.uses[x.Index()], occurrence{c, spec.Of(c), scope, place})
		}
	}
	for x, d := range s.domains {
		s.values = append(s.values, d.Min())
		if d.Size() != 1 {
			s.values[x], s.open = csp.NoValue, append(s.open, x)
		}
	}
	auxiliary := make([]bool, len(p.Vars))
	for x := range p.Model.Auxiliaries() {
		auxiliary[x.Index()] = true
	}
	s.open = slices.DeleteFunc(s.open, func(x int) bool { return auxiliary[x] })
	return s
}

func (s *splitter) decisions(node *prefix) []csp.Literal {
	literals := make([]csp.Literal, node.length())
	for ; node != nil; node = node.parent {
		literals[node.depth-1] = s.vars[s.open[node.depth-1]].Eq(node.value)
	}
	return literals
}

// appendRanges cuts a variable's bounds into n equal stretches.
func (s *splitter) appendRanges(parts [][]csp.Literal, node *prefix, x, n int) [][]csp.Literal {
	lo, hi := int64(s.domains[x].Min()), int64(s.domains[x].Max())
	edge := func(i int) int64 { return lo + (hi-lo+1)*int64(i)/int64(n) }
	for i := range n {
		parts = append(parts, append(s.decisions(node), s.vars[x].Ge(int(edge(i))), s.vars[x].Le(int(edge(i+1)-1))))
	}
	return parts
}

// appendChildren relies on the order of the queue: no earlier node was deeper.
func (s *splitter) appendChildren(ctx context.Context, queue []*prefix, node *prefix, x int) []*prefix {
	for at := node; at != nil; at = at.parent {
		s.values[s.open[at.depth-1]] = at.value
	}
	var neighbours []int
	for _, use := range s.uses[x] {
		for _, y := range use.scope {
			if y.Index() > x && s.values[y.Index()] == csp.NoValue && s.domains[y.Index()].Size() <= maxSplitLookAhead {
				neighbours = append(neighbours, y.Index())
			}
		}
	}
	slices.Sort(neighbours)
	neighbours = slices.Compact(neighbours)
	for s.values[x] = range s.domains[x].All() {
		if ctx.Err() == nil && s.fits(x) && !slices.ContainsFunc(neighbours, s.wipedOut) {
			queue = append(queue, &prefix{node, node.length() + 1, s.values[x]})
		}
	}
	s.values[x] = csp.NoValue
	return queue
}

func (s *splitter) wipedOut(y int) bool {
	defer func() { s.values[y] = csp.NoValue }()
	for s.values[y] = range s.domains[y].All() {
		if s.fits(y) {
			return false
		}
	}
	return true
}

// fits reports whether the value of x passes the test of each of its constraints.
func (s *splitter) fits(x int) bool {
	for i := range s.uses[x] {
		if !s.passes(&s.uses[x][i]) {
			return false
		}
	}
	return true
}

func (s *splitter) passes(use *occurrence) bool {
	switch kind := use.spec.(type) {
	case spec.AllDifferent:
		own := snapshot.Through(use.scope[use.place], s.values[use.scope[use.place].Index()])
		for place, y := range use.scope {
			if v := s.values[y.Index()]; v != csp.NoValue && place != use.place && snapshot.Through(y, v) == own {
				return false
			}
		}
		return true
	case spec.Linear:
		if !s.withinReach(kind, use.scope) {
			return false
		}
	}
	s.scratch = s.scratch[:0]
	for _, y := range use.scope {
		v := s.values[y.Index()]
		if v == csp.NoValue {
			return true
		}
		s.scratch = append(s.scratch, snapshot.Through(y, v))
	}
	return use.constraint.Holds(s.scratch)
}

// withinReach reports whether a sum's bounds leave it a chance.
func (s *splitter) withinReach(sum spec.Linear, scope []csp.Var) bool {
	var least, most int64
	for i, y := range scope {
		lo, hi := s.values[y.Index()], s.values[y.Index()]
		if lo == csp.NoValue {
			lo, hi = s.domains[y.Index()].Min(), s.domains[y.Index()].Max()
		}
		a, b := sum.Coefs[i]*int64(snapshot.Through(y, lo)), sum.Coefs[i]*int64(snapshot.Through(y, hi))
		least, most = least+min(a, b), most+max(a, b)
	}
	switch sum.Op {
	case spec.Eq:
		return least <= sum.Constant && sum.Constant <= most
	case spec.Le:
		return least <= sum.Constant
	case spec.Ge:
		return sum.Constant <= most
	}
	return true
}
