package csp

import (
	"cmp"
	"sync"

	"github.com/whittle/whittle/internal/model/spec"
)

// Large formulas. A part may be used many times, so that written out as a tree a
// formula could be exponentially long. Past some size it therefore keeps only its
// parts. If it is asked for its scope or its truth, which an inner one never is,
// it lays itself out with each part and each variable once.

// maxSize is where a formula's size stops being counted.
const maxSize = 1 << 29

func isLarge(s spec.Logic) bool {
	return s.Size > 1<<23 || s.Size > 1<<10 && s.Depth > 2
}

type formula struct {
	top   spec.Logic
	once  sync.Once
	scope []Var
	gates []gate // each after those that it reads
}

// A gate joins earlier gates or, if it has a leaf, tests some values of the scope.
type gate struct {
	connective spec.Connective
	leaf       Constraint
	inputs     []int32
}

func (f *formula) laidOut() *formula {
	f.once.Do(func() {
		l := layout{f, map[Var]int32{}, map[spec.Spec]int32{}}
		l.join(f.top)
	})
	return f
}

type layout struct {
	*formula
	places map[Var]int32
	gateOf map[spec.Spec]int32
}

func (l *layout) add(g gate) int32 {
	l.gates = append(l.gates, g)
	return int32(len(l.gates) - 1)
}

func (l *layout) join(s spec.Logic) int32 {
	g := gate{connective: s.Connective, inputs: make([]int32, len(s.Parts))}
	for i, part := range s.Parts {
		g.inputs[i] = l.gate(part.(Constraint))
	}
	return l.add(g)
}

func (l *layout) gate(part Constraint) int32 {
	var key spec.Spec // a user's own constraint may not be comparable
	s, _ := spec.Of(part).(spec.Logic)
	if b, ok := part.(*builtin); ok {
		key = cmp.Or[spec.Spec](s.Formula, b)
	}
	id, known := l.gateOf[key]
	switch {
	case known:
		return id
	case s.Formula != nil:
		id = l.join(s)
	default:
		id = l.leaf(part)
	}
	if key != nil {
		l.gateOf[key] = id
	}
	return id
}

func (l *layout) leaf(part Constraint) int32 {
	scope := part.Scope()
	g := gate{leaf: part, inputs: make([]int32, len(scope))}
	for i, x := range scope {
		place, known := l.places[x]
		if !known {
			place = int32(len(l.scope))
			l.places[x], l.scope = place, append(l.scope, x)
		}
		g.inputs[i] = place
	}
	return l.add(g)
}

func (f *formula) Holds(values []int) bool {
	gates := f.laidOut().gates
	truths := make([]bool, len(gates))
	var own []int
	for i, g := range gates {
		if g.leaf != nil {
			own = own[:0]
			for _, place := range g.inputs {
				own = append(own, values[place])
			}
			truths[i] = g.leaf.Holds(own)
			continue
		}
		holding, last := 0, false
		for _, input := range g.inputs {
			last = truths[input]
			if last {
				holding++
			}
		}
		truths[i] = g.connective.Holds(holding, len(g.inputs), last)
	}
	return truths[len(truths)-1]
}
