package order

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/heuristic/anneal"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/kernel/walk/walktest"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/stretchr/testify/require"
)

// draw returns tasks with every kind of resource, calendar, option and side rule, and a sum for their cost.
func draw(seed uint64) *csp.Model {
	r, m, horizon := rand.New(rand.NewPCG(seed, 5)), csp.NewModel(), csp.Range(0, 60)
	breaks := m.Repeat(csp.Values(r.IntN(5), 5), 7, 60)
	var tasks csp.Tasks
	var machines [2]csp.Tasks
	var demands []csp.Var
	var sheets csp.Rectangles
	var cost csp.Expr
	for i := range 3 + r.IntN(5) {
		short, long := r.IntN(3), 2+r.IntN(3)
		task := m.Task("task", horizon, csp.Values(short, long))
		var options csp.Tasks
		switch r.IntN(6) {
		case 0:
			options = m.Alternatives("way", task, short, long)
		case 1:
			task = m.Task("whole", horizon, csp.Range(0, 9))
			options = csp.Tasks{m.OptionalPausingTask("by hand", horizon, long, breaks), m.OptionalTask("by machine", horizon, csp.Values(short))}
			m.Add(task.OneOf(options), options[1].Avoid(breaks))
		case 2:
			task = m.PausingTask("pausing", horizon, long, breaks)
		case 3:
			task = m.OptionalTask("optional", horizon, csp.Values(long))
			m.Wish("done", 9, task.Present.True())
		case 4:
			sheets = append(sheets, csp.Rectangle{X: m.IntVar("x", csp.Values(0, 1, 3)), Y: task.Start, Width: m.IntVar("width", csp.Range(2, 3)), Height: task.Duration})
		}
		for k, o := range options {
			machines[k] = append(machines[k], o)
		}
		if other := r.IntN(2*i + 1); other < i {
			earlier := tasks[other]
			m.Add([]csp.Constraint{
				earlier.Before(task, r.IntN(3)), earlier.Before(task, -3), task.Before(earlier, 0),
				csp.And(earlier.Before(task, 0), csp.LessEqual(task.Start, earlier.End.Plus(2))),
				csp.Or(earlier.Before(task, 1), task.Before(earlier, 1)), csp.Equal(earlier.Start, task.Start),
			}[r.IntN(6)])
		}
		if r.IntN(4) == 0 {
			m.WishAtLeast("not early", 2, task.Start, r.Int64N(12))
		}
		tasks, demands = append(tasks, task), append(demands, m.IntVar("demand", csp.Range(1+r.IntN(2), 2)))
		cost = cost.Plus(1+r.Int64N(3), m.Lateness("late", task, r.IntN(9)))
	}
	if seed%3 == 0 && tasks[1].Present == tasks[2].Present {
		phase := m.Task("phase", horizon, horizon)
		m.Add(phase.Spans(tasks[1:3]), tasks[0].Before(phase, -2))
		cost = cost.Plus(1, phase.Duration)
	}
	capacity := m.IntVar("capacity", csp.Range(2, 4))
	sketched := sketch.Sketch{Rand: r}
	m.Add(tasks.Cumulative(demands, capacity), machines[0].NoOverlap(), machines[1].NoOverlapWithSetups(sketched.Setups(len(machines[1]))), sheets.NoOverlap())
	m.MinimizeSum(cost.Plus(5, capacity))
	return m
}

// begin returns nil if propagation refutes the model.
func begin(t *testing.T, m *csp.Model, seed uint64) *scheduler {
	run := walktest.NewRun(t, m, walk.Options{Seed: seed})
	run.Begin(walk.Query{Optimise: true}, run.Stop)
	model, err := cdcl.Presolve(run)
	require.NoError(t, err)
	root, err := cdcl.NewOn(run, model, run.Options)
	require.NoError(t, err)
	root.Start()
	if !root.AtRoot() {
		return nil
	}
	var s *scheduler
	anneal.Kind(nil, func(search *anneal.Search) anneal.Moves {
		s = newScheduler(search).(*scheduler)
		return s
	}).New(heuristic.Task{Run: run, Model: model, Implied: model.Domains, Root: root.Engine(), Terms: root.Objective()})
	s.tabu = nil
	return s
}

func TestAStateWithoutFaultsIsASolutionAtItsCost(t *testing.T) {
	models, solved := 0, 0
	for seed := range uint64(300) {
		m := draw(seed)
		s := begin(t, m, seed)
		if s == nil {
			continue
		}
		s.Round(0)
		sums, _ := m.Objectives()
		for range 150 {
			s.Move(5 * s.Random.ExpFloat64())
			require.Equal(t, s.score(), s.now, "seed %d", seed)
			if s.now.Faults > 0 {
				continue
			}
			s.Evaluator.Remember()
			values := s.Evaluator.Remembered()
			s.Task.Model.Restore(values)
			solution := csp.NewSolution(m, values)
			if err := m.Check(solution); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			require.Equal(t, solution.Sum(sums[0]), s.Evaluator.Cost(), "seed %d", seed)
		}
		models++
		if s.Best() < math.MaxInt64 {
			solved++
		}
	}
	t.Log(solved, models)
	require.Greater(t, solved, models*8/10)
}

// pausingShop returns jobs of two steps, each on one of a few machines that rest at night.
func pausingShop(seed uint64) *csp.Model {
	r, m, horizon := rand.New(rand.NewPCG(seed, 6)), csp.NewModel(), csp.Range(0, 900)
	nights := m.Repeat(csp.Range(16, 23), 24, 900)
	var machines [4]csp.Tasks
	var cost csp.Expr
	for range 12 {
		var steps csp.Tasks
		for range 2 {
			add := []func(string, csp.Domain, csp.Domain) csp.Task{m.Task, m.OptionalTask}[seed/2%2]
			step := add("step", horizon, []csp.Domain{horizon, csp.Range(0, 20)}[seed%2])
			cost = cost.Add(99, step.Present.Eq(0))
			var ways csp.Tasks
			for _, k := range r.Perm(len(machines))[:1+r.IntN(3)] {
				ways = append(ways, m.OptionalPausingTask("way", horizon, 1+r.IntN(9), nights))
				machines[k] = append(machines[k], ways[len(ways)-1])
			}
			m.Add(step.OneOf(ways))
			steps = append(steps, step)
		}
		m.Add(steps[0].Before(steps[1], 0))
		cost = cost.Plus(1, m.Lateness("late", steps[1], r.IntN(30)))
	}
	for _, tasks := range machines {
		m.Add(tasks.NoOverlap())
	}
	m.MinimizeSum(cost)
	return m
}

// sequels returns optional tasks that each take one of two rooms and a shared guide, and then at once two further resources in turn.
func sequels(seed uint64) *csp.Model {
	r, m, horizon := rand.New(rand.NewPCG(seed, 7)), csp.NewModel(), csp.Range(0, 900)
	var resources [5]csp.Tasks
	var cost csp.Expr
	add := func(resource, length int) csp.Task {
		resources[resource] = append(resources[resource], m.OptionalTask("task", horizon, csp.Values(length)))
		return resources[resource][len(resources[resource])-1]
	}
	for range 9 {
		length := 1 + r.IntN(9)
		last := add(0, length)
		m.Add(last.OneOf(csp.Tasks{add(1, length), add(2, length)}))
		cost = cost.Plus(1, m.Lateness("late", last, r.IntN(30))).Add(99, last.Present.Eq(0))
		for k := range 2 {
			next := add(3+k, 1+r.IntN(9))
			m.Add(csp.Equal(next.Present, last.Present), csp.Implies(last.Present.True(), csp.Equal(next.Start, last.End)))
			last = next
		}
	}
	for _, tasks := range resources {
		m.Add(tasks.NoOverlap())
	}
	m.MinimizeSum(cost)
	return m
}

// conditionalRules has tasks that keep to some hours, or wait for another, if two are late. One of the two may be the task itself.
func conditionalRules(seed uint64) *csp.Model {
	r, m := rand.New(rand.NewPCG(seed, 1)), csp.NewModel()
	var machines [3]csp.Tasks
	var cost csp.Expr
	for i := range 9 {
		task := m.Task("task", csp.Range(0, 200), csp.Values(1+r.IntN(9)))
		machines[i%3], cost = append(machines[i%3], task), cost.Plus(1, m.Lateness("late", task, r.IntN(9)))
	}
	for i, tasks := range machines {
		areLate, hours := m.BoolVar("are late"), csp.Values(15, 16, 17, 30, 31, 32, 50, 70, 90)
		m.Add(tasks.NoOverlap(), csp.Iff(areLate.True(), csp.Sum(tasks[0].Start, tasks[1].Start).Ge(12)))
		other := machines[(i+1)%3][2]
		rules := []csp.Constraint{csp.In(other.Start, hours), csp.In(tasks[0].Start, hours), machines[0][2].Before(other, 5)}
		if seed%3 < 2 || i < 2 {
			m.Add(csp.Implies(areLate.True(), rules[seed%3]))
		}
	}
	m.MinimizeSum(cost)
	return m
}

func TestSequelsFarFromTheirHeadKeepTheirDistance(t *testing.T) {
	const length = 1_000_000_000
	m := csp.NewModel()
	var tasks csp.Tasks
	var cost csp.Expr
	for i := range 4 {
		task := m.OptionalTask("task", csp.Range(0, 2*length), csp.Values(length))
		tasks, cost = append(tasks, task), cost.Plus(-1, task.Present)
		if i > 0 {
			m.Add(csp.Implies(task.Present.True(), csp.Equal(task.Start, tasks[i-1].End)))
		}
	}
	for _, task := range slices.Backward(tasks) {
		m.Add(csp.Tasks{task, m.Task("other", csp.Range(0, 9), csp.Values(1))}.NoOverlap())
	}
	m.MinimizeSum(cost)
	for _, j := range begin(t, m, 0).order {
		for _, x := range j.starts {
			require.Zero(t, x.offset%length)
		}
	}
}

func TestOptionsAndSequelsAreKeptByConstruction(t *testing.T) {
	for name, build := range map[string]func(uint64) *csp.Model{"pausing": pausingShop, "sequels": sequels} {
		for seed := range uint64(20) {
			s := begin(t, build(seed), seed)
			s.Round(0)
			require.False(t, s.isEntangled, "%s, seed %d", name, seed)
			for range 100 {
				s.Move(9 * s.Random.ExpFloat64())
				require.Zero(t, s.now.Faults, "%s, seed %d", name, seed)
			}
		}
	}
}

func TestAMoveLeavesTheScheduleThatPlacingAfreshGives(t *testing.T) {
	for kind, build := range []func(uint64) *csp.Model{draw, draw, draw, pausingShop, sequels, conditionalRules} {
		for i := range 30 {
			seed := uint64(30*kind + i)
			s := begin(t, build(seed), seed)
			if s == nil || slices.ContainsFunc(s.order, func(j *job) bool { return j.canBeDragged }) { // a drag is not undone
				continue
			}
			s.Round(0)
			for range 100 {
				s.Move(9 * s.Random.ExpFloat64())
				before := placements(s)
				s.placeFrom(0, len(s.order))
				require.Equal(t, before, placements(s), "seed %d", seed)
				s.revert()
			}
		}
	}
}

func placements(s *scheduler) (all []placement) {
	for _, j := range s.order {
		all = append(all, j.placement)
	}
	return all
}
