package packed

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/whittle/whittle/internal/base/grow"
)

// A diagram is a constraint as a reduced decision diagram: a layer of nodes for each
// variable, and a path from the root to the sink for each tuple that it allows. An atom is
// supported if an edge of its own lies on a path of possible atoms (Pesant; Cheng and Yap).
// Finding those costs a walk along the edges that the root still reaches, and one back.
type diagram struct {
	nodes    []node // the sink is first
	children []int32
	root     int32
	*sweeper
}

// A node has an edge for each bit k of atoms, which leads to children[first+k].
type node struct {
	atoms uint64
	first int32
}

const (
	sink   = 0
	noNode = -1
)

// unroll returns the diagram of what a machine accepts from lanes of some widths, or nil
// if that takes more steps than the limit.
func unroll[State comparable](m machine[State], widths []int, limit int) (d *diagram, steps int) {
	states, numbers := []State{m.start}, map[State]int32{}
	targets := make([][]int32, len(widths)) // by layer, then state, then atom
	for layer, width := range widths {
		if len(states)*width > limit-steps {
			return nil, steps
		}
		steps += len(states) * width
		var reached []State
		clear(numbers)
		targets[layer] = make([]int32, 0, len(states)*width)
		for _, s := range states {
			for atom := range width {
				number := int32(noNode)
				if next, ok := m.step(s, layer, atom); ok {
					known := false
					number, known = numbers[next]
					if !known {
						number = int32(len(reached))
						numbers[next], reached = number, append(reached, next)
					}
				}
				targets[layer] = append(targets[layer], number)
			}
		}
		states = reached
	}
	last := make([]int32, len(states))
	for i, s := range states {
		if m.accepts != nil && !m.accepts(s) {
			last[i] = noNode
		}
	}
	return reduce(targets, widths, last), steps
}

// reduce drops the states that lead nowhere and merges those with the same children,
// from the last layer up. below gives the node of each final state.
func reduce(targets [][]int32, widths []int, below []int32) *diagram {
	d := &diagram{nodes: []node{sink: {}}}
	var key []byte
	known := map[string]int32{}
	for layer, width := range slices.Backward(widths) {
		here := make([]int32, 0, len(targets[layer])/width)
		clear(known)
		for children := range slices.Chunk(targets[layer], width) {
			var atoms uint64
			key = key[:0]
			for atom, state := range children {
				if state != noNode {
					children[atom] = below[state]
				}
				if children[atom] != noNode {
					atoms |= 1 << atom
				}
				key = binary.LittleEndian.AppendUint32(key, uint32(children[atom]))
			}
			if atoms == 0 {
				here = append(here, noNode)
				continue
			}
			n, ok := known[string(key)]
			if !ok {
				n = int32(len(d.nodes))
				known[string(key)] = n
				d.nodes, d.children = append(d.nodes, node{atoms, int32(len(d.children))}), append(d.children, children...)
			}
			here = append(here, n)
		}
		below = here
	}
	d.root = below[0]
	return d
}

// A sweeper is the memory in which one diagram at a time is walked.
type sweeper struct {
	// By node: 0 if it is not reached. On the way back, a bit for each place in a lane that some
	// path from there to the sink avoids.
	avoids  []uint64
	met     []uint8 // by node: 1 if it is reached
	reached []int32
	edges   []edge
	ends    []int // by layer, in edges
}

type edge struct {
	from, to int32
	atom     uint64
}

// serve makes room to walk d.
func (w *sweeper) serve(d *diagram, layers int) {
	d.sweeper = w
	w.avoids, w.met = grow.To(w.avoids, len(d.nodes)), grow.To(w.met, len(d.nodes))
	w.reached, w.edges = grow.To(w.reached, len(d.nodes)+1), grow.To(w.edges, len(d.children))
	w.ends = grow.To(w.ends, layers+1)
}

func (d *diagram) narrow(domains []uint64) (needed uint64, reads int) {
	if d.root == noNode {
		domains[0] = 0
		return 0, 1
	}
	nodes, children, avoids, met, reached, edges := d.nodes, d.children, d.avoids, d.met, d.reached, d.edges
	reached[0] = d.root
	from, count, used := 0, 1, 0
	for layer, domain := range domains {
		here := reached[from:count]
		from = count
		for _, n := range here {
			node := nodes[n]
			for atoms := node.atoms & domain; atoms != 0; atoms &= atoms - 1 {
				child := children[int(node.first)+bits.TrailingZeros64(atoms)]
				edges[used], reached[count] = edge{n, child, atoms & -atoms}, child
				used++
				count += int(1 - met[child])
				met[child] = 1
			}
		}
		d.ends[layer+1] = used
	}
	avoids[sink] = ^uint64(0)
	for layer := len(domains) - 1; layer >= 0; layer-- {
		var supported uint64
		for _, e := range edges[d.ends[layer]:d.ends[layer+1]] {
			onward := avoids[e.to]
			avoids[e.from] |= onward &^ e.atom
			supported |= e.atom & uint64(int64(onward)>>63) // no lane has a place 63, so every path avoids it
		}
		domains[layer] = supported
	}
	needed = ^avoids[d.root]
	for _, n := range reached[:count] {
		avoids[n], met[n] = 0, 0
	}
	return needed, used
}
