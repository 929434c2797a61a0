package snapshot

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/spec"
)

// A Rebuilt constraint is a built-in one that a solver has derived. The constructors
// of package csp would check it against the declared domains, which may not apply.
type Rebuilt struct {
	Vars   []csp.Var
	Test   spec.Spec
	Origin csp.Constraint // for messages
}

// Scope implements [csp.Constraint].
func (r *Rebuilt) Scope() []csp.Var { return r.Vars }

// Holds implements [csp.Constraint].
func (r *Rebuilt) Holds(values []int) bool { return r.Test.Holds(values) }

// Spec is what [spec.Of] looks for.
func (r *Rebuilt) Spec() spec.Spec { return r.Test }

func (r *Rebuilt) String() string { return csp.Describe(r.Origin) }
