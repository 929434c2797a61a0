package tabu

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// drawGraph reads a flexible shop with releases, deadlines, set-ups and delays, which may be
// negative. A job's operations may exclude each other, so that each is on two machines at once.
func drawGraph(t *testing.T, r *rand.Rand) *graph {
	m := csp.NewModel()
	machines := make([]csp.Tasks, 3)
	for range 4 {
		var job csp.Tasks
		horizon, open := csp.Range(r.IntN(5), 200+r.IntN(20)), r.IntN(3) == 0
		for i := range 3 {
			times := []int{1 + r.IntN(9), 1 + r.IntN(9), 1 + r.IntN(9)}[:1+r.IntN(3)]
			job = append(job, m.Task("task", horizon, csp.Values(times...)))
			on := r.Perm(3)
			for k, option := range m.Alternatives("way", job[i], times...) {
				machines[on[k]] = append(machines[on[k]], option)
			}
			if i > 0 && !open {
				m.Add(job[i-1].Before(job[i], r.IntN(6)-3))
			}
		}
		if open {
			machines = append(machines, job)
		}
	}
	var noOverlaps []csp.Constraint
	for _, tasks := range slices.DeleteFunc(machines, func(tasks csp.Tasks) bool { return len(tasks) == 0 }) {
		noOverlaps = append(noOverlaps, tasks.NoOverlapWithSetups((&sketch.Sketch{Rand: r}).Setups(len(tasks))))
	}
	m.Add(noOverlaps...)
	problem, err := snapshot.Take(m)
	require.NoError(t, err)
	e, err := constraint.Compile(problem, engine.Custom{}, new(atomic.Bool))
	require.NoError(t, err)
	require.True(t, e.Propagate())
	g := &graph{}
	require.True(t, g.read(e, noOverlaps) && g.build(g.greedy, func() bool { return false }))
	return g
}

// longestPaths relaxes every precedence and every pair of neighbours until nothing changes (Bellman and Ford).
func longestPaths(g *graph) (heads, tails []int64) {
	for _, n := range g.nodes {
		heads, tails = append(heads, n.release), append(tails, -n.deadline)
	}
	relax := func(u, v int32, lag int64) {
		heads[v], tails[u] = max(heads[v], heads[u]+lag), max(tails[u], tails[v]+lag)
	}
	for range g.nodes {
		for u, n := range g.nodes {
			for _, l := range n.after[len(n.running):] {
				relax(int32(u), l.node, l.lag)
			}
		}
		for _, m := range g.machines {
			for i := 1; i < len(m.sequence); i++ {
				relax(m.sequence[i-1].node, m.sequence[i].node, lag(m.sequence[i-1], m.sequence[i]))
			}
		}
	}
	return heads, tails
}

func TestHeadsAndTailsFollowEveryMove(t *testing.T) {
	made := map[bool]int{}
	for seed := range uint64(30) {
		r := rand.New(rand.NewPCG(seed, 1))
		g := drawGraph(t, r)
		for range 100 {
			m := g.machines[r.IntN(len(g.machines))]
			if len(m.sequence) == 0 {
				continue
			}
			old := m.sequence[r.IntN(len(m.sequence))]
			next := old
			if n := &g.nodes[old.node]; n.isOption(old) {
				next = n.options[r.IntN(len(n.options))]
			}
			places := len(next.machine.sequence)
			if next != old {
				places++
			}
			made[g.replace(old, next, r.IntN(places))]++

			heads, tails := longestPaths(g)
			require.Equal(t, heads, g.heads, "seed %d", seed)
			require.Equal(t, tails, g.tails, "seed %d", seed)
			for u, n := range g.nodes {
				require.False(t, slices.ContainsFunc(n.after, func(l link) bool { return l.node != nowhere && g.ranks[l.node] <= g.ranks[u] }), "seed %d", seed)
			}
		}
	}
	require.Greater(t, min(made[true], made[false]), 200, "both moves and refused cycles")
}
