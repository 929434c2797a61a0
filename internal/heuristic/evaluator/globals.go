package evaluator

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint"
	"github.com/whittle/whittle/internal/constraint/kind"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// function returns a new node for a constraint's result.
func (c *compiler) function(f spec.Functional, scope []csp.Var) expr {
	g, args := &c.network, c.views(spec.FunctionOf(scope).Arguments)
	if w, ok := f.(spec.Weighing); ok {
		value, weights := w.Weighs()
		for i, weight := range weights {
			args[i] = c.within(args[i], span{int64(value), int64(value)}).times(int64(weight))
		}
		return c.sum(args...)
	}
	if _, ok := f.(spec.Selecting); ok {
		return c.selection(args)
	}
	read := g.reader(args)
	return c.add(node{kind: function, args: args, compute: func() int64 {
		if result, defined := f.Apply(read()); defined {
			return result
		}
		return undefined
	}})
}

// selection returns a new node for the argument that the last one chooses. It does not wake for the others.
func (c *compiler) selection(args []expr) expr {
	g, array, index := &c.network, args[:len(args)-1], &args[len(args)-1]
	gates := make([]*expr, len(array))
	for i := range gates {
		gates[i] = new(c.within(*index, span{int64(i), int64(i)}))
	}
	return c.add(node{kind: function, args: args, gates: gates, compute: func() int64 {
		if i := g.of(index); i >= 0 && i < int64(len(array)) {
			return g.of(&array[i])
		}
		return undefined
	}})
}

// reader returns a function that gives the arguments' values, always in one slice.
func (g *network) reader(args []expr) func() []int {
	values := make([]int, len(args))
	return func() []int {
		g.Step(2 * len(args))
		for i := range args {
			values[i] = int(g.of(&args[i]))
		}
		return values
	}
}

// violations returns a new node that is 0 if a constraint holds, and otherwise more.
func (c *compiler) violations(con csp.Constraint) expr {
	g, s, args := &c.network, spec.Of(con), c.views(con.Scope())
	own, read := part{Evaluator: c.Evaluator, node: int32(len(c.nodes)), args: args}, g.reader(args)
	test := func() int64 {
		g.Change(len(args))
		return indicator(!s.Holds(read()))
	}
	n := node{kind: function, span: everything, args: args, compute: test}
	if start := c.counterOf(con); start != nil {
		n.kind, n.compute = counter, func() int64 {
			counter, violations := start(read())
			if counter == nil {
				g.nodes[own.node].kind, g.nodes[own.node].compute = function, test
			}
			g.nodes[own.node].counter = counter
			c.addSwaps(own, counter)
			return int64(max(violations, 0))
		}
	} else if m := measureOf(s); m != nil {
		n.compute = func() int64 { return int64(m.Violations(read())) }
		c.addMoves(own, m)
	}
	return c.add(n)
}

// counting is local.Counting.
type counting interface {
	NewCounter(values []int) (c kind.Counter, violations int)
}

// counterOf returns what starts the constraint's counter, or nil.
func (c *compiler) counterOf(con csp.Constraint) func(values []int) (kind.Counter, int) {
	if own, ok := spec.Of(con).(counting); ok {
		return own.NewCounter
	}
	k, ok := constraint.KindOf(spec.Of(con)).(kind.Counted)
	if !ok {
		return nil
	}
	least, greatest := snapshot.Hull(con.Scope(), c.domains)
	return func(values []int) (kind.Counter, int) { return k.NewCounter(values, least, greatest) }
}

func measureOf(s spec.Spec) kind.Measure {
	if k, ok := constraint.KindOf(s).(kind.Measured); ok {
		return k.NewMeasure()
	}
	return nil
}
