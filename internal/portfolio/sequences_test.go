package portfolio

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
)

// A shop is jobs of operations, each with a time on some of the machines.
type shop struct {
	jobs     [][][]choice
	releases []int
	setups   [][]int // by job
	open     bool    // a job's operations may come in any order
}

type choice struct{ machine, time int }

const shopMachines = 3

func drawShop(r *rand.Rand) shop {
	s := shop{releases: r.Perm(3), setups: [][]int{{0, 0, 0}, {0, 0, 0}, {0, 0, 0}}, open: r.IntN(4) == 0}
	if r.IntN(3) == 0 {
		s.setups = (&sketch.Sketch{Rand: r}).Setups(3)
	}
	choices := 1 + r.IntN(2)
	for range s.releases {
		job := make([][]choice, 2)
		for i := range job {
			for _, machine := range r.Perm(shopMachines)[:1+r.IntN(choices)] {
				job[i] = append(job[i], choice{machine, 1 + r.IntN(7)})
			}
		}
		s.jobs = append(s.jobs, job)
	}
	return s
}

// shortest tries every order in which the operations that are not done can be started.
func (s shop) shortest(done [3][2]bool, jobFree [3]int, machineFree, lastJob [shopMachines]int) int {
	best := math.MaxInt
	for j, job := range s.jobs {
		for i, ways := range job {
			if done[j][i] || i > 0 && !done[j][i-1] && !s.open {
				continue
			}
			for _, w := range ways {
				done, jobFree, machineFree, lastJob := done, jobFree, machineFree, lastJob
				if last := lastJob[w.machine]; last > 0 {
					machineFree[w.machine] += s.setups[last-1][j]
				}
				end := max(s.releases[j], jobFree[j], machineFree[w.machine]) + w.time
				done[j][i], jobFree[j], machineFree[w.machine], lastJob[w.machine] = true, end, end, j+1
				best = min(best, s.shortest(done, jobFree, machineFree, lastJob))
			}
		}
	}
	if best == math.MaxInt {
		return slices.Max(jobFree[:])
	}
	return best
}

// model gives the options starts of their own if apart is set.
func (s shop) model(apart bool) *csp.Model {
	m := csp.NewModel()
	var machines [shopMachines]csp.Tasks
	var jobsOn [shopMachines][]int
	var ends []csp.Var
	for j, job := range s.jobs {
		var tasks csp.Tasks
		horizon := csp.Range(s.releases[j], 99)
		for _, ways := range job {
			var times []int
			for _, w := range ways {
				times = append(times, w.time)
			}
			task := m.Task("task", horizon, csp.Values(times...))
			var options csp.Tasks
			if apart {
				for _, time := range times {
					options = append(options, m.OptionalTask("option", horizon, csp.Values(time)))
				}
				m.Add(task.OneOf(options))
			} else {
				options = m.Alternatives("way", task, times...)
			}
			for k, w := range ways {
				machines[w.machine], jobsOn[w.machine] = append(machines[w.machine], options[k]), append(jobsOn[w.machine], j)
			}
			tasks, ends = append(tasks, task), append(ends, task.End)
		}
		if s.open {
			m.Add(tasks.NoOverlap())
		} else {
			m.Add(tasks[0].Before(tasks[1], 0))
		}
	}
	for k, tasks := range machines {
		setups := make([][]int, len(tasks))
		for i, from := range jobsOn[k] {
			for _, to := range jobsOn[k] {
				setups[i] = append(setups[i], s.setups[from][to])
			}
		}
		m.Add(tasks.NoOverlapWithSetups(setups))
	}
	makespan := m.IntVar("makespan", csp.Range(0, 99))
	m.Add(csp.Max(ends, makespan))
	m.Minimize(makespan)
	return m
}

func TestEachStrategyAloneFindsTheShortestSchedule(t *testing.T) {
	const shops = 60
	found := map[string]int{}
	for seed := range uint64(shops) {
		s := drawShop(rand.New(rand.NewPCG(seed, 16)))
		best, m := int64(s.shortest([3][2]bool{}, [3]int{}, [shopMachines]int{}, [shopMachines]int{})), s.model(seed%3 == 0)
		for k := range strategies {
			reached, proved := runAlone(t, m, k, best, seed, 1000)
			require.False(t, proved && reached != best, "seed %d, %s", seed, strategies[k].name)
			if reached == best {
				found[strategies[k].name]++
			}
		}
	}
	require.Equal(t, shops, found["search"])
	require.Greater(t, found["schedules"], shops*9/10)
}

// MiniZinc gives an absent task the start 0, and presolve then lets a bound on the start stand for the presence.
func TestSequencesKnowOptionsWhoseStartsTellTheirPresence(t *testing.T) {
	const jobs = 20
	m := csp.NewModel()
	makespan := m.IntVar("makespan", csp.Range(0, 99))
	var machines [2]csp.Tasks
	for range jobs {
		whole := m.Task("whole", csp.Range(1, 99), csp.Values(3))
		var options csp.Tasks
		for k := range machines {
			option := m.OptionalTask("option", csp.Range(0, 99), csp.Values(3))
			m.Add(csp.Iff(option.Present.True(), option.Start.Ne(0)))
			options, machines[k] = append(options, option), append(machines[k], option)
		}
		m.Add(whole.OneOf(options), csp.LessEqual(whole.End, makespan))
	}
	m.Add(machines[0].NoOverlap(), machines[1].NoOverlap())
	m.Minimize(makespan)
	const best = 1 + 3*jobs/2
	reached, _ := runAlone(t, m, entryNamed("schedules"), best, 0, 1000)
	require.EqualValues(t, best, reached)
}

// strip holds a hundred squares of 2 and fifty of 4, which fill a height of 30.
func strip() (m *csp.Model, top csp.Var) {
	m = csp.NewModel()
	top = m.IntVar("top", csp.Range(0, 999))
	var squares csp.Rectangles
	for i := range 150 {
		length := []int{2, 2, 4}[i%3]
		r := csp.Rectangle{X: m.IntVar("x", csp.Range(0, 40-length)), Y: m.IntVar("y", csp.Range(0, 999)), Width: m.Const(length), Height: m.Const(length)}
		m.Add(csp.LessEqual(r.Y.Plus(length), top))
		squares = append(squares, r)
	}
	m.Add(squares.NoOverlap())
	return m, top
}

func TestTheSkylineFillsAStrip(t *testing.T) {
	m, top := strip()
	m.Minimize(top)
	reached, _ := runAlone(t, m, entryNamed("schedules"), 30, 0, 1000)
	require.EqualValues(t, 30, reached)
}

// The second task of each job follows the first at once, so one variable times both. It may
// also stay on the first one's machine, as it does in the solution that tabu search is to beat.
func TestSequencesGoOnFromAScheduleWithTwoTasksOfOneTimeOnOneMachine(t *testing.T) {
	const jobs = 4
	m := csp.NewModel()
	makespan := m.IntVar("makespan", csp.Range(0, 99))
	var machines [jobs + 1]csp.Tasks
	var stay []csp.Literal
	for j := range jobs {
		first := m.Task("first", csp.Range(0, 99), csp.Values(2))
		second := csp.Task{Start: first.End, Duration: m.Const(3), End: first.End.Plus(3), Present: first.Present}
		ways := m.Alternatives("way", second, 3, 3)
		machines[j], machines[jobs] = append(machines[j], ways[0]), append(machines[jobs], first, ways[1])
		stay = append(stay, ways[1].Present.True())
		m.Add(csp.LessEqual(second.End, makespan))
	}
	for _, tasks := range machines {
		m.Add(tasks.NoOverlap())
	}
	m.Minimize(makespan)
	for seed := range uint64(10) {
		staying := startTurns(t, m, seed, stay...)
		for staying.pool.look().incumbent == nil {
			staying.left = 1000
			staying.work(staying.pool.look())
		}
		p, start := startTurns(t, m, seed), staying.pool.look()
		p.pool.offer(start.incumbent, start.cost, "search")
		s, err := strategies[entryNamed("schedules")].start(p)
		require.NoError(t, err)
		for range 10 {
			s.run(1000)
		}
		require.EqualValues(t, 2*jobs+3, p.pool.look().cost)
	}
}
