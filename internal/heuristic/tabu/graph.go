package tabu

import (
	"slices"

	"github.com/whittle/whittle/internal/base/work"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// The disjunctive graph (Roy and Sussmann). A node is a time, and a link puts one at
// least a lag after another. The model's precedences are links that stay; the others
// join the neighbours on each machine. A node's head is its earliest time, and its
// tail is such that their sum is the greatest lateness of any path through it.
type graph struct {
	work.Meter
	nodes    []node
	machines []*machine
	slots    int32
	ends     []int32 // the nodes whose deadlines follow from no other's

	heads, tails []int64
	order        []int32 // of the nodes, such that every link points forward
	ranks        []int32 // by node: its place in the order
	moved        []bool  // scratch, by node
	movers       []int32
}

const (
	nowhere = 0 // the node that an unused link leads to
	far     = 1 << 60
)

type node struct {
	before, after     []link // first one for each running task
	release, deadline int64
	variable          store.Side
	running           []*slot // the tasks that start by it and run; last, the chosen one of the options
	options           []*slot
	stretched         []*link // those whose lag includes the chosen option's length,
	length            int64   // which is this
}

type link struct {
	node int32
	lag  int64
}

// A slot is a task on a machine.
type slot struct {
	machine  *machine
	node, id int32
	from, to int64 // from its node's time
	index    int   // in the machine's scope
	place    int   // in its sequence
	linkAt   int   // among its node's links
	runs     store.Lit
	elastic  bool // it lasts as long as its node's option
}

type machine struct {
	spec.NoOverlap
	sequence []*slot
}

// at returns nil beyond the ends.
func (m *machine) at(place int) *slot {
	if place < 0 || place >= len(m.sequence) {
		return nil
	}
	return m.sequence[place]
}

// lag returns the least time between the nodes of neighbours.
func lag(a, b *slot) int64 { return a.to + a.machine.Setup(a.index, b.index) - b.from }

// join links neighbours, of which either may be missing.
func (g *graph) join(a, b *slot) {
	var forward, back link
	if a != nil && b != nil {
		forward, back = link{b.node, lag(a, b)}, link{a.node, lag(a, b)}
	}
	if a != nil {
		g.nodes[a.node].after[a.linkAt] = forward
	}
	if b != nil {
		g.nodes[b.node].before[b.linkAt] = back
	}
}

func (g *graph) remove(s *slot) {
	m := s.machine
	m.sequence = slices.Delete(m.sequence, s.place, s.place+1)
	for _, later := range m.sequence[s.place:] {
		later.place--
	}
	g.join(m.at(s.place-1), m.at(s.place))
}

// insert also chooses s, if it is an option.
func (g *graph) insert(s *slot, place int) {
	m, n := s.machine, &g.nodes[s.node]
	for _, later := range m.sequence[place:] {
		later.place++
	}
	m.sequence, s.place, n.running[s.linkAt] = slices.Insert(m.sequence, place, s), place, s
	g.join(m.at(place-1), s)
	g.join(s, m.at(place+1))
	if n.isOption(s) {
		for _, l := range n.stretched {
			l.lag += s.to - s.from - n.length
		}
		n.length = s.to - s.from
		for _, whole := range n.running[:s.linkAt] {
			if whole.elastic {
				whole.to = whole.from + n.length
				g.join(whole, whole.machine.at(whole.place+1))
			}
		}
	}
}

func (n *node) isOption(s *slot) bool { return len(n.options) > 0 && s.linkAt == len(n.running)-1 }

// replace takes a slot out, puts it or another option in at a place, and brings
// the heads and tails up to date. If that would close a cycle it changes nothing.
func (g *graph) replace(old, s *slot, place int) bool {
	n, oldPlace := &g.nodes[s.node], old.place
	before, after := n.before[s.linkAt].node, n.after[s.linkAt].node
	g.remove(old)
	g.insert(s, place)
	earlier, later := n.before[s.linkAt].node, n.after[s.linkAt].node
	if !g.reorder(earlier, s.node) || !g.reorder(s.node, later) {
		g.remove(s)
		g.insert(old, oldPlace)
		return false
	}
	first, last := g.ranks[s.node], g.ranks[s.node]
	if after != nowhere {
		first = min(first, g.ranks[after])
	}
	if before != nowhere {
		last = max(last, g.ranks[before])
	}
	g.updateHeads(int(first))
	g.updateTails(int(last))
	return true
}

// reorder makes room for a link from u to v, by moving what follows from v behind u
// (Marchetti-Spaccamela, Nanni and Rohnert). It reports false if that includes u.
func (g *graph) reorder(u, v int32) bool {
	if u == nowhere || v == nowhere || g.ranks[u] < g.ranks[v] {
		return true
	}
	first, span := g.ranks[v], g.order[g.ranks[v]:g.ranks[u]+1]
	g.movers = g.movers[:0]
	for _, w := range span {
		if w == v || slices.ContainsFunc(g.nodes[w].before, func(l link) bool { return g.moved[l.node] }) {
			g.moved[w], g.movers = true, append(g.movers, w)
		}
	}
	acyclic := !g.moved[u]
	if acyclic {
		copy(span[len(slices.DeleteFunc(span, func(w int32) bool { return g.moved[w] })):], g.movers)
		for i, w := range span {
			g.ranks[w] = first + int32(i)
		}
	}
	for _, w := range g.movers {
		g.moved[w] = false
	}
	g.Step(len(span) + len(g.movers))
	return acyclic
}

func (g *graph) updateHeads(first int) {
	for _, v := range g.order[first:] {
		n := &g.nodes[v]
		g.heads[v] = longest(n.release, n.before, g.heads)
	}
	g.Step(len(g.order) - first)
}

func (g *graph) updateTails(last int) {
	for _, v := range slices.Backward(g.order[:last+1]) {
		n := &g.nodes[v]
		g.tails[v] = longest(-n.deadline, n.after, g.tails)
	}
	g.Step(last)
}

func longest(least int64, links []link, times []int64) int64 {
	for _, l := range links {
		least = max(least, times[l.node]+l.lag)
	}
	return least
}

// ready returns a slot's node's head but for its machine, and rest likewise its tail.
func (g *graph) ready(s *slot) int64 {
	n := &g.nodes[s.node]
	return longest(longest(n.release, n.before[:s.linkAt], g.heads), n.before[s.linkAt+1:], g.heads)
}

func (g *graph) rest(s *slot) int64 {
	n := &g.nodes[s.node]
	return longest(longest(-n.deadline, n.after[:s.linkAt], g.tails), n.after[s.linkAt+1:], g.tails)
}

// mayLead reports whether there may be a path from u to v. It takes lags not to be negative.
func (g *graph) mayLead(u, v int32) bool {
	return u == v || g.ranks[u] < g.ranks[v] && g.heads[u] <= g.heads[v] && g.tails[u] > g.tails[v]
}

// mayPrecede reports whether a path may lead from s to other, but for its machine, and mayFollow the reverse.
func (g *graph) mayPrecede(s, other *slot) bool {
	for i, l := range g.nodes[s.node].after {
		if i != s.linkAt && l.node != nowhere && g.mayLead(l.node, other.node) {
			return true
		}
	}
	return false
}

func (g *graph) mayFollow(s, other *slot) bool {
	for i, l := range g.nodes[s.node].before {
		if i != s.linkAt && l.node != nowhere && g.mayLead(other.node, l.node) {
			return true
		}
	}
	return false
}
