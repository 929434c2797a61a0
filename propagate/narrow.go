package propagate

import (
	"context"
	"errors"
	"fmt"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/bridge"
	"github.com/whittle/whittle/internal/store"
)

// An Inference is one step of propagation: Constraint and the literals in
// Because imply Literal. A bound in Because may stand for several removed values.
type Inference struct {
	Literal    csp.Literal
	Constraint csp.Constraint // nil for an assumption or a learnt clause
	Because    []csp.Literal
}

// A Narrowing is what propagation alone concludes about a model.
type Narrowing struct {
	Inferences []Inference // in the order they were made
	// Failure is set if there is no solution. Its Literal is false in the
	// domains, or is the zero Literal when the constraint failed outright.
	// Without a Failure there may still be no solution; only search can tell.
	Failure *Inference

	model   *csp.Model
	domains []csp.Domain // by variable
}

// Domain returns the values that x has left. After a failure there are none.
func (n Narrowing) Domain(x csp.Var) csp.Domain {
	if n.Failure != nil || x.Index() >= len(n.domains) || n.model.Owns(x) != nil {
		return csp.Domain{}
	}
	negated, offset := x.View()
	var runs []csp.Domain
	for lo, hi := range n.domains[x.Index()].Ranges() {
		if negated {
			lo, hi = -hi, -lo
		}
		runs = append(runs, csp.Range(lo+offset, hi+offset))
	}
	return csp.Union(runs...)
}

// An Engine narrows one model with the propagators of the default search, any
// number of times. It serves one goroutine at a time.
type Engine struct{ engine *engine }

// maxInferences bounds the memory of a Narrowing.
const maxInferences = 1 << 20

// NewEngine compiles m, or returns its first mistake.
func NewEngine(m *csp.Model) (*Engine, error) {
	problem, err := bridge.Snapshot(m)
	if err != nil {
		return nil, err
	}
	e, err := compile(problem, nil)
	if err != nil {
		return nil, err
	}
	return &Engine{e}, nil
}

// Narrow propagates the model under the assumptions until nothing changes. It
// returns an error if ctx ends first, or after 2²⁰ inferences.
func (e *Engine) Narrow(ctx context.Context, assume ...csp.Literal) (Narrowing, error) {
	if e.engine == nil {
		return Narrowing{}, errors.New("an Engine must come from NewEngine")
	}
	en, d := e.engine, e.engine.domains
	for _, l := range assume {
		if err := en.Owns(l.Var()); err != nil {
			return Narrowing{}, fmt.Errorf("assumption %v: %w", l, err)
		}
	}
	stop, release := bridge.Watch(ctx)
	defer release()

	n := Narrowing{model: en.Model}
	en.Observe(func(in bridge.Inference) {
		if n.Inferences = append(n.Inferences, Inference(in)); len(n.Inferences) > maxInferences {
			en.err = fmt.Errorf("propagation takes more than %d inferences", maxInferences)
		}
	})
	ok := en.Restart(stop)
	for _, l := range assume {
		ok = ok && d.Set(d.LitOf(l), store.Because(store.Given, store.NoOwner, 0, 0))
	}
	ok = ok && en.Propagate()
	switch {
	case stop.Load():
		return Narrowing{}, context.Cause(ctx)
	case en.err != nil:
		return Narrowing{}, en.err
	case !ok:
		failure := Inference(en.Failure())
		n.Failure = &failure
	default:
		for _, x := range en.Vars {
			n.domains = append(n.domains, d.Domain(x))
		}
	}
	return n, nil
}
