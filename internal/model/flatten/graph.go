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

func (s *statement) along(q spec.Quantity[sum], a spec.Along) {
	reaches := func(from int, value sum, to int) comparison {
		arrival := value.plus(constant(a.Step(from, to)))
		switch {
		case to == 0:
			return arrival.atMost(constant(a.End))
		case a.Waits():
			return arrival.atMost(q.At[to])
		}
		return arrival.equals(q.At[to])
	}
	s.positions(q.Next[1:], len(q.Next))
	for stop := 1; stop < len(q.Next); stop++ {
		s.need(s.implies(q.First[stop].atLeast(constant(1)), reaches(0, constant(a.Start), stop)))
		for to := range q.Next {
			if to != stop {
				s.need(s.implies(q.Next[stop].is(to), reaches(stop, q.At[stop], to)))
			}
		}
	}
}
