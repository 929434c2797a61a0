package constraint

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// A large part of a formula may be used many times, in one constraint or in several.
// Its first use is posted as it stands, and the others go through one literal for
// its truth. Small parts are posted anew, which keeps their inferences with the
// constraint that they are in.

// A partKey is the same for each use of a part, whatever names wrap it.
type partKey struct {
	logic *spec.Spec
	other spec.Spec
}

type sharedPart struct {
	posted, reified bool
	required        map[bool]bool // the truths that it has been given outright
	truth           store.Lit
}

// shared returns what is known of a part, or nil if it is small or a user's own.
func (c *compiler) shared(part spec.Spec) *sharedPart {
	var key partKey
	_, builtIn := part.(interface{ Spec() spec.Spec })
	if s, isLogic := spec.Of(part).(spec.Logic); isLogic && s.Size >= spec.WorthSharing {
		key.logic = &s.Parts[0]
	} else if builtIn && !isLogic && len(part.(csp.Constraint).Scope()) >= spec.WorthSharing {
		key.other = part
	} else {
		return nil
	}
	if c.parts == nil {
		c.parts = map[partKey]*sharedPart{}
	}
	if c.parts[key] == nil {
		c.parts[key] = &sharedPart{required: map[bool]bool{}}
	}
	return c.parts[key]
}

// postPart is postAs for a part of a formula.
func (c *compiler) postPart(part spec.Spec, holds bool, guard store.Lit) {
	switch known := c.shared(part); {
	case c.Stopping() || guard == store.False:
	case known == nil:
		c.postAs(part.(csp.Constraint), holds, guard)
	case known.required[holds]:
	case guard == store.True || !known.posted && !known.reified:
		known.posted, known.required[holds] = true, guard == store.True
		c.postAs(part.(csp.Constraint), holds, guard)
	default:
		c.AnyOf([]store.Lit{c.reify(part)}, holds, guard)
	}
}
