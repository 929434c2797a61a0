package search

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/whittle/whittle/propagate"
	"github.com/whittle/whittle/search/local"
)

func TestEachChangeToAModelTakesEffectAtTheNextCall(t *testing.T) {
	for seed := range uint64(60) {
		s := sketch.New(seed)
		m := s.Model
		solver := solverFor(t, m, Options{Algorithm: []Algorithm{Auto, Auto, ForwardChecking}[seed%3], Workers: 1 + s.IntN(2)})
		for range 5 {
			[]func(){
				func() { m.Add(s.Constraint(0)) },
				func() { s.Vars = append(s.Vars, m.BoolVar("late")) },
				func() { m.Minimize(s.View()) },
				func() { m.Maximize(s.View()) },
				m.Satisfy,
			}[s.IntN(5)]()
			assume := s.Literal()
			all := sketch.Enumerate(m, assume)
			result, err := solver.Solve(t.Context(), assume)
			require.NoError(t, err)
			switch x, maximize, optimising := m.Objective(); {
			case len(all) == 0:
				require.Equal(t, None, result.Status, "seed %d", seed)
			case optimising:
				var reached []int
				for _, values := range all {
					reached = append(reached, csp.NewSolution(m, values).Value(x))
				}
				require.Equal(t, Optimal, result.Status)
				require.Equal(t, map[bool]int{false: slices.Min(reached), true: slices.Max(reached)}[maximize], result.Solution.Value(x), "seed %d", seed)
			default:
				require.Equal(t, Solved, result.Status)
				require.NoError(t, m.Check(result.Solution), "seed %d", seed)
			}
			count, err := solver.Count(t.Context(), 0, assume)
			require.NoError(t, err)
			require.EqualValues(t, len(all), count, "seed %d", seed)
		}
	}
}

func TestAllThatHoldAModelNoticeAChange(t *testing.T) {
	m := csp.NewModel()
	x := m.IntVar("x", csp.Range(1, 5))
	s := solverFor(t, m, Options{})
	engine, err := propagate.NewEngine(m)
	require.NoError(t, err)
	network, err := propagate.NewNetwork(t.Context(), m)
	require.NoError(t, err)

	m.Add(csp.Named("small", x.Le(2)))
	conflict, err := s.Conflict(t.Context(), x.Ge(3))
	require.NoError(t, err)
	assert.Len(t, conflict, 1)
	candidates, err := s.Candidates(t.Context(), []csp.Var{x})
	require.NoError(t, err)
	assert.Equal(t, csp.Range(1, 2), candidates[0])
	narrowed, err := engine.Narrow(t.Context())
	require.NoError(t, err)
	assert.Equal(t, csp.Range(1, 2), narrowed.Domain(x))
	assert.False(t, network.Assign(x, 5))
	assert.False(t, network.AC3())
	assert.ErrorContains(t, network.Err(), "the model has changed")

	for solution := range s.Solutions(t.Context()) {
		m.Add(x.Eq(solution.Value(x)))
	}
	assert.ErrorContains(t, s.Err(), "the model changed")
	assert.False(t, s.Complete())

	m.Add(nil)
	_, err = s.Solve(t.Context())
	assert.ErrorContains(t, err, "is nil")
	_, err = engine.Narrow(t.Context())
	assert.ErrorContains(t, err, "is nil")
}

func TestAContextsOwnCauseStillMatchesCanceled(t *testing.T) {
	m, q := sketch.Queens(100)
	s := solverFor(t, m, Options{})
	signal := errors.New("interrupt signal received")
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(signal)
	failure := func(_ any, err error) error { return err }
	for i, err := range []error{
		failure(NewContext(ctx, m, Options{Workers: 2})), failure(s.Solve(ctx)), failure(s.Count(ctx, 0)), failure(s.Conflict(ctx)),
		failure(s.Candidates(ctx, q)), failure(Split(ctx, m, 9)), failure(local.Solve(ctx, m, local.Options{})),
		failure(propagate.AC3(ctx, m)), failure(propagate.NewEngineContext(ctx, m)), failure(propagate.NewNetwork(ctx, m)),
	} {
		assert.ErrorIs(t, err, context.Canceled, i)
		assert.ErrorIs(t, err, signal, i)
	}
}
