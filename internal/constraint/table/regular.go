package table

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Regular as clauses over the unrolled automaton (Pesant's layered graph, in
// Quimper and Walsh's encoding). A Boolean says that the word's path passes a
// node or an edge; unit propagation then keeps every domain consistent, and
// learning can speak of states. Nodes that accept the same endings are merged,
// and so are parallel edges. The size is that of the graph.

// The sizes of a transition while unrolling, and of an edge with its clauses and its share of a node.
const (
	unrolledBytes = 48
	edgeBytes     = 3*store.BoolBytes/2 + 3*store.PairBytes
)

// A move reads a value and goes to a state, or to a node of the next layer.
type move struct{ value, to int }

type regularKind spec.Regular

func (k regularKind) Post(g engine.Posting, vars []store.View) {
	automaton := spec.Regular(k)
	moves := movesOf(automaton)
	layers, ok := unroll(g, vars, automaton, moves)
	if !ok || !g.Domains.Spend(sizeOf(layers), 1) {
		postReader(g, vars, automaton, moves)
		return
	}
	if len(layers[0]) == 0 {
		g.Require()
		return
	}
	// With the guard as the start, no node is passed while it is false.
	nodes := []store.Lit{g.Guard}
	for i, x := range vars {
		if g.Stopping() {
			return
		}
		nodes = postLayer(g, x, nodes, layers[i], len(layers[i+1]))
	}
}

func sizeOf(layers [][][]move) (size store.Bytes) {
	targets := map[int]bool{}
	for _, layer := range layers {
		for _, own := range layer {
			clear(targets)
			for _, m := range own {
				targets[m.to] = true
			}
			size += int64(len(targets))*edgeBytes + int64(len(own))*2*store.LiteralBytes
		}
	}
	return size
}

// movesOf returns each state's moves, by rising value.
func movesOf(automaton spec.Regular) map[int][]move {
	moves := map[int][]move{}
	for step, to := range automaton.Next {
		moves[step.From] = append(moves[step.From], move{step.Value, to})
	}
	for _, own := range moves {
		slices.SortFunc(own, func(a, b move) int { return cmp.Compare(a.value, b.value) })
	}
	return moves
}

// unroll returns, for each layer, the moves of each node that lies on an accepting
// path. It reports false if the budget is too low, or compiling has been cancelled.
func unroll(g engine.Posting, vars []store.View, automaton spec.Regular, moves map[int][]move) ([][][]move, bool) {
	d, reached, size := g.Domains, [][]int{{automaton.Start}}, int64(0)
	for i, x := range vars {
		next := map[int]bool{}
		for _, state := range reached[i] {
			for _, m := range moves[state] {
				if d.Contains(x, int64(m.value)) {
					next[m.to] = true
				}
			}
			size += int64(len(moves[state]))
			if !d.Affords(size, unrolledBytes) || g.Stopping() {
				return nil, false
			}
		}
		reached = append(reached, slices.Sorted(maps.Keys(next)))
	}

	layers, nodeOf := make([][][]move, len(vars)+1), map[int]int{}
	for _, state := range automaton.Accepting {
		if _, found := slices.BinarySearch(reached[len(vars)], state); found {
			nodeOf[state], layers[len(vars)] = 0, [][]move{nil}
		}
	}
	for i := len(vars) - 1; i >= 0; i-- {
		if g.Stopping() {
			return nil, false
		}
		nextNodeOf, byMoves := nodeOf, map[string]int{}
		nodeOf = map[int]int{}
		for _, state := range reached[i] {
			var useful []move
			var key []byte
			for _, m := range moves[state] {
				if to, alive := nextNodeOf[m.to]; alive && d.Contains(vars[i], int64(m.value)) {
					useful = append(useful, move{m.value, to})
					key = binary.AppendVarint(binary.AppendVarint(key, int64(m.value)), int64(to))
				}
			}
			if useful == nil {
				continue
			}
			if _, seen := byMoves[string(key)]; !seen {
				byMoves[string(key)], layers[i] = len(layers[i]), append(layers[i], useful)
			}
			nodeOf[state] = byMoves[string(key)]
		}
	}
	return layers, true
}

// postLayer links a layer's nodes through x to those of the next, which it returns.
func postLayer(g engine.Posting, x store.View, nodes []store.Lit, moves [][]move, width int) []store.Lit {
	d := g.Domains
	reading := map[int64][]store.Lit{} // by value: the edges that read it
	for _, own := range moves {
		for _, m := range own {
			reading[int64(m.value)] = nil
		}
	}
	used := slices.Sorted(maps.Keys(reading))
	g.Restrict(x, used)

	entering, shared := make([][]store.Lit, width), map[int64]bool{} // shared are the values of an edge that reads several
	for from, own := range moves {
		slices.SortStableFunc(own, func(a, b move) int { return cmp.Compare(a.to, b.to) })
		leaving, single := []store.Lit{nodes[from].Not()}, own[0].to == own[len(own)-1].to
		for len(own) > 0 {
			edge, to := nodes[from], own[0].to
			if !single {
				edge = d.NewBool()
				g.Clause(edge.Not(), nodes[from])
			}
			read := []store.Lit{edge.Not()}
			for several := len(own) > 1 && own[1].to == to; len(own) > 0 && own[0].to == to; own = own[1:] {
				v := int64(own[0].value)
				shared[v] = shared[v] || several
				read, reading[v] = append(read, d.Equals(x, v)), append(reading[v], edge)
			}
			g.Clause(read...)
			leaving, entering[to] = append(leaving, edge), append(entering[to], edge)
		}
		g.Clause(leaving...)
		if !single {
			notePartition(g, leaving)
		}
	}
	for _, v := range used {
		reading[v] = append(reading[v], d.Equals(x, v).Not())
		g.Require(reading[v]...)
		if !shared[v] {
			notePartition(g, reading[v])
		}
	}

	next := make([]store.Lit, width)
	for to, edges := range entering {
		switch {
		case width == 1:
			next[to] = g.Guard
		case len(edges) == 1:
			next[to] = edges[0]
		default:
			next[to] = d.NewBool()
			for _, edge := range edges {
				g.Clause(edge.Not(), next[to])
			}
			edges = append(edges, next[to].Not())
			g.Clause(edges...)
			notePartition(g, edges)
		}
	}
	return next
}

// notePartition says that exactly one of a clause's literals holds. With these the linear rows are a flow.
func notePartition(g engine.Posting, lits []store.Lit) {
	if g.Guard == store.True {
		g.Partitions = append(g.Partitions, lits)
	}
}
