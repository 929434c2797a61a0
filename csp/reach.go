package csp

import (
	"math"
	"slices"

	"github.com/whittle/whittle/internal/model/spec"
)

// reach bounds a quantity at each stop: a load by its demand, and any other by the shortest ways there and back.
func (r Routes) reach(a *spec.Along) []spec.Reach {
	if !a.IsLoad() && a.Falls() {
		return nil
	}
	n := len(r.Next)
	there, back := slices.Repeat([]int64{math.MaxInt64}, n), slices.Repeat([]int64{math.MaxInt64}, n) // the second is negated
	for stop := range n {
		for kind := range a.Limits {
			there[stop], back[stop] = min(there[stop], a.Opening(kind, stop)), min(back[stop], -a.Closing(kind, stop))
		}
		if a.IsLoad() {
			back[stop] -= min(a.Step(0, stop), 0)
		}
	}
	if !a.IsLoad() {
		r.shorten(there, func(from, to int) int { return a.Travel[from][to] })
		r.shorten(back, func(to, from int) int { return a.Travel[from][to] })
	}
	reach := make([]spec.Reach, n)
	for stop := range reach {
		reach[stop] = spec.Reach{Least: there[stop], Most: -back[stop]}
	}
	return reach
}

// shorten lowers each stop's value to the least that a path from another gives (Dijkstra), in O(n²).
func (r Routes) shorten(values []int64, step func(from, to int) int) {
	for open := slices.Collect(r.stops); len(open) > 0; {
		nearest := 0
		for i, stop := range open {
			if values[stop] < values[open[nearest]] {
				nearest = i
			}
		}
		from := open[nearest]
		open = slices.Delete(open, nearest, nearest+1)
		for _, to := range open {
			values[to] = min(values[to], values[from]+int64(step(from, to)))
		}
	}
}
