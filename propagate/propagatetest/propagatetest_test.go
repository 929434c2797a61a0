package propagatetest_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/propagate"
	"github.com/whittle/whittle/propagate/propagatetest"
)

// less is x < y, with a propagator that may have a fault.
type less struct {
	x, y  csp.Var
	fault string
	seen  *int // the greatest minimum of x so far, which backtracking does not restore
}

func (l less) Scope() []csp.Var   { return []csp.Var{l.x, l.y} }
func (l less) Holds(v []int) bool { return v[0] < v[1] }

func (l less) NewPropagator(setup *propagate.Setup) propagate.Propagator {
	if l.fault == "deaf" {
		setup.Watch(propagate.OnFixed, l.x, l.y)
	} else {
		setup.Watch(propagate.OnMin, l.x)
		setup.Watch(propagate.OnMax, l.y)
	}
	l.seen = new(-csp.MaxValue)
	return l
}

func (l less) Propagate(s *propagate.Store) bool {
	least, most := s.Min(l.x), s.Max(l.y)
	why := s.Because(l.x.Ge(least))
	switch l.fault {
	case "greedy":
		least++
	case "lazy":
		least--
	case "pessimistic":
		return s.Fail(propagate.Reason{})
	case "forgetful":
		why = s.Because()
	case "loose":
		why = s.Because(l.x.Ge(least - 1))
	case "lying":
		why = s.Because(l.x.Ge(least + 1))
	case "silent":
		why = propagate.Reason{}
	case "stale bound":
		*l.seen = max(*l.seen, least)
		least, why = *l.seen, propagate.Reason{}
	case "stale skip":
		if least < *l.seen {
			return true
		}
		*l.seen = least
	}
	return s.SetMin(l.y, least+1, why) && s.SetMax(l.x, most-1, s.Because(l.y.Le(most)))
}

func checkLess(fault string, strength propagatetest.Strength) error {
	return propagatetest.Check(func(c *propagatetest.Case) csp.Constraint {
		return less{x: c.Var(-4, 4), y: c.Var(-4, 4), fault: fault}
	}, propagatetest.Options{Strength: strength, Cases: 30})
}

func TestRightPropagatorsPass(t *testing.T) {
	require.NoError(t, checkLess("", propagatetest.Domain))
	require.NoError(t, checkLess("silent", propagatetest.Domain))
	require.NoError(t, checkLess("lazy", propagatetest.Sound))
}

func TestBrokenPropagatorsAreRejected(t *testing.T) {
	for fault, complaint := range map[string]string{
		"greedy":      "unsound",
		"pessimistic": "unsound",
		"stale bound": "unsound",
		"stale skip":  "undo",
		"deaf":        "no fixpoint",
		"forgetful":   "weak reason",
		"loose":       "weak reason",
		"lying":       "false reason",
	} {
		require.ErrorContains(t, checkLess(fault, propagatetest.Sound), complaint, fault)
	}
}

func TestClaimsAreHeldTo(t *testing.T) {
	require.ErrorContains(t, checkLess("lazy", propagatetest.Bounds), "weaker than claimed")
	sum := func(c *propagatetest.Case) csp.Constraint { return csp.Sum(c.Vars(3, -3, 3)...).Eq(0) }
	require.NoError(t, propagatetest.Check(sum, propagatetest.Options{Strength: propagatetest.Bounds, Cases: 20}))
	require.ErrorContains(t, propagatetest.Check(sum, propagatetest.Options{Strength: propagatetest.Domain}), "weaker than claimed")
}

func TestCasesCoverTheAwkwardShapes(t *testing.T) {
	seen := map[string]bool{}
	require.NoError(t, propagatetest.Check(func(c *propagatetest.Case) csp.Constraint {
		x, small := c.Var(-70, 70), c.Vars(2, -1, 0)
		d := x.Domain()
		require.True(t, d.Min() >= -70 && d.Max() <= 70)
		negated, offset := x.View()
		for shape, has := range map[string]bool{
			fmt.Sprint(d.Size()): true, "hole": d.Size() <= int64(d.Max()-d.Min()), "negative": d.Min() < 0,
			"negated": negated, "offset": offset != 0, "repeat": small[0].Index() == small[1].Index(),
		} {
			seen[shape] = seen[shape] || has
		}
		return x.Ge(0)
	}, propagatetest.Options{Cases: 60}))
	for _, shape := range []string{"63", "64", "65", "hole", "negative", "negated", "offset", "repeat"} {
		require.True(t, seen[shape], shape)
	}
}

func TestMisuseIsAnError(t *testing.T) {
	type c = *propagatetest.Case
	for complaint, build := range map[string]func(c) csp.Constraint{
		"needs a function":      nil,
		"nil":                   func(c) csp.Constraint { return nil },
		"another model":         func(c) csp.Constraint { return csp.NewModel().BoolVar("b").True() },
		"make the case smaller": func(c c) csp.Constraint { return csp.AllDifferent(c.Vars(30, 0, 50)...) },
	} {
		require.ErrorContains(t, propagatetest.Check(build, propagatetest.Options{}), complaint)
	}
}
