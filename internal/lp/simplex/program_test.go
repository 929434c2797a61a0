package simplex

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/internal/base/work"
)

// A program keeps the numbers of a Problem apart, to judge it.
type program struct {
	*Problem
	*rand.Rand
	costs, lo, hi []float64
	constraints   []constraint
}

type constraint struct {
	entries  []Entry
	limit    float64
	equation bool
}

const ample = 1 << 40 // work

func newProgram(seed uint64) *program {
	return &program{Problem: New(new(work.Meter), new(atomic.Bool)), Rand: rand.New(rand.NewPCG(seed, 0))}
}

func (p *program) between(lo, hi int) float64 { return float64(lo + p.IntN(hi-lo+1)) }

func (p *program) addColumn(cost, lo, hi float64) {
	p.costs, p.lo, p.hi = append(p.costs, cost), append(p.lo, lo), append(p.hi, hi)
	p.AddColumn(cost, lo, hi)
}

func (p *program) addRow(c constraint) {
	p.constraints = append(p.constraints, c)
	p.AddRow(slices.Clone(c.entries), c.limit, c.equation)
}

// entries returns up to n, at different columns among so many from the first on.
func (p *program) entries(n, first, among, largest int) (entries []Entry) {
	for range n {
		e := Entry{int32((first + p.IntN(among)) % len(p.costs)), p.between(-largest, largest)}
		if e.Value != 0 && !slices.ContainsFunc(entries, func(old Entry) bool { return old.At == e.At }) {
			entries = append(entries, e)
		}
	}
	return entries
}

// sparseProgram has a solution, and rows that each tie a few columns that lie near each other.
func sparseProgram(seed uint64, rows int) *program {
	p := newProgram(seed)
	var solution []float64
	for range rows * 3 / 2 {
		hi := []int{1, 1, 10, 1000}[p.IntN(4)]
		p.addColumn(p.between(-50, 50)*p.between(0, 1), 0, float64(hi))
		solution = append(solution, p.between(0, hi))
	}
	for range rows {
		c := constraint{entries: p.entries(6, p.IntN(len(solution)), 60, []int{1, 1, 30}[p.IntN(3)]), equation: p.IntN(5) == 0}
		for _, e := range c.entries {
			c.limit += e.Value * solution[e.At]
		}
		if !c.equation {
			c.limit += p.between(0, 2)
		}
		p.addRow(c)
	}
	return p
}

func exact(x float64) *big.Rat { return new(big.Rat).SetFloat64(x) }

func addProduct(sum, a, b *big.Rat) { sum.Add(sum, new(big.Rat).Mul(a, b)) }

// proved returns what multipliers prove of so many times the cost, by weak duality and without rounding.
func (p *program) proved(t *testing.T, times float64, multipliers []Entry) float64 {
	least, coefs := new(big.Rat), make([]*big.Rat, len(p.costs))
	for j, cost := range p.costs {
		coefs[j] = exact(times * cost)
	}
	for _, m := range multipliers {
		c := p.constraints[m.At]
		require.True(t, c.equation || m.Value >= 0)
		addProduct(least, exact(m.Value), exact(-c.limit))
		for _, e := range c.entries {
			addProduct(coefs[e.At], exact(m.Value), exact(e.Value))
		}
	}
	for j, coef := range coefs {
		if coef.Sign() > 0 {
			addProduct(least, coef, exact(p.lo[j]))
		} else {
			addProduct(least, coef, exact(p.hi[j]))
		}
	}
	rounded, _ := least.Float64()
	return rounded
}

// requireOptimum checks that the values are a solution of a given cost, which the multipliers prove.
func (p *program) requireOptimum(t *testing.T, want, tolerance float64, multipliers []Entry) {
	const slip = 1e-4
	cost := 0.0
	for j := range p.costs {
		require.True(t, p.lo[j]-slip <= p.Value(j) && p.Value(j) <= p.hi[j]+slip)
		cost += p.costs[j] * p.Value(j)
	}
	for _, c := range p.constraints {
		excess := -c.limit
		for _, e := range c.entries {
			excess += e.Value * p.Value(int(e.At))
		}
		require.True(t, excess < slip && (!c.equation || excess > -slip))
	}
	require.InDeltaSlice(t, []float64{want, want, want}, []float64{cost, p.Cost(), p.proved(t, 1, multipliers)}, tolerance)
}
