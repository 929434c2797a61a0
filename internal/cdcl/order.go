package cdcl

import (
	"math"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/presolve"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// The variable and value orders of the general search. Each choice reads the
// phase's open variables once.

type phase struct {
	vars       []store.View
	varOrder   walk.VarOrder
	valueOrder walk.ValueOrder
}

func newPhase(m *presolve.Model, p walk.Phase) phase {
	vars := make([]store.View, len(p.Vars))
	for i, x := range p.Vars {
		vars[i], _ = store.Presolved(m, x)
	}
	return phase{vars, p.VarOrder, p.ValueOrder}
}

// weights are those of Boussemart and others: a variable weighs as much as its
// constraints, and a constraint gains weight each time it fails.
type weights struct {
	neighbours []float64 // by variable of the store
	initial    []float64
	current    []float64
}

func newWeights(p *snapshot.Problem) weights {
	w := weights{neighbours: make([]float64, len(p.Vars)+1), initial: make([]float64, len(p.Vars)+1)}
	for _, c := range p.Constraints {
		scope := c.Scope()
		for _, x := range scope {
			w.neighbours[x.Index()+1] += float64(len(scope) - 1)
			w.initial[x.Index()+1]++
		}
	}
	return w
}

func (w *weights) reset() { w.current = append(w.current[:0], w.initial...) }

func (w *weights) blame(scope []csp.Var) {
	for _, x := range scope {
		w.current[x.Index()+1]++
	}
}

// pickVar chooses among open, whose first variable is not fixed.
func (b *brancher) pickVar(p *phase, open []store.View) store.View {
	d, order, start := b.domains, p.varOrder, 0
	if order == walk.DefaultVarOrder {
		if len(b.activity.target) > 0 || b.tree.root > 0 {
			return open[0] // it only follows a solution, or completes one
		}
		// In a huge model, reading every variable for every decision would be quadratic.
		order, open = walk.DomWDeg, open[:min(len(open), max(32, 1<<24/len(p.vars)))]
		if b.pace.shuffles() {
			start = int(b.Below(int64(len(open))))
		}
	}
	switch order {
	case walk.InputOrder:
		return open[0]
	case walk.RandomVar:
		for range 8 {
			if x := open[b.Below(int64(len(open)))]; !d.Fixed(x.Side) {
				return x
			}
		}
	}
	d.Step(len(open))
	best, lowest := open[0], math.Inf(1)
	for _, part := range [2][]store.View{open[start:], open[:start]} {
		for _, x := range part {
			if d.Fixed(x.Side) {
				continue
			}
			var rank float64
			switch order {
			case walk.MRV:
				rank = float64(d.Size(x.Side))
				if rank == 2 {
					return x
				}
			case walk.MRVDegree:
				rank = walk.RankBySizeThenDegree(d.Size(x.Side), b.weights.neighbours[x.Side.Var()])
			case walk.Degree:
				rank = -b.weights.neighbours[x.Side.Var()]
			case walk.DomWDeg:
				weight := b.weights.current[x.Side.Var()]
				if lowest*weight <= 2 { // no domain is smaller
					continue
				}
				rank = float64(d.Size(x.Side)) / weight
			case walk.RandomVar:
				rank = float64(b.Random.Uint64())
			case walk.SmallestMin:
				rank = float64(d.Min(x))
			case walk.LargestMax:
				rank = float64(-d.Max(x))
			}
			if rank < lowest {
				best, lowest = x, rank
			}
		}
	}
	return best
}

func (b *brancher) pickValue(p *phase, x store.View) store.Lit {
	d, order := b.domains, p.valueOrder
	if order == walk.DefaultValueOrder {
		for _, side := range [...]store.Side{x.Side, x.Side.Neg()} {
			if b.objective.sides.Test(uint(side)) {
				return b.least(store.View{Side: side})
			}
		}
		if value, ok := b.activity.preferred(x.Side.Positive()); ok && b.pace.learning {
			return towards(d, x.Side.Positive(), value)
		}
		if !b.Optimise && d.Min(x) == 0 && d.Max(x) == 1 {
			order = walk.MaxValue // models tend to make true the rarer and more telling value
		} else if b.pace.shuffles() {
			order = walk.RandomValue
		}
	}
	switch middle := (d.Min(x) + d.Max(x)) >> 1; order {
	case walk.MaxValue:
		return b.least(x.Neg())
	case walk.LowerHalf:
		return d.AtMost(x, middle)
	case walk.UpperHalf:
		return d.AtLeast(x, middle+1)
	case walk.RandomValue:
		return b.anyValue(x)
	case walk.LeastConstraining:
		return b.leastConstraining(x)
	}
	return b.least(x)
}

// least returns a literal that gives x its least value.
func (b *brancher) least(x store.View) store.Lit {
	if b.domains.Encoded(x.Side) {
		return b.domains.Equals(x, b.domains.Min(x))
	}
	return b.domains.AtMost(x, b.domains.Min(x))
}

// anyValue draws a value. A variable without value Booleans is split there
// instead, so that a long search makes none.
func (b *brancher) anyValue(x store.View) store.Lit {
	d := b.domains
	if !d.Encoded(x.Side) {
		l := d.AtMost(x, d.Min(x)+b.Below(d.Max(x)-d.Min(x)))
		if b.Below(2) == 0 {
			return l.Not()
		}
		return l
	}
	v := d.Min(x)
	for range b.Below(d.Size(x.Side)) {
		v = d.Next(x, v)
	}
	return d.Equals(x, v)
}

// leastConstraining tries the first few hundred values, and returns the one
// after which propagation leaves the most (Haralick and Elliott).
func (b *brancher) leastConstraining(x store.View) store.Lit {
	const maxTried = 256
	d, level := b.domains, b.domains.Level()
	defer b.engine.Unobserved()()
	best, most, tried := b.least(x), int64(-1), 0
	d.Values(x, func(v int) bool {
		l := d.Equals(x, int64(v))
		d.Decide(l)
		if b.engine.Propagate() {
			var left int64
			for i := range b.Problem.Vars {
				left += d.Size(store.ModelVar(i).Side())
			}
			if left > most {
				best, most = l, left
			}
		}
		d.Undo(level)
		tried++
		return tried < maxTried && !b.Stopped()
	})
	return best
}
