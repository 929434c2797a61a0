package search_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

func drawTimes(r *rand.Rand, share float64) csp.Domain {
	var times []int
	for time := -3; time <= 10; time++ {
		if r.Float64() < share {
			times = append(times, time)
		}
	}
	return csp.Values(times...)
}

// spansOf lists the start and the end of a task in each solution, or "absent".
func spansOf(t *testing.T, m *csp.Model, task csp.Task) (spans []string) {
	s, err := search.New(m, search.Options{})
	require.NoError(t, err)
	for solution := range s.Solutions(t.Context()) {
		span := "absent"
		if solution.Value(task.Present) == 1 {
			span = fmt.Sprint(solution.Value(task.Start), solution.Value(task.End))
			require.Equal(t, solution.Value(task.End)-solution.Value(task.Start), solution.Value(task.Duration))
		}
		spans = append(spans, span)
	}
	require.NoError(t, s.Err())
	return spans
}

func TestAPausingTaskEndsWhereWalkingThroughItsWorkDoes(t *testing.T) {
	paused := 0
	for seed := range uint64(300) {
		r, m := rand.New(rand.NewPCG(seed, 1)), csp.NewModel()
		horizon, breaks, work := drawTimes(r, 0.93), drawTimes(r, 0.3), 1+r.IntN(4)
		var want []string
		add := m.PausingTask
		if seed%2 == 0 {
			add, want = m.OptionalPausingTask, []string{"absent"}
		}
		for start := range horizon.All() {
			end, fits := start, !breaks.Contains(start)
			for left := work; left > 0; end++ {
				fits = fits && horizon.Contains(end+1)
				if !breaks.Contains(end) {
					left--
				}
			}
			if fits {
				want, paused = append(want, fmt.Sprint(start, end)), paused+min(end-start-work, 1)
			}
		}
		require.ElementsMatch(t, want, spansOf(t, m, add("task", horizon, work, breaks)), "seed %d", seed)
	}
	require.Greater(t, paused, 300)
}

func TestATaskAvoidsBreaks(t *testing.T) {
	for seed := range uint64(200) {
		r, m := rand.New(rand.NewPCG(seed, 2)), csp.NewModel()
		horizon, breaks, durations := csp.Range(-2, 9), drawTimes(r, 0.25), csp.Values(r.IntN(4), 1+r.IntN(3))
		var want []string
		add := m.Task
		if seed%2 == 0 {
			add, want = m.OptionalTask, []string{"absent"}
		}
		for start := range horizon.All() {
			for duration := range durations.All() {
				if start+duration <= horizon.Max() && breaks.Intersect(csp.Range(start, start+duration-1)).Size() == 0 {
					want = append(want, fmt.Sprint(start, start+duration))
				}
			}
		}
		task := add("task", horizon, durations)
		m.Add(task.Avoid(breaks))
		require.ElementsMatch(t, want, spansOf(t, m, task), "seed %d", seed)
	}
}

func TestBreaksRepeat(t *testing.T) {
	m := csp.NewModel()
	require.Equal(t, csp.Values(5, 6, 12, 13, 19), m.Repeat(csp.Values(5, 6), 7, 19))
	require.Equal(t, csp.Range(-2, 9), m.Repeat(csp.Range(-2, 3), 2, 9))
	require.Equal(t, csp.Values(5), m.Repeat(csp.Values(5), math.MaxInt, 9))
	require.Zero(t, m.Repeat(csp.Values(5), 7, 4).Size())
	require.NoError(t, m.Err())
}

func TestMistakenBreaksAreErrors(t *testing.T) {
	day, far := csp.Range(0, 20), csp.Values(csp.NoValue)
	for want, use := range map[string]func(*csp.Model){
		"the period 0 is below 1": func(m *csp.Model) { m.Repeat(csp.Values(5), 0, 20) },
		"over 1048576 stretches":  func(m *csp.Model) { m.Repeat(csp.Values(5), 2, csp.MaxValue) },
		"repeat: ":                func(m *csp.Model) { m.Repeat(far, 2, 20) },
		"task walls: the breaks":  func(m *csp.Model) { m.PausingTask("walls", day, 3, far) },
		"breaks are out of range": func(m *csp.Model) { m.Add(m.Task("walls", day, csp.Values(3)).Avoid(far)) },
	} {
		m := csp.NewModel()
		use(m)
		require.ErrorContains(t, m.Err(), want)
	}
}

func TestATaskThatCannotFitIsBlamed(t *testing.T) {
	for _, add := range []func(*csp.Model){
		func(m *csp.Model) { m.Task("walls", csp.Range(0, 4), csp.Values(5)) },
		func(m *csp.Model) { m.PausingTask("walls", csp.Range(0, 7), 6, csp.Values(5, 6)) },
	} {
		m := csp.NewModel()
		add(m)
		s, err := search.New(m, search.Options{})
		require.NoError(t, err)
		conflict, err := s.Conflict(t.Context())
		require.NoError(t, err)
		require.Contains(t, fmt.Sprint(conflict), "walls fits its horizon")
	}
}

func TestAnAbsentTaskIsNotLate(t *testing.T) {
	m := csp.NewModel()
	task := m.OptionalTask("task", csp.Range(0, 5), csp.Values(2))
	late := m.Lateness("late", task, 3)
	s, err := search.New(m, search.Options{})
	require.NoError(t, err)
	var got []string
	for solution := range s.Solutions(t.Context()) {
		got = append(got, fmt.Sprint(solution.Value(task.Present)*solution.Value(task.End), solution.Value(late)))
	}
	require.ElementsMatch(t, []string{"0 0", "2 0", "3 0", "4 1", "5 2"}, got)
}

func TestWishesJoinTheObjective(t *testing.T) {
	for seed := range uint64(150) {
		r, m := rand.New(rand.NewPCG(seed, 3)), csp.NewModel()
		x := m.IntVars("x", 3, csp.Range(0, 3))
		m.Add(csp.AtMost(x, 0, 1), csp.AtLeast(x, 3, 1))
		w, limit, sign := [3]int64{r.Int64N(5), r.Int64N(5), r.Int64N(5)}, r.IntN(6), int64(seed%3)-1
		if sign < 0 { // before the wishes, or after
			m.MaximizeSum(csp.Sum(x...))
		}
		m.Wish("differ", w[0], csp.AllDifferent(x...))
		m.WishAtMost("small", w[1], csp.Sum(x[:2]...), int64(limit))
		m.WishAtLeast("large", w[2], x[2], int64(limit))
		if sign > 0 {
			m.MinimizeSum(csp.Sum(x...))
		}
		judge := func(a, b, c int) (cost int64, broken []csp.BrokenWish) {
			same := 1 - min(max(a-b, b-a), max(a-c, c-a), max(b-c, c-b), 1)
			for i, by := range []int{same, a + b - limit, limit - c} {
				if by > 0 {
					cost, broken = cost+w[i]*int64(by), append(broken, csp.BrokenWish{Name: []string{"differ", "small", "large"}[i], By: by, Cost: w[i] * int64(by)})
				}
			}
			return cost + sign*int64(a+b+c), broken
		}
		least := int64(math.MaxInt64)
		for i := range 64 {
			if a, b, c := i/16, i/4%4, i%4; min(a, 1)+min(b, 1)+min(c, 1) >= 2 && max(a, b, c) == 3 {
				cost, _ := judge(a, b, c)
				least = min(least, cost)
			}
		}
		result, err := search.Solve(t.Context(), m, search.Options{})
		require.NoError(t, err)
		v := result.Solution.Values(x)
		cost, broken := judge(v[0], v[1], v[2])
		require.Equal(t, search.Optimal, result.Status)
		require.Equal(t, least, cost, "seed %d", seed)
		require.Equal(t, broken, result.Solution.BrokenWishes(), "seed %d", seed)
		require.Equal(t, least*(sign|1), result.Standing.Best, "seed %d", seed)
	}
}

func TestWishesCanRankBelowAnObjective(t *testing.T) {
	m := csp.NewModel()
	x, y := m.IntVar("x", csp.Range(0, 9)), m.IntVar("y", csp.Range(0, 9))
	m.Wish("x is 5", 100, x.Eq(5))
	m.Wish("y is 5", 1, y.Eq(5))
	m.MinimizeSum(csp.Sum(x), m.WishCost())
	m.WishAtLeast("x is 2", 3, x, 2) // too late to be ranked
	result, err := search.Solve(t.Context(), m, search.Options{})
	require.NoError(t, err)
	require.Equal(t, []int{2, 5}, result.Solution.Values([]csp.Var{x, y}))
	require.Equal(t, `["x is 5" costs 100]`, fmt.Sprint(result.Solution.BrokenWishes()))

	m.Satisfy()
	sums, _ := m.Objectives()
	require.Empty(t, sums)

	m.Wish("y is 7", 2, y.Eq(7))
	result, err = search.Solve(t.Context(), m, search.Options{})
	require.NoError(t, err)
	require.Equal(t, 7, result.Solution.Value(y))
}

func TestWishesRankBelowAMaximumWhenNegated(t *testing.T) {
	m := csp.NewModel()
	x, y := m.IntVar("x", csp.Range(0, 9)), m.IntVar("y", csp.Range(0, 9))
	m.Wish("x is 5", 100, x.Eq(5))
	m.Wish("y is 5", 1, y.Eq(5))
	m.MaximizeSum(csp.Sum(x), csp.Expr{}.Add(-1, m.WishCost()))
	result, err := search.Solve(t.Context(), m, search.Options{})
	require.NoError(t, err)
	require.Equal(t, []int{9, 5}, result.Solution.Values([]csp.Var{x, y}))
}

func TestExcessIsExactWhateverTheSumSpans(t *testing.T) {
	for _, unit := range []int64{1, 1e4, 1e9, 1e12} {
		for _, limit := range []int64{-3, 0, 5, 1e10} {
			m := csp.NewModel()
			x, y := m.IntVar("x", csp.Range(0, 7)), m.IntVar("y", csp.Range(0, 3))
			excess := m.Excess("excess", csp.Sum(x).Plus(-unit, y), limit)
			s, err := search.New(m, search.Options{})
			require.NoError(t, err)
			count := 0
			for solution := range s.Solutions(t.Context()) {
				count++
				require.EqualValues(t, max(int64(solution.Value(x))-unit*int64(solution.Value(y))-limit, 0), solution.Value(excess))
			}
			require.Equal(t, 8*4, count, "%d and %d", unit, limit)
		}
	}
}

func TestMistakenWishesAreErrors(t *testing.T) {
	for want, wish := range map[string]func(*csp.Model, csp.Var){
		"wish w: the weight -1 is negative": func(m *csp.Model, x csp.Var) { m.Wish("w", -1, x.Eq(1)) },
		"nil":                               func(m *csp.Model, _ csp.Var) { m.Wish("w", 1, nil) },
		"objective, with the wishes":        func(m *csp.Model, x csp.Var) { m.WishAtMost("w", 1<<60, x, 0) },
		"gains from breaking the wish w": func(m *csp.Model, x csp.Var) {
			m.Wish("w", 1, x.Eq(1))
			m.MaximizeSum(csp.Sum(x), m.WishCost())
		},
		"gains from breaking the wish v": func(m *csp.Model, x csp.Var) {
			m.WishAtMost("v", 1, x, 3)
			m.MinimizeSum(csp.Sum(x).Add(-2, m.WishCost()))
		},
		"the excess can reach 9000000000": func(m *csp.Model, x csp.Var) { m.WishAtMost("w", 1, csp.Expr{}.Plus(1e9, x), 0) },
		"out of range":                    func(m *csp.Model, x csp.Var) { m.WishAtLeast("w", 1, x, math.MinInt64) },
	} {
		m := csp.NewModel()
		wish(m, m.IntVar("x", csp.Range(0, 9)))
		_, err := search.Solve(t.Context(), m, search.Options{})
		require.ErrorContains(t, err, want)
	}
}
