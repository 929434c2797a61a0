package search

import (
	"math"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/bridge"
	"github.com/whittle/whittle/internal/store"
)

// The variable and value orders of the general search. Each choice reads the
// phase's open variables once.

type phase struct {
	vars       []store.View
	varOrder   VarOrder
	valueOrder ValueOrder
}

func newPhase(p Phase) phase {
	vars := make([]store.View, len(p.Vars))
	for i, x := range p.Vars {
		vars[i] = store.ViewOf(x)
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

func newWeights(p *bridge.Problem) weights {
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

// shuffles reports whether the search is restarting with choices of its own.
func (b *brancher) shuffles() bool { return !b.learning && b.pace.restarts > 0 && b.choosesFreely() }

// pickVar chooses among open, whose first variable is not fixed.
func (b *brancher) pickVar(p *phase, open []store.View) store.View {
	d, order, start := b.domains, p.varOrder, 0
	if order == DefaultVarOrder {
		// In a huge model, reading every variable for every decision would be quadratic.
		order, open = DomWDeg, open[:min(len(open), max(32, 1<<24/len(p.vars)))]
		if b.shuffles() {
			start = int(b.below(int64(len(open))))
		}
	}
	switch order {
	case InputOrder:
		return open[0]
	case RandomVar:
		for range 8 {
			if x := open[b.below(int64(len(open)))]; !d.Fixed(x.Side) {
				return x
			}
		}
	}
	best, lowest := open[0], math.Inf(1)
	for _, part := range [2][]store.View{open[start:], open[:start]} {
		for _, x := range part {
			if d.Fixed(x.Side) {
				continue
			}
			var rank float64
			switch order {
			case MRV:
				if rank = float64(d.Size(x.Side)); rank == 2 {
					return x
				}
			case Degree:
				rank = -b.weights.neighbours[x.Side>>1]
			case DomWDeg:
				weight := b.weights.current[x.Side>>1]
				if lowest*weight <= 2 { // no domain is smaller
					continue
				}
				rank = float64(d.Size(x.Side)) / weight
			case RandomVar:
				rank = float64(b.random.Uint64())
			case SmallestMin:
				rank = float64(d.Min(x))
			case LargestMax:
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
	if order == DefaultValueOrder {
		if cost := store.ViewOf(b.cost); b.optimise && cost.Side>>1 == x.Side>>1 {
			return b.least(cost)
		}
		if value, ok := b.learner.activity.preferred(x.Side &^ 1); ok && b.learning {
			return towards(d, x.Side&^1, value)
		}
		if !b.optimise && d.Min(x) == 0 && d.Max(x) == 1 {
			order = MaxValue // models tend to make true the rarer and more telling value
		} else if b.shuffles() {
			order = RandomValue
		}
	}
	switch middle := (d.Min(x) + d.Max(x)) >> 1; order {
	case MaxValue:
		return b.least(x.Neg())
	case LowerHalf:
		return d.AtMost(x, middle)
	case UpperHalf:
		return d.AtLeast(x, middle+1)
	case RandomValue:
		return b.anyValue(x)
	case LeastConstraining:
		return b.leastConstraining(x)
	}
	return b.least(x)
}

// least returns a literal that gives x its least value.
func (b *brancher) least(x store.View) store.Lit {
	if b.domains.Spelt(x.Side) {
		return b.domains.Equals(x, b.domains.Min(x))
	}
	return b.domains.AtMost(x, b.domains.Min(x))
}

// anyValue draws a value. A variable without value Booleans is split there
// instead, so that a long search makes none.
func (b *brancher) anyValue(x store.View) store.Lit {
	d := b.domains
	if !d.Spelt(x.Side) {
		l := d.AtMost(x, d.Min(x)+b.below(d.Max(x)-d.Min(x)))
		if b.below(2) == 0 {
			return l.Not()
		}
		return l
	}
	v := d.Min(x)
	for range b.below(d.Size(x.Side)) {
		v = d.Next(x, v)
	}
	return d.Equals(x, v)
}

// leastConstraining tries the first few hundred values, and returns the one
// after which propagation leaves the most (Haralick and Elliott).
func (b *brancher) leastConstraining(x store.View) store.Lit {
	const maxTried = 256
	d, level := b.domains, b.domains.Level()
	if b.options.Trace != nil {
		b.engine.Observe(nil)
		defer b.observe()
	}
	best, most, tried := b.least(x), int64(-1), 0
	d.Values(x, func(v int) bool {
		l := d.Equals(x, int64(v))
		if d.Decide(l); b.engine.Propagate() {
			var left int64
			for i := range b.problem.Vars {
				left += d.Size(store.Side(2*i + 2))
			}
			if left > most {
				best, most = l, left
			}
		}
		d.Undo(level)
		tried++
		return tried < maxTried && !b.stopped()
	})
	return best
}
