package tabu

import (
	"container/heap"
	"slices"
)

// List scheduling (Giffler and Thompson's non-delay form). Of the nodes whose
// predecessors are all placed, the one that can be earliest goes next, at the end of
// its machines; ties go to the earliest deadline. It costs O(n log n) for each task
// that waits for a machine.

type candidate struct {
	time, deadline int64
	node           int32
}

type candidates []candidate

func (c candidates) Len() int      { return len(c) }
func (c candidates) Swap(i, j int) { c[i], c[j] = c[j], c[i] }
func (c candidates) Less(i, j int) bool {
	return c[i].time < c[j].time || c[i].time == c[j].time && c[i].deadline < c[j].deadline
}
func (c *candidates) Push(x any) { *c = append(*c, x.(candidate)) }
func (c *candidates) Pop() any {
	*c = (*c)[:len(*c)-1]
	return nil
}

// A plan gives each node's time in the list, and the option that it takes, if it has any.
type plan func(v int32) (time int64, option *slot)

// build lays all the machines out anew. It reports false if the precedences have a cycle.
func (g *graph) build(p plan, stopped func() bool) bool {
	for _, m := range g.machines {
		m.sequence = m.sequence[:0]
	}
	var queue candidates
	waiting := make([]int, len(g.nodes))
	for v := 1; v < len(g.nodes); v++ {
		n := &g.nodes[v]
		clear(n.before[:len(n.running)])
		waiting[v] = len(n.before) - len(n.running)
		if waiting[v] == 0 {
			heap.Push(&queue, candidate{-far, n.deadline, int32(v)})
		}
	}
	for g.order = g.order[:0]; len(queue) > 0 && !stopped(); g.Change(1) {
		v := queue[0].node
		time, option := p(v)
		if time > queue[0].time {
			queue[0].time = time
			heap.Fix(&queue, 0)
			continue
		}
		heap.Pop(&queue)
		n := &g.nodes[v]
		if !g.place(v, option) {
			return false
		}
		for _, l := range n.after[len(n.running):] {
			waiting[l.node]--
			if waiting[l.node] == 0 {
				heap.Push(&queue, candidate{-far, g.nodes[l.node].deadline, l.node})
			}
		}
	}
	g.updateTails(len(g.order) - 1)
	return len(g.order) == len(g.nodes)-1
}

// place reports false if the node has two tasks on one machine.
func (g *graph) place(v int32, option *slot) bool {
	n := &g.nodes[v]
	if option != nil {
		n.running[option.linkAt] = option
	}
	for _, s := range n.running {
		g.insert(s, len(s.machine.sequence))
	}
	g.heads[v], g.ranks[v], g.order = longest(n.release, n.before, g.heads), int32(len(g.order)), append(g.order, v)
	return !slices.ContainsFunc(n.before, func(l link) bool { return l.node == v })
}

// greedy is the plan in which each node takes the option that ends first.
func (g *graph) greedy(v int32) (time int64, option *slot) {
	n := &g.nodes[v]
	free := func(s *slot, time int64) int64 {
		if last := s.machine.at(len(s.machine.sequence) - 1); last != nil {
			return max(time, g.heads[last.node]+lag(last, s))
		}
		return time
	}
	ready := longest(n.release, n.before, g.heads)
	for _, s := range n.running {
		if !n.isOption(s) {
			ready = free(s, ready)
		}
	}
	time = ready
	for _, s := range n.options {
		if start := free(s, ready); option == nil || start+s.to < time+option.to {
			time, option = start, s
		}
	}
	return time, option
}
