package constraint

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// A Boolean that the model equates with x = v can be that value's own, so that there are not two. It then changes
// in the same instant as x and x's other Booleans. Logic and sums allow for that, but another constraint's propagator takes
// distinct variables to be independent. So a Boolean stays apart if such a scope has it with one of those.

type adoption struct {
	flag, is csp.Literal
	refused  bool
}

type adoptions map[int]*adoption // by Boolean

func (c *compiler) adoptBooleans() {
	d, all := c.Domains, adoptions{}
	var inOrder []*adoption
	for _, con := range c.Constraints[c.Optional:] {
		s, isLogic := spec.Of(con).(spec.Logic)
		if !isLogic || s.Connective != spec.Iff {
			continue
		}
		flag, isLiteral := s.Parts[0].(csp.Literal)
		is, alsoLiteral := s.Parts[1].(csp.Literal)
		if isLiteral && alsoLiteral && is.Op() == csp.Eq && d.Size(store.ViewOf(flag.Var()).Side) == 2 && all[flag.Var().Index()] == nil {
			a := &adoption{flag: flag, is: is}
			all[flag.Var().Index()], inOrder = a, append(inOrder, a)
		}
	}
	for i := 0; i < len(c.Constraints) && len(all) > 0 && !c.Stopping(); i++ {
		all.keepApart(c.Constraints[i], 0)
	}
	if c.Stopping() {
		return
	}
	for _, a := range inOrder {
		if !a.refused {
			d.Adopt(d.LitOf(a.flag), store.ViewOf(a.is.Var()), int64(a.is.Value()))
		}
	}
}

func (all adoptions) keepApart(c csp.Constraint, depth int) {
	const maxDepth = 3 // parts may be shared, and then are dear to read again
	switch s := spec.Of(c).(type) {
	case csp.Literal, spec.Linear, spec.In:
		return
	case spec.Logic:
		if depth < maxDepth {
			for _, part := range s.Parts {
				all.keepApart(part.(csp.Constraint), depth+1)
			}
			return
		}
	}
	booleans := map[int]int{} // by variable: how many of its own the scope has, and one more if it has that too
	for _, x := range c.Scope() {
		if a := all[x.Index()]; a != nil {
			booleans[a.is.Var().Index()]++
		}
	}
	for _, x := range c.Scope() {
		if booleans[x.Index()] > 0 {
			booleans[x.Index()]++
		}
	}
	for _, x := range c.Scope() {
		if a := all[x.Index()]; a != nil && booleans[a.is.Var().Index()] > 1 {
			a.refused = true
		}
	}
}
