package propagate_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/propagate"
)

// Propagators that claim no general strength must still make the deductions
// that they are known for. Each case gives what is left of the first variable.
func TestKnownDeductions(t *testing.T) {
	type (
		v  = []csp.Var
		ds = []csp.Domain
	)
	r, is := csp.Range, csp.Values
	for name, c := range map[string]struct {
		domains ds
		state   func(v) csp.Constraint
		want    string
	}{
		"a factor":           {ds{r(0, 1e6), r(7, 9), r(100, 200)}, func(x v) csp.Constraint { return csp.Times(x[0], x[1], x[2]) }, "{12..28}"},
		"a signed product":   {ds{r(-1e6, 1e6), r(-3, 5), r(-7, 2)}, func(x v) csp.Constraint { return csp.Times(x[1], x[2], x[0]) }, "{-35..21}"},
		"a dividend":         {ds{r(-1e6, 1e6), r(3, 4), r(-5, 2)}, func(x v) csp.Constraint { return csp.Div(x[0], x[1], x[2]) }, "{-23..11}"},
		"a residue":          {ds{r(0, 1e6), is(10), r(3, 4)}, func(x v) csp.Constraint { return csp.Mod(x[0], x[1], x[2]) }, "{3..999994}"},
		"a cube root":        {ds{r(-1e6, 1e6), is(3), r(-30, 1000)}, func(x v) csp.Constraint { return csp.Power(x[0], x[1], x[2]) }, "{-3..10}"},
		"a logarithm":        {ds{r(0, 1e6), is(2), r(5, 1000)}, func(x v) csp.Constraint { return csp.Power(x[1], x[0], x[2]) }, "{3..9}"},
		"a compulsory part":  {ds{r(1, 20), r(0, 2), is(3), is(5), is(2)}, func(x v) csp.Constraint { return csp.Cumulative(x[:2], x[2:4], v{x[4], x[4]}, x[2]) }, "{5..20}"},
		"a latest start":     {ds{r(-9, 4), r(0, 2), is(3), is(5), is(2)}, func(x v) csp.Constraint { return csp.Cumulative(x[:2], x[2:4], v{x[4], x[4]}, x[2]) }, "{-9..-1}"},
		"the least capacity": {ds{r(0, 9), r(0, 1), r(1, 2), is(3)}, func(x v) csp.Constraint { return csp.Cumulative(x[1:3], v{x[3], x[3]}, v{x[3], x[3]}, x[0]) }, "{6..9}"},
		"an edge":            {ds{r(0, 20), r(0, 5), r(0, 5), is(3)}, func(x v) csp.Constraint { return csp.NoOverlap(x[:3], v{x[3], x[3], x[3]}) }, "{6..20}"},
		"a mirrored edge":    {ds{r(-20, 5), r(0, 5), r(0, 5), is(3)}, func(x v) csp.Constraint { return csp.NoOverlap(x[:3], v{x[3], x[3], x[3]}) }, "{-20..-1}"},
		"a subtour":          {ds{r(0, 4), is(2), is(0), r(0, 4), r(0, 4)}, func(x v) csp.Constraint { return csp.Circuit(x...) }, "{3,4}"},
		"two islands": {
			ds{r(0, 2), r(0, 2), r(0, 2), r(3, 5), r(3, 5), r(3, 5)}, func(x v) csp.Constraint { return csp.Circuit(x...) }, "{}",
		},
		"an island left out": {
			ds{r(0, 2), r(0, 2), r(0, 2), r(4, 5), r(3, 5), r(3, 5)}, func(x v) csp.Constraint { return csp.Subcircuit(x...) }, "{0}",
		},
		"a variable too wide to match": {ds{r(0, 1e9), r(0, 1), r(0, 1)}, func(x v) csp.Constraint { return csp.AllDifferentDomain(x...) }, "{2..1000000000}"},
		"a hidden inverse":             {ds{r(0, 2), r(1, 2), r(1, 2), r(0, 2), r(0, 2), r(0, 2)}, func(x v) csp.Constraint { return csp.Inverse(x[:3], x[3:]) }, "{0}"},
		"an exempt value":              {ds{r(0, 2), is(0), is(1)}, func(x v) csp.Constraint { return csp.AllDifferentExcept(0, x...) }, "{0,2}"},
		"shared counts":                {ds{r(0, 3), r(0, 1), r(1, 2), r(1, 2), r(1, 2)}, func(x v) csp.Constraint { return csp.Cardinality(x[2:], []int{1, 2}, x[:2]) }, "{2,3}"},
	} {
		m := csp.NewModel()
		for _, d := range c.domains {
			m.IntVar("x", d)
		}
		m.Add(c.state(m.Vars()))
		require.Equal(t, c.want, fmt.Sprint(narrowed(t, m).Domain(m.Vars()[0])), name)
	}
}

func narrowed(t *testing.T, m *csp.Model, assume ...csp.Literal) propagate.Narrowing {
	engine, err := propagate.NewEngine(m)
	require.NoError(t, err)
	n, err := engine.Narrow(t.Context(), assume...)
	require.NoError(t, err)
	return n
}

func TestAnInverseTooLargeForClauses(t *testing.T) {
	const n = 5000
	m := csp.NewModel()
	f, g := m.IntVars("f", n, csp.Range(0, n-1)), m.IntVars("g", n, csp.Range(0, n-1))
	m.Add(csp.Inverse(f, g))
	left := narrowed(t, m, f[3].Eq(4000), g[9].Eq(7), f[0].Ge(4000))
	require.Equal(t, "{3} {9}", fmt.Sprint(left.Domain(g[4000]), left.Domain(f[7])))
	require.False(t, left.Domain(f[0]).Contains(4000))
	require.NotNil(t, narrowed(t, m, f[3].Eq(4000), f[4].Eq(4000)).Failure)
}

func TestAnAutomatonTooLargeToUnroll(t *testing.T) {
	const n = 3000
	a := csp.Automaton{Accepting: []int{0}}
	for v := range n {
		a.Transitions = append(a.Transitions, csp.Transition{Value: 2 * v})
	}
	m := csp.NewModel()
	last := m.IntVar("last", csp.Range(1, 5))
	m.Add(csp.Regular(append(m.IntVars("x", n, csp.Values(0)), last), a))
	require.Equal(t, csp.Range(2, 4), narrowed(t, m).Domain(last))
}

func TestAnEngineOfOneConstraintIgnoresTheModels(t *testing.T) {
	m := csp.NewModel()
	x, y := m.IntVar("x", csp.Range(1, 4)), m.IntVar("y", csp.Range(1, 4))
	m.Add(y.Le(2))
	e, err := propagate.NewEngineOf(m, csp.Less(x, y))
	require.NoError(t, err)
	for range 2 {
		left, err := e.Narrow(t.Context())
		require.NoError(t, err)
		require.Equal(t, csp.Range(1, 3).String(), left.Domain(x).String())
		m.Add(x.Eq(1)) // so that it compiles again
	}
	_, err = propagate.NewEngineOf(m, nil)
	require.Error(t, err)
	_, err = propagate.NewEngineOf(csp.NewModel(), csp.Less(x, y))
	require.Error(t, err, "the variables are another model's")
}
