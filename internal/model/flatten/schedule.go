package flatten

import "github.com/whittle/whittle/internal/model/spec"

func (w *writer) runs(t spec.Tasks[sum], i int) boolean {
	if t.Presences == nil {
		return constant(0).below(t.Durations[i]).truth(w)
	}
	return w.allOf(constant(0).below(t.Durations[i]), t.Presences[i].is(1))
}

func end(t spec.Tasks[sum], i int) sum { return t.Starts[i].plus(t.Durations[i]) }

// apart lists the ways in which two tasks do not meet.
func (w *writer) apart(t spec.Tasks[sum], i, j int) []condition {
	return []condition{w.runs(t, i).not(), w.runs(t, j).not(), end(t, i).atMost(t.Starts[j]), end(t, j).atMost(t.Starts[i])}
}

// noOverlap tells which task is next by how many run before each.
func (s *statement) noOverlap(t spec.Tasks[sum], setups [][]int) {
	for i, j := range pairs(len(t.Starts)) {
		s.need(s.anyOf(s.apart(t, i, j)...))
	}
	ranks := make([]sum, len(setups))
	for i := range ranks {
		earlier := make([]sum, len(ranks))
		for j := range earlier {
			earlier[j] = s.indicator(s.allOf(s.runs(t, j), t.Starts[j].below(t.Starts[i])))
		}
		ranks[i] = s.named(total(earlier...), 0, int64(len(ranks)))
	}
	for i, row := range setups {
		for j, setup := range row {
			if i != j && setup > 0 {
				isNext := s.allOf(s.runs(t, i), s.runs(t, j), ranks[j].minus(ranks[i]).is(1))
				s.need(s.implies(isNext, end(t, i).plus(constant(setup)).atMost(t.Starts[j])))
			}
		}
	}
}

// cumulative looks at each start, since a load peaks at one.
func (s *statement) cumulative(r spec.Resource[sum]) {
	s.need(r.Capacity.atLeast(constant(0)))
	for _, time := range r.Starts {
		loads := make([]sum, len(r.Starts))
		for i, start := range r.Starts {
			loads[i] = s.onlyIf(s.allOf(s.runs(r.Tasks, i), start.atMost(time), time.below(end(r.Tasks, i))), r.Demands[i])
		}
		s.need(total(loads...).atMost(r.Capacity))
	}
}

// pausing adds the length of each break that the start is near enough before.
func (s *statement) pausing(p spec.Pausing, start, end sum) {
	lo, hi := start.bounds()
	parts := []sum{start, constant(p.Work)}
	for _, b := range p.Breaks {
		first := max(p.Time(p.Worked(b.From)-p.Work+1), lo)
		if min(first, b.From) > hi || b.To <= lo {
			continue
		}
		isBefore := start.below(constant(b.From))
		s.need(s.anyOf(isBefore, start.atLeast(constant(min(b.To, hi+1)))))
		parts = append(parts, s.onlyIf(s.allOf(start.atLeast(constant(min(first, hi+1))), isBefore), constant(b.To-b.From)))
	}
	s.need(total(parts...).equals(end))
}
