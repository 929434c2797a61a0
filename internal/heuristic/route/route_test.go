package route

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/heuristic/anneal"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/presolve"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// start returns the router of a model as it is written, whose objective has no views. It is nil if a domain is empty.
func start(t *testing.T, m *csp.Model) (s *router) {
	p, err := snapshot.Take(m)
	require.NoError(t, err)
	task := heuristic.Task{Run: &walk.Run{Problem: &p, Options: &walk.Options{}, Stop: new(atomic.Bool), Query: walk.Query{Optimise: true}}, Model: presolve.AsWritten(p)}
	task.Terms.Constant = p.Costs[0].Constant
	for i, x := range p.Costs[0].Vars {
		task.Terms.Terms = append(task.Terms.Terms, engine.Term{Coef: p.Costs[0].Coefs[i], Side: store.ViewOf(x).Side})
	}
	anneal.Kind(suits, func(search *anneal.Search) anneal.Moves {
		moves := newRouter(search)
		s, _ = moves.(*router)
		return moves
	}).New(task)
	return s
}

func (s *router) solution(m *csp.Model) csp.Solution {
	values := s.Evaluator.Remembered()
	s.Write(values)
	return csp.NewSolution(m, values)
}

func trips(f *fleet) (all []csp.Trip) {
	for kind, visits := range f.list(nil).routes {
		all = append(all, csp.Trip{Kind: kind, Stops: visits})
	}
	return all
}

// requireFresh compares all that a plan keeps with what its stops alone give.
func requireFresh(t *testing.T, f *fleet) {
	routeOf, usedOf := make([]*route, f.size()), make([]int, len(f.kinds))
	for _, r := range f.routes {
		var fresh course
		f.lay(&fresh, r.kind, r.visits())
		same := slices.Equal(fresh.stops, r.stops) && slices.Equal(fresh.legs, r.legs) && slices.Equal(fresh.loads, r.loads)
		for g, splits := range fresh.splits {
			same = same && slices.Equal(splits[1:], r.splits[g][1:len(splits)])
		}
		require.True(t, same && !r.isEmpty() && fresh.length == r.length && fresh.price == r.price && fresh.broken == r.broken)
		usedOf[r.kind.index]++
		for _, stop := range r.visits() {
			routeOf[stop] = r
		}
	}
	skipped, missing := 0.0, 0
	for _, stop := range f.stops {
		switch {
		case routeOf[stop] != nil:
		case !f.mandatory(stop):
			skipped += f.skipping[stop]
		case f.job(stop) == stop:
			missing++
		}
	}
	require.True(t, slices.Equal(routeOf, f.routeOf) && skipped == f.skipped && missing == len(f.missing) && f.used == len(f.routes))
	require.True(t, slices.EqualFunc(usedOf, f.kinds, func(used int, k *kind) bool { return used == k.used }))
}

func TestWhatIsKeptEqualsAFullRecomputation(t *testing.T) {
	solutions := 0
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 1))
		drawn := sketch.DrawFleet(random, 3+random.IntN(8))
		m, _ := drawn.Model()
		s := start(t, m)
		if s == nil {
			continue
		}
		for range 100 {
			s.Move(30 * random.ExpFloat64())
			requireFresh(t, s.fleets[0])
			if s.now.Faults == 0 {
				solutions++
				require.EqualValues(t, drawn.Price(trips(s.fleets[0])), s.constant+int64(s.now.Cost), seed)
			}
		}
		if s.Best() != math.MaxInt64 {
			sums, _ := m.Objectives()
			require.NoError(t, m.Check(s.solution(m)), seed)
			require.Equal(t, s.Best(), s.solution(m).Sum(sums[0]), seed)
		}
	}
	require.Greater(t, solutions, 3000)
}

// A place is found by segments, and then judged by following the route stop by stop.
func TestSegmentsFindThePlacesThatFit(t *testing.T) {
	fitting := 0
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 2))
		m, _ := sketch.DrawFleet(random, 6).Model()
		s := start(t, m)
		if s == nil || s.fleets[0].used == 0 {
			continue
		}
		f := s.fleets[0]
		r := f.routes[0]
		f.remove(r, r.visits()[:1])
		job := f.moved[0]
		if r.broken > 0 || f.timetable != nil {
			continue
		}
		found := map[[2]int]float64{}
		for range 4 { // since it blinks
			s.finder.begin(f, job, true, forbidden/2)
			s.finder.search(r, f.scale*r.kind.fixed*float64(oneIf(r.isEmpty())))
			for _, p := range s.finder.places {
				found[[2]int{p.at, p.second}] = p.rise
			}
		}
		want := map[[2]int]float64{}
		for at := range r.legs {
			for second := at; second == at || f.delivery[job] != 0 && second < len(r.legs); second++ {
				var c course
				stops, broken := s.finder.with(place{r, at, second, 0}), 0
				f.lay(&c, r.kind, stops[1:len(stops)-1])
				for _, q := range f.quantities {
					broken += q.follow(c.kind, c.stops)
				}
				if broken == 0 {
					want[[2]int{at, second}] = f.costOf(&c) - f.costOf(&r.course)
				}
			}
		}
		require.Equal(t, want, found, seed)
		fitting += len(want)
	}
	require.Greater(t, fitting, 200)
}

// A trial in the timetable gives what inserting the job does, wherever a detour takes no less time than the leg.
func TestTheTimetableForeseesAnInsertion(t *testing.T) {
	outcomes := map[bool]int{}
	for seed := range uint64(1000) {
		m, _ := sketch.DrawFleet(rand.New(rand.NewPCG(seed, 5)), 6).Model()
		s := start(t, m)
		if s == nil || s.fleets[0].timetable == nil || s.fleets[0].used == 0 {
			continue
		}
		f := s.fleets[0]
		table, r := f.timetable, f.routes[0]
		f.remove(r, r.visits()[:1])
		job := f.moved[0]
		for at := 0; at < len(r.legs) && f.delivery[job] == 0 && table.refresh(); at++ {
			before, next := r.stops[at], r.stops[at+1]
			if table.Step(before, job)+table.Step(job, next) < table.Step(before, next) {
				continue
			}
			p, price, times := place{r, at, at, 0}, table.price, slices.Clone(table.times)
			s.finder.begin(f, job, true, 0)
			rise := table.try(p, s.finder.with(p), job, 0, math.Inf(1))
			require.Equal(t, times, table.times, seed)
			f.insert(job, p)
			fits := table.refresh()
			require.True(t, fits && rise == table.price-price || !fits && math.IsInf(rise, 1), seed)
			f.remove(r, []int{job})
			outcomes[fits]++
		}
	}
	require.Greater(t, min(outcomes[true], outcomes[false]), 30)
}

func TestMovesReachTheCheapestPlan(t *testing.T) {
	feasible, reached := 0, 0
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 3))
		drawn := sketch.DrawFleet(random, 5)
		m, _ := drawn.Model()
		best := drawn.Cheapest()
		if best == math.MaxInt64 {
			continue
		}
		s := start(t, m)
		for moves := 0; moves < 2000 && s.Best() > best; moves++ {
			s.Move(10 * random.ExpFloat64())
		}
		require.GreaterOrEqual(t, s.Best(), best, seed)
		feasible, reached = feasible+1, reached+int(oneIf(s.Best() == best))
	}
	t.Log(reached, feasible)
	require.Greater(t, reached, feasible*95/100)
}

// The objective has the time at which the last stop is left, in either spelling.
func TestTheFinishIsTheLatestTime(t *testing.T) {
	solved := 0
	for seed := range uint64(120) {
		random := rand.New(rand.NewPCG(seed, 6))
		m, plan := sketch.DrawFleet(random, 6).Model()
		if plan.Times == nil {
			continue
		}
		finish, ends := m.IntVar("finish", csp.Range(0, 55)), plan.Times[len(plan.Times)-6:]
		for i := range ends {
			ends[i] = ends[i].Plus(random.IntN(5))
			if seed%2 == 0 {
				m.Add(csp.LessEqual(ends[i].Plus(3), finish.Plus(3)))
			}
		}
		if seed%2 == 1 {
			m.Add(csp.Max(ends, finish))
		}
		cost := plan.Total.Plus(3, finish)
		m.MinimizeSum(cost)
		s := start(t, m)
		for moves := 0; s != nil && moves < 100; moves++ {
			s.Move(30 * random.ExpFloat64())
		}
		if s != nil && s.Best() != math.MaxInt64 {
			require.Equal(t, finish, s.fleets[0].timetable.finish.x, seed)
			require.NoError(t, m.Check(s.solution(m)), seed)
			require.Equal(t, s.Best(), s.solution(m).Sum(cost), seed)
			solved++
		}
	}
	require.Greater(t, solved, 30)
}

// Node 0 need not be visited. A budget on the legs is all that tells their lengths.
func TestAWishedTimeCostsNothingAtASkippedStop(t *testing.T) {
	m := csp.NewModel()
	f := m.Fleet("f", slices.Repeat([][]int{{1, 1, 1}}, 3), csp.VehicleKind{Count: 1})
	for stop, price := range []int{10, 999} {
		f.Optional(stop+1, price)
		f.Window(stop+1, csp.Range(60, 99))
	}
	plan := f.Plan()
	m.WishAtMost("first", 3, plan.Times[1], 5)
	m.WishAtMost("second", 3, plan.Times[2], 5)
	m.MinimizeSum(plan.Total)
	s := start(t, m)
	for range 100 {
		s.Move(1)
	}
	require.Empty(t, s.Evaluator.Driven())
	require.NoError(t, m.Check(s.solution(m)))
	require.EqualValues(t, 10+2+3*55, s.Best())
}

func TestASubcircuitIsMovedThroughNodeZero(t *testing.T) {
	const n = 12
	m := csp.NewModel()
	next, legs := m.IntVars("next", n, csp.Range(0, n-1)), m.IntVars("leg", n, csp.Range(0, n))
	var skipped csp.Expr
	for i := range n {
		lengths := make([]int, n)
		for j := range n { // the nodes lie on a line
			lengths[j] = max(i-j, j-i)
		}
		m.Add(csp.Element(lengths, next[i], legs[i]))
		skipped = skipped.Add(1, next[i].Eq(i))
	}
	m.Add(csp.Subcircuit(next...), csp.Sum(legs...).Le(10))
	m.MinimizeSum(skipped)
	s := start(t, m)
	require.Equal(t, []int{3, 4, 2}, s.fleets[0].near(3)[:3])
	s.Load(func(x int) int { return []int{0, 1, 2, 5, 4, 3, 6, 7, 8, 9, 10, 11}[x%n] })
	require.Equal(t, []csp.Trip{{Stops: []int{3, 5}}}, trips(s.fleets[0]))
	for range 200 {
		s.Move(0)
		requireFresh(t, s.fleets[0])
	}
	require.NoError(t, m.Check(s.solution(m)))
	require.EqualValues(t, []int64{n - 6, n - 6}, []int64{s.Best(), s.solution(m).Sum(skipped)})
}

// As in FlatZinc, the nodes count from 1, and the costs may be one matrix that is written row after row.
func TestACircuitIsReadThroughViews(t *testing.T) {
	const n = 30
	order, costs := rand.New(rand.NewPCG(1, 4)).Perm(n), make([]int, n*n)
	for i := range costs { // the nodes lie on a line
		costs[i] = max(order[i/n]-order[i%n], order[i%n]-order[i/n])
	}
	m := csp.NewModel()
	next, legs := m.IntVars("next", n, csp.Range(1, n)), m.IntVars("leg", n, csp.Range(0, n))
	for i := range next {
		next[i] = next[i].Plus(-1)
		m.Add(csp.Element(costs, next[i].Plus(i*n), legs[i]))
	}
	m.Add(csp.Circuit(next...))
	m.MinimizeSum(csp.Sum(legs...))
	s := start(t, m)
	require.True(t, s.Evaluator.IsEmpty())
	for range 200 {
		s.Move(0)
		requireFresh(t, s.fleets[0])
	}
	require.NoError(t, m.Check(s.solution(m)))
	require.EqualValues(t, []int64{2 * (n - 1), 2 * (n - 1)}, []int64{s.Best(), s.solution(m).Sum(csp.Sum(legs...))})
}
