// Package shoptest tests a shop's example without trusting the solver.
package shoptest

import (
	"encoding/xml"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/examples/internal/demo"
	"github.com/whittle/whittle/examples/internal/shop"
	"github.com/whittle/whittle/internal/base/need"
	"github.com/whittle/whittle/search"
)

// An Example is either shop's.
type Example = demo.Example[shop.Shop, shop.Plan]

// Solve requires a valid plan that is printed and drawn whole, and proved to end at the optimum.
func Solve(t *testing.T, e Example, file string, optimum func(shop.Shop) int) {
	s, err := e.Parse(strings.NewReader(file))
	require.NoError(t, err)
	var out strings.Builder
	plan, err := e.Solve(t.Context(), s, search.Options{}, &out)
	require.NoError(t, err)
	best := optimum(s)
	require.Equal(t, best, check(t, s, plan))
	require.True(t, strings.HasSuffix(out.String(), fmt.Sprintf("%vobjective %d bound %[2]d\n", plan, best)), out.String())
	var picture struct {
		Bars []string `xml:"rect>title"`
	}
	require.NoError(t, xml.Unmarshal([]byte(plan.SVG()), &picture))
	require.Len(t, picture.Bars, len(slices.Concat(plan...)))
}

// SolvePublished is Solve for a file of the corpus.
func SolvePublished(t *testing.T, e Example, name string, optimum int) {
	file, err := os.ReadFile(need.Data(t, name))
	require.NoError(t, err)
	Solve(t, e, string(file), func(shop.Shop) int { return optimum })
}

// check returns when a plan ends.
func check(t *testing.T, s shop.Shop, plan shop.Plan) (end int) {
	type hour struct{ machine, time int }
	busy := map[hour]bool{}
	require.Len(t, plan, len(s.Jobs))
	for j, job := range s.Jobs {
		require.Len(t, plan[j], len(job))
		ready := 0
		for i, op := range job {
			step := plan[j][i]
			require.Contains(t, op.Machines, step.Machine)
			require.Equal(t, op.Times[slices.Index(op.Machines, step.Machine)], step.End-step.Start)
			require.GreaterOrEqual(t, step.Start, ready)
			for ready = step.Start; ready < step.End; ready++ {
				require.False(t, busy[hour{step.Machine, ready}])
				busy[hour{step.Machine, ready}] = true
			}
		}
		end = max(end, ready)
	}
	return end
}

// BruteForce tries every order in which the operations can be started, on every machine.
func BruteForce(s shop.Shop) int {
	started, jobFree, machineFree := make([]int, len(s.Jobs)), make([]int, len(s.Jobs)), make([]int, s.Machines)
	var finish func() int
	finish = func() int {
		best := math.MaxInt
		for j, job := range s.Jobs {
			if started[j] == len(job) {
				continue
			}
			op, ready := job[started[j]], jobFree[j]
			started[j]++
			for k, machine := range op.Machines {
				free := machineFree[machine]
				jobFree[j] = max(ready, free) + op.Times[k]
				machineFree[machine] = jobFree[j]
				best = min(best, finish())
				machineFree[machine] = free
			}
			started[j], jobFree[j] = started[j]-1, ready
		}
		if best == math.MaxInt {
			return slices.Max(jobFree)
		}
		return best
	}
	return finish()
}

// Refuses requires each file to get its message.
func Refuses(t *testing.T, e Example, messages map[string]string) {
	for file, message := range messages {
		_, err := e.Parse(strings.NewReader(file))
		assert.EqualError(t, err, message, "%q", file)
	}
}
