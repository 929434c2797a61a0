package tabu

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint/schedule"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Reading the graph off an engine at its root. It is a guess at what the model
// means: it may leave constraints out, and takes the optional tasks that share a
// start for the ways to do one thing.
type reader struct {
	*graph
	domains     *store.Domains
	precedences *schedule.Precedences
	nodeOf      map[store.Side]int32
}

// read reports false if there is no such graph.
func (g *graph) read(e *engine.Engine, noOverlaps []csp.Constraint) bool {
	r := reader{g, e.Domains, schedule.ReadPrecedences(e), map[store.Side]int32{}}
	g.nodes = []node{nowhere: {release: -far, deadline: far}}
	for _, c := range noOverlaps {
		r.addMachine(c)
	}
	for v := range g.nodes {
		r.reserveLinks(int32(v))
	}
	type stretch struct{ from, at, to, back int }
	var stretches []stretch // the links grow meanwhile, so none can be pointed to yet
	for v := 1; v < len(g.nodes); v++ {
		isEnd := true
		for _, p := range r.precedences.After(g.nodes[v].variable) {
			w := r.node(p.Later)
			from, to, lag := &g.nodes[v], &g.nodes[w], p.Lag+int64(r.domains.Lower[p.Length])
			isEnd = isEnd && to.deadline-lag > from.deadline
			if p.Length != 0 && len(from.options) > 0 {
				stretches, lag = append(stretches, stretch{v, len(from.after), int(w), len(to.before)}), p.Lag
			}
			from.after, to.before = append(from.after, link{w, lag}), append(to.before, link{int32(v), lag})
		}
		if isEnd {
			g.ends = append(g.ends, int32(v))
		}
	}
	for _, s := range stretches {
		n := &g.nodes[s.from]
		n.stretched = append(n.stretched, &n.after[s.at], &g.nodes[s.to].before[s.back])
	}
	g.heads, g.tails = make([]int64, len(g.nodes)), make([]int64, len(g.nodes))
	g.ranks, g.moved = make([]int32, len(g.nodes)), make([]bool, len(g.nodes))
	g.heads[nowhere], g.tails[nowhere] = -far, -far
	return len(g.ends) > 0
}

func (r *reader) node(x store.Side) int32 {
	v, known := r.nodeOf[x]
	if !known {
		v, r.nodeOf[x] = int32(len(r.nodes)), int32(len(r.nodes))
		r.nodes = append(r.nodes, node{variable: x, release: int64(r.domains.Lower[x]), deadline: -int64(r.domains.Lower[x.Neg()])})
	}
	return v
}

func (r *reader) addMachine(c csp.Constraint) {
	d, m := r.domains, &machine{NoOverlap: spec.Of(c).(spec.NoOverlap)}
	r.machines = append(r.machines, m)
	for _, t := range schedule.Tasks(d, spec.TasksOf(m.NoOverlap, c.Scope())) {
		runs := t.Present
		if d.IsTrue(runs) {
			runs = t.Lasts(d)
		}
		if d.IsFalse(runs) {
			continue
		}
		start := r.precedences.Host(t.Start, runs)
		s := &slot{machine: m, index: t.Index, id: r.slots, runs: runs, from: int64(start.Offset), elastic: !d.Fixed(t.Duration.Side)}
		s.to = s.from + max(d.Min(t.Duration), t.Shortest)
		if d.Fixed(start.Side) { // constants share a variable
			s.node = int32(len(r.nodes))
			r.nodes = append(r.nodes, node{variable: start.Side, release: int64(d.Lower[start.Side]), deadline: int64(d.Lower[start.Side])})
		} else {
			s.node = r.node(start.Side)
		}
		r.slots++
		if n := &r.nodes[s.node]; d.IsTrue(runs) {
			n.running = append(n.running, s)
		} else {
			n.options = append(n.options, s)
		}
	}
}

// reserveLinks gives each of a node's tasks a link either way, and its options one between them.
func (r *reader) reserveLinks(v int32) {
	n := &r.nodes[v]
	for i, s := range n.running {
		s.linkAt = i
	}
	// A node cannot follow itself, so it gets no second task on a machine.
	n.options = slices.DeleteFunc(n.options, func(option *slot) bool {
		return slices.ContainsFunc(n.running, func(s *slot) bool { return s.machine == option.machine })
	})
	if len(n.options) < 2 {
		n.options = nil // whether a lone optional task runs is for the engine to say
	} else {
		for _, s := range n.options {
			s.linkAt = len(n.running)
		}
		n.running = append(n.running, n.options[0])
	}
	n.before, n.after = make([]link, len(n.running)), make([]link, len(n.running))
}
