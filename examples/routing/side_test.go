package main

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/examples/internal/vrp"
	"github.com/whittle/whittle/internal/base/need"
	"github.com/whittle/whittle/search"
)

var timeLimit = flag.Duration("time", 10*time.Second, "of each search in BenchmarkSharedVehicle")

func together(plan [][]int, a, b int) bool {
	return slices.ContainsFunc(plan, func(route []int) bool { return slices.Contains(route, a) && slices.Contains(route, b) })
}

// farthestApart returns the most distant two customers whom a plan keeps apart, but one vehicle could serve.
func farthestApart(in vrp.Instance, plan [][]int) (a, b int) {
	for from := 1; from < len(in.Stops); from++ {
		for to := 1; to < len(in.Stops); to++ {
			if _, ok := drive(in, []int{from, to}); ok && in.Costs[from][to] > in.Costs[a][b] && !together(plan, from, to) {
				a, b = from, to
			}
		}
	}
	return a, b
}

// BenchmarkSharedVehicle solves each file as it is, and again with two distant customers on one vehicle.
func BenchmarkSharedVehicle(b *testing.B) {
	folder := need.Data(b, "planning/routing")
	files, err := os.ReadDir(folder)
	require.NoError(b, err)
	for _, file := range files {
		b.Run(file.Name(), func(b *testing.B) {
			text, err := os.ReadFile(filepath.Join(folder, file.Name()))
			require.NoError(b, err)
			in := parse(b, string(text))
			solve := func(m *csp.Model, routes csp.Routes) (plan [][]int, length float64) {
				ctx, cancel := context.WithTimeout(b.Context(), *timeLimit)
				defer cancel()
				result, _ := search.Solve(ctx, m, search.Options{Workers: 1})
				plan = result.Solution.Routes(routes)
				return plan, float64(checkRoutes(b, in, plan))
			}
			for b.Loop() {
				plan, plain := solve(model(in))
				one, other := farthestApart(in, plan)
				m, routes := model(in)
				m.Add(csp.Equal(routes.Vehicle[one], routes.Vehicle[other]))
				plan, shared := solve(m, routes)
				require.True(b, together(plan, one, other))
				b.ReportMetric(plain, "plain")
				b.ReportMetric(shared, "shared")
				b.ReportMetric(100*(shared/plain-1), "%excess")
			}
		})
	}
}
