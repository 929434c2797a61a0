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

func TestEachStrategyAloneAgreesWithClassicMethods(t *testing.T) {
	proofs := map[string]int{}
	for name, build := range classics {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(3) {
				m := csp.NewModel()
				cost, least := build(draw{rand.New(rand.NewPCG(seed, 11)), []int64{1, 1000, 1 << 40}[seed]}, m)
				if seed == 0 {
					m.Minimize(m.Define("cost", cost))
				} else {
					m.MinimizeSum(cost)
				}
				for k := range strategies {
					reached, proved := runAlone(t, m, k, least, seed, 20_000)
					if proved {
						require.Equal(t, least, reached, "seed %d, %s", seed, strategies[k].name)
						proofs[strategies[k].name]++
					}
				}
			}
		})
	}
	require.GreaterOrEqual(t, proofs["relaxation"], 10)
	require.GreaterOrEqual(t, proofs["cores"], 1)
}
