package evaluator

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/spec"
)

// What a list reads while it sets its variables, as tasks are placed by their
// predecessors' ends and by their own durations.

// Probes makes them, while the evaluator is built.
type Probes struct {
	*compiler
	visited []int // by node: the latest walk that met it
	walks   int
	depth   int // of the minimum in hand
}

// A Probe is a number that the evaluator keeps.
type Probe struct {
	expr
	follows bool // it may have to be worked out
}

// Constant returns the probe of a fixed number.
func Constant(v int64) Probe { return Probe{expr: constant(v)} }

// Get returns a probe's number.
func (s *Evaluator) Get(p *Probe) int64 {
	if p.follows {
		s.settleUpTo(p.node)
	}
	return s.of(&p.expr)
}

// CostSoFar returns the cost, without working out the violations.
func (s *Evaluator) CostSoFar() int64 {
	s.settleUpTo(s.costKnownAt)
	return s.Cost()
}

// probe also appends the driven variables that e depends on, and marks the searched ones as steering.
func (p *Probes) probe(e expr, reads *[]int) Probe {
	p.walks++
	p.visited = append(p.visited, make([]int, len(p.nodes)-len(p.visited))...)
	for stack := []expr{e}; len(stack) > 0; p.Read(1) {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if top.coef == 0 || p.visited[top.node] == p.walks {
			continue
		}
		p.visited[top.node] = p.walks
		switch n := &p.nodes[top.node]; {
		case n.kind != input:
			stack = append(stack, n.args...)
		case n.mover == byList:
			*reads = append(*reads, n.variable)
		default:
			n.mover = bySteering
		}
	}
	return Probe{e, e.coef != 0 && p.nodes[e.node].kind != input}
}

// Of returns the probe of a view, and appends the driven variables that it depends on.
func (p *Probes) Of(x csp.Var, reads *[]int) Probe { return p.probe(p.view(x), reads) }

// Truth is like [Probes.Of], for the number that is 1 while a literal holds.
func (p *Probes) Truth(l csp.Literal, reads *[]int) Probe { return p.probe(p.truth(l), reads) }

// A Floor is a least value that a constraint gives a variable, while its other alternatives fail.
type Floor struct {
	least, binds Probe
	divisor      int64
	// The driven variables that the value depends on, and those that decide whether it binds.
	Reads, GuardReads []int
}

// Under returns a floor's value, and whether it binds.
func (s *Evaluator) Under(f *Floor) (least int64, binds bool) {
	if s.Get(&f.binds) == 0 {
		return 0, false
	}
	return divideUp(s.Get(&f.least), f.divisor), true
}

func divideUp(v, divisor int64) int64 {
	if divisor == 1 {
		return v
	}
	return v/divisor + min(max(v%divisor, 0), 1)
}

// maxFloorTerms keeps long sums from giving floors. Any of their terms could give way instead.
const maxFloorTerms = 4

// maxNesting limits how many minima a floor passes through.
const maxNesting = 4

// Floors returns those of a view of a driven variable.
func (p *Probes) Floors(x csp.Var) (floors []Floor) {
	for _, u := range p.uses[x.Index()] {
		floors = append(floors, p.floorsOfLeast(x, u)...)
		if sign, ok := p.holdsUp(x, u); ok && len(alternatives(p.rules[u.rule].Constraint)[u.part].Scope()) <= maxFloorTerms {
			least, binds, divisor := p.floor(x, u, sign)
			f := Floor{divisor: divisor}
			f.least, f.binds = p.probe(least, &f.Reads), p.probe(binds, &f.GuardReads)
			floors = append(floors, f)
		}
	}
	return floors
}

// floorsOfLeast passes the floors of a minimum on to one of its arguments, as from a phase to its parts.
func (p *Probes) floorsOfLeast(x csp.Var, u use) (floors []Floor) {
	r := &p.rules[u.rule]
	if _, isLeast := spec.Of(r.Constraint).(spec.Min); !isLeast || r.defines == none || r.defines == x.Index() || p.depth == maxNesting {
		return nil
	}
	argument := through(r.scope[u.position], behind(x, expr{coef: 1}))
	if argument.coef < 0 {
		return nil
	}
	p.depth++
	floors = p.Floors(spec.FunctionOf(r.scope).Result)
	p.depth--
	for i := range floors {
		floors[i].least.offset -= argument.offset * floors[i].divisor
	}
	return floors
}

// Adopt has the list drive a variable too, if that would be searched although it must come
// after another, as a task's start must. It must be called before any probe is made.
func (p *Probes) Adopt(x csp.Var) bool {
	comesAfter := func(u use) bool {
		l, isSum := spec.Of(p.rules[u.rule].Constraint).(spec.Linear)
		_, ok := p.holdsUp(x, u)
		return ok && isSum && l.Op != spec.Eq && len(l.Coefs) > 1 && len(l.Coefs) <= maxFloorTerms
	}
	role := &p.roles[x.Index()]
	if role.kind != searched || p.size(x) <= 2 || !slices.ContainsFunc(p.uses[x.Index()], comesAfter) {
		return false
	}
	role.kind = driven
	return true
}
