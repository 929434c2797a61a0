package violation

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/tally"
	"github.com/whittle/whittle/internal/model/spec"
	"github.com/whittle/whittle/search/local"
)

// function returns a new node for the result of a constraint that [isFunction].
func (c *compiler) function(s spec.Spec, scope []csp.Var) expr {
	g, args := &c.graph, c.views(spec.FunctionOf(scope).Arguments)
	n := node{kind: function, args: args}
	binary := func(f func(x, y int64) (int64, bool)) func() int64 {
		return func() int64 {
			if v, defined := f(g.of(&args[0]), g.of(&args[len(args)-1])); defined {
				return v
			}
			return undefined
		}
	}
	greatest := func(sign int64) func() int64 {
		return func() int64 {
			g.ticks += int64(len(args))
			best := int64(-far)
			for i := range args {
				best = max(best, sign*g.of(&args[i]))
			}
			return sign * best
		}
	}
	switch s := s.(type) {
	case spec.Cardinality:
		for i := range args {
			args[i] = c.within(args[i], span{int64(s.Values[0]), int64(s.Values[0])})
		}
		return c.sum(args...)
	case binLoad:
		return c.loadOf(s, args)
	case spec.Times:
		n.compute = binary(func(x, y int64) (int64, bool) { return x * y, true })
	case spec.Div:
		n.compute = binary(func(x, y int64) (int64, bool) { return x / (y + indicator(y == 0)), y != 0 })
	case spec.Mod:
		n.compute = binary(func(x, y int64) (int64, bool) { return x % (y + indicator(y == 0)), y != 0 })
	case spec.Power:
		n.compute = binary(spec.Raise)
	case spec.Abs:
		n.compute = binary(func(x, _ int64) (int64, bool) { return max(x, -x), true })
	case spec.Max:
		n.compute = greatest(1)
	case spec.Min:
		n.compute = greatest(-1)
	case spec.Element:
		n.compute = func() int64 {
			if i := g.of(&args[0]); i >= 0 && i < int64(len(s.Values)) {
				return int64(s.Values[i])
			}
			return undefined
		}
	case spec.ElementVar:
		array := spec.FunctionOf(args)
		n.compute = func() int64 {
			if i := g.of(&array.Result); i >= 0 && i < int64(len(array.Arguments)) {
				return g.of(&array.Arguments[i])
			}
			return undefined
		}
		n.gates = make([]*expr, len(array.Arguments))
		for i := range n.gates {
			n.gates[i] = new(c.within(array.Result, span{int64(i), int64(i)}))
		}
	}
	return c.add(n)
}

// violations returns a new node that is 0 if a constraint holds, and otherwise more.
func (c *compiler) violations(constraint csp.Constraint) expr {
	g, scope := &c.graph, constraint.Scope()
	args := c.views(scope)
	n, own := node{kind: function, span: everything, args: args}, part{Search: c.Search, node: int32(len(c.nodes)), args: args}
	values := make([]int, len(args))
	read := func() []int {
		for i := range args {
			values[i] = int(g.of(&args[i]))
		}
		return values
	}
	s := spec.Of(constraint)
	n.compute = func() int64 {
		g.ticks += 8 * int64(len(args))
		return indicator(!s.Holds(read()))
	}
	count := func(start func(values []int) (local.Counter, int)) {
		test := n.compute
		n.kind, n.compute = counter, func() int64 {
			counter, violations := start(read())
			if counter == nil {
				g.nodes[own.node].kind, g.nodes[own.node].compute = function, test
			}
			g.nodes[own.node].counter = counter
			return int64(max(violations, 0))
		}
	}
	switch s := s.(type) {
	case local.Counting:
		count(s.NewCounter)
	case spec.AllDifferent:
		count(c.newGroup(own, scope, csp.NoValue).start)
	case spec.AllDifferentExcept:
		count(c.newGroup(own, scope, s.Exempt).start)
	case *held:
		s.part, c.shapes, n.compute = own, append(c.shapes, s), func() int64 { return 0 }
	case spec.Circuit:
		t := newTour(own, s)
		n.compute, c.shapes = t.violations, append(c.shapes, t)
	case spec.Regular:
		if w := c.newWord(own, s); w != nil {
			n.compute, c.shapes = w.violations, append(c.shapes, w)
		}
	}
	return c.add(n)
}

// A group is an all-different. Each pair that shares a value is a violation, and its move is a swap.
type group struct {
	part
	tally.Tally
	exempt int
	taken  []int
	pairs  int
}

func (c *compiler) newGroup(own part, scope []csp.Var, exempt int) *group {
	all := span{csp.MaxValue, -csp.MaxValue}
	for _, x := range scope {
		all = span{min(all.lo, c.bounds(x).lo), max(all.hi, c.bounds(x).hi)}
	}
	g := &group{part: own, Tally: tally.New(int(all.lo), int(all.hi), len(scope)), exempt: exempt}
	c.shapes = append(c.shapes, g)
	return g
}

func (g *group) start(values []int) (local.Counter, int) {
	g.taken = values
	for i := range values {
		g.enter(i)
	}
	return g, g.pairs
}

func (g *group) enter(position int) {
	if v := g.taken[position]; v != g.exempt {
		g.pairs += int(g.Change(v, position, 1).Count)
	}
}

// Move implements [local.Counter].
func (g *group) Move(position, value int) int {
	if v := g.taken[position]; v != g.exempt {
		g.pairs -= int(g.Change(v, position, -1).Count) - 1
	}
	g.taken[position] = value
	g.enter(position)
	return g.pairs
}

func (g *group) arrange() {
	for i := range g.args {
		for tries := 8; tries > 0 && g.At(g.taken[i]).Count > 1; tries-- {
			if free, found := g.Unused(g.random); found {
				g.assign(&g.args[i], int64(free))
			}
		}
	}
}

func (g *group) move(position int, value int64) bool {
	holder, vacated := g.At(int(value)), int64(g.taken[position])
	if holder.Count == 1 && g.At(int(vacated)).Count <= 1 {
		g.assign(&g.args[holder.Who], vacated)
	}
	return g.assign(&g.args[position], value)
}
