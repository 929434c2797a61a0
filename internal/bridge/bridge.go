// Package bridge lets package search drive the engines of package propagate
// without their becoming public API. Package propagate sets the variables when
// it is initialised.
package bridge

import (
	"context"
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/clause"
	"github.com/whittle/whittle/internal/store"
)

// A Problem is a model as it stood when a solver was made.
type Problem struct {
	Model       *csp.Model
	Vars        []csp.Var
	Constraints []csp.Constraint
	Objective   csp.Var // to be minimised; the zero Var if there is none
}

// Snapshot returns m as it stands, or its first mistake.
func Snapshot(m *csp.Model) (Problem, error) {
	if err := m.Err(); err != nil {
		return Problem{}, err
	}
	objective, maximize, _ := m.Objective()
	if maximize {
		objective = objective.Neg()
	}
	return Problem{m, m.Vars(), m.Constraints(), objective}, nil
}

// Owns is [csp.Model.Owns] that also refuses a variable added after the snapshot.
func (p *Problem) Owns(x csp.Var) error {
	if err := p.Model.Owns(x); err != nil {
		return err
	}
	if x.Index() >= len(p.Vars) {
		return lateVariable{x}
	}
	return nil
}

type lateVariable struct{ x csp.Var }

func (l lateVariable) Error() string {
	return "variable " + l.x.String() + " was added after the solver was made"
}

// An Inference has the fields of propagate.Inference.
type Inference struct {
	Literal    csp.Literal
	Constraint csp.Constraint
	Because    []csp.Literal
}

// An Engine propagates any model on a trail, with reasons.
type Engine interface {
	Domains() *store.Store
	Clauses() *clause.Store
	// Restart returns to the declared domains and propagates the model there.
	// Propagation gives up, as if it had failed, once stop is set.
	Restart(stop *atomic.Bool) bool
	// Propagate reaches the fixpoint. It reports false on a conflict.
	Propagate() bool
	// Rerun is Propagate after waking everything, whatever it watches.
	Rerun() bool
	// Simplify, at the root's fixpoint, leaves what is decided there out of further propagation.
	Simplify()
	// Err returns the fault, if any, that made propagation give up.
	Err() error
	// Explain appends literals that imply need, for the event at a position.
	Explain(position int, need store.Lit, out []store.Lit) []store.Lit
	// ExplainConflict appends true literals that cannot all hold.
	ExplainConflict(out []store.Lit) []store.Lit
	// Lengthy reports whether a reason takes long to explain.
	Lengthy(why store.Reason) bool
	// Observe has each inference reported as it is made. It turns explaining on.
	Observe(func(Inference))
	// Failure describes the conflict. Its Literal is the one that could not be
	// set, or the zero Literal.
	Failure() Inference
	// FalseReasons counts the reasons given so far that held a literal which was not true.
	FalseReasons() int
}

// NewEngine compiles a problem. If domains is not nil, it replaces the declared ones.
var NewEngine func(p Problem, domains []csp.Domain) (Engine, error)

// Watch returns a flag that is set when ctx is done, and a function that ends the
// watch. Loops read the flag, which costs far less than asking the context.
func Watch(ctx context.Context) (stop *atomic.Bool, release func() bool) {
	if ctx.Done() == nil {
		return &never, func() bool { return false }
	}
	flag := new(atomic.Bool)
	flag.Store(ctx.Err() != nil)
	return flag, context.AfterFunc(ctx, func() { flag.Store(true) })
}

var never atomic.Bool
