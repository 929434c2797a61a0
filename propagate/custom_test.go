package propagate_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/propagate"
	"github.com/whittle/whittle/propagate/propagatetest"
	"github.com/whittle/whittle/search"
)

// meddler always holds, and does something of the test's choosing when it runs.
type meddler struct {
	x  csp.Var
	do func(*propagate.Store)
}

func (c meddler) Scope() []csp.Var                                    { return []csp.Var{c.x} }
func (c meddler) Holds([]int) bool                                    { return true }
func (c meddler) NewPropagator(*propagate.Setup) propagate.Propagator { return c }
func (c meddler) Propagate(s *propagate.Store) bool                   { c.do(s); return true }

func TestAPropagatorStaysInItsScope(t *testing.T) {
	uses := map[string]func(*propagate.Store, csp.Var){
		"Min":      func(s *propagate.Store, y csp.Var) { s.Min(y) },
		"Max":      func(s *propagate.Store, y csp.Var) { s.Max(y) },
		"Fixed":    func(s *propagate.Store, y csp.Var) { s.Fixed(y) },
		"Size":     func(s *propagate.Store, y csp.Var) { s.Size(y) },
		"Contains": func(s *propagate.Store, y csp.Var) { s.Contains(y, 1) },
		"Values":   func(s *propagate.Store, y csp.Var) { s.Values(y)(func(int) bool { return true }) },
		"IsTrue":   func(s *propagate.Store, y csp.Var) { s.IsTrue(y.Eq(1)) },
		"SetMin":   func(s *propagate.Store, y csp.Var) { s.SetMin(y, 2, propagate.Reason{}) },
		"SetMax":   func(s *propagate.Store, y csp.Var) { s.SetMax(y, 2, propagate.Reason{}) },
		"Assign":   func(s *propagate.Store, y csp.Var) { s.Assign(y, 2, propagate.Reason{}) },
		"Remove":   func(s *propagate.Store, y csp.Var) { s.Remove(y, 2, propagate.Reason{}) },
		"Int":      func(s *propagate.Store, _ csp.Var) { s.Int(propagate.Int{}) },
		"SetInt":   func(s *propagate.Store, _ csp.Var) { s.SetInt(propagate.Int{}, 1) },
	}
	foreign := csp.NewModel().IntVars("z", 99, csp.Range(1, 3))
	for name, use := range uses {
		for i := range 4 {
			for _, options := range []search.Options{{}, {Learning: search.LearningOn}, {Workers: 2}} {
				m := csp.NewModel()
				x := m.IntVars("x", 2, csp.Range(1, 3))
				y := []csp.Var{x[1], {}, foreign[0], foreign[98]}[i]
				m.Add(meddler{x[0], func(s *propagate.Store) { use(s, y) }})
				result, err := search.Solve(t.Context(), m, options)
				assert.ErrorContains(t, err, "its propagator uses", "%s of %v", name, y)
				assert.Equal(t, search.Unknown, result.Status)
			}
		}
	}

	assert.ErrorContains(t, propagatetest.Check(func(c *propagatetest.Case) csp.Constraint {
		return meddler{c.Var(1, 3), func(s *propagate.Store) { s.Min(foreign[0]) }}
	}, propagatetest.Options{}), "z[0], which is not in its scope")
}

func TestTheZeroEngineNamesItsConstructor(t *testing.T) {
	_, err := new(propagate.Engine).Narrow(t.Context())
	assert.ErrorContains(t, err, "NewEngine")
}
