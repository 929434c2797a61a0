package simplex_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/internal/base/work"
	"github.com/whittle/whittle/internal/lp/simplex"
)

// A program is the same numbers as a Problem, kept apart to judge it.
type program struct {
	costs, lo, hi []float64
	rows          []row
}

type row struct {
	coefs    []float64
	limit    float64
	equation bool
}

const tolerance = 1e-5

func (p *program) addRow(s *simplex.Problem, random *rand.Rand) {
	r := row{limit: float64(random.IntN(13) - 3), equation: random.IntN(6) == 0}
	var entries []simplex.Entry
	for j := range p.costs {
		r.coefs = append(r.coefs, float64(random.IntN(9)-4))
		if r.coefs[j] != 0 {
			entries = append(entries, simplex.Entry{At: int32(j), Value: r.coefs[j]})
		}
	}
	p.rows = append(p.rows, r)
	s.AddRow(entries, r.limit, r.equation)
}

// bound returns what multipliers prove of so many times the cost, by weak duality.
func (p *program) bound(t *testing.T, times float64, multipliers []float64) (least float64) {
	for i, r := range p.rows {
		require.True(t, r.equation || multipliers[i] > -tolerance)
		least -= multipliers[i] * r.limit
	}
	for j, cost := range p.costs {
		coef := times * cost
		for i, r := range p.rows {
			coef += multipliers[i] * r.coefs[j]
		}
		least += min(coef*p.lo[j], coef*p.hi[j])
	}
	return least
}

// costOf checks that the problem's values are a solution.
func (p *program) costOf(t *testing.T, s *simplex.Problem) (cost float64) {
	for j := range p.costs {
		require.True(t, p.lo[j]-tolerance <= s.Value(j) && s.Value(j) <= p.hi[j]+tolerance)
		cost += p.costs[j] * s.Value(j)
	}
	for _, r := range p.rows {
		excess := -r.limit
		for j, coef := range r.coefs {
			excess += coef * s.Value(j)
		}
		require.True(t, excess < tolerance && (!r.equation || excess > -tolerance))
	}
	return cost
}

// Each verdict comes with its proof: a solution whose cost the multipliers reach, or a contradiction.
func TestEveryVerdictIsCertified(t *testing.T) {
	verdicts := map[simplex.Status]int{}
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		s, p := simplex.New(new(work.Meter)), &program{}
		for j := range 2 + random.IntN(12) {
			p.costs, p.lo, p.hi = append(p.costs, float64(random.IntN(11)-5)), append(p.lo, -2), append(p.hi, 3)
			s.AddColumn(p.costs[j], p.lo[j], p.hi[j])
		}
		for range 60 {
			switch j := random.IntN(len(p.costs)); random.IntN(5) {
			case 0:
				p.addRow(s, random)
			case 1:
				for _, i := range slices.Backward(s.DropSlack()) {
					p.rows = slices.Delete(p.rows, i, i+1)
				}
			default:
				p.lo[j] = float64(random.IntN(4) - 3)
				p.hi[j] = p.lo[j] + float64(random.IntN(6))
				s.SetBounds(j, p.lo[j], p.hi[j])
			}
			status, multipliers := s.Solve(1 << 30)
			verdicts[status]++
			if status == simplex.Infeasible {
				require.Greater(t, p.bound(t, 0, multipliers), 0.0, "seed %d", seed)
			} else {
				require.InDelta(t, p.costOf(t, s), p.bound(t, 1, multipliers), 100*tolerance, "seed %d", seed)
			}
		}
	}
	require.Greater(t, min(verdicts[simplex.Optimal], verdicts[simplex.Infeasible]), 1000)
	require.Zero(t, verdicts[simplex.Unfinished])
}
