package deduce_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/deduce"
)

func ExampleNewModelTutor() {
	m := csp.NewModel()
	ann, bob := m.IntVar("Ann", csp.Range(1, 3)), m.IntVar("Bob", csp.Range(1, 3))
	m.Add(csp.Named("together they have 4", csp.Sum(ann, bob).Eq(4)), csp.Named("they have as many", csp.Equal(ann, bob)))
	tutor, err := deduce.NewModelTutor(m)
	if err != nil {
		log.Fatal(err)
	}
	for step, err := range tutor.Hints(context.Background(), nil, deduce.Play{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(step.Text)
		break
	}
	// Output:
	// Suppose Ann = 1. Then “together they have 4” leaves 3 for Bob, and then “they have as many” cannot hold. Remove 1 from Ann.
}

// assignments lists those within the domains that meet the constraints.
func assignments(domains [][]int, constraints []csp.Constraint) (found [][]int) {
	values := make([]int, len(domains))
	breaks := func(c csp.Constraint) bool {
		var scope []int
		for _, x := range c.Scope() {
			negated, offset := x.View()
			value := values[x.Index()]
			if negated {
				value = -value
			}
			scope = append(scope, value+offset)
		}
		return !c.Holds(scope)
	}
	var extend func(i int)
	extend = func(i int) {
		if i < len(domains) {
			for _, values[i] = range domains[i] {
				extend(i + 1)
			}
		} else if !slices.ContainsFunc(constraints, breaks) {
			found = append(found, slices.Clone(values))
		}
	}
	extend(0)
	return found
}

// randomModel adds constraints until there is one solution.
func randomModel(rng *rand.Rand) (m *csp.Model, domains [][]int) {
	m = csp.NewModel()
	vars := m.IntVars("x", 5, csp.Range(-1, 1))
	for range vars {
		domains = append(domains, []int{-1, 0, 1})
	}
	for len(assignments(domains, m.Constraints())) > 1 {
		order := rng.Perm(len(vars))
		x, y, z := vars[order[0]], vars[order[1]].Neg(), vars[order[2]].Plus(rng.IntN(2))
		c := []csp.Constraint{csp.NotEqual(x, z), csp.AllDifferent(x, y, z), csp.Sum(x, y, z).Eq(int64(rng.IntN(2)))}[rng.IntN(3)]
		if assignments(domains, append(slices.Clip(m.Constraints()), c)) != nil {
			m.Add(csp.Named(fmt.Sprint("clue ", len(m.Constraints())), c))
		}
	}
	return m, domains
}

func TestStepsOfAModelFollowFromWhatTheyCite(t *testing.T) {
	used := map[deduce.Technique]bool{}
	for seed := range uint64(80) {
		m, domains := randomModel(rand.New(rand.NewPCG(seed, 0)))
		tutor, err := deduce.NewModelTutor(m)
		require.NoError(t, err)
		for step, err := range tutor.Hints(t.Context(), nil, deduce.Play{}) {
			require.NoError(t, err)
			used[step.Technique] = true
			isUncited := func(c csp.Constraint) bool { return !slices.Contains(step.Cites, csp.Describe(c)) }
			possible := assignments(domains, slices.DeleteFunc(slices.Clone(m.Constraints()), isUncited))
			for _, c := range step.Place {
				require.Equal(t, []int{c.Value}, domains[c.Cell], "seed %d: %s", seed, step.Text)
			}
			for _, c := range step.Remove {
				require.False(t, slices.ContainsFunc(possible, func(values []int) bool { return values[c.Cell] == c.Value }), "seed %d: %s", seed, step.Text)
				domains[c.Cell] = slices.DeleteFunc(domains[c.Cell], func(value int) bool { return value == c.Value })
			}
		}
		require.Equal(t, assignments(domains, m.Constraints()), [][]int{slices.Concat(domains...)})
	}
	assert.True(t, used[deduce.Contradiction] && used[deduce.Cases], "%v", used)
}

func TestModelsThatAreRefused(t *testing.T) {
	m := csp.NewModel()
	m.IntVar("x", csp.Range(0, 1e9))
	_, err := deduce.NewModelTutor(m)
	assert.ErrorContains(t, err, "at most 1000 values, and x has 1000000001")
	_, err = deduce.NewModelTutor(nil)
	assert.Error(t, err)
}
