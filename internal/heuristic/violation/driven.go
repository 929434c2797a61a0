package violation

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// A Driven search keeps the violations and the cost for another search, which sets some
// of the variables and decides which states to keep. It searches only the other variables.
type Driven struct {
	search *search
	read   []csp.Var
	ties   [][]int // by node: the driven variables that it depends on, or more than maxTied of them
	undone []saved // the inputs' values when the state was last kept, oldest first
}

// maxTied is the most driven variables that a narrow constraint has.
const maxTied = 4

// held is a constraint that always holds, and the shape that keeps moves off its variables.
type held struct {
	part
	vars []csp.Var
}

func (h *held) Scope() []csp.Var   { return h.vars }
func (*held) Holds([]int) bool     { return true }
func (*held) arrange()             {}
func (*held) move(int, int64) bool { return false }

// NewDriven is newSearch for a problem in which some variables are set from outside.
func NewDriven(p *snapshot.Problem, isDriven func(x int) bool, random *rand.Rand, stop *atomic.Bool) *Driven {
	used := make([]bool, len(p.Vars))
	for _, c := range append(slices.Clip(p.Constraints), p.Costs[0].AtMost(0)) {
		for _, x := range c.Scope() {
			used[x.Index()] = true
		}
	}
	h, own := &held{}, *p
	own.Domains = slices.Clone(p.Domains)
	for i, x := range p.Vars {
		if d := p.Domains[i]; !used[i] {
			own.Domains[i] = csp.Range(d.Min(), d.Min())
		} else if isDriven(i) {
			h.vars = append(h.vars, x)
		}
	}
	own.Constraints = append([]csp.Constraint{h}, p.Constraints...)
	s := newSearch(&own, random, stop)
	if s == nil {
		return nil
	}
	s.inputs, s.costWeight = slices.DeleteFunc(s.inputs, isDriven), 1
	d := &Driven{search: s, read: h.vars, ties: make([][]int, len(s.nodes))}
	for _, x := range h.vars {
		if e := s.variables[x.Index()]; e.coef != 0 {
			d.ties[e.node] = []int{x.Index()}
		}
	}
	for i := range s.nodes {
		for _, arg := range s.nodes[i].args {
			for _, x := range d.ties[arg.node] {
				if len(d.ties[i]) <= maxTied && !slices.Contains(d.ties[i], x) && int32(i) != h.node {
					d.ties[i] = append(d.ties[i], x)
				}
			}
		}
	}
	return d
}

// Read returns the driven variables that matter.
func (d *Driven) Read() []csp.Var { return d.read }

// Ties yields the driven variables of each narrow constraint.
func (d *Driven) Ties(yield func([]int) bool) {
	for _, tied := range d.ties {
		if 1 < len(tied) && len(tied) <= maxTied && !yield(tied) {
			return
		}
	}
}

// Broken yields the driven variables of each narrow constraint that is violated.
func (d *Driven) Broken(yield func([]int) bool) {
	for _, i := range d.search.violated {
		if tied := d.ties[i]; 0 < len(tied) && len(tied) <= maxTied && !yield(tied) {
			return
		}
	}
}

// Costs reports whether the cost can change.
func (d *Driven) Costs() bool { return d.search.cost.coef != 0 }

// CanMove is [search.CanMove].
func (d *Driven) CanMove() bool { return d.search.CanMove() }

// Work returns the work done so far.
func (d *Driven) Work() int64 { return d.search.Work() }

// Set gives a driven variable the nearest value that it has.
func (d *Driven) Set(x int, value int64) {
	if s, e := d.search, &d.search.variables[x]; e.coef != 0 {
		s.set(e.node, s.nodes[e.node].nearest((value-e.offset)*e.coef))
	}
}

// Load gives the searched variables their values in a solution.
func (d *Driven) Load(solution func(x int) int) {
	for _, x := range d.search.inputs {
		d.Set(x, int64(solution(x)))
	}
}

// follow brings the state up to date, and reports false if it had to take the changes back.
func (d *Driven) follow() bool {
	s := d.search
	if !s.settle(math.Inf(1)) {
		s.undo()
		return false
	}
	for _, was := range s.trail {
		if s.nodes[was.node].kind == input {
			d.undone = append(d.undone, was)
		}
	}
	s.commit()
	s.moves++
	return true
}

// Score returns the weighted violations and the cost. A narrow constraint does not count if one of its variables is excused.
func (d *Driven) Score(excused func(x int) bool) (violations float64, cost int64) {
	s := d.search
	if !d.follow() {
		violations = math.Inf(1)
	}
	for _, i := range s.violated {
		if n := &s.nodes[i]; len(d.ties[i]) > maxTied || !slices.ContainsFunc(d.ties[i], excused) {
			// The size of a violation counts for little, since it means nothing between two names.
			violations += n.weight / n.unit * (1 + math.Log1p(float64(n.violation)*n.unit)/4)
		}
	}
	s.Change(1 + len(s.violated))
	return violations, s.of(&s.cost)
}

// Vary tries a few moves of the searched variables, and makes those that do no harm.
func (d *Driven) Vary() {
	s := d.search
	if !s.CanMove() || !d.follow() {
		return
	}
	for range 4 + min(8*len(s.violated), 32) {
		s.Change(2)
		x, value, found := s.choose()
		ok := found && s.shift(x, value) && s.settle(math.Inf(1))
		for links := maxMends; ok && s.rise > 0 && links > 0; links-- {
			ok = s.mend() && s.settle(math.Inf(1))
		}
		if ok && (s.rise < 0 || s.rise == 0 && s.costRise() <= 0) {
			d.follow()
		} else {
			s.undo()
		}
	}
}

// Keep makes the state the one to revert to, and returns its cost.
func (d *Driven) Keep() int64 {
	d.follow()
	d.undone = d.undone[:0]
	return d.search.of(&d.search.cost)
}

// Revert goes back to the state that was last kept.
func (d *Driven) Revert() {
	d.follow()
	for _, was := range slices.Backward(d.undone) {
		d.search.set(was.node, was.value)
	}
	d.Keep()
}

// RaiseWeights makes each violated constraint count for more, and returns their number.
func (d *Driven) RaiseWeights() int {
	for _, i := range d.search.violated {
		d.search.nodes[i].weight += d.search.nodes[i].unit
	}
	return len(d.search.violated)
}

// Remember takes the state for the best solution.
func (d *Driven) Remember() {
	s := d.search
	s.best = append(s.best[:0], s.values...)
	s.Step(len(s.values) / 4)
}

// Value is [search.Value].
func (d *Driven) Value(x int) int { return d.search.Value(x) }
