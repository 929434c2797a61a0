package graph

import (
	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/internal/constraint/alldiff"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Circuit and subcircuit: all-different, and two rules with the explanations of
// Francis and Stuckey. A path of fixed successors may not close while a node
// that must be visited lies off it (Caseau and Laburthe); that costs O(n). And
// every visited node must be reachable from such a node and reach it in turn,
// which costs one pass over the edges.

// edgeBytes is the size of an edge in the graph that is searched for reachability.
const edgeBytes = 48

type circuitKind spec.Circuit

func (k circuitKind) Post(g engine.Posting, next []store.View) {
	d, n, edges := g.Domains, int64(len(next)), int64(0)
	for _, x := range next {
		g.Confine(x, 0, n-1)
		edges += min(d.Size(x.Side), n)
	}
	isLarge := edges > spec.MaxEncodedStops*spec.MaxEncodedStops || !d.Affords(d.Unencoded(next, n), store.BoolBytes)
	if isLarge {
		g.Add(&enteredOnce{next, make([]int, n)}, engine.OnBounds, engine.Cheap)
	} else {
		alldiff.Singles(g, g.Constraint.Scope())
	}
	alldiff.Reinforce(g, next)
	if n < 2 {
		return
	}
	stays := make([]store.Lit, n)
	for i, x := range next {
		stays[i] = d.Equals(x, int64(i))
		if !k.Optional {
			g.Require(stays[i].Not())
			stays[i] = store.False
		}
	}
	g.Add(&subtours{next: next, stays: stays, pathOf: make([]int32, n)}, engine.OnDomain, engine.Cheap)
	if isLarge || !d.Spend(edges, edgeBytes) {
		return
	}
	p := &connected{stays: stays, arcs: [2][][]circuitArc{make([][]circuitArc, n), make([][]circuitArc, n)}}
	for i, x := range next {
		if g.Stopping() {
			return
		}
		for j := range d.Within(x, 0, n-1) {
			if is := d.Equals(x, j); j != int64(i) {
				p.arcs[0][i] = append(p.arcs[0][i], circuitArc{int32(j), is})
				p.arcs[1][j] = append(p.arcs[1][j], circuitArc{int32(i), is})
			}
		}
	}
	g.Add(p, engine.OnDomain, engine.Costly)
}

// enteredOnce is all-different without a literal for each edge: a least value skips the nodes that are entered.
type enteredOnce struct {
	next []store.View
	from []int // by node: one more than a node whose fixed successor it is, or 0
}

func (p *enteredOnce) Propagate(s *engine.Context) bool {
	d := s.Domains
	clear(p.from)
	for i, x := range p.next {
		if d.Fixed(x.Side) {
			p.from[d.Min(x)] = i + 1
		}
	}
	for i, x := range p.next {
		for to := d.Min(x); p.from[to] != 0 && p.from[to] != i+1; to = d.Min(x) {
			if !s.Set(d.AtLeast(x, to+1), s.Explained(func() { s.Cite(s.Floor(x)); s.CiteEquals(p.next[p.from[to]-1], to) })) {
				return false
			}
		}
		if d.Fixed(x.Side) {
			p.from[d.Min(x)] = i + 1
		}
	}
	d.Read(len(p.next))
	return true
}

type subtours struct {
	next    []store.View
	stays   []store.Lit   // by node: it is left out
	entered bitset.BitSet // the nodes that a fixed successor leads to
	pathOf  []int32       // by node: one more than the first node of its path, or 0
	path    []int32
}

func (p *subtours) Propagate(s *engine.Context) bool {
	d := s.Domains
	p.entered.ClearAll()
	clear(p.pathOf)
	for _, x := range p.next {
		if d.Fixed(x.Side) {
			p.entered.Set(uint(d.Min(x)))
		}
	}
	// Open paths start at a node that nothing enters. What they leave are cycles.
	for _, cycles := range [...]bool{false, true} {
		for first, x := range p.next {
			if p.entered.Test(uint(first)) == cycles && p.pathOf[first] == 0 && d.Fixed(x.Side) && d.Min(x) != int64(first) && !p.follow(s, int32(first)) {
				return false
			}
		}
	}
	return true
}

// follow walks the fixed successors from a node.
func (p *subtours) follow(s *engine.Context, first int32) bool {
	d, node := s.Domains, first
	p.path = p.path[:0]
	for ; p.pathOf[node] == 0 && d.Fixed(p.next[node].Side); node = int32(d.Min(p.next[node])) {
		p.pathOf[node], p.path = first+1, append(p.path, node)
	}
	closed := node == first
	if !closed && (p.pathOf[node] != 0 || !d.Contains(p.next[node], int64(first))) {
		return true // if paths meet, all-different fails
	}
	p.pathOf[node] = first + 1
	citePath := func() {
		for _, i := range p.path {
			s.CiteEquals(p.next[i], d.Min(p.next[i]))
		}
	}
	var why engine.Reason
	if closed {
		why = s.Explained(citePath)
	}
	for other, stays := range p.stays {
		switch {
		case p.pathOf[other] == first+1:
		case closed:
			if !s.Set(stays, why) {
				return false
			}
		case d.IsFalse(stays):
			return s.Remove(p.next[node], int64(first), s.Explained(func() { citePath(); s.Cite(stays.Not()) }))
		}
	}
	return true
}

type connected struct {
	arcs    [2][][]circuitArc // forwards and backwards, by node
	stays   []store.Lit
	reached bitset.BitSet
	queue   []int32
}

type circuitArc struct {
	node int32
	is   store.Lit
}

func (p *connected) Propagate(s *engine.Context) bool {
	for root, stays := range p.stays {
		if s.Domains.IsFalse(stays) {
			return p.reach(s, int32(root), p.arcs[0]) && p.reach(s, int32(root), p.arcs[1])
		}
	}
	return true
}

// reach leaves out the nodes that arcs do not lead to from root.
func (p *connected) reach(s *engine.Context, root int32, arcs [][]circuitArc) bool {
	d := s.Domains
	p.reached.ClearAll().Set(uint(root))
	p.queue = append(p.queue[:0], root)
	for i := 0; i < len(p.queue) && len(p.queue) < len(arcs); i++ {
		d.Step(len(arcs[p.queue[i]]))
		for _, arc := range arcs[p.queue[i]] {
			if !p.reached.Test(uint(arc.node)) && !d.IsFalse(arc.is) {
				p.reached.Set(uint(arc.node))
				p.queue = append(p.queue, arc.node)
			}
		}
	}
	var why engine.Reason
	for node, stays := range p.stays {
		if p.reached.Test(uint(node)) || d.IsTrue(stays) {
			continue
		}
		if why == (engine.Reason{}) {
			why = s.Explained(func() { p.citeCut(s, arcs) })
		}
		if !s.Set(stays, why) {
			return false
		}
	}
	return true
}

// citeCut cites that the root is visited, and that no arc leaves what it reaches.
func (p *connected) citeCut(s *engine.Context, arcs [][]circuitArc) {
	s.Cite(p.stays[p.queue[0]].Not())
	for _, node := range p.queue {
		for _, arc := range arcs[node] {
			if !p.reached.Test(uint(arc.node)) {
				s.Cite(arc.is.Not())
			}
		}
	}
}
