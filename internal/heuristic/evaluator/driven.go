package evaluator

import (
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
)

// What a list asks of the evaluator. The list sets the variables that it drives, as often as it
// likes, and decides which states to keep.

// maxTied is the most driven variables that a narrow constraint has.
const maxTied = 4

// tie finds the driven variables behind each node.
func (s *Evaluator) tie(vars []csp.Var) {
	s.costWeight, s.ties = 1, make([][]int, len(s.nodes))
	s.inputs = slices.DeleteFunc(s.inputs, func(x int) bool {
		switch i := s.variables[x].node; s.nodes[i].mover {
		case byList:
			s.read, s.ties[i] = append(s.read, vars[x]), []int{x}
		case bySteering:
			s.steering = append(s.steering, x)
		default:
			return false
		}
		return true
	})
	for i := range s.nodes {
		for _, arg := range s.nodes[i].args {
			for _, x := range s.ties[arg.node] {
				if len(s.ties[i]) <= maxTied && !slices.Contains(s.ties[i], x) {
					s.ties[i] = append(s.ties[i], x)
				}
			}
		}
	}
}

// IsEmpty reports whether the list has left nothing to evaluate.
func (s *Evaluator) IsEmpty() bool { return len(s.nodes) == 1 }

// Driven returns the driven variables that matter.
func (s *Evaluator) Driven() []csp.Var { return s.read }

// Ties yields the driven variables of each narrow constraint.
func (s *Evaluator) Ties(yield func([]int) bool) {
	for _, tied := range s.ties {
		if 1 < len(tied) && len(tied) <= maxTied && !yield(tied) {
			return
		}
	}
}

// Broken yields the driven variables of each narrow constraint that is violated.
func (s *Evaluator) Broken(yield func([]int) bool) {
	for _, i := range s.violated {
		if tied := s.ties[i]; 0 < len(tied) && len(tied) <= maxTied && !yield(tied) {
			return
		}
	}
}

// Costs reports whether the cost can change.
func (s *Evaluator) Costs() bool { return s.cost.coef != 0 }

// Set gives a view of a driven variable the nearest value that it has.
func (s *Evaluator) Set(x csp.Var, value int64) {
	e := through(x, s.variables[x.Index()])
	if value = (value - e.offset) * e.coef; e.coef != 0 && value != s.values[e.node] {
		s.set(e.node, s.nodes[e.node].nearest(value))
	}
}

// follow brings the state up to date, and reports false if it had to take the changes back.
func (s *Evaluator) follow() bool {
	if !s.settle(math.Inf(1)) {
		s.undo()
		return false
	}
	s.sinceKept, s.countedSinceKept = append(s.sinceKept, s.trail...), append(s.countedSinceKept, s.counted...)
	s.accept()
	return true
}

// Score returns the weighted violations and the cost. A narrow constraint does not
// count if one of its variables is excused, which may be nil.
func (s *Evaluator) Score(excused func(x int) bool) (violations float64, cost int64) {
	if !s.follow() {
		violations = math.Inf(1)
	}
	for _, i := range s.violated {
		if n := &s.nodes[i]; excused == nil || len(s.ties[i]) > maxTied || !slices.ContainsFunc(s.ties[i], excused) {
			// The size of a violation counts for little, since it means nothing between two names.
			violations += n.weight / n.unit * (1 + math.Log1p(float64(n.violation)*n.unit)/4)
		}
	}
	s.Change(1 + len(s.violated))
	return violations, s.Cost()
}

// Vary tries a few moves of the searched variables, and makes those that do no harm.
func (s *Evaluator) Vary() {
	if len(s.inputs) == 0 || !s.follow() {
		return
	}
	for range 4 + min(8*len(s.violated), 32) {
		s.Change(2)
		x, value, found := s.choose()
		if found && s.shiftAndMend(x, value) && (s.rise < 0 || s.rise == 0 && s.costRise() <= 0) {
			s.follow()
		} else {
			s.undo()
		}
	}
}

func (s *Evaluator) shiftAndMend(x int32, value int64) bool {
	ok := s.shift(x, value) && s.settle(math.Inf(1))
	for links := maxMends; ok && s.rise > 0 && links > 0 && s.mend(); links-- {
		ok = s.settle(math.Inf(1))
	}
	return ok
}

// Steering returns the number of searched variables that the list reads. Only [Evaluator.Steer] moves them.
func (s *Evaluator) Steering() int { return len(s.steering) }

// A Request is a value for a variable.
type Request struct {
	Variable int
	Value    int64
}

// Request draws a change of a driven or steering variable that may mend a violation or lower the cost.
func (s *Evaluator) Request() (w Request, found bool) {
	var i int32
	var value int64
	if len(s.violated) > 0 {
		i, value, found = s.repair(s.violated[s.random.IntN(len(s.violated))])
	} else {
		i, value, found = s.cheapen()
	}
	if !found || s.nodes[i].mover == byValues {
		return w, false
	}
	x := s.nodes[i].variable
	return Request{x, s.variables[x].at(value)}, true
}

// Whim draws any change of a steering variable.
func (s *Evaluator) Whim() Request {
	x := s.steering[s.random.IntN(len(s.steering))]
	return Request{x, s.variables[x].at(s.otherValue(s.variables[x].node))}
}

// Steer changes a searched variable towards a request, and mends what it can of the harm.
// The list must then read its probes again.
func (s *Evaluator) Steer(w Request) {
	e := &s.variables[w.Variable]
	if !s.follow() || s.of(e) == w.Value {
		return
	}
	target := (w.Value - e.offset) * e.coef
	if e.test {
		target = s.nodes[e.node].nearest(e.lo)
	}
	x, value, found := s.pursue(e.node, target)
	s.isSteering = true
	if found && s.shiftAndMend(x, value) {
		s.follow()
	} else {
		s.undo()
	}
	s.isSteering = false
}

// Keep makes the state the one to revert to, and returns its cost.
func (s *Evaluator) Keep() int64 {
	s.follow()
	s.sinceKept, s.countedSinceKept = s.sinceKept[:0], s.countedSinceKept[:0]
	return s.Cost()
}

// Revert goes back to the state that was last kept.
func (s *Evaluator) Revert() {
	s.undo()
	s.revert()
	s.moves++
}

// RaiseWeights makes each violated constraint count for more, and returns their number.
func (s *Evaluator) RaiseWeights() int {
	for _, i := range s.violated {
		s.nodes[i].weight += s.nodes[i].unit
	}
	return len(s.violated)
}
