package flatten

import (
	"slices"

	"github.com/whittle/whittle/internal/model/spec"
)

// circuit walks from the first member, and must be back after as many steps as there are members, and no sooner.
func (s *statement) circuit(next []sum, optional bool) {
	n := len(next)
	if n == 0 {
		return
	}
	s.different(next)
	start, members := constant(0), constant(n)
	if optional {
		isMember, starts := make([]sum, n), make([]sum, n)
		for i := range next {
			isMember[i] = s.indicator(next[i].isNot(i))
			starts[i] = constant(n - 1).minus(isMember[i].times(int64(n - 1 - i)))
		}
		start, members = s.value(s.extremum("array_int_minimum", starts)), s.named(total(isMember...), 0, int64(n))
	}
	successors, node := s.array(s.positions(next, n)), start
	for steps := 1; steps <= n; steps++ {
		node = s.value(s.entry(successors, node))
		s.need(s.implies(constant(steps).below(members), node.differs(start)), s.implies(members.is(steps), node.equals(start)))
	}
}

// routes enters each stop once unless it is skipped. Steps that double in length show that each route reaches the depot.
func (s *statement) routes(f spec.Fleet[sum]) {
	n, depot := len(f.Next), []sum{constant(0)}
	next := slices.Concat(depot, s.positions(f.Next[1:], n))
	vehicles := s.array(slices.Concat(depot, f.Vehicle[1:]))
	last := slices.Clone(next)
	for reached := 1; reached < n-1; reached *= 2 {
		ahead := s.array(last)
		for stop := 1; stop < n; stop++ {
			last[stop] = s.value(s.entry(ahead, last[stop]))
		}
	}
	s.positions(f.First[1:], 2)
	s.need(total(f.First[1:]...).equals(f.Used))
	for stop := 1; stop < n; stop++ {
		entries := []sum{f.First[stop]} // a stop that is skipped enters itself
		for _, to := range next[1:] {
			entries = append(entries, s.indicator(to.is(stop)))
		}
		isSkipped, vehicle := next[stop].is(stop), f.Vehicle[stop]
		s.need(total(entries...).is(1),
			s.anyOf(isSkipped, last[stop].is(0)),
			s.implies(isSkipped, vehicle.is(0)),
			s.implies(f.First[stop].is(1), vehicle.is(stop)),
			s.anyOf(next[stop].is(0), s.value(s.entry(vehicles, next[stop])).equals(vehicle)))
	}
}

func (s *statement) mix(m spec.Mix[sum]) {
	next := slices.Concat([]sum{constant(0)}, s.positions(m.Next[1:], len(m.Next)))
	kinds, begun := s.array(slices.Concat([]sum{constant(0)}, m.Kind[1:])), make([][]sum, len(m.UsedOf))
	for stop := 1; stop < len(next); stop++ {
		kind := m.Kind[stop]
		s.need(kind.atLeast(constant(spec.NoKind)), kind.below(constant(len(begun))),
			s.implies(next[stop].is(stop), kind.is(spec.NoKind)),
			s.implies(kind.is(spec.NoKind), next[stop].is(stop)),
			s.anyOf(next[stop].is(0), s.value(s.entry(kinds, next[stop])).equals(kind)))
		for k := range begun {
			begun[k] = append(begun[k], s.indicator(s.allOf(m.First[stop].atLeast(constant(1)), kind.is(k))))
		}
	}
	for k, used := range m.UsedOf {
		s.need(total(begun[k]...).equals(used))
	}
	s.need(total(m.UsedOf...).equals(m.Used))
}

func (s *statement) along(q spec.Quantity[sum], a spec.Along) {
	reaches := func(arrival sum, to int) comparison {
		if a.Waits {
			return arrival.atMost(q.At[to])
		}
		return arrival.equals(q.At[to])
	}
	s.positions(q.Next[1:], len(q.Next))
	for stop := 1; stop < len(q.Next); stop++ {
		next, at := q.Next[stop], q.At[stop]
		for to := 1; to < len(q.Next); to++ {
			if to != stop {
				s.need(s.implies(next.is(to), reaches(at.plus(constant(a.Step(stop, to))), to)))
			}
		}
		for kind, limits := range a.Limits {
			otherKind := q.Kind[stop].isNot(kind)
			s.need(s.anyOf(otherKind, q.First[stop].atMost(constant(0)), reaches(constant(a.Opening(kind, stop)), stop)),
				s.anyOf(otherKind, next.isNot(0), at.atMost(constant(a.Closing(kind, stop)))))
			if a.IsLoad() {
				s.need(s.anyOf(otherKind, next.is(stop), at.atMost(constant(limits.End))))
			}
		}
	}
}

func (s *statement) duration(t spec.Timing[sum], d spec.Duration) {
	for last := 1; last < len(t.Next); last++ {
		for first := 1; first < len(t.Next); first++ {
			for kind := range d.Longest {
				s.need(s.anyOf(t.Next[last].isNot(0), t.Vehicle[last].isNot(first), t.Kind[last].isNot(kind),
					t.At[last].minus(t.At[first]).atMost(constant(d.Between(kind, first, last)))))
			}
		}
	}
}

func (s *statement) fare(x []sum, f spec.Fare) {
	next, first, kind, cost := s.positions(x[:1], len(f.Lengths))[0], x[1], x[2], x[3]
	isSkipped := next.is(f.Stop)
	s.need(s.implies(isSkipped, cost.is(0)), s.anyOf(isSkipped, s.allOf(kind.atLeast(constant(0)), kind.below(constant(len(f.Rates))))))
	for k := range f.Rates {
		onward := make([]sum, len(f.Lengths))
		for to := range onward {
			onward[to] = constant(f.Of(to, false, k))
		}
		outward := s.indicator(first.atLeast(constant(1))).times(f.Of(0, true, k) - f.Of(0, false, k))
		s.need(s.anyOf(isSkipped, kind.isNot(k), s.value(s.entry(s.array(onward), next)).plus(outward).equals(cost)))
	}
}
