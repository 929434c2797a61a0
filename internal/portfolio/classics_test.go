package portfolio

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
)

// Models too large for brute force, which reach cuts, dropped rows and wide cores.
// Each comes with its least cost, found by a method that knows nothing of the solver.
var classics = map[string]func(d draw, m *csp.Model) (cost csp.Expr, least int64){
	"knapsack": knapsack, "cover": setCover, "independent": independentSet, "tour": tour, "assignment": assignment,
	"flow shop": flowShop, "deliveries": deliveries, "bins": fewestBins, "shelves": shelves,
}

type draw struct {
	*rand.Rand
	unit int64 // of a price; its last digits are noise
}

func (d draw) price(units int) int64 { return int64(units)*d.unit + d.Int64N(5) }

func knapsack(d draw, m *csp.Model) (cost csp.Expr, least int64) {
	const room = 150
	var weight, volume csp.Expr
	var table [room + 1][room + 1]int64
	for range 35 {
		w, v, copies := 1+d.IntN(30), 1+d.IntN(30), 1+d.IntN(4)/3*2
		x, worth := m.IntVar("x", csp.Range(0, copies)), d.price(w+v+d.IntN(12))
		weight, volume, cost = weight.Plus(int64(w), x), volume.Plus(int64(v), x), cost.Plus(-worth, x)
		for range copies {
			for i := room; i >= w; i-- {
				for j := room; j >= v; j-- {
					table[i][j] = min(table[i][j], table[i-w][j-v]-worth)
				}
			}
		}
	}
	m.Add(weight.Le(room), volume.Le(room))
	return cost, table[room][room]
}

func setCover(d draw, m *csp.Model) (cost csp.Expr, least int64) {
	const elements = 15
	covering, table := make([][]csp.Literal, elements), slices.Repeat([]int64{math.MaxInt64 / 2}, 1<<elements)
	table[0] = 0
	for i, x := range m.BoolVars("x", 70) {
		set := d.IntN(1<<elements)&d.IntN(1<<elements) | 1<<(i%elements)
		price := d.price(bits.OnesCount(uint(set)) + d.IntN(3))
		cost = cost.Plus(price, x)
		for e := range covering {
			if set>>e&1 == 1 {
				covering[e] = append(covering[e], x.Eq(1))
			}
		}
		for wanted := range table {
			table[wanted] = min(table[wanted], table[wanted&^set]+price)
		}
	}
	for _, sets := range covering {
		m.Add(csp.Clause(sets...))
	}
	return cost, table[len(table)-1]
}

func independentSet(d draw, m *csp.Model) (cost csp.Expr, least int64) {
	const n = 44
	x := m.BoolVars("x", n)
	var worth [n]int64
	var later [n]uint64 // neighbours
	for i := range n {
		worth[i] = d.price(5 + d.IntN(5))
		cost = cost.Plus(-worth[i], x[i])
		for j := i + 1; j < n; j++ {
			if d.IntN(4) == 0 {
				later[i] |= 1 << j
				m.Add(csp.Clause(x[i].Eq(0), x[j].Eq(0)))
			}
		}
	}
	var most func(open uint64) int64
	most = func(open uint64) int64 {
		if open == 0 {
			return 0
		}
		i, rest := bits.TrailingZeros64(open), open&(open-1)
		return max(most(rest), worth[i]+most(rest&^later[i]))
	}
	return cost, -most(1<<n - 1)
}

// lookUp makes a variable for each row, and returns the total of the entries that they choose.
func lookUp(d draw, m *csp.Model, rows [][]int) (choices []csp.Var, cost csp.Expr) {
	choices = m.IntVars("choice", len(rows), csp.Range(0, len(rows)-1))
	for i, row := range rows {
		entry := m.IntVar("entry", csp.Range(0, slices.Max(row)))
		m.Add(csp.Element(row, choices[i], entry))
		cost = cost.Plus(d.unit, entry)
	}
	return choices, cost
}

func tour(d draw, m *csp.Model) (cost csp.Expr, least int64) {
	const n = 12
	x, y, distance := d.Perm(60), d.Perm(60), make([][]int, n)
	for i := range n {
		for j := range n {
			distance[i] = append(distance[i], int(math.Hypot(float64(x[i]-x[j]), float64(y[i]-y[j])))+d.IntN(3))
		}
	}
	next, cost := lookUp(d, m, distance)
	m.Add(csp.Circuit(next...))
	home := make([][n]int, 1<<n) // by the nodes to pass on the way to node 0, and the start
	for via := range home {
		for from := range n {
			home[via][from] = distance[from][0]
			if via > 0 {
				home[via][from] = math.MaxInt
			}
			for to := range n {
				if via>>to&1 == 1 {
					home[via][from] = min(home[via][from], distance[from][to]+home[via&^(1<<to)][to])
				}
			}
		}
	}
	return cost, d.unit * int64(home[1<<n-2][0])
}

func assignment(d draw, m *csp.Model) (cost csp.Expr, least int64) {
	const n = 13
	prices := make([][]int, n)
	for i := range prices {
		for j := range n {
			prices[i] = append(prices[i], i*j/2+d.IntN(30))
		}
	}
	jobs, cost := lookUp(d, m, prices)
	m.Add(csp.AllDifferent(jobs...))
	table := make([]int, 1<<n) // by the jobs that the first workers take
	for taken := 1; taken < len(table); taken++ {
		table[taken] = math.MaxInt
		for job, price := range prices[bits.OnesCount(uint(taken))-1] {
			if taken>>job&1 == 1 {
				table[taken] = min(table[taken], table[taken&^(1<<job)]+price)
			}
		}
	}
	return cost, d.unit * int64(table[len(table)-1])
}

// flowShop has two machines, for which Johnson's rule gives the best order.
func flowShop(d draw, m *csp.Model) (cost csp.Expr, least int64) {
	horizon, jobs := csp.Range(0, 400), make([][2]int, 7)
	end := m.IntVar("end", horizon)
	var machines [2]csp.Tasks
	for j := range jobs {
		for k := range machines {
			jobs[j][k] = 1 + d.IntN(20)
			machines[k] = append(machines[k], m.Task("task", horizon, csp.Values(jobs[j][k])))
		}
		m.Add(machines[0][j].Before(machines[1][j], 0), csp.LessEqual(machines[1][j].End, end))
	}
	m.Add(machines[0].NoOverlap(), machines[1].NoOverlap())
	rank := func(job [2]int) int {
		if job[0] < job[1] {
			return job[0]
		}
		return horizon.Max() - job[1]
	}
	slices.SortFunc(jobs, func(a, b [2]int) int { return rank(a) - rank(b) })
	first, second := 0, 0
	for _, job := range jobs {
		first += job[0]
		second = max(first, second) + job[1]
	}
	return csp.Sum(end), int64(second)
}

// cheapestDivision returns the least total price of parts that together have all of some sizes, each within a room.
func cheapestDivision(sizes []int, room int, price func(part uint) int) int64 {
	best := slices.Repeat([]int{math.MaxInt32}, 1<<len(sizes))
	best[0] = 0
	for part := uint(1); part < uint(len(best)); part++ {
		total := 0
		for i, size := range sizes {
			total += size * int(part>>i&1)
		}
		for rest := uint(0); rest < uint(len(best)) && total <= room; rest++ {
			if rest&part == 0 && best[rest] < math.MaxInt32 {
				best[rest|part] = min(best[rest|part], best[rest]+price(part))
			}
		}
	}
	return int64(best[len(best)-1])
}

// deliveries has its stops along one road, so a route is twice as long as the way to its farthest.
func deliveries(d draw, m *csp.Model) (cost csp.Expr, least int64) {
	const room = 20
	places, demands := []int{0}, []int{0}
	for i := range 9 {
		places, demands = append(places, places[i]+1+d.IntN(20)), append(demands, 3+d.IntN(8))
	}
	distance := make([][]int, len(places))
	for i, from := range places {
		for _, to := range places {
			distance[i] = append(distance[i], max(from-to, to-from))
		}
	}
	routes := m.Routes("vans", len(places))
	routes.Load("load", demands, room)
	return routes.Cost(distance), cheapestDivision(demands[1:], room, func(part uint) int { return 2 * places[bits.Len(part)] })
}

func fewestBins(d draw, m *csp.Model) (cost csp.Expr, least int64) {
	const n, room = 10, 50
	sizes := make([]int, n)
	for i := range sizes {
		sizes[i] = 10 + d.IntN(22)
	}
	bins, last := m.IntVars("bin", n, csp.Range(0, n-1)), m.IntVar("last", csp.Range(0, n-1))
	m.Add(csp.BinPacking(bins, sizes, m.IntVars("load", n, csp.Range(0, room))), csp.Max(bins, last))
	return csp.Sum(last), cheapestDivision(sizes, room, func(uint) int { return 1 }) - 1
}

// shelves are each cut in two, so the pieces fill a strip with no waste.
func shelves(d draw, m *csp.Model) (cost csp.Expr, least int64) {
	const width, room = 10, 40
	top := m.IntVar("top", csp.Range(0, room))
	var pieces csp.Rectangles
	for range 3 {
		height, cut := 1+d.IntN(5), 2+d.IntN(width-3)
		least += int64(height)
		for _, w := range []int{cut, width - cut} {
			x, y := m.IntVar("x", csp.Range(0, width-w)), m.IntVar("y", csp.Range(0, room))
			pieces = append(pieces, csp.Rectangle{X: x, Y: y, Width: m.Const(w), Height: m.Const(height)})
			m.Add(csp.LessEqual(y.Plus(height), top))
		}
	}
	m.Add(pieces.NoOverlap())
	return csp.Sum(top), least
}

// runAlone checks each solution and bound on the way, so a strategy is tested only if it gets somewhere.
func TestEachStrategyAloneAgreesWithClassicMethods(t *testing.T) {
	optima, proofs := map[string]int{}, map[string]int{}
	for name, build := range classics {
		for seed := range uint64(3) {
			m := csp.NewModel()
			cost, least := build(draw{rand.New(rand.NewPCG(seed, 11)), []int64{1, 1000, 1 << 40}[seed]}, m)
			if seed == 0 {
				m.Minimize(m.Define("cost", cost))
			} else {
				m.MinimizeSum(cost)
			}
			for k, s := range strategies {
				reached, proved := runAlone(t, m, k, least, seed, 20_000)
				if reached == least {
					optima[s.name]++
				}
				if proved {
					require.Equal(t, least, reached, "%s, seed %d, %s", name, seed, s.name)
					proofs[s.name]++
				}
			}
		}
	}
	t.Log(optima, proofs)
	for _, s := range strategies {
		require.Positive(t, optima[s.name], "%s reaches no optimum: add a classic that suits it", s.name)
	}
	require.GreaterOrEqual(t, proofs["relaxation"], 10)
	require.GreaterOrEqual(t, proofs["cores"], 1)
}
