package portfolio_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/internal/portfolio"
	"github.com/whittle/whittle/search"
)

// BenchmarkLateness reports the longest time by which Solve has passed a deadline. It should be under half a second.
func BenchmarkLateness(b *testing.B) {
	for _, c := range []struct {
		model string
		size  int
		limit time.Duration
	}{{"knapsack", 100_000, time.Second}, {"bins", 40_000, 2 * time.Second}, {"rectangles", 5000, 4 * time.Second}} {
		b.Run(fmt.Sprint(c.model, "-", c.size), func(b *testing.B) {
			m := portfolio.LargeModels[c.model](c.size)
			var late time.Duration
			for b.Loop() {
				deadline := time.Now().Add(c.limit)
				ctx, cancel := context.WithDeadline(b.Context(), deadline)
				_, err := search.Solve(ctx, m, search.Options{})
				late = max(late, time.Since(deadline))
				cancel()
				require.ErrorIs(b, err, context.DeadlineExceeded)
			}
			b.ReportMetric(late.Seconds(), "s-late")
		})
	}
}
