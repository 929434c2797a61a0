// Package sketch draws small random models for tests, and solves them by brute force.
package sketch

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/whittle/whittle/csp"
)

// A Sketch draws small models.
type Sketch struct {
	*rand.Rand
	Model *csp.Model
	Vars  []csp.Var
}

// New draws the variables of a model with some hundreds of assignments.
func New(seed uint64) *Sketch {
	s := &Sketch{Rand: rand.New(rand.NewPCG(seed, 1)), Model: csp.NewModel()}
	for product := int64(1); product < 600; {
		d := csp.Range(0, 1)
		switch s.IntN(5) {
		case 0:
			d = csp.Range(-s.IntN(3), s.IntN(4))
		case 1:
			d = csp.Values(s.IntN(7)-3, s.IntN(7)-3, s.IntN(7)-3, s.IntN(2)*9000)
		case 2:
			d = csp.Range(0, 2)
		}
		product *= max(d.Size(), 2)
		s.Vars = append(s.Vars, s.Model.IntVar(fmt.Sprint("x", len(s.Vars)), d))
	}
	return s
}

// View draws a variable, sometimes shifted or negated.
func (s *Sketch) View() csp.Var {
	x := s.Vars[s.IntN(len(s.Vars))]
	if s.IntN(6) == 0 {
		x = x.Neg()
	}
	return x.Plus([]int{-1, 0, 0, 0, 0, 0, 0, 1}[s.IntN(8)])
}

// Views draws n of them.
func (s *Sketch) Views(n int) []csp.Var {
	vars := make([]csp.Var, n)
	for i := range vars {
		vars[i] = s.View()
	}
	return vars
}

// Literal draws a literal.
func (s *Sketch) Literal() csp.Literal {
	x := s.View()
	return []func(int) csp.Literal{x.Eq, x.Ne, x.Le, x.Ge}[s.IntN(4)](s.IntN(4) - 1)
}

// Test draws a constraint that is only a function.
func (s *Sketch) Test(arity int) csp.Constraint {
	salt := s.IntN(100)
	return csp.Func(func(values []int) bool {
		hash := salt
		for _, v := range values {
			hash = (hash*31 + v*v + 7*v) % 101
		}
		return hash%4 != 0
	}, s.Views(arity)...)
}

// Simple draws a constraint of the kinds that make conflicts between pairs of values.
func (s *Sketch) Simple() csp.Constraint {
	switch s.IntN(6) {
	case 0:
		return csp.AllDifferent(s.Views(2 + s.IntN(2))...)
	case 1:
		return csp.NotEqual(s.View(), s.View())
	case 2, 3:
		booleans := slices.DeleteFunc(slices.Clone(s.Vars), func(x csp.Var) bool {
			return x.Domain().Min() != 0 || x.Domain().Max() != 1 || s.IntN(3) == 0
		})
		sum := csp.Sum(booleans...)
		return []csp.Constraint{sum.Eq(1), sum.Le(1)}[s.IntN(2)]
	}
	return s.Test(1 + s.IntN(2))
}

// Constraint draws a constraint that is no global; the deeper, the simpler.
func (s *Sketch) Constraint(depth int) csp.Constraint {
	part := func() csp.Constraint { return s.Constraint(depth + 1) }
	switch s.IntN(14 - 3*depth) {
	case 0:
		return s.Literal()
	case 1, 2, 3:
		coefs := make([]int, s.IntN(5))
		for i := range coefs {
			coefs[i] = []int{1, 1, 1, -1, -1, 2, -3, 0}[s.IntN(8)]
		}
		e := csp.WeightedSum(coefs, s.Views(len(coefs)))
		return []func(int64) csp.Constraint{e.Eq, e.Ne, e.Le, e.Ge}[s.IntN(4)](s.Int64N(4) - 1)
	case 4:
		return s.Simple()
	case 5:
		return s.Test(s.IntN(5))
	case 6:
		return csp.In(s.View(), csp.Values(s.IntN(5)-2, s.IntN(3), 1, 9000))
	case 7, 8:
		return csp.Clause(s.Literal(), s.Literal(), s.Literal())
	case 9:
		return csp.Not(part())
	case 10:
		return csp.Iff(part(), part())
	case 11:
		return csp.Implies(part(), part())
	}
	return []func(...csp.Constraint) csp.Constraint{csp.Or, csp.Or, csp.And, csp.Xor}[s.IntN(4)](part(), part(), part())
}
