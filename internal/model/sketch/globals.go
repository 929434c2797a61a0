package sketch

import (
	"fmt"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// Numbers draws n values from lo to hi.
func (s *Sketch) Numbers(n, lo, hi int) []int {
	values := make([]int, n)
	for i := range values {
		values[i] = lo + s.IntN(hi-lo+1)
	}
	return values
}

// Several returns n variables, usually all different ones.
func (s *Sketch) Several(n int) []csp.Var {
	if s.IntN(5) == 0 {
		return s.Views(n)
	}
	vars := make([]csp.Var, n)
	for i, j := range s.Perm(len(s.Vars))[:n] {
		vars[i] = s.Vars[j]
	}
	return vars
}

// Amounts returns durations or demands: constants, and now and then a variable.
func (s *Sketch) Amounts(n int) []csp.Var {
	vars := make([]csp.Var, n)
	for i := range vars {
		if x := s.View(); s.IntN(4) == 0 {
			vars[i] = x.Plus(-x.Domain().Min())
		} else {
			vars[i] = s.Model.Const(s.IntN(3))
		}
	}
	return vars
}

// Built returns a constraint that package csp makes only over variables of its own.
func Built(test spec.Spec, scope ...csp.Var) csp.Constraint {
	return &snapshot.Rebuilt{Vars: scope, Test: test, Origin: csp.Named(fmt.Sprintf("%T%v", test, test), csp.And())}
}

// Tasks returns tasks with the given starts and no ends. A two-valued variable may make one optional.
func (s *Sketch) Tasks(starts []csp.Var) csp.Tasks {
	tasks := make(csp.Tasks, len(starts))
	for i, duration := range s.Amounts(len(starts)) {
		tasks[i] = csp.Task{Start: starts[i], Duration: duration, Present: s.Model.Const(1)}
		if x := s.View(); x.Domain().Max()-x.Domain().Min() == 1 {
			tasks[i].Present = x.Plus(-x.Domain().Min())
		}
	}
	return tasks
}

// Setups returns set-up times between n tasks, of which a detour may be shorter.
func (s *Sketch) Setups(n int) [][]int {
	times := s.Numbers(n*n, 0, 3)
	for i, time := range times {
		times[i] = []int{0, 0, 1, 4}[time]
	}
	return slices.Collect(slices.Chunk(times, max(n, 1)))
}

// EveryKind returns a maker for each constraint, over six variables.
func (s *Sketch) EveryKind() []func(v []csp.Var) csp.Constraint {
	type vars = []csp.Var
	return []func(vars) csp.Constraint{
		func(v vars) csp.Constraint { return csp.Times(v[0], v[1], v[2]) },
		func(v vars) csp.Constraint { return csp.Div(v[0], v[1], v[2]) },
		func(v vars) csp.Constraint { return csp.Mod(v[0], v[1], v[2]) },
		func(v vars) csp.Constraint { return csp.Power(v[0], v[1], v[2]) },
		func(v vars) csp.Constraint { return csp.Abs(v[0].Plus(-2), v[1]) },
		func(v vars) csp.Constraint { return csp.Max(v[:3], v[3]) },
		func(v vars) csp.Constraint { return csp.Min(v[:3], v[3]) },
		func(v vars) csp.Constraint { return csp.Element(s.Numbers(4, 0, 3), v[0], v[1]) },
		func(v vars) csp.Constraint { return csp.ElementVar(v[:3], v[3], v[4]) },
		func(v vars) csp.Constraint {
			return csp.Table(v[:3], slices.Collect(slices.Chunk(s.Numbers(3*40, -1, 3), 3)))
		},
		func(v vars) csp.Constraint {
			a := csp.Automaton{Accepting: s.Numbers(2, 0, 2)}
			for i, to := range s.Numbers(12, 0, 2) {
				a.Transitions = append(a.Transitions, csp.Transition{From: i / 4, Value: i % 4, To: to})
			}
			return csp.Regular(v[:5], a)
		},
		func(v vars) csp.Constraint { return csp.Count(v[:4], s.IntN(3), v[4]) },
		func(v vars) csp.Constraint { return csp.Cardinality(v[:4], s.Numbers(2, 0, 3), v[4:]) },
		func(v vars) csp.Constraint { return csp.BinPacking(v[:3], s.Numbers(3, 0, 2), v[3:]) },
		func(v vars) csp.Constraint { return csp.AllDifferentBounds(v[:4]...) },
		func(v vars) csp.Constraint { return csp.AllDifferentDomain(v[:4]...) },
		func(v vars) csp.Constraint { return csp.AllDifferentExcept(s.IntN(2), v[:4]...) },
		func(v vars) csp.Constraint { return csp.Inverse(v[:2], v[2:4]) },
		func(v vars) csp.Constraint { return csp.LexLess(v[:3], v[3:]) },
		func(v vars) csp.Constraint { return csp.LexLessEqual(v[:3], v[3:]) },
		func(v vars) csp.Constraint { return csp.Increasing(v[:4]...) },
		func(v vars) csp.Constraint {
			breaks := csp.Values(s.Numbers(2, -1, 3)...)
			return Built(spec.Pausing{Calendar: spec.NewCalendar(breaks.Ranges()), Work: 1 + s.Int64N(2)}, v[0], v[1].Plus(1))
		},
		func(v vars) csp.Constraint { return csp.Circuit(v[:4]...) },
		func(v vars) csp.Constraint { return csp.Subcircuit(v[:4]...) },
		func(v vars) csp.Constraint { return csp.NoOverlap(v[:3], s.Amounts(3)) },
		func(v vars) csp.Constraint { return csp.Cumulative(v[:4], s.Amounts(4), s.Amounts(4), v[4]) },
		func(v vars) csp.Constraint { // of two stops, with the depot's variables first
			zero := s.Model.Const(0)
			return Built(spec.Routes{}, zero, v[0], v[1], zero, v[2], s.Model.Const(1), zero, v[3], v[4], v[5])
		},
		func(v vars) csp.Constraint {
			along := spec.Along{Travel: slices.Collect(slices.Chunk(s.Numbers(9, 0, 2), 3)), Waits: true, Limits: []spec.Limits{{End: 4}, {Start: 1, End: 3}}}
			return Built(along, v[0], v[0], v[1], v[0], v[2], v[3], v[0], v[1], v[2], v[0], v[4], v[5])
		},
		func(v vars) csp.Constraint {
			return Built(spec.Kinds{Count: 2}, v[0], v[0], v[1], v[0], v[2], v[2], v[0], v[3], v[4], v[5], v[1], v[2])
		},
		func(v vars) csp.Constraint {
			duration := spec.Duration{Travel: slices.Collect(slices.Chunk(s.Numbers(9, 0, 2), 3)), Depots: []spec.Depots{{}, {To: 1}}, Longest: s.Numbers(2, 0, 4)}
			return Built(duration, v[0], s.Model.Const(0), v[1], v[0], v[2], v[0], v[0], v[3], v[3], v[0], v[4], v[5])
		},
		func(v vars) csp.Constraint {
			return Built(spec.Fare{Stop: 1, Lengths: slices.Collect(slices.Chunk(s.Numbers(16, -1, 2), 4)), Depots: []spec.Depots{{}, {From: 3, To: 3}}, Rates: s.Numbers(2, 0, 2)}, v[:4]...)
		},
		func(v vars) csp.Constraint { return s.Tasks(v[:3]).NoOverlapWithSetups(s.Setups(3)) },
		func(v vars) csp.Constraint { return s.Tasks(v[:4]).Cumulative(s.Amounts(4), v[4]) },
		func(v vars) csp.Constraint {
			var all csp.Rectangles
			for corner := range slices.Chunk(v[:6], 2) {
				size := s.Amounts(2)
				all = append(all, csp.Rectangle{X: corner[0], Y: corner[1], Width: size[0], Height: size[1]})
			}
			return all.NoOverlap()
		},
		func(vars) csp.Constraint { return s.Constraint(0) },
	}
}
