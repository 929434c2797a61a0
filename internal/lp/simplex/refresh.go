package simplex

import (
	"github.com/whittle/whittle/internal/base/cancel"
)

// refresh factorises the basis, and works out the reduced costs and the values from the problem's
// own numbers, which forgets the rounding errors of the pivots. It reports false if it is stopped.
func (s *Problem) refresh() bool {
	began := s.meter.Work()
	if !s.factorise() {
		return false
	}
	s.price()
	for _, v := range s.outside {
		v.listed = false
	}
	s.outside, s.cost, s.stale = s.outside[:0], 0, false
	s.shift.reset(len(s.rows))
	for i, r := range s.rows {
		s.shift.add(int32(i), r.limit)
		s.putOnBound(r.slack)
	}
	for _, v := range s.columns {
		s.putOnBound(v)
	}
	s.settle()
	for _, v := range s.basis {
		s.watch(v)
	}
	s.meter.Change(len(s.rows))
	s.meter.Read(2 * len(s.columns))
	s.refreshing = s.meter.Work() - began
	for _, v := range s.basis {
		if v.weight == 0 && !cancel.Stopped(s.stop) { // it is new
			s.fillInverseRow(v)
		}
	}
	return true
}

// putOnBound gives a variable outside the basis its value, and leaves a basic one at 0 for the next settle.
func (s *Problem) putOnBound(v *variable) {
	bound := v.cheaperBound(v.value == v.hi && v.lo < v.hi)
	v.value = 0
	if !v.isBasic() {
		s.move(v, bound)
	}
}

func (s *Problem) price() {
	prices := &s.inverseRow
	prices.reset(len(s.rows))
	for _, v := range s.columns {
		v.reduced = v.cost/s.costScale + v.perturbation
		if v.isBasic() {
			prices.add(v.place, v.reduced)
		}
	}
	s.factors.solveRow(prices)
	for i, r := range s.rows {
		r.slack.reduced = -prices.values[i]
	}
	for _, v := range s.columns {
		v.reduced -= prices.dot(v.entries)
		s.meter.Step(len(v.entries))
	}
	for _, v := range s.basis {
		v.reduced = 0
	}
}
