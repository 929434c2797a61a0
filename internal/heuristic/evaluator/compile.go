package evaluator

import (
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint"
	"github.com/whittle/whittle/internal/constraint/kind"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// decompose returns the parts of the constraints, or false if they are too large in all.
func decompose(constraints []csp.Constraint) (parts []csp.Constraint, ok bool) {
	const maxPlaces = 1 << 20 // in all scopes together
	places := 0
	for c, s := range snapshot.Stated[spec.Spec](constraints) {
		own := slices.Values([]csp.Constraint{c})
		if k, ok := constraint.KindOf(s).(kind.Decomposable); ok {
			own = k.Decompose(c)
		}
		for part := range own {
			parts, places = append(parts, part), places+len(part.Scope())
			if places > maxPlaces {
				return nil, false
			}
		}
	}
	return parts, true
}

// A compiler builds the network of a plan, each variable when it is first read.
type compiler struct {
	*Evaluator
	*plan
	progress []progress       // by variable
	words    map[int]*[]*word // by length
	cyclic   bool
}

type progress uint8

const (
	unread progress = iota
	underway
	done
)

func (c *compiler) add(n node) expr {
	c.nodes = append(c.nodes, n)
	c.Build(2 + len(n.args))
	return expr{node: int32(len(c.nodes) - 1), coef: 1}
}

func (c *compiler) sum(args ...expr) expr {
	return c.add(node{kind: sum, span: everything, args: args})
}

// confine gives a new node the domain of a view.
func (c *compiler) confine(e expr, x csp.Var) expr {
	n := &c.nodes[e.node]
	n.span = c.bounds(x)
	if c.size(x) <= n.hi-n.lo {
		view := through(x, expr{coef: 1})
		for lo, hi := range c.domains[x.Index()].Ranges() {
			a, b := view.at(int64(lo)), view.at(int64(hi))
			n.holed = append(n.holed, span{min(a, b), max(a, b)})
		}
		if isNegated(x) {
			slices.Reverse(n.holed)
		}
	}
	return e
}

// through returns the view x of its variable, and behind the reverse.
func through(x csp.Var, variable expr) expr {
	negated, offset := x.View()
	if negated {
		variable = variable.times(-1)
	}
	return variable.plus(int64(offset))
}

func behind(x csp.Var, view expr) expr {
	negated, offset := x.View()
	if negated {
		return view.times(-1).plus(int64(offset))
	}
	return view.plus(-int64(offset))
}

func (c *compiler) view(x csp.Var) expr {
	i, role := x.Index(), &c.roles[x.Index()]
	switch {
	case c.progress[i] == done:
	case c.size(x) == 1:
		c.variables[i] = constant(int64(c.domains[i].Min()))
	case c.progress[i] == underway && role.kind == floored:
		c.variables[i], c.cyclic = behind(role.view, c.confine(c.add(node{kind: function}), role.view)), true
	case c.progress[i] == underway || role.kind <= driven: // a cycle of definitions is cut here
		n := node{kind: input, variable: i}
		if role.kind == driven {
			n.mover = byList
		}
		c.variables[i] = behind(x, c.confine(c.add(n), x))
		c.inputs = append(c.inputs, i)
	default:
		c.progress[i] = underway
		defined := c.definition(role)
		if c.progress[i] == underway {
			c.variables[i] = behind(role.view, defined)
		} else if role.kind == result {
			c.equate(defined, through(role.view, c.variables[i]))
		}
	}
	c.progress[i] = done
	return through(x, c.variables[i])
}

func (c *compiler) views(vars []csp.Var) []expr {
	args := make([]expr, len(vars))
	for i, x := range vars {
		args[i] = c.view(x)
	}
	return args
}

// terms returns the terms of a sum, but for some places.
func (c *compiler) terms(coefs []int64, vars []csp.Var, factor int64, except ...int) []expr {
	args := make([]expr, 0, len(vars)+1)
	for i, x := range vars {
		if !slices.Contains(except, i) {
			args = append(args, c.view(x).times(factor*coefs[i]))
		}
	}
	return args
}

func (c *compiler) definition(role *role) expr {
	if role.kind == floored {
		return c.highestFloor(role)
	}
	r := &c.rules[role.by.rule]
	switch s := spec.Of(r.Constraint).(type) {
	case spec.Logic:
		holds, bounds := c.truth(s.Parts[1-role.by.part].(csp.Constraint)), c.bounds(role.view)
		if c.holdsAtLeast(spec.Of(s.Parts[role.by.part]).(csp.Literal)) {
			holds = holds.not()
		}
		return holds.times(bounds.hi - bounds.lo).plus(bounds.lo)
	case spec.Linear:
		own, other := role.by.position, c.roles[r.defines].by.position
		sign, rest := s.Coefs[own], s.Constant-s.Coefs[other]*role.rest
		e := c.sum(append(c.terms(s.Coefs, r.scope, -sign, own, other), constant(sign*rest))...)
		if role.kind == slackOf {
			c.nodes[e.node].kind = slack
		}
		return c.confine(e, role.view)
	default:
		return c.confine(c.function(s.(spec.Functional), r.scope), role.view)
	}
}

// highestFloor returns the least value that a view's inequalities allow. Each counts
// only while the other alternatives of its rule fail.
func (c *compiler) highestFloor(role *role) expr {
	count := len(role.floors)
	args, divisors, gates := make([]expr, 2*count), make([]int64, count), make([]*expr, count)
	floors, guards := args[:count], args[count:]
	for i, u := range role.floors {
		sign, _ := c.holdsUp(role.view, u)
		floors[i], guards[i], divisors[i] = c.floor(role.view, u, sign)
		gates[i] = &guards[i]
	}
	var e expr
	if x := role.view; c.progress[x.Index()] == done {
		e = through(x, c.variables[x.Index()])
	} else {
		e = c.confine(c.add(node{kind: function}), x)
	}
	g, least := &c.network, c.nodes[e.node].lo
	c.nodes[e.node].gates, c.nodes[e.node].args = gates, args
	c.nodes[e.node].compute = func() int64 {
		g.Step(count)
		highest := least
		for i := range guards {
			if g.of(&guards[i]) != 0 {
				highest = max(highest, divideUp(g.of(&floors[i]), divisors[i]))
			}
		}
		return highest
	}
	return e
}

// floor reads a use that holds a view up, with the sign that [plan.holdsUp] gave.
func (c *compiler) floor(x csp.Var, u use, sign int64) (least, binds expr, divisor int64) {
	parts := alternatives(c.rules[u.rule].Constraint)
	l, _, _ := c.inequality(parts[u.part])
	scope := parts[u.part].Scope()
	own := through(scope[u.position], behind(x, expr{coef: 1})).times(sign * l.Coefs[u.position])
	least = c.total(c.terms(l.Coefs, scope, -sign, u.position)).plus(sign*l.Constant - own.offset)
	return least, c.within(c.total(c.truths(slices.Delete(parts, u.part, u.part+1))), span{0, 0}), own.coef
}

// total is a sum that needs no node if at most one term varies.
func (c *compiler) total(args []expr) expr {
	var only expr
	for _, arg := range args {
		switch {
		case arg.coef == 0:
			only.offset += arg.offset
		case only.coef == 0 && (arg.test || max(arg.coef, -arg.coef) == 1):
			only = arg.plus(only.offset)
		default:
			return c.sum(args...)
		}
	}
	return only
}

// within returns whether e, which is a test, a constant or a view of a node, lies in a span.
func (c *compiler) within(e expr, s span) expr {
	if e.test || e.coef == 0 {
		ifNot, ifSo := indicator(s.has(e.offset)), indicator(s.has(e.offset+e.coef))
		e.coef, e.offset = ifSo-ifNot, ifNot
		return e
	}
	a, b := (s.lo-e.offset)*e.coef, (s.hi-e.offset)*e.coef
	return expr{node: e.node, test: true, coef: 1, span: span{min(a, b), max(a, b)}}
}

func indicator(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

func spanOf(op spec.Op, k int64) (s span, inside bool) {
	return [...]span{spec.Eq: {k, k}, spec.Ne: {k, k}, spec.Le: {-far, k}, spec.Ge: {k, far}}[op], op != spec.Ne
}

// measure returns a number that is inside a span, or else outside, exactly when a
// constraint holds. It is a new node's, unless the constraint is a literal.
func (c *compiler) measure(con csp.Constraint) (e expr, s span, inside bool) {
	switch k := spec.Of(con).(type) {
	case csp.Literal:
		s, inside = spanOf(spec.Op(k.Op()), int64(k.Value()))
		return c.view(k.Var()), s, inside
	case spec.Linear:
		s, inside = spanOf(k.Op, k.Constant)
		return c.sum(c.terms(k.Coefs, con.Scope(), 1)...), s, inside
	case spec.Logic:
		parts := make([]expr, len(k.Parts))
		for i, part := range k.Parts {
			parts[i] = c.truth(part.(csp.Constraint))
		}
		switch n := int64(len(parts)); k.Connective {
		case spec.And:
			return c.sum(parts...), span{n, far}, true
		case spec.Xor:
			for len(parts) > 2 {
				parts = append(parts[2:], c.within(c.sum(parts[0], parts[1]), span{1, 1}))
			}
			return c.sum(parts...), span{1, 1}, true
		case spec.Iff:
			return c.sum(parts[0].not(), parts[1]), span{1, 1}, true
		case spec.Not, spec.Implies:
			parts[0] = parts[0].not()
		}
		return c.sum(parts...), span{1, far}, true
	}
	return c.violations(con), span{-far, 0}, true
}

func (c *compiler) truth(con csp.Constraint) expr {
	e, s, inside := c.measure(con)
	if inside {
		return c.within(e, s)
	}
	return c.within(e, s).not()
}

func (c *compiler) truths(constraints []csp.Constraint) []expr {
	truths := make([]expr, len(constraints))
	for i, con := range constraints {
		truths[i] = c.truth(con)
	}
	return truths
}

func (c *compiler) equate(a, b expr) { c.nodes[c.sum(a, b.times(-1)).node].span = span{0, 0} }

func (c *compiler) require(r *rule) {
	k := spec.Of(r.Constraint)
	if f, isFunction := k.(spec.Functional); isFunction {
		x := spec.FunctionOf(r.scope).Result
		if e := c.confine(c.function(f, r.scope), x); c.size(x) > 1 {
			c.equate(e, c.view(x))
		}
		return
	}
	e, s, inside := c.measure(r.Constraint)
	switch _, isLiteral := k.(csp.Literal); {
	case isLiteral || !inside:
		c.equate(c.within(e, s), constant(indicator(inside)))
	default:
		c.nodes[e.node].span = s
	}
}

// link gives each node its readers, and leaves every one awake.
func (c *compiler) link() {
	c.values, c.awake = make([]int64, len(c.nodes)), newQueue(len(c.nodes))
	tests := make([]int64, len(c.nodes))
	for i := range c.nodes {
		c.values[i] = c.nodes[i].nearest(0)
		for _, arg := range c.nodes[i].args {
			tests[arg.node] += indicator(arg.test && arg.lo == arg.hi)
		}
	}
	for i := range c.nodes {
		if n := &c.nodes[i]; tests[i] > 2 && n.lo > -far && n.hi < far && n.hi-n.lo < 4*tests[i] {
			n.onValue = make([][]edge, n.hi-n.lo+1)
		}
	}
	for i := range c.nodes {
		n := &c.nodes[i]
		coefs, varying := 0.0, 0.0
		for j := range n.args {
			e := edge{arg: &n.args[j], to: int32(i), position: int32(j)}
			if j < len(n.gates) {
				e.gate = n.gates[j]
			}
			n.total += c.of(e.arg)
			if e.arg.coef != 0 {
				c.nodes[e.arg.node].listen(e)
				coefs, varying = coefs+math.Abs(float64(e.arg.coef)), varying+1
			}
		}
		n.unit = (varying + 1) / (coefs + 1)
		if n.kind == counter {
			n.total = n.compute()
		}
		if n.kind != input {
			c.save(int32(i))
			c.awake.add(int32(i))
		}
	}
}

func (n *node) listen(e edge) {
	if v := e.arg.lo; n.onValue != nil && e.arg.test && v == e.arg.hi && n.has(v) {
		n.onValue[v-n.lo] = append(n.onValue[v-n.lo], e)
	} else {
		n.readers = append(n.readers, e)
	}
}
