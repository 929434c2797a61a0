package propagate

import (
	"context"
	"errors"
	"fmt"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/constraint"
	"github.com/whittle/whittle/internal/constraint/custom"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/textbook"
)

// An Inference is one step of propagation: Constraint and the literals in
// Because imply Literal. A bound in Because may stand for several removed values.
type Inference struct {
	Literal    csp.Literal
	Constraint csp.Constraint // nil for an assumption, a learnt clause or a cycle of several constraints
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
// number of times, and compiles it again if it has changed. It serves one
// goroutine at a time.
type Engine struct {
	engine *engine.Engine
	only   csp.Constraint // if not nil, in place of the model's
}

// maxInferences bounds the memory of a Narrowing.
const maxInferences = 1 << 20

var errManyInferences = fmt.Errorf("propagation takes more than %d inferences", maxInferences)

// NewEngine compiles m, or returns its first mistake.
func NewEngine(m *csp.Model) (*Engine, error) { return NewEngineContext(context.Background(), m) }

// NewEngineContext is [NewEngine] that gives up when ctx ends, with its cause. The engine does not keep ctx.
func NewEngineContext(ctx context.Context, m *csp.Model) (*Engine, error) {
	return newEngine(ctx, m, nil)
}

// NewEngineOf is [NewEngine] for one of m's constraints alone, to see what follows from it.
func NewEngineOf(m *csp.Model, c csp.Constraint) (*Engine, error) {
	if c == nil {
		return nil, errors.New("the constraint is nil")
	}
	return newEngine(context.Background(), m, c)
}

func newEngine(ctx context.Context, m *csp.Model, only csp.Constraint) (*Engine, error) {
	problem, err := snapshot.Take(m)
	if err != nil {
		return nil, err
	}
	if only != nil {
		if err := m.Owns(only.Scope()...); err != nil {
			return nil, err
		}
		problem.Constraints = []csp.Constraint{only}
	}
	stop, release := cancel.Watch(ctx)
	defer release()
	e, err := constraint.Compile(problem, custom.For[Setup, Store, Propagator](), stop)
	if err != nil {
		return nil, cancel.Cause(ctx, err)
	}
	return &Engine{e, only}, nil
}

// Narrow propagates the model under the assumptions until nothing changes. It
// returns an error if ctx ends first, or after 2²⁰ inferences.
func (e *Engine) Narrow(ctx context.Context, assume ...csp.Literal) (Narrowing, error) {
	if e.engine == nil {
		return Narrowing{}, errors.New("an Engine must come from NewEngine")
	}
	if e.engine.Stale() {
		fresh, err := newEngine(ctx, e.engine.Model, e.only)
		if err != nil {
			return Narrowing{}, err
		}
		*e = *fresh
	}
	en, d := e.engine, e.engine.Domains
	if err := en.OwnsAll("assumption", assume); err != nil {
		return Narrowing{}, err
	}
	stop, release := cancel.Watch(ctx)
	defer release()

	n := Narrowing{model: en.Model}
	en.Observe(func(in snapshot.Inference) {
		n.Inferences = append(n.Inferences, Inference(in))
		if len(n.Inferences) > maxInferences {
			en.Fail(errManyInferences)
		}
	})
	ok := en.Restart(stop)
	for _, l := range assume {
		ok = ok && d.Set(d.LitOf(l), store.Because(store.Given, store.NoOwner, 0, 0))
	}
	ok = ok && en.Propagate()
	switch {
	case stop.Load():
		return Narrowing{}, cancel.Why(ctx)
	case en.Err() != nil:
		return Narrowing{}, en.Err()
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

// AC3 makes m arc consistent under the assumptions, as the textbook algorithm
// does, and tells why each value went. All the constraints on two variables form
// one arc, and an all-different counts as a ≠ on each pair of its variables. A
// wider constraint has an arc for each variable, which keeps the values that have a
// supporting tuple; those arcs wait while it has more than 100,000 tuples. An [Engine] is
// faster, and has no such limit.
//
// It returns an error if ctx ends first, or after 2²⁰ inferences.
func AC3(ctx context.Context, m *csp.Model, assume ...csp.Literal) (Narrowing, error) {
	problem, err := snapshot.Take(m)
	if err != nil {
		return Narrowing{}, err
	}
	if err := problem.OwnsAll("assumption", assume); err != nil {
		return Narrowing{}, err
	}
	stop, release := cancel.Watch(ctx)
	defer release()
	n, err := textbook.New(problem, stop)
	if err != nil {
		return Narrowing{}, cancel.Cause(ctx, err)
	}

	result := Narrowing{model: m}
	ok := n.Restart(stop, assume, result.record) && makeArcConsistent(n)
	switch {
	case stop.Load():
		return Narrowing{}, cancel.Why(ctx)
	case n.Err() != nil:
		return Narrowing{}, n.Err()
	case n.Halted():
		return Narrowing{}, errManyInferences
	case ok:
		for x := range n.Vars {
			result.domains = append(result.domains, n.Domain(x))
		}
	}
	return result, nil
}

// record keeps a step's inference. The one that would empty a domain is the failure.
func (n *Narrowing) record(step textbook.Step) (room bool) {
	in := Inference(step.Inference)
	switch last := len(n.Inferences) - 1; {
	case step.Kind == textbook.Removed:
		n.Inferences = append(n.Inferences, in)
	case step.Kind == textbook.WipedOut && last >= 0 && n.Inferences[last].Literal.Var().Index() == step.Var.Index():
		failure := n.Inferences[last]
		n.Inferences, n.Failure = n.Inferences[:last], &failure
	case step.Kind == textbook.WipedOut || step.Kind == textbook.Violated:
		n.Failure = &in
	}
	return len(n.Inferences) <= maxInferences
}
