package propagate

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/store"
)

// postGlobal posts a global or arithmetic constraint under a guard. It reports
// false if the constraint has no propagator of its own.
func (c *compiler) postGlobal(csp.Constraint, store.Lit) bool { return false }
