package simplex

import (
	"math"

	"github.com/whittle/whittle/internal/base/cancel"
)

// The dual simplex method (Lemke). Each variable outside the basis is on the bound that its
// reduced cost calls for, so the basis always proves a lower bound on the cost. A pivot takes
// out a basic variable that lies outside its bounds, and that raises the bound. The one to leave
// is the furthest out for the length of its row of the inverse (dual steepest edge; Forrest
// and Goldfarb). A pivot costs three or four sparse solves, and the entries of the rows that it adds up.

const leastWeight = 1e-6

// A Status is how solving ended.
type Status uint8

// The statuses.
const (
	Optimal Status = iota
	Unfinished
	Infeasible
)

// A coefficient is a variable's in the pivot row. Raising the variable by 1 lowers the leaving one by alpha.
type coefficient struct {
	*variable
	alpha float64
}

// Solve pivots for about so much work. It returns multipliers for the rows: with those the
// rows bound the cost or, if they cannot be met, contradict the bounds. Only an equation's is negative.
// They last until the next call.
func (s *Problem) Solve(budget int64) (Status, []Entry) {
	for end := s.meter.Work() + budget; ; {
		if s.stale && !s.refresh() {
			return Unfinished, nil
		}
		s.settle()
		leaving := s.chooseLeaving()
		if leaving == nil {
			return Optimal, s.Multipliers()
		}
		if s.meter.Work() >= end || cancel.Stopped(s.stop) {
			return Unfinished, s.Multipliers()
		}
		excess, estimate := leaving.excess(), leaving.weight
		s.fillInverseRow(leaving)
		if leaving.weight > 4*estimate { // rounding errors made it look better than it is
			continue
		}
		s.fillPivotRow()
		entering, passed := s.chooseEntering(excess)
		if entering.variable == nil {
			return Infeasible, s.scaledInverseRow(-math.Copysign(1, excess))
		}
		s.pivot(leaving, entering, passed)
	}
}

// Multipliers returns those that [Problem.Solve] last did, at an optimum.
// They are worked out from the true costs, so that they lose nothing to the perturbation.
func (s *Problem) Multipliers() []Entry {
	s.inverseRow.reset(len(s.rows))
	for p, v := range s.basis {
		if v.cost != 0 {
			s.inverseRow.add(int32(p), v.cost/s.costScale)
		}
	}
	s.meter.Step(2 * len(s.rows))
	s.factors.solveRow(&s.inverseRow)
	return s.scaledInverseRow(-s.costScale)
}

// scaledInverseRow returns a multiple of the inverse's row as multipliers, without those of the wrong sign.
func (s *Problem) scaledInverseRow(times float64) []Entry {
	s.result = s.result[:0]
	for _, i := range s.inverseRow.support {
		if slack, x := s.rows[i].slack, times*s.inverseRow.values[i]; x > 0 || slack.hi == 0 {
			s.result = append(s.result, Entry{i, x / slack.unit})
		}
	}
	s.meter.Read(len(s.inverseRow.support))
	return s.result
}

// excess returns how far the variable is above its bounds; below them it is negative.
func (v *variable) excess() float64 {
	switch {
	case v.value > v.hi+primalTolerance:
		return v.value - v.hi
	case v.value < v.lo-primalTolerance:
		return v.value - v.lo
	}
	return 0
}

// watch lists a basic variable if it is outside its bounds.
func (s *Problem) watch(v *variable) {
	if !v.listed && v.excess() != 0 {
		v.listed, s.outside = true, append(s.outside, v)
	}
}

func (s *Problem) chooseLeaving() (leaving *variable) {
	s.meter.Read(len(s.outside))
	best, kept := 0.0, s.outside[:0]
	for _, v := range s.outside {
		excess := v.excess()
		if excess == 0 {
			v.listed = false
			continue
		}
		kept = append(kept, v)
		if excess*excess > best*v.weight {
			leaving, best = v, excess*excess/v.weight
		}
	}
	s.outside = kept
	return leaving
}

// move changes a variable outside the basis. The basis follows at the next settle.
func (s *Problem) move(v *variable, to float64) {
	if to != v.value && !s.stale {
		s.shift.addAll(v.value-to, v.entries)
		s.meter.Read(len(v.entries))
	}
	s.add(v, to-v.value)
	v.value = to
}

func (s *Problem) add(v *variable, x float64) { v.value, s.cost = v.value+x, s.cost+v.cost*x }

func (s *Problem) settle() {
	if len(s.shift.support) > 0 {
		s.factors.solve(&s.shift)
		s.addToBasis(1, &s.shift)
		s.shift.reset(len(s.rows))
	}
}

func (s *Problem) addToBasis(times float64, change *vector) {
	for _, p := range change.support {
		v := s.basis[p]
		s.add(v, times*change.values[p])
		s.watch(v)
	}
	s.meter.Read(len(change.support))
}

// fillInverseRow also makes the variable's weight exact.
func (s *Problem) fillInverseRow(basic *variable) {
	s.inverseRow.reset(len(s.rows))
	s.inverseRow.add(basic.place, 1)
	s.factors.solveRow(&s.inverseRow)
	basic.weight = leastWeight
	for _, i := range s.inverseRow.support {
		basic.weight += s.inverseRow.values[i] * s.inverseRow.values[i]
	}
}

// fillPivotRow adds up the rows, so that of the basic variables only one is left.
func (s *Problem) fillPivotRow() {
	s.sums.reset(len(s.columns))
	s.pivotRow = s.pivotRow[:0]
	for _, i := range s.inverseRow.support {
		r, times := &s.rows[i], s.inverseRow.values[i]
		if !r.slack.isBasic() {
			s.pivotRow = append(s.pivotRow, coefficient{r.slack, times})
		}
		s.sums.addAll(times, r.entries)
		s.meter.Step(2 * len(r.entries))
	}
	for _, j := range s.sums.support {
		if alpha := s.sums.values[j]; math.Abs(alpha) > negligible && !s.columns[j].isBasic() {
			s.pivotRow = append(s.pivotRow, coefficient{s.columns[j], alpha})
		}
		s.sums.values[j] = 0
	}
	s.meter.Read(len(s.inverseRow.support) + len(s.sums.support))
	s.sums.support = s.sums.support[:0]
}

// pivot exchanges two variables, and flips those that the entering one has passed.
func (s *Problem) pivot(leaving *variable, entering candidate, passed []candidate) {
	p := leaving.place
	s.column.reset(len(s.rows))
	s.column.addAll(1, entering.entries)
	s.factors.solveEntering(&s.column)
	// The pivot has now been worked out twice. If the two differ, the factors have drifted.
	alpha := s.column.values[p]
	if math.Abs(alpha-entering.alpha) > 1e-6*math.Abs(entering.alpha) {
		s.stale = true
		if len(s.factors.updates) > 0 {
			return
		}
		alpha = entering.alpha
	}
	excess, bound := leaving.excess(), min(max(leaving.value, leaving.lo), leaving.hi)
	for _, c := range passed {
		s.move(c.variable, c.otherBound())
	}
	s.settle()

	dualStep := math.Copysign(entering.ratio, excess)
	for _, c := range s.pivotRow {
		c.reduced -= dualStep * c.alpha
	}
	s.meter.Read(len(s.pivotRow))
	primalStep := (leaving.value - bound) / alpha
	s.addToBasis(-primalStep, &s.column)
	entering.weight = s.updateWeights(leaving.weight, alpha)
	s.add(entering.variable, primalStep)
	entering.reduced, entering.place = 0, p
	leaving.value, leaving.reduced, leaving.place = bound, -dualStep, nonbasic
	s.basis[p] = entering.variable
	s.watch(entering.variable)
	s.factors.replace(p, alpha)
	s.stale = s.stale || s.factors.isWorn(s.refreshing)
	s.meter.Change(4)
}

func (v *variable) otherBound() float64 {
	if v.value == v.lo {
		return v.hi
	}
	return v.lo
}

// updateWeights follows a pivot, and returns the entering variable's weight.
func (s *Problem) updateWeights(weight, alpha float64) float64 {
	s.overlap.reset(len(s.rows))
	for _, i := range s.inverseRow.support {
		s.overlap.add(i, s.inverseRow.values[i])
	}
	s.factors.solve(&s.overlap)
	for _, p := range s.column.support {
		v, times := s.basis[p], s.column.values[p]/alpha
		v.weight = max(v.weight+times*(times*weight-2*s.overlap.values[p]), leastWeight)
	}
	s.meter.Read(len(s.column.support))
	return max(weight/(alpha*alpha), leastWeight)
}

// Isolate returns multipliers for tight rows, with which a column's coefficient is 1 and those of the other
// basic variables are 0. It returns none for a column that is on a bound. Solving has just found an optimum.
func (s *Problem) Isolate(column int) []Entry {
	v := s.columns[column]
	s.result = s.result[:0]
	if !v.isBasic() {
		return nil
	}
	s.fillInverseRow(v)
	for _, i := range s.inverseRow.support {
		if s.Tight(int(i)) {
			s.result = append(s.result, Entry{i, s.inverseRow.values[i] * v.unit / s.rows[i].slack.unit})
		}
	}
	return s.result
}
