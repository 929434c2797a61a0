// Package evaluator keeps a model's violations and its cost up to date while a local search
// changes the variables that decide them. It also has the moves that change a few values.
//
// plan.go says which variables follow others, compile.go turns those and the constraints into the nodes
// of network.go, and values.go searches the rest. A list drives some of them instead: see driven.go.
package evaluator

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// An Evaluator is a value for each variable, and all that follows from them.
type Evaluator struct {
	network
	random    *rand.Rand
	stop      *atomic.Bool
	variables []expr
	inputs    []int // the variables that are searched
	shapes    []shape

	moves   int64 // made so far
	refused int   // tries since the score fell or the weights rose

	read       []csp.Var // the driven variables that matter
	ties       [][]int   // by node: the driven variables that it depends on, or more than maxTied of them
	steering   []int     // the searched variables that the list reads
	isSteering bool      // they may move now
	remembered []int64   // by node
}

// A List is how an ordered list takes part. The zero List is none.
type List struct {
	// Drives reports whether the list sets a variable. No move of the evaluator's changes it then.
	Drives func(x int) bool
	// Reads, if set, asks for what the list will read while it sets them.
	Reads func(*Probes)
}

// New returns the evaluator of a problem that has no empty domain. It
// returns nil if there is too much to search, or if it is stopped.
func New(p *snapshot.Problem, list List, random *rand.Rand, stop *atomic.Bool) *Evaluator {
	constraints, ok := decompose(p.Constraints)
	if !ok {
		return nil
	}
	plan := newPlan(p, constraints, list.Drives, stop)
	if plan == nil {
		return nil
	}
	s := &Evaluator{random: random, stop: stop, variables: make([]expr, len(p.Vars))}
	s.nodes = make([]node, 0, len(plan.rules)+len(p.Vars)+2) // growing would copy large nodes again and again
	c := compiler{Evaluator: s, plan: plan, progress: make([]progress, len(p.Vars)), words: map[int]*[]*word{}}
	c.sum()                // for constants to refer to
	if list.Reads != nil { // first, so that to read them settles nothing else
		list.Reads(&Probes{compiler: &c})
	}
	if len(p.Costs) > 0 {
		s.cost = c.total(c.terms(p.Costs[0].Coefs, p.Costs[0].Vars, 1)).plus(p.Costs[0].Constant)
	}
	s.costKnownAt = int32(len(s.nodes) - 1)
	if c.cyclic {
		s.costKnownAt = math.MaxInt32
	}
	for i := range c.rules {
		if cancel.Stopped(stop) {
			return nil
		}
		if c.rules[i].defines == none {
			c.require(&c.rules[i])
		}
	}
	for i, x := range p.Vars {
		if c.roles[i].kind > driven {
			c.view(x)
		}
	}
	for i, d := range p.Domains {
		if c.progress[i] == unread { // by anything
			c.variables[i] = constant(int64(d.Min()))
		}
	}
	c.link()
	if list.Drives != nil {
		s.tie(p.Vars)
	}
	s.isSteering = true
	s.arrange()
	s.isSteering = false
	if !s.settle(math.Inf(1)) {
		return nil
	}
	s.accept()
	s.resetWeights(1)
	return s
}

// Violated returns the number of violated constraints.
func (s *Evaluator) Violated() int { return len(s.violated) }

// Cost returns that of the state.
func (s *Evaluator) Cost() int64 { return s.of(&s.cost) }

// Searched returns the number of variables that are left to the evaluator's own moves.
func (s *Evaluator) Searched() int { return len(s.inputs) }

// Load gives the searched variables their values in a solution, given by variable.
func (s *Evaluator) Load(solution func(x int) int) {
	s.isSteering = true
	for _, x := range slices.Concat(s.inputs, s.steering) {
		s.assign(&s.variables[x], int64(solution(x)))
	}
	s.isSteering = false
}

// Remember notes the state for [Evaluator.Remembered].
func (s *Evaluator) Remember() {
	s.remembered = append(s.remembered[:0], s.values...)
	s.Step(len(s.values) / 4)
}

// Remembered returns that state, by variable.
func (s *Evaluator) Remembered() []int {
	values := make([]int, len(s.variables))
	for x := range values {
		e := &s.variables[x]
		values[x] = int(e.at(s.remembered[e.node]))
	}
	return values
}
