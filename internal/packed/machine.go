package packed

import (
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// A machine reads an atom of each variable in turn, by its place in the variable's lane.
// Any constraint that has one with few states can be unrolled into a [diagram].
type machine[State comparable] struct {
	start   State
	step    func(s State, layer, place int) (next State, ok bool)
	accepts func(State) bool // nil if every state does
}

// anything accepts every tuple.
var anything = machine[int]{step: func(int, int, int) (int, bool) { return 0, true }}

func following(s spec.Sequential, r reading) machine[int64] {
	return machine[int64]{
		start:   s.Begin(),
		step:    func(state int64, layer, place int) (int64, bool) { return s.Read(state, layer, r.values[layer][place]) },
		accepts: s.Accepts,
	}
}

// testedBy numbers the tuples of a constraint's distinct variables, and tests each at its last atom.
func testedBy(c csp.Constraint, r reading, stop *atomic.Bool) machine[int] {
	scope := c.Scope()
	layers, behind, values := make([]int, len(scope)), make([]int, len(r.vars)), make([]int, len(scope))
	for i, x := range scope {
		layers[i], _ = slices.BinarySearch(r.vars, int32(x.Index()))
	}
	return machine[int]{step: func(tuple, layer, place int) (int, bool) {
		tuple = tuple*r.widths[layer] + place
		if layer+1 < len(r.vars) {
			return tuple, true
		}
		for i, width := range slices.Backward(r.widths) {
			behind[i], tuple = r.values[i][tuple%width], tuple/width
		}
		for i, x := range scope {
			values[i] = snapshot.Through(x, behind[layers[i]])
		}
		return 0, !cancel.Stopped(stop) && c.Holds(values)
	}}
}

// A refinedNode is a node of a diagram, and the atoms of later layers that the path there has ruled out.
type refinedNode struct {
	node  int32
	ruled fewAtoms
}

// fewAtoms has a bit for each atom of a reading.
type fewAtoms [2]uint64

// refine returns d without the tuples in which two atoms conflict, so that a constraint
// knows which of its variables differ. It returns nil if none do, or that is too much work.
func (b *filterBuilder) refine(d *diagram, r reading, limit int) *diagram {
	var atoms []int32
	starts := []int{0} // by layer, in atoms
	for _, x := range r.vars {
		for a := b.cover.First[x]; a < b.cover.First[x+1]; a++ {
			atoms = append(atoms, a)
		}
		starts = append(starts, len(atoms))
	}
	if d == nil || d.root == noNode || len(atoms) > 64*len(fewAtoms{}) {
		return nil
	}
	conflicts, later, found := make([]fewAtoms, len(atoms)), make([]fewAtoms, len(r.vars)), false
	for layer := range r.vars {
		for j := starts[layer+1]; j < len(atoms); j++ {
			later[layer][j>>6] |= 1 << (j & 63)
			for i := starts[layer]; i < starts[layer+1]; i++ {
				if b.layout.conflict(atoms[i], atoms[j]) {
					conflicts[i][j>>6] |= 1 << (j & 63)
					found = true
				}
			}
		}
	}
	if !found {
		return nil
	}
	return unrollWithin(b, limit, machine[refinedNode]{
		start: refinedNode{node: d.root},
		step: func(p refinedNode, layer, place int) (refinedNode, bool) {
			i, child := starts[layer]+place, d.children[int(d.nodes[p.node].first)+place]
			ruled := fewAtoms{p.ruled[0]&later[layer][0] | conflicts[i][0], p.ruled[1]&later[layer][1] | conflicts[i][1]}
			return refinedNode{child, ruled}, child != noNode && p.ruled[i>>6]>>(i&63)&1 == 0
		},
	}, r)
}
